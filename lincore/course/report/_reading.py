"""written.ipynb: each written exercise's rubric, and then every student's answer to it."""

from collections.abc import Sequence

from lincore.book.questions import prose
from lincore.course._desk import Desk
from lincore.course._text import number
from lincore.course.report._render import answer_cell, literal, notebook, text_cell
from lincore.course.scoring import Score

INTRODUCTION = (
    "# Written answers\n\nEnter marks in `marks.csv`. Grading writes this notebook anew each time."
)


def reading_notebook(desk: Desk, scores: Sequence[Score]) -> bytes:
    cells = [text_cell(INTRODUCTION)]
    for name, exercise in desk.course.for_markers.items():
        version = exercise.version()
        cells.append(text_cell(f"## {exercise.title} (`{name}`)\n\n{prose(version.prompt)}"))
        cells.append(text_cell(f"**Model answer**\n\n{prose(version.solution)}"))
        for score in scores:
            if answer := desk.answers(score).get(name):
                state = f"{number(score.items[name].points) or 'waiting'}, out of {exercise.points}"
                cells.append(text_cell(f"---\n\n### {literal(score.student.label)}: {state}"))
                cells += map(answer_cell, answer)
    return notebook(cells)
