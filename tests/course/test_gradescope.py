"""The autograder's two scripts, run in an imitation of Gradescope's folders."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from lincore.course import _autograder
from lincore.course._folder import Course

pytestmark = pytest.mark.slow


def test_the_scripts_give_the_marks_and_feedback_of_lincore_grade(desk):
    root = desk.folder / "autograder"
    solution = root / "source/course/exercises/any_cut.py"
    prying = f"import os\ndef any_cut(x, y):\n    assert os.path.exists({str(solution)!r})\n"
    notebook = desk.summed().answer("any-cut", prying + "    return x[1] / 3 + 2 * x[2] / 3")
    desk.settings(limits={"seconds": 20, "megabytes": 1024})
    assert desk.command("export", "--to", "gradescope") == 0
    with zipfile.ZipFile(desk.root / "export/gradescope.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert json.loads(archive.read("course/course.json"))["limits"]["megabytes"] <= 384
    desk.hand_in({"late/my work.ipynb": notebook}, root / "submission")
    # A container lets no bubblewrap work.
    (tools := desk.folder / "bin").mkdir()
    (tools / "bwrap").symlink_to("/bin/false")
    # uv takes this Python, in place of one that it would download.
    pythons = [str(Path(prefix, "bin")) for prefix in (sys.prefix, sys.base_prefix)]
    path = os.pathsep.join([str(tools), *pythons, os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "XDG_CACHE_HOME": str(user_cache_path())}
    for script in ("setup.sh", "run_autograder"):
        subprocess.run(["bash", root / "source" / script], cwd=root, env=variables, check=True)
    results = json.loads((root / "results/results.json").read_bytes())
    row = desk.grade(desk.hand_in({"ann.ipynb": notebook}))["ann"]
    marks = [float(row[name]) for name in ("error-rate", "mean-hinge", "any-cut")]
    assert [test["score"] for test in results["tests"]] == marks == [1, 0, 0]
    assert results["score"] == float(row["score"])
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    for text in ("That is the sum.", "On two points"):
        assert text in results["tests"][1]["output"] and text in desk.feedback("ann")


def test_a_hold_shows_only_after_publishing_and_an_unreadable_file_says_so(desk):
    def results(name, content):
        return _autograder.results_of(desk.root, desk.hand_in({name: content}, desk.folder / name))

    held = results("a.ipynb", desk.right().hinge("import not_installed_here"))
    wrong = results("c.ipynb", desk.summed())
    assert held["score"] < -Course.open(desk.root).points and wrong["score"] > 0
    assert "not_installed_here" in held["tests"][0]["output"]
    assert held["output"] == wrong["output"]
    assert {test["visibility"] for test in held["tests"]} == {"after_published"}
    assert "only b.pdf" in results("b.pdf", b"%PDF")["output"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({}, 'Set "seconds" to 22'), ({"exercises": ["why-convex"]}, "only written exercises")],
)
def test_an_assignment_that_does_not_fit_is_refused(desk, capsys, settings, cause):
    desk.settings(**settings)
    assert desk.command("export", "--to", "gradescope") == 1
    assert cause in capsys.readouterr().err
