"""What the questions with a short answer share: drawn numbers, and a typed answer."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lincore.book.checking import Verdict, describe
from lincore.book.questions._chart import Chart
from lincore.book.questions._handout_versions import versions_to_hand_out
from lincore.book.questions._question import Question, Stored
from lincore.book.questions._student_id import (
    ID_CELL,
    ID_CELL_NAME,
    SEEN,
    id_to_show,
    own_version,
    plain_id,
    was_shown_here,
)
from lincore.book.questions._typed_work import ANSWER_CELL, READ, TypedWork
from lincore.book.questions._version import Drawn, Version, markdown
from lincore.book.questions._work import Cell, HandoutCell, Result, Work

Text = str | Callable[..., str]
Numbers = Mapping[str, Any]
MOST_DRAWS = 200
PRACTICE_VERSIONS = 20


@dataclass(frozen=True, kw_only=True)
class ShortAnswer(Question):
    """What `Numeric` and `MultipleChoice` share.

    Parameters
    ----------
    draw : callable, optional
        Takes a ``numpy.random.Generator`` and returns a dict of the question's numbers. Each other
        function of the question is given those of them that it names as arguments.
    prompt, reasoning : str or callable
        The task and the worked solution, in Markdown.
    figure : callable, optional
        Returns a `Chart`, which is shown under the prompt.
    """

    prompt: Text
    reasoning: Text
    draw: Callable[[np.random.Generator], Numbers] | None = None
    figure: Callable[..., Chart] | None = None

    variables = ("answer", "student_id")
    opening_cells: ClassVar[dict[str, HandoutCell]] = {ID_CELL_NAME: ID_CELL}

    # What a subclass fills in

    def clash(self, numbers: Numbers) -> str:
        """Why these numbers make a bad question, or "" if they make a good one."""
        raise NotImplementedError

    def pose(self, numbers: Numbers, seed: int) -> Version:
        """The question with these numbers. The seed orders any options."""
        solution = markdown(filled(self.reasoning, numbers))
        version = Version(self.prompt_for(numbers), solution=solution)
        if self.figure is None:
            return version
        chart = filled(self.figure, numbers)
        return version._replace(figure=chart.svg(), alt=chart.alt)

    @staticmethod
    def readings(version: Version, text: str) -> list[float]:
        """All that the text could mean, as values for the version's rules."""
        raise NotImplementedError

    @staticmethod
    def as_typed(value: float) -> str:
        """The clearest way to type an answer."""
        raise NotImplementedError

    @staticmethod
    def how_to_type(version: Version) -> str:
        """What to say of text that cannot be read."""
        raise NotImplementedError

    @staticmethod
    def near_readings(version: Version, text: str) -> list[float]:
        """What the student may have meant, though the text says something else."""
        return []

    # Showing

    def version(self, seed: int = 0) -> Version:
        return self.draw_and_pose(seed)[1]

    def prompt_for(self, numbers: Numbers) -> str:
        return markdown(filled(self.prompt, numbers))

    def draw_and_pose(self, seed: int) -> tuple[Numbers, Version]:
        try:
            numbers = self.drawn(seed)
            return numbers, self.pose(numbers, seed)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"{self.title!r} cannot be drawn. {cause}") from error

    def drawn(self, seed: int) -> Numbers:
        """Draw until the right answer and the wrong ones can all be told apart."""
        rng = np.random.default_rng(seed)
        for _ in range(MOST_DRAWS if self.draw else 1):
            numbers = self.draw(rng) if self.draw else {}
            if not isinstance(numbers, Mapping):
                raise TypeError('`draw` must return a dict of named numbers, such as {"s": 1.5}.')
            if not (clash := self.clash(numbers)):
                return numbers
        raise ValueError(f"{clash}.")

    def handout_versions(self, seed: int) -> list[Drawn]:
        return versions_to_hand_out(self, seed)

    def handout_prompt(self) -> str:
        """Its cell shows the question, with the student's own numbers."""
        return ""

    def handout_cells(self, exercise_id: str, version: Version) -> list[HandoutCell]:
        right = self.as_typed(version.right_value())
        blank, solved = ANSWER_CELL.format("", exercise_id), ANSWER_CELL.format(right, exercise_id)
        return [HandoutCell("code", blank, solved, "answer", self.points)]

    # Checking

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        return self.judge_text(self.version(seed), _as_text(answer))

    def practice_versions(self) -> list[Version]:
        return [self.version(seed) for seed in range(PRACTICE_VERSIONS if self.draw else 1)]

    @classmethod
    def doubt(cls, version: Version, text: str) -> str:
        """Why the text is not one clear answer, or "" if it is. This needs no rules."""
        values = cls.readings(version, text)
        if len(values) > 1:
            meanings = " or ".join(map(cls.as_typed, values))
            return f"That could mean {meanings}. Type the one that you mean."
        return "" if values else cls.how_to_type(version)

    @classmethod
    def judge_text(cls, version: Version, text: str) -> Verdict:
        if not text.strip():
            return Verdict("not attempted")
        if why := cls.doubt(version, text):
            return Verdict("unclear", why)
        return version.judge(cls.readings(version, text)[0])

    @classmethod
    def check_in_download(cls, exercise_id: str, stored: Stored, answer: Any, seed: int) -> None:
        place = seed % len(stored["versions"])
        version = Version(**stored["versions"][place])
        if place:
            version.show()
        print(describe(exercise_id, cls.judge_text(version, _as_text(answer))))

    @classmethod
    def check_in_handout(
        cls, exercise_id: str, stored: Stored, answer: Any, student_id: str, answered_as: str
    ) -> None:
        """Show the student's own version, and say how the answer is read but not if it is right."""
        name, text = exercise_id, _as_text(answer).strip()
        if not (student_id.strip() or answered_as):
            print(f"{name}: type your id in the cell near the top, run that cell, then this one.")
            return
        is_from_elsewhere = bool(text) and not answered_as and not was_shown_here(name)
        shown_id = answered_as or id_to_show(name, student_id, is_answered=bool(text))
        version = Version(
            **stored["versions"][own_version(shown_id, name, len(stored["versions"]))]
        )
        version.show()
        print(f"{name}: {SEEN} {json.dumps(shown_id, ensure_ascii=False)}")
        if plain_id(shown_id) != plain_id(student_id):
            print("You answered under that id, so you keep its numbers. That costs you nothing.")
        elif is_from_elsewhere:
            print("If you have changed your id since you answered, these are new: answer again.")
        if not text:
            print(f"{name}: not answered yet.")
        elif why := cls.doubt(version, text):
            print(f"{name}: your answer is not clear. {why}")
        else:
            (value,) = cls.readings(version, text)
            print(f"{name}: {READ} {cls.as_typed(value)}\nIt is not checked until it is graded.")

    # Grading

    def answer_in(self, work: Work) -> list[Cell]:
        return [Cell("code", text) for text in TypedWork(self, work).texts()]

    def grade(self, work: Work) -> Result:
        return TypedWork(self, work).result()

    @staticmethod
    def judge_anew(value: float, shown: Version, now: Version) -> Verdict:
        """Judge an answer to the version that was `shown` by the question as it is `now`."""
        return now.judge(value)


def filled(part: Any, numbers: Numbers) -> Any:
    """A part of a question, which may be a function of some of the drawn numbers."""
    if not callable(part):
        return part
    parameters = inspect.signature(part).parameters
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        numbers = {name: numbers[name] for name in parameters if name in numbers}
    with np.printoptions(legacy="1.25"):  # A list then prints as [4, 7], not as [np.int64(4), ...].
        return part(**numbers)


def _as_text(answer: Any) -> str:
    return "" if answer is None else str(answer)
