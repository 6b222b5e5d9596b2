"""What `lincore assign` writes, what it keeps from students, and what it refuses."""

import json
import shutil

import nbformat
import pytest

from lincore.book.questions import _catalog, chapter_folders, read_folder
from lincore.book.stored import unpack
from lincore.course import _cli
from lincore.course._choose import choose
from lincore.course._submission import PAYLOAD

pytestmark = pytest.mark.slow


def assign(*arguments):
    return _cli.main(["assign", *map(str, arguments)])


def questions(setup):
    return unpack(PAYLOAD.search("".join(setup))[1])["questions"]


def run_checks(notebook, capsys):
    namespace = {}
    for cell in notebook.cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), namespace)
    return capsys.readouterr().out


@pytest.fixture
def private(course_v1, tmp_path):
    return shutil.copytree(course_v1 / "exercises", tmp_path / "private")


@pytest.fixture(scope="module")
def course(course_v1, tmp_path_factory):
    """Made with nothing on the PATH, as when the environment has not been activated."""
    folder = tmp_path_factory.mktemp("assign")
    private = shutil.copytree(course_v1 / "exercises", folder / "private")
    (private / "error_rate.py").unlink()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder))
        options = ["--exercises", private, "--seed", 7, "--out", folder / "Wéek 1"]
        assert assign("error-rate", *options) == 0
    shutil.rmtree(private)
    return folder / "Wéek 1"


def test_the_folder_has_one_valid_notebook_for_each_side(course):
    for side in ("source", "release"):
        (path,) = (path for path in (course / side).rglob("*") if path.is_file())
        assert path == course / side / "Week-1/Week-1.ipynb"
        nbformat.validate(nbformat.read(path, as_version=4))
    settings = json.loads((course / "course.json").read_text())
    assert (settings["format"], settings["seed"]) == (2, 7) and settings["grading_seed"] != 7
    assert settings["exercises"] == ["error-rate", "mean-hinge", "any-cut", "why-convex"]


def test_the_release_holds_no_solution_rubric_or_hidden_test(course):
    source, release = (
        nbformat.read(course / side / "Week-1/Week-1.ipynb", 4) for side in ("source", "release")
    )
    visible = json.dumps(release) + json.dumps(questions(release.cells[1].source))
    secrets = [
        "2 * labels - 1",
        "shortfall",
        "midway",
        "larger of two",
        "Names both",
        "hidden_test",
    ]
    for secret in secrets:
        assert secret in json.dumps(source) and secret not in visible
    assert str(json.loads((course / "course.json").read_text())["grading_seed"]) not in visible


def test_the_release_checks_private_exercises_on_its_own(course, open_notebook, capsys):
    notebook = open_notebook(course / "release/Week-1/Week-1.ipynb")
    assert run_checks(notebook, capsys).count("not attempted yet") == 3
    notebook.hinge("return np.mean(1 - y * scores)")
    notebook.answer("any-cut", "def any_cut(x, y):\n    return x[1] / 5 + 4 * x[2] / 5")
    printed = run_checks(notebook, capsys)
    assert "Hint: A loss is never negative." in printed and "any-cut: correct." in printed


def test_a_new_edition_of_the_book_changes_no_check_and_no_mark(
    course, desk, open_notebook, tmp_path, monkeypatch, capsys
):
    chapter = tmp_path / "book/02-accuracy-cost"
    chapter.mkdir(parents=True)
    shutil.copy(course / "exercises/mean_hinge.py", chapter / "error_rate.py")
    monkeypatch.setattr(_catalog, "FOLDER", chapter.parent)
    notebook = open_notebook(course / "release/Week-1/Week-1.ipynb")
    notebook.answer("error-rate", desk.right().cell("error-rate-answer")["source"])
    assert "error-rate: correct." in run_checks(notebook, capsys)
    desk.root = shutil.copytree(course, tmp_path / "course")
    assert desk.grade(desk.hand_in({"ann.ipynb": notebook}))["ann"]["error-rate"] == "1"


def test_the_seed_changes_the_data_of_the_checks(course, desk, open_notebook, capsys):
    reports = []
    for notebook in (desk.blank(), open_notebook(course / "release/Week-1/Week-1.ipynb")):
        # Right on the cases that are written out, so that the first to fail is a random one.
        notebook.hinge("return np.maximum(0, 1 - y * scores)[:2].mean()")
        notebook.answer(
            "error-rate",
            "def error_rate(X, labels, w, b):\n"
            "    return np.mean((2 * labels - 1) * (X @ w + b) <= 0) + (len(X) > 5)",
        )
        reports.append(run_checks(notebook, capsys).split("mean-hinge"))
    for first, second in zip(*reports, strict=True):
        assert "not right yet" in first and first != second


def test_a_judge_that_holds_the_solution_is_not_handed_out(
    private, tmp_path, open_notebook, capsys
):
    path = private / "any_cut.py"
    leak = "errors((x[y < 0].max() + x[y > 0].min()) / 2, x, y)"
    path.write_text(path.read_text().replace("errors(any_cut(x, y), x, y)", leak))
    assert assign("any-cut", "--exercises", private, "--out", tmp_path / "hw") == 0
    assert "its judge cannot be handed out" in capsys.readouterr().out
    notebook = open_notebook(tmp_path / "hw/source/hw/hw.ipynb")
    (record,) = questions(notebook.cell("setup")["source"]).values()
    assert ".max()" not in json.dumps(record)
    notebook.answer("any-cut", "def any_cut(x, y):\n    return x[1] / 5 + 4 * x[2] / 5")
    notebook.edit("any-cut-check", source="check('any-cut', any_cut)")
    assert "This check knows only one" in run_checks(notebook, capsys)


def test_chapters_and_exercises_can_be_mixed_and_listed(private, capsys):
    chapter = list(read_folder(chapter_folders()["accuracy-cost"]))
    assert list(choose(["accuracy-cost", "pocket", "bayes-error"], None)) == [
        *chapter,
        "bayes-error",
    ]
    assert list(choose(["chapters/02-accuracy-cost.ipynb"], None)) == chapter
    assert assign("--list", "--exercises", private) == 0
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert listed >= {*chapter_folders(), *chapter, "mean-hinge"}


def test_work_is_never_overwritten(course, capsys):
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    for out in (course, course / "course.json"):
        assert assign("pocket", "--out", out) == 1
        assert "is not an empty folder" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in course.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cross-entrpy"], "Did you mean 'cross-entropy'?"),
        ([], "Name a chapter"),
        (["pocket", "--seed", "-1"], "must not be negative"),
        (["--exercises", "nowhere"], "needs a folder"),
    ],
)
def test_a_wrong_argument_is_named(tmp_path, capsys, arguments, cause):
    assert assign(*arguments, "--out", tmp_path / "hw") == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("exercise = ", "task = ", "must set `exercise`"),
        ("points=2", "points=", "mean_hinge.py cannot be read: SyntaxError"),
        ('    """Return the mean hinge loss."""\n', "", "must be a `def` with a docstring"),
        ("shortfall.mean()", "shortfall.mean() if Case else 0", "name 'Case' is not defined"),
        ("np.array([1, -1])", "{1, -1}", "a set is not plain data"),
        (").sum()", ").mean()", "do not tell its right answers from its mistakes"),
        ("cases=cases", "cases=lambda rng: []", "must yield at least one Case"),
    ],
)
def test_a_faulty_private_exercise_is_named(private, tmp_path, capsys, old, new, cause):
    path = private / "mean_hinge.py"
    path.write_text(path.read_text().replace(old, new))
    assert assign("--exercises", private, "--out", tmp_path / "hw") == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "hw").exists()


@pytest.mark.parametrize("command", [["assign", "pocket", "--out"], ["grade"]])
def test_a_missing_extra_gives_the_install_command(tmp_path, monkeypatch, capsys, command):
    monkeypatch.setitem(_cli.sys.modules, "jinja2", None)
    assert _cli.main([*command, str(tmp_path / "hw")]) == 1
    error = capsys.readouterr().err
    assert "needs jinja2" in error and 'pip install ".[teach]"' in error
    assert all("@ git+" in line for line in error.splitlines() if 'install "lincore' in line)


HEAD = """
import numpy as np
from lincore.book.exercises import Case, Exercise, Written
ABOUT = dict(title="T", level="hard", points=2, minutes=5, reasoning="")
"""
RENT = '''
import pandas as pd

def dearer(flats):
    """Return how many of the flats cost more than the mean of all rents."""
    import pandas as pd
    return (flats["rent"] > pd.read_csv("rents.csv")["rent"].mean()).sum()

def cases(rng):
    yield Case("all", flats=pd.read_csv("held_back.csv"))
    yield Case("some", flats=pd.DataFrame({"rent": rng.uniform(0, 999, 50), "town": "Ås"}))

exercise = Exercise(**ABOUT, prompt="Count.", solution=dearer, cases=cases)
'''


@pytest.fixture
def assign_file(tmp_path):
    """Assign one exercise that has data beside it. Return the handout's cells, or None."""

    def run(source):
        files = {
            "task.py": HEAD + source,
            "rents.csv": "rent\n500\n",
            "held_back.csv": "rent\n900\n",
        }
        (tmp_path / "own").mkdir()
        for name, text in files.items():
            (tmp_path / "own" / name).write_text(text, encoding="utf-8")
        if assign("--exercises", tmp_path / "own", "--out", tmp_path / "hw") == 0:
            return nbformat.read(tmp_path / "hw/release/hw/hw.ipynb", 4)
        assert not (tmp_path / "hw").exists()

    return run


@pytest.mark.parametrize(
    ("old", "new"), [("", ""), ('"Count."', '"I keep held_back.csv.", withheld=["held_back.csv"]')]
)
def test_only_the_file_that_the_solution_uses_goes_out(assign_file, old, new):
    cells = assign_file(RENT.replace(old, new)).cells
    assert list(unpack(PAYLOAD.search(cells[1].source)[1])["files"]) == ["rents.csv"]
    assert "**Needs** the package `pandas`." in cells[2].source


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Count.", "See held_back.csv.", "add withheld=['held_back.csv']"),
        ("all rents", "held_back.csv", "add files=['held_back.csv']"),
        ("    import pandas as pd\n", "", "name 'pd' is not defined"),
        ('read_csv("rents.csv")', 'read_csv("held_" + "back.csv")', "FileNotFoundError"),
        ('prompt="Count."', 'prompt="", files=["gone.csv"]', "'gone.csv' in `files`"),
    ],
)
def test_a_doubt_about_a_file_is_a_refusal(assign_file, capsys, old, new, cause):
    assert assign_file(RENT.replace(old, new)) is None
    assert cause in capsys.readouterr().err


def test_a_result_that_never_varies_is_not_in_the_handout(assign_file, capsys):
    source = 'def value(unused):\n    """The number."""\n    return 0.0625\n'
    source += "cases = lambda rng: [Case('it', unused=rng.random())]\n"
    notebook = assign_file(
        source + "exercise = Exercise(**ABOUT, prompt='', solution=value, cases=cases)"
    )
    assert questions(notebook.cells[1].source)["task"]["check"] is None
    assert "has no check" in run_checks(notebook, capsys)
