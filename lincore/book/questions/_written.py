"""A question that a person marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lincore.book.checking import Verdict
from lincore.book.questions._question import Question
from lincore.book.questions._version import Version, markdown, prose
from lincore.book.questions._work import Block, Cell, HandoutCell, Marked, Work

TEXT_STUB = "YOUR ANSWER HERE"
PLOT = "# Draw your plot here. Save with it showing: it is marked as you leave it.\n"


@dataclass(frozen=True, kw_only=True)
class Written(Question):
    """A proof or an explanation, marked by a person. See `Question` for the rest.

    Parameters
    ----------
    prompt, reasoning : str
        The task and the model answer, in Markdown.
    rubric : sequence of (int, str)
        Each criterion's points, and what earns them. They add up to `points`.
    plot : bool
        Whether the handout adds a code cell under the answer for a plot, which the marker sees.
    """

    prompt: str
    reasoning: str
    plot: bool = False

    kind = "written"
    marked_by_hand = True
    order = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        total = sum(points for points, _ in self.rubric)
        if total != self.points:
            raise ValueError(f"The rubric adds up to {total}, but points is {self.points}.")

    def version(self, seed: int = 0) -> Version:
        parts = markdown(self.reasoning), "**Rubric** (points in brackets)", self._rubric_list()
        return Version(markdown(self.prompt), solution="\n\n".join(parts))

    def handout_cells(self, exercise_id: str, version: Version) -> list[HandoutCell]:
        cells = [HandoutCell("markdown", TEXT_STUB, version.solution, "answer", self.points)]
        if self.plot:
            cells.append(HandoutCell("code", PLOT, role="plot"))
        return cells

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        raise ValueError(f"{self.title!r} is a written exercise: compare yours with its rubric.")

    def answer_in(self, work: Work) -> list[Cell]:
        """Whatever was added between this question and the next.

        If its place cannot be found, all of the student's text is up for marking.
        """
        if not work.section:
            cells = [cell for cell in work.cells if cell.kind != "code" or cell.pictures]
            return [cell._replace(source=text) for cell in cells if (text := work.own_text(cell))]
        answer = []
        for cell in work.section:
            own = cell._replace(source=work.own_text(cell), name="")
            if (own.source or own.pictures) and own not in answer:
                answer.append(own)
        return answer

    def grade(self, work: Work) -> None:
        return None

    def feedback(self, marked: Marked) -> Iterator[Block]:
        if marked.status == "not graded":
            return
        yield Block("prose", self.handout_prompt())
        if not marked.answer:
            return
        yield Block("line", "", "Your answer:")
        yield from (Block("answer", cell) for cell in marked.answer)
        # The rubric holds the answer, so it goes only to those whose own answer was marked by it.
        if marked.status == "marked":
            yield Block("line", "", "Rubric, with points in brackets:")
            yield Block("prose", prose(self._rubric_list(marked.ticks)))

    def model_answer(self) -> str:
        return prose(self.reasoning)

    def note_for_marker(self, answer: Sequence[Cell]) -> str:
        lacks_plot = self.plot and not any(cell.pictures for cell in answer)
        return "No code cell was saved with a plot showing." if lacks_plot else ""

    def _rubric_list(self, ticks: Sequence[bool] = ()) -> str:
        signs = ["✓ " if tick else "✗ " for tick in ticks]
        if len(signs) != len(self.rubric):  # The mark was typed, or the rubric has changed since.
            signs = ["" for _ in self.rubric]
        criteria = zip(signs, self.rubric, strict=True)
        return "\n".join(f"- {sign}({points}) {text}" for sign, (points, text) in criteria)
