"""What every kind of question has, and all that the rest of the book may ask of one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from lincore.book.checking import CodeTest, Verdict
from lincore.book.questions._version import Drawn, Version, counted, prose
from lincore.book.questions._work import Block, Cell, HandoutCell, Marked, Result, Work

LEVELS = ("warm-up", "standard", "hard")
# A question as plain data, in a handout or a downloaded page: its `kind`, its `versions`, and
# whatever its `stored_check` returned.
Stored = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Question:
    """The base of every kind of question.

    Parameters
    ----------
    title : str
    level : {"warm-up", "standard", "hard"}
    points, minutes : int
        What the exercise is worth, and about how long it takes.
    files : sequence of str
        Names of data files or folders beside the exercise's file. They go out with the handout,
        and are in the working folder whenever the exercise or an answer to it runs.
    withheld : sequence of str
        Names of files beside it that the prompt mentions, and that students must not get.
    optional_section : str
        The heading of a section that readers may skip, if the exercise needs that section.
    needs : str
        Set it if the exercise cannot run in a web page, which has only NumPy, the standard
        library and ``lincore`` on dense data. It completes "This exercise needs ...", as in
        "SciPy's linear programming".
    """

    title: str
    level: Literal["warm-up", "standard", "hard"]
    points: int
    minutes: int
    files: Sequence[str] = ()
    withheld: Sequence[str] = ()
    optional_section: str = ""
    needs: str = ""
    rubric: Sequence[tuple[int, str]] = ()

    # Its name in stored data, by which a notebook finds its class and a page its answer box.
    kind: ClassVar[str]
    marked_by_hand: ClassVar[bool] = False
    # A chapter sorts the exercises of one level by this.
    order: ClassVar[int] = 0
    # In a handout: the variables that its cells set, and cells that go once above all questions.
    variables: ClassVar[Sequence[str]] = ()
    opening_cells: ClassVar[dict[str, HandoutCell]] = {}
    # On paper: the lines to leave for each minute of work, and whether a blank ends them.
    lines_a_minute: ClassVar[float] = 1.2
    answer_blank: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"level is {self.level!r}; choose from: {', '.join(LEVELS)}.")
        for name in ("points", "minutes"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name} is {getattr(self, name)!r}; it must be positive.")
        for name in ("files", "withheld"):
            if isinstance(given := getattr(self, name), str):
                raise TypeError(f"{name} must be a list of names: {name}=[{given!r}]")
        if self.rubric and not self.marked_by_hand:
            raise TypeError("Only a Written exercise has a rubric.")

    # Showing

    def version(self, seed: int = 0) -> Version:
        """The question as it is shown. The book shows seed 0."""
        raise NotImplementedError

    def effort(self) -> str:
        """The line under the title, in Markdown."""
        parts = [self.level.capitalize()]
        if self.marked_by_hand:
            parts.append("written")
        parts += [counted(self.points, "point"), f"about {counted(self.minutes, 'minute')}"]
        if self.optional_section:
            parts.append(f"needs the optional section “{self.optional_section}”")
        return f"*{' · '.join(parts)}*"

    def answer_cell(self, exercise_id: str) -> str:
        """The code cell in which a chapter's reader answers, or "" if there is none."""
        return ""

    def handout_versions(self, seed: int) -> list[Drawn]:
        """The versions that an assignment holds, of which a student's id picks one."""
        return [Drawn(None, self.version())]

    def handout_prompt(self) -> str:
        """What every student reads under the title in an assignment."""
        return prose(self.version().prompt)

    def handout_cells(self, exercise_id: str, version: Version) -> list[HandoutCell]:
        """The cells that follow the question in an assignment. The key answers `version`."""
        raise NotImplementedError

    def strings_used(self, seed: int) -> Iterable[str]:
        """A data file whose name is one of these goes out with the question."""
        return ()

    # Checking

    @property
    def code_test(self) -> CodeTest | None:
        """What a student's function is tested against, in the page and in the grader's sandbox."""
        return None

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        """Judge an answer to the version with this seed."""
        raise NotImplementedError

    def practice_versions(self) -> list[Version]:
        """By seed, the versions that a page judges by their rules, with no Python."""
        return []

    def stored_check(self, path: Path, seed: int, *, may_show_answer: bool) -> Stored:
        """What a check needs where the exercise's file, at `path`, is not to be had.

        Its entry "packages", if there is one, names those that an answer has to import.
        """
        return {}

    def remarks_on_check(self, stored: Stored, *, is_private: bool) -> Iterable[str]:
        """What an instructor should know of the stored check that goes into a handout."""
        return ()

    @classmethod
    def check_in_download(cls, exercise_id: str, stored: Stored, answer: Any, seed: int) -> None:
        """Print what `check` says in a notebook that was downloaded from an instructor's page."""
        print(f"{exercise_id}: this exercise has no check.")

    @classmethod
    def check_in_handout(
        cls, exercise_id: str, stored: Stored, answer: Any, student_id: str, answered_as: str
    ) -> None:
        """Print what `check` says in an assignment. `answered_as` overrules the id entered."""
        cls.check_in_download(exercise_id, stored, answer, 0)

    # Grading

    def answer_in(self, work: Work) -> list[Cell]:
        """What the student gave. A mark is about these cells, and lapses when they change."""
        raise NotImplementedError

    def grade(self, work: Work) -> Result | None:
        """Return None if there is no result yet, as when a person gives the mark."""
        raise NotImplementedError

    def feedback(self, marked: Marked) -> Iterator[Block]:
        """What the student reads under their mark."""
        if marked.result.report:
            yield Block("prose", marked.result.report)
        if marked.result.hint:
            yield Block("line", marked.result.hint, "Hint:")

    def mistake_in(self, result: Result) -> str:
        """What went wrong, in the words under which `lincore status` counts it."""
        return result.hint or result.problem

    def model_answer(self) -> str:
        """What a marker reads beside the rubric."""
        return prose(self.version().solution)

    def note_for_marker(self, answer: Sequence[Cell]) -> str:
        return ""
