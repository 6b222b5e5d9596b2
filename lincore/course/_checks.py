"""What stored notebooks import, so these names belong to the course folder's format."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lincore.book.stored import unpack
from lincore.course._folder import SETTINGS, Course
from lincore.course._handout import Checker


def checker(*, seed: int, frozen: str = "") -> Checker:
    """The `check` of the first handouts, which hold their checks and not the code for them."""
    return Checker(
        {
            name: {"kind": "code", "function": record["function"], "check": record}
            for name, record in unpack(frozen).items()
        }
    )


def hidden_test(exercise_id: str, answer: Callable[..., Any]) -> None:
    """Raise unless the answer is right on the grading data. nbgrader runs it inside the course."""
    root = next((folder for folder in Path.cwd().parents if (folder / SETTINGS).is_file()), None)
    if root is None:
        raise FileNotFoundError(f"Hidden tests run only below the folder that holds {SETTINGS}.")
    course = Course.open(root)
    with course.beside_data():
        verdict = course.exercises[exercise_id].check(answer, course.grading_seed)
    if verdict.status != "correct":
        raise AssertionError(f"{exercise_id}: {verdict.status}. {verdict.hint or ''}".strip())
