"""Read a notebook as any editor may have saved it."""

import json
import re
from typing import Any, NamedTuple

from lincore.book.questions import Cell
from lincore.course._text import decode_text

MOST_CELLS = 5_000
IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")


class Notebook(NamedTuple):
    """`python` is the version that last ran it, if it says."""

    cells: list[Cell]
    python: tuple[int, ...] = ()


def read_notebook(content: bytes) -> Notebook:
    """Raise ValueError, with words that can follow a file's name, if this is no notebook.

    nbformat is not asked, since it refuses a whole notebook for one cell without metadata.
    """
    if not content.strip():
        raise ValueError("is empty")
    try:
        notebook = json.loads(decode_text(content), strict=False)
    except (ValueError, RecursionError):
        raise ValueError("is damaged or not a notebook: its JSON cannot be read") from None
    cells = _field(notebook, "cells", list)
    if not cells:
        raise ValueError("holds no notebook cells")
    if len(cells) > MOST_CELLS:
        raise ValueError(f"has more than {MOST_CELLS:,} cells")
    language = _field(_field(notebook, "metadata", dict), "language_info", dict)
    version = re.findall(r"\d{1,3}", _field(language, "version", str))[:2]
    return Notebook([_cell(cell) for cell in cells], tuple(map(int, version)))


def _field(holder: Any, key: str, kind: type) -> Any:
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else kind()


def _text(holder: Any, key: str) -> str:
    """Notebooks store a text whole or as a list of lines."""
    lines = _field(holder, key, list) or [_field(holder, key, str)]
    return "".join(line for line in lines if isinstance(line, str))


def _cell(cell: Any) -> Cell:
    source = _text(cell, "source").replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    metadata = _field(cell, "metadata", dict)
    name = (
        _field(_field(metadata, "nbgrader", dict), "grade_id", str)
        or _field(metadata, "id", str)  # where Colab keeps it
        or _field(cell, "id", str)
    )
    images = {file: _images(item) for file, item in _field(cell, "attachments", dict).items()}
    pictures, printed = [], []
    for output in _field(cell, "outputs", list):
        if picture := _images(data := _field(output, "data", dict)):
            pictures.append(picture)
        elif _field(output, "name", str) != "stderr":
            printed.append((_text(output, "text") or _text(data, "text/plain")).rstrip())
    kind = _field(cell, "cell_type", str)
    return Cell(kind, source, name, images, pictures, "\n".join(filter(None, printed)))


def _images(bundle: Any) -> dict[str, str]:
    return {kind: data for kind in IMAGES if (data := _text(bundle, kind))}
