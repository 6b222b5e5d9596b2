"""The book's own exercises can be graded in WebAssembly, whose integers and libraries differ."""

import shutil

import pytest

from lincore.book.exercises import Exercise
from lincore.book.questions import chapter_folders, exercise_files, read_exercise
from lincore.course._folder import Course
from lincore.course.run import Sandbox, try_solutions


@pytest.mark.slow
def test_each_solution_that_needs_numpy_alone_earns_its_marks(desk):
    ids = []
    for folder in chapter_folders().values():
        for name, path in exercise_files(folder).items():
            if isinstance(exercise := read_exercise(path), Exercise) and not exercise.needs:
                shutil.copy(path, desk.root / "exercises")
                ids.append(name)
    desk.settings(exercises=ids)
    course = Course.open(desk.root)
    assert len(course.code_tests) > 50
    try_solutions(course, Sandbox.choose("webassembly", []))  # raises unless each is correct
