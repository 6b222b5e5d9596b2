"""A student's feedback: marks, what to fix and comments, but no solution and no grading data."""

from collections.abc import Callable, Iterator

from lincore.book.questions import Block, Marked
from lincore.course._desk import Desk
from lincore.course._text import number
from lincore.course.report import _render
from lincore.course.scoring import Score

GENERATOR = '<meta name="generator" content="lincore">'
VERDICTS = {
    "correct": "Correct.",
    "not attempted": "Not attempted.",
    "waiting": "Waiting to be marked.",
    "marked": "Marked by your instructor.",
    "kept": "The question was corrected, and you keep the mark that you had.",
    "given": "Everyone gets this question's points.",
    "in doubt": "Your instructor will look at this answer.",
    "not graded": "Not graded.",
}
ESCAPES: dict[str, Callable[[str], str]] = {
    "report": _render.fenced,
    "comment": _render.comment,
    "prose": str,
}


def feedback_page(desk: Desk, score: Score) -> bytes:
    title, blocks = _title(desk, score), _blocks(desk, score)
    return _render.page("feedback.html", title=title, blocks=blocks, pictures=desk.course.pictures)


def feedback_notebook(desk: Desk, score: Score) -> bytes:
    title = _render.text_cell(f"# {_render.literal(_title(desk, score))}")
    return _render.notebook([title, *map(_cell, _blocks(desk, score))])


def feedback_markdown(desk: Desk, score: Score, name: str) -> str:
    """On one exercise."""
    return "\n\n".join(_cell(block)["source"] for block in _on_exercise(desk, score, name))


def _cell(block: Block) -> _render.Json:
    style, content, label = block
    if style == "answer":
        return _render.answer_cell(content)
    start = "## " if style == "heading" else f"**{label}** " if label else ""
    return _render.text_cell(start + ESCAPES.get(style, _render.literal)(content))


def _title(desk: Desk, score: Score) -> str:
    return f"{desk.course.assignment}: feedback for {score.student.label}"


def _blocks(desk: Desk, score: Score) -> Iterator[Block]:
    yield from _overall(desk, score)
    for place, (name, exercise) in enumerate(desk.course.exercises.items(), 1):
        yield Block("heading", f"{place}. {exercise.title}")
        yield from _on_exercise(desk, score, name)


def _on_exercise(desk: Desk, score: Score, name: str) -> Iterator[Block]:
    exercise, item = desk.course.exercises[name], score.items[name]
    answer = desk.answers(score).get(name, [])
    earned = "Out" if item.points is None else number(item.points)
    problem = item.result.problem or "not right"
    verdict = VERDICTS.get(item.status, f"{problem[0].upper()}{problem[1:]}.")
    yield Block("line", verdict, f"{earned} of {exercise.points}.")
    ticks = [word == "yes" for word in item.mark.ticks.split()]
    yield from exercise.feedback(Marked(item.status, answer, item.result, ticks))
    if item.mark.comment:
        yield Block("comment", item.mark.comment, "Comment:")


def _overall(desk: Desk, score: Score) -> Iterator[Block]:
    if score.excusal:
        yield Block("line", "This assignment does not count towards your total.", "Excused:")
    elif score.problem:
        yield Block("line", f"{score.problem}.", "Not graded:")
    if score.holds:
        yield Block("line", "Your instructor has something to settle first.", "No score yet.")
    elif score.total is not None:
        rest = ", with written answers still to be marked" if score.waiting else ""
        yield Block("line", f"{number(score.total)} of {desk.course.points}{rest}.", "Score:")
    if score.hand_in and len({one.digest for one in score.student.hand_ins}) > 1:
        yield Block("line", score.hand_in.file.rpartition("/")[2], "The hand-in that counts:")
    if score.late:
        share = f"{number(score.late)}% is taken from the {number(score.earned)} that you earned."
        yield Block("line", share, "Late:")
    if adjustment := score.adjustment:
        yield Block("comment", adjustment.comment, f"Adjusted by {float(adjustment.value):+g}:")
    if score.cell_errors:
        yield Block("line", f"{'; '.join(score.cell_errors)}.", "While your notebook ran:")
