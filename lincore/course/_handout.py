"""What runs in a student's notebook. Every handout carries a copy of it and of what it imports."""

from typing import Any

from lincore.book.questions import KINDS, Stored, write_files


class Checker:
    """A handout's `check`."""

    def __init__(self, questions: dict[str, Stored]) -> None:
        self.questions = questions

    def __call__(
        self, exercise_id: str, answer: Any, student_id: Any = "", *, answered_as: str = ""
    ) -> None:
        """Try a function on an exercise's cases, or show a question and read its short answer."""
        if exercise_id not in self.questions:
            names = ", ".join(self.questions)
            raise ValueError(f"There is no check {exercise_id!r} here, only: {names}.")
        stored = self.questions[exercise_id]
        kind = KINDS[stored["kind"]]
        kind.check_in_handout(exercise_id, stored, answer, str(student_id), answered_as)


def open_handout(handout: dict[str, Any]) -> Checker:
    write_files(handout["files"])
    return Checker(handout["questions"])
