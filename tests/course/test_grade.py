"""Marks are earned by answers alone, and runs resume and add up."""

import re
import subprocess
import sys
import time

import psutil
import pytest

from lincore.course._folder import Course
from lincore.course.ledger import Graded, Ledger
from lincore.course.run import _class

pytestmark = pytest.mark.slow


def logging_its_runs(desk, student):
    log = str(desk.folder / "runs.log")
    return desk.right().add(f"with open({log!r}, 'a') as log: log.write('{student} ')")


def runs(desk):
    return (desk.folder / "runs.log").read_text().split()


def test_a_class_gets_grades_feedback_and_its_misconceptions(desk, capsys):
    unclipped = desk.right().hinge("return np.mean(1 - y * scores)")
    notebooks = [desk.right(), unclipped, desk.summed(), desk.summed(), desk.blank()]
    files = {f"{name}.ipynb": notebook for name, notebook in zip("abcde", notebooks, strict=True)}
    rows = desk.grade(desk.hand_in(files))
    assert rows["c"] == {
        "student": "c",
        "score": "4",
        "max_score": "10",
        "error-rate": "1",
        "mean-hinge": "0",
        "any-cut": "3",
        "why-convex": "waiting",
        "notes": "written answers waiting: 1",
        "id": "c",
        "held": "",
    }
    assert [row["score"] for row in rows.values()] == ["6", "4", "4", "4", "0"]
    assert "this may be the blank notebook" in rows["e"]["notes"]
    assert "That is the sum." in desk.feedback("c") and "Hint" not in desk.feedback("a")
    for secret in ("hidden_test", "shortfall", "larger of two affine", "2217016045"):
        assert secret not in desk.feedback("c")
    assert (
        "  mean-hinge: 1 of 4 right (25%), 1 not attempted\n"
        "       2  That is the sum.\n"
        "       1  A loss is never negative.\n"
    ) in capsys.readouterr().out


def test_feedback_shows_the_code_the_public_case_the_line_and_the_hint(desk, capsys):
    path = desk.root / "exercises/mean_hinge.py"
    path.write_text(path.read_text().replace("cases=cases,", "cases=cases, checklist='Clipped?',"))
    files = {
        "sum.ipynb": desk.summed(),
        "raises.ipynb": desk.right().hinge("z = 1 - y * scores\n    return max(z, 0)"),
        "narrow.ipynb": desk.right().hinge(
            f"assert scores[0] in {public_starts(desk)}\n    return (1 - y * scores).clip(0).mean()"
        ),
        "odd.ipynb": desk.right().hinge("return np.cos(y * scores).prod()"),
    }
    desk.grade(desk.hand_in(files))
    page = desk.feedback("sum")
    assert "return np.maximum(0, 1 - y * scores).sum()" in page and "That is the sum." in page
    assert re.search(r"On two points:.*returned +1.5\n +expected +0.75", page, re.DOTALL)
    assert "line 3: return max(z, 0)" in desk.feedback("raises")
    page = desk.feedback("narrow")
    assert "It passes your own check" in page and "It raised at: assert scores[0]" in page
    assert "Clipped?" in desk.feedback("odd") and "Clipped?" not in capsys.readouterr().out


def public_starts(desk):
    course = Course.open(desk.root)
    return [float(case.inputs["scores"][0]) for case in course.cases(course.seed)["mean-hinge"]]


def test_only_a_right_answer_earns_marks(desk):
    course = Course.open(desk.root)
    hinge = course.code_tests["mean-hinge"]
    seen = course.cases(course.seed)["mean-hinge"]
    memory = {len(case.inputs["y"]): float(hinge.solution(**case.inputs)) for case in seen}
    files = {
        "edited check.ipynb": desk.summed().edit("mean-hinge-check", source="print('correct')"),
        "deleted check.ipynb": desk.summed().delete("mean-hinge-check"),
        "replaced check.ipynb": desk.summed().add("check = hidden_test = lambda *_: None"),
        "patched numpy.ipynb": desk.summed().add("np.allclose = np.isclose = lambda *a, **k: True"),
        "more points.ipynb": desk.summed().edit(
            "any-cut-check", metadata={"nbgrader": {"grade_id": "any-cut-check", "points": 50}}
        ),
        "memorized.ipynb": desk.right().hinge(f"return {memory}[len(y)]"),
        "telltale.ipynb": desk.right().hinge("raise ValueError(f'data {scores}')"),
    }
    assert {row["score"] for row in desk.grade(desk.hand_in(files)).values()} == {"4"}
    page = desk.feedback("telltale")
    secret = course.cases(course.grading_seed)["mean-hinge"][-1].inputs["scores"][0]
    assert "The code raised ValueError.</p>" in page and str(secret)[:6] not in page


def test_notebooks_run_side_by_side(desk, monkeypatch):
    desk.options = ["--sandbox", "off"]
    monkeypatch.setattr(_class, "_cores", lambda: 2)
    meet = "import os, time\nos.mkdir({0!r})\nwhile not os.path.exists({1!r}): time.sleep(0.01)"
    flags = [str(desk.folder / name) for name in "ab"]
    files = {
        "a.ipynb": desk.right().add(meet.format(*flags)),
        "b.ipynb": desk.right().add(meet.format(*flags[::-1])),
    }
    notes = {row["notes"] for row in desk.grade(desk.hand_in(files)).values()}
    assert notes == {"written answers waiting: 1"}


def test_an_interrupted_run_resumes(open_desk):
    desk = open_desk
    flag = desk.folder / "process"
    stall = (
        f"import os, pathlib, time\nflag = pathlib.Path({str(flag)!r})\n"
        "if not flag.exists(): flag.write_text(str(os.getpid())); time.sleep(1000)"
    )
    desk.hand_in({f"{name}.ipynb": logging_its_runs(desk, name) for name in "ac"})
    desk.hand_in({"b.ipynb": desk.right().add(stall)})
    command = "import sys; from lincore.course._cli import main; sys.exit(main())"
    arguments = [sys.executable, "-c", command, "grade", desk.root, desk.inbox, *desk.options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as grader:
        while grader.poll() is None and not (flag.exists() and flag.read_text()):
            time.sleep(0.05)
        while grader.poll() is None and not Ledger(desk.root).facts.of(Graded):
            time.sleep(0.05)
        grader.terminate()
        assert "Run the same command to carry on" in grader.communicate()[1]
    assert grader.returncode == 130 and runs(desk) == ["a"]
    assert not psutil.pid_exists(int(flag.read_text()))
    assert [row["score"] for row in desk.grade(desk.inbox).values()] == ["6"] * 3
    assert runs(desk) == ["a", "c"]


def test_late_submissions_are_added_and_only_they_are_run(open_desk):
    desk = open_desk
    desk.grade(desk.zip({"ann.ipynb": logging_its_runs(desk, "ann")}))
    # A second download often has the name of the first.
    assert list(desk.grade(desk.zip({"bo.ipynb": logging_its_runs(desk, "bo")}))) == ["ann", "bo"]
    desk.hand_in({"cy.ipynb": logging_its_runs(desk, "cy")})
    assert list(desk.grade(desk.inbox / "cy.ipynb")) == ["ann", "bo", "cy"]
    assert runs(desk) == ["ann", "bo", "cy"]
    desk.grade("--force")
    assert sorted(runs(desk)[3:]) == ["ann", "bo", "cy"]


def test_a_resubmission_is_undone_neither_by_an_old_download_nor_by_a_broken_file(desk):
    first = desk.zip({"ann.ipynb": desk.summed()})
    desk.grade(first)
    desk.grade(desk.hand_in({"ann.ipynb": desk.right()}))
    row = desk.grade(first)["ann"]
    assert (row["score"], row["held"]) == ("6", "")
    row = desk.grade(desk.zip({"ann.ipynb": b"{"}, "third.zip"))["ann"]
    assert row["score"] == "6" and "the latest hand-in failed" in row["held"]


def test_mending_an_exercise_grades_everyone_again(desk, capsys):
    desk.grade(desk.hand_in({"ann.ipynb": desk.summed()}))
    path = desk.root / "exercises/mean_hinge.py"
    source = path.read_text()
    path.write_text(source.replace("shortfall.mean()", "shortfall.sum()"))
    assert desk.grade()["ann"]["score"] == "6"
    path.write_text(source.replace("shortfall.mean()", "shortfall.average()"))
    assert desk.run() == 1
    assert "mean_hinge.py raised AttributeError" in capsys.readouterr().err
    assert desk.table("grades.csv")[0]["score"] == "6"


def test_a_failure_of_the_grader_costs_one_row_until_the_next_run(desk, monkeypatch):
    def fragile(notebook, *others, autograde=_class.autograde):
        if any(cell.source == "strange" for cell in notebook.cells):
            raise RecursionError
        return autograde(notebook, *others)

    desk.hand_in({"ann.ipynb": desk.right().add("strange"), "bo.ipynb": desk.right()})
    with monkeypatch.context() as patch:
        patch.setattr(_class, "autograde", fragile)
        rows = desk.grade(desk.inbox)
    assert (rows["bo"]["score"], rows["bo"]["held"]) == ("6", "")
    assert "the grader failed on this notebook (RecursionError)" in rows["ann"]["held"]
    assert desk.grade()["ann"]["score"] == "6"


@pytest.mark.parametrize("settings", ["{", "[]", '{"format": 1}', '{"format": "one"}'])
def test_damaged_settings_are_named(desk, capsys, settings):
    (desk.root / "course.json").write_text(settings)
    assert desk.run(desk.inbox) == 1
    assert "course.json is damaged" in capsys.readouterr().err
