"""The cells that end a chapter, generated from its exercises."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lincore.book.questions._catalog import exercises_of, read_folder
from lincore.book.questions._question import Question

HEADING = "## Exercises"
INTRODUCTION = (
    "Type a number, choose an option or fill in a function. Then press **Check** on the website, "
    "or run the cell in a notebook. You are told whether your answer is right, and a wrong one "
    "gets a hint. In code, NumPy is there as `np`. Read a solution once you have tried."
)
GENERATED = ("exercises", "exercises-setup", "-prompt", "-answer", "-solution")  # how their ids end
# The names that an answer is given on the page, too.
SETUP = """\
import numpy as np

import lincore
from lincore import losses
from lincore.book import check"""


def chapter_cells(exercises: Mapping[str, Question]) -> list[dict[str, Any]]:
    """Return each cell's id, type, source and tags."""
    cells = [
        _cell("exercises", "markdown", f"{HEADING}\n\n{INTRODUCTION}"),
        _cell("exercises-setup", "code", SETUP, "remove-cell"),
    ]
    for name, exercise in exercises.items():
        version = exercise.version()
        task = f"{exercise.effort()}\n\n{version.markdown()}"
        prompt = f"````{{exercise}} {exercise.title}\n:label: {name}\n\n{task}\n````"
        cells.append(_cell(f"{name}-prompt", "markdown", prompt))
        if code := exercise.answer_cell(name):
            cells.append(_cell(f"{name}-answer", "code", code))
        solution = f"````{{solution}} {name}\n:class: dropdown\n\n{version.solution}\n````"
        cells.append(_cell(f"{name}-solution", "markdown", solution))
    return cells


def write_exercise_cells(page: Path) -> list[str]:
    """Bring a notebook's generated cells up to date, and return its exercises' ids.

    The author's own cells stay, and so do the outputs of cells that have not changed.
    """
    files = exercises_of(page.absolute())
    if not files:
        raise ValueError(f"{page.parent / 'exercises' / page.stem} holds no exercise for {page}.")
    folder = next(iter(files.values())).parent
    with contextlib.chdir(folder):
        exercises = read_folder(folder)
        fresh = chapter_cells(exercises)
    try:
        notebook = json.loads(page.read_bytes())
        cells = notebook["cells"]
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{page} is not a notebook. Save the page as an .ipynb file.") from None
    for place, cell in enumerate(cells):
        cell.setdefault("id", f"cell-{place}")  # Older notebooks have no ids.
    start = next((k for k, cell in enumerate(cells) if cell["id"] == "exercises"), len(cells))
    old = {cell["id"]: cell for cell in cells[start:] if cell["id"].endswith(GENERATED)}
    own = [cell for cell in cells[start:] if cell["id"] not in old]
    cells[start:] = [_stored(cell, old.get(cell["id"])) for cell in fresh] + own
    notebook["nbformat_minor"] = max(notebook.get("nbformat_minor", 0), 5)
    draft = page.with_name(f".{page.name}.new")
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    draft.write_bytes(f"{text}\n".encode())
    draft.replace(page)
    return list(exercises)


def _stored(cell: dict[str, Any], old: dict[str, Any] | None) -> dict[str, Any]:
    if old and "".join(old["source"]) == cell["source"]:
        return old
    stored = {"id": cell["id"], "cell_type": cell["cell_type"]}
    stored["source"] = cell["source"].splitlines(keepends=True)
    stored["metadata"] = {"tags": cell["tags"]} if cell["tags"] else {}
    if cell["cell_type"] == "code":
        stored |= {"execution_count": None, "outputs": []}
    return stored


def _cell(cell_id: str, cell_type: str, source: str, *tags: str) -> dict[str, Any]:
    return {"id": cell_id, "cell_type": cell_type, "source": source, "tags": list(tags)}
