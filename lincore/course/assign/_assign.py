"""`lincore assign`: try the exercises, and write a course folder with the student's notebook."""

import dataclasses
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from lincore.book.questions import INSTRUCTORS_ID, Stored, Version, counted, own_version
from lincore.book.stored import pack
from lincore.course._choose import choose
from lincore.course._folder import MB, NOTEBOOK_BYTES, Course, Limits, replace_file
from lincore.course._text import some
from lincore.course.assign._data import copy_exercise, handed_out
from lincore.course.assign._notebook import as_file, notebooks
from lincore.course.assign._setup import setup_cell
from lincore.course.assign._trial import grading_seed, limits, try_exercises
from lincore.course.assign._typing_slips import refuse_garbled_text
from lincore.course.run import Sandbox, try_solutions

# A notebook must keep room for a student's pictures.
HANDOUT_BYTES = NOTEBOOK_BYTES / 2


def assign(
    names: Sequence[str],
    out: Path,
    *,
    seed: int = 0,
    private: Path | None = None,
    sandbox: str = "auto",
) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ValueError(f"{out} exists and is not an empty folder. Choose another --out.")
    paths = choose(names, private)
    # Built elsewhere and copied when whole, so that a failure leaves nothing behind.
    with tempfile.TemporaryDirectory(prefix="lincore-", ignore_cleanup_errors=True) as draft:
        root = Path(draft).resolve()
        course = Course(root, _assignment_name(out), list(paths), seed, seed, Limits())
        for name, path in paths.items():
            copy_exercise(path, course.exercise_file(name))
        own = [name for name, path in paths.items() if private and path.parent == private.resolve()]
        try:
            course = _tried(course, sandbox)
            beside = _write_notebooks(course, own)
        except ValueError as error:
            place = str(root / "exercises") + os.sep
            raise ValueError(str(error).replace(place, "")) from error
        out.mkdir(parents=True, exist_ok=True)
        mode = out.stat().st_mode
        shutil.copytree(root, out, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
        out.chmod(mode)
        print(f"Wrote {out}: {counted(len(paths), 'exercise')}, {counted(course.points, 'point')}.")
        print(f"Hand out only {out / course.notebook('release').relative_to(root)}")
        if beside:
            print(f"Its data is too large to go inside it, so hand out beside it: {some(beside)}")


def _tried(course: Course, sandbox: str) -> Course:
    """Raise unless every exercise works, and return the course with all its settings."""
    cases = course.cases(course.seed)
    with course.beside_data():
        try_exercises(course, cases)
        for name, exercise in course.exercises.items():
            refuse_garbled_text(name, exercise.version())
        files = {
            file
            for name, exercise in course.exercises.items()
            for file in handed_out(exercise, course.exercise_file(name), course.seed)
        }
        course = dataclasses.replace(
            course, grading_seed=grading_seed(course), limits=limits(course), files=sorted(files)
        )
    for name, exercise in course.exercises.items():
        if both := sorted(files.intersection(exercise.withheld)):
            raise ValueError(f"{name} withholds {both[0]}, and another exercise hands it out.")
    if course.code_tests:
        try_solutions(course, Sandbox.choose(sandbox, [course.root]))
    course.save()
    return course


def _write_notebooks(course: Course, private: list[str]) -> list[str]:
    """Return the names of the data files that had to go beside the notebook."""
    questions, cells, numbers = {}, {}, {}
    with course.beside_data():
        for name, exercise in course.exercises.items():
            numbers[name], versions = zip(*exercise.handout_versions(course.seed), strict=True)
            key = versions[own_version(INSTRUCTORS_ID, name, len(versions))]
            cells[name] = exercise.handout_cells(name, key)
            questions[name] = _stored(course, name, versions)
            for remark in exercise.remarks_on_check(questions[name], is_private=name in private):
                print(f"{name}: {remark}")
    setup, beside = setup_cell(course.assignment, questions, course.data), {}
    if len(setup) > HANDOUT_BYTES:
        setup, beside = setup_cell(course.assignment, questions, {}), course.data
    if len(setup) > HANDOUT_BYTES:
        raise ValueError(f"The exercises' cases take over {HANDOUT_BYTES / MB:g} MB: shrink them.")
    made = notebooks(course, setup, questions, cells)
    # Kept, so that a mended answer is worked out from the numbers that students saw.
    made["source"]["metadata"]["lincore_numbers"] = pack(numbers)
    for step, notebook in made.items():
        replace_file(course.notebook(step), as_file(notebook))
        for name, content in beside.items():
            replace_file(course.notebook(step).parent / name, content)
    return list(beside)


def _stored(course: Course, name: str, versions: Sequence[Version]) -> Stored:
    """All that a handout holds of an exercise."""
    exercise = course.exercises[name]
    stored = exercise.stored_check(course.exercise_file(name), course.seed, may_show_answer=False)
    needs = [f"the package `{package}`" for package in stored.get("packages", [])]
    if exercise.needs and not needs:
        needs = [exercise.needs]
    return stored | {
        "kind": exercise.kind,
        "title": exercise.title,
        "effort": exercise.effort(),
        "needs": needs,
        "versions": [version.for_handout() for version in versions],
    }


def _assignment_name(out: Path) -> str:
    """The folder's name, in characters that every system accepts."""
    letters = unicodedata.normalize("NFKD", out.resolve().name).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w-]+", "-", letters).strip("-_") or "assignment"
