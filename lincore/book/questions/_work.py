"""What passes between a question and the grader: cells out, work in, then a result and feedback."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lincore.book.questions._version import Drawn


class HandoutCell(NamedTuple):
    """A cell of an assignment: `blank` for the student, and `solved`, if it differs, for the key.

    Its `role` is "given", "answer", "check" or anything else for a cell that is the student's own.
    """

    cell_type: str
    blank: str
    solved: str = ""
    role: str = "given"
    points: int = 0


class Cell(NamedTuple):
    """A cell that was handed in. `name` is its id in the assignment, if it still has one.

    `images` are pasted into Markdown. `pictures` and `printed` are what code showed when saved.
    """

    kind: str
    source: str
    name: str = ""
    images: dict[str, dict[str, str]] = {}  # noqa: RUF012
    pictures: Sequence[dict[str, str]] = ()
    printed: str = ""


@dataclass
class Result:
    """How one answer did. Students read all but `notes`, so nothing here holds grading data.

    `status` is "correct", "wrong", "not attempted", "stopped" or "missing". It is "in doubt"
    when the grader cannot tell, as when its Python lacks a package, and `problem` then says why.
    `report` is what the student's own check says of the answer, or where it raised.
    """

    status: str
    problem: str = ""
    hint: str | None = None
    notes: list[str] = field(default_factory=list)
    report: str = ""


class Work(NamedTuple):
    """A student's notebook, as the question with the id `name` sees it."""

    name: str
    # The whole notebook, and the text of each code cell but the one that loads the checks.
    cells: Sequence[Cell]
    code: Sequence[str]
    # The cells from this question up to the next. There are none if its place cannot be found.
    section: Sequence[Cell]
    # A cell's text without what was handed out, and the answer's cell in the instructor's key.
    own_text: Callable[[Cell], str]
    solved: str
    # The versions that went out, read when they are first asked for.
    handed_out: Callable[[], Sequence[Drawn]]
    # What the sandbox made of the question's `code_test`.
    tested: Result | None = None


class Marked(NamedTuple):
    """An answer once it is graded. `status` is "marked" if a person gave the mark.

    `ticks` say which lines of the rubric it met, if the marker ticked them.
    """

    status: str
    answer: Sequence[Cell]
    result: Result
    ticks: Sequence[bool]


class Block(NamedTuple):
    """A piece of feedback, which `label` opens in bold.

    Its `style` is "heading", "line", "comment", "prose" (Markdown), "answer" (a cell) or "report".
    """

    style: str
    content: Any
    label: str = ""
