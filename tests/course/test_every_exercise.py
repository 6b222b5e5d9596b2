"""One assignment of the whole book, from `assign` to the grades."""

import csv
import shutil

import pytest

from lincore.book.checking import split_solution
from lincore.book.exercises import Exercise
from lincore.book.questions import chapter_folders, read_folder
from lincore.book.stored import encode
from lincore.course._cli import main
from lincore.course._folder import Course

pytestmark = pytest.mark.slow
EXERCISES = {
    name: exercise
    for folder in chapter_folders().values()
    for name, exercise in read_folder(folder).items()
}
CODING = {name: item for name, item in EXERCISES.items() if isinstance(item, Exercise)}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root, inbox = tmp_path_factory.mktemp("book") / "all", tmp_path_factory.mktemp("inbox")
    with pytest.MonkeyPatch.context() as patch:
        for most in ("MOST_VERSIONS", "MOST_FIGURES"):
            patch.setattr(f"lincore.book.questions._handout_versions.{most}", 5)
        assert main(["assign", *chapter_folders(), "--out", str(root)]) == 0
    shutil.copy(root / "source/all/all.ipynb", inbox / "solved.ipynb")
    shutil.copy(root / "release/all/all.ipynb", inbox / "untouched.ipynb")
    assert main(["grade", str(root), str(inbox), "--jobs", "1"]) == 0
    return root


@pytest.fixture(scope="module")
def rows(course):
    with (course / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_the_solutions_get_full_marks_and_no_flag(rows):
    wanted = {
        name: "waiting" if q.marked_by_hand else str(q.points) for name, q in EXERCISES.items()
    }
    assert {name: rows["solved"][name] for name in EXERCISES} == wanted
    waiting = sum(exercise.marked_by_hand for exercise in EXERCISES.values())
    assert rows["solved"]["notes"] == f"written answers waiting: {waiting}"


def test_the_untouched_release_gets_nothing(rows):
    assert {rows["untouched"][name] for name in ["score", *EXERCISES]} == {"0"}
    assert rows["untouched"]["notes"] == "nothing was attempted: this may be the blank notebook"


def test_every_exercise_is_graded_on_other_data_than_its_check_uses(course):
    folder = Course.open(course)
    public = folder.cases(folder.seed)
    for name, hidden in folder.cases(folder.grading_seed).items():
        draws = hidden, public[name]
        graded, seen = ([encode(list(case.inputs.values())) for case in draw] for draw in draws)
        assert graded != seen, name


def test_the_handout_judges_every_exercise_by_itself(course, open_notebook, capsys):
    namespace = {}
    exec(
        "".join(open_notebook(course / "release/all/all.ipynb").cell("setup")["source"]), namespace
    )
    for name, exercise in CODING.items():
        namespace["check"](name, exercise.alternative)
        assert capsys.readouterr().out == f"{name}: correct.\n"
        namespace["check"](name, exercise.mistakes[0].answer)
        printed = " ".join(capsys.readouterr().out.split())
        assert printed.startswith(f"{name}: not right yet.")
        assert " ".join(exercise.mistakes[0].hint.split()) in printed


def test_the_release_has_only_stubs_and_needs_no_myst(course, open_notebook):
    notebook = open_notebook(course / "release/all/all.ipynb")
    for name, exercise in Course.open(course).code_tests.items():
        head, _ = split_solution(exercise)
        stub = f"{head}\n    # YOUR CODE HERE\n    raise NotImplementedError()"
        assert "".join(notebook.cell(f"{name}-answer")["source"]) == stub
    for name in EXERCISES:
        prompt = "".join(notebook.cell(f"{name}-prompt")["source"])
        assert not [mark for mark in ("}`", "```{", ".ipynb", "](#") if mark in prompt], name
