"""The student's notebook and the instructor's, in Markdown that needs no MyST.

Their cells carry nbgrader's markup, which is how answers are found.
"""

import json
from typing import Any

from lincore.book.questions import HandoutCell, prose
from lincore.course._folder import Course

INSTRUCTIONS = """\
Open this file on the book's Homework page, or in Jupyter, Colab or VS Code. It needs only NumPy,
unless a question says otherwise. In a notebook, run the folded cell below first.

- **Code:** fill in the function, keep its name, and run the check below it. Grading uses other data
  than the check does. You may add cells, helper functions and imports.
- **A number or a choice:** run the cell to see your own question. Type your answer between the
  quotes, and run the cell again.
- **A written answer:** double-click the cell below the question and type in Markdown, with maths
  between dollar signs. To add a photo or a picture, **paste it into that cell**. A link to a file
  on your computer is not handed in.

Save, and hand in this one file, as `.ipynb`. **Binder forgets your work when you leave,** so choose
File → Download."""
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def notebooks(
    course: Course, setup: str, questions: dict[str, Any], cells: dict[str, list[HandoutCell]]
) -> dict[str, dict[str, Any]]:
    """The notebook for each step: "release" for students, and "source" with the solutions."""
    minutes = sum(exercise.minutes for exercise in course.exercises.values())
    header = f"# {course.assignment}\n\n*Points: {course.points} · about {minutes} minutes*"
    named = {
        "instructions": HandoutCell("markdown", f"{header}\n\n{INSTRUCTIONS}"),
        "setup": HandoutCell("code", setup),
    }
    for exercise in course.exercises.values():
        named |= exercise.opening_cells
    for number, (name, question) in enumerate(questions.items(), 1):
        task = [f"## {number}. {question['title']}", question["effort"]]
        if prompt := course.exercises[name].handout_prompt():
            task.append(prompt)
        if question["needs"]:
            task.append(f"**Needs** {', '.join(question['needs'])}.")
        named[f"{name}-prompt"] = HandoutCell("markdown", "\n\n".join(task))
        named |= {f"{name}-{cell.role}": cell for cell in cells[name]}
    return {
        step: {
            "cells": [_cell(name, cell, step == "source") for name, cell in named.items()],
            "metadata": {"kernelspec": KERNEL},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        for step in ("source", "release")
    }


def as_file(notebook: dict[str, Any]) -> bytes:
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def _cell(name: str, cell: HandoutCell, solved: bool) -> dict[str, Any]:
    source = cell.solved if solved and cell.solved else cell.blank
    locked = cell.role in ("given", "check")
    markup = {"grade_id": name, "schema_version": 3, "task": False, "locked": locked}
    markup |= {"solution": cell.role == "answer", "grade": cell.points > 0}
    if cell.points:
        markup["points"] = cell.points
    metadata: dict[str, Any] = {"nbgrader": markup}
    if not solved:
        metadata |= {"deletable": False, "editable": not locked}
    if name == "setup":
        metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
    made = {"id": name, "cell_type": cell.cell_type, "metadata": metadata}
    if cell.cell_type == "markdown":
        return made | {"source": prose(source).splitlines(keepends=True)}
    return made | {"source": source.splitlines(True), "execution_count": None, "outputs": []}
