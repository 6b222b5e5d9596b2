"""Fill in the pages' templates, and write students' and markers' text into notebooks as text."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from lincore.book.questions import Cell
from lincore.course import typeset

STATIC = Path(__file__).with_name("static")
PRINTED_CHARACTERS = 3000
Json = dict[str, Any]


def page(template: str, **values: Any) -> bytes:
    html = _TEMPLATES.get_template(template).render(values)
    return typeset.with_glyphs(html).encode(errors="replace")


def notebook(cells: list[Json]) -> bytes:
    numbered = [cell | {"id": f"cell-{place}"} for place, cell in enumerate(cells)]
    whole = {"cells": numbered, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False).encode(errors="replace")


def text_cell(source: str, **fields: Any) -> Json:
    return {"cell_type": "markdown", "metadata": {"editable": False}, "source": source, **fields}


def answer_cell(cell: Cell) -> Json:
    """A student's cell as Markdown, so that it cannot be run, and with no tag left whole."""
    if cell.kind != "code":
        source = re.sub(r"<(?=[a-zA-Z/!?])", "< ", typeset.without_image_tags(cell.source))
        return text_cell(source, **({"attachments": cell.images} if cell.images else {}))
    pictures = {f"output-{place}": item for place, item in enumerate(cell.pictures, 1)}
    parts = [fenced(text) for text in (cell.source, cell.printed[:PRINTED_CHARACTERS]) if text]
    parts += [f"![The cell's picture](attachment:{name})" for name in pictures]
    return text_cell("\n\n".join(parts), **({"attachments": pictures} if pictures else {}))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def literal(text: str) -> str:
    """Text that Markdown shows as it is."""
    escaped = re.sub(r"[^\w .,:;?'%()/\n-]|_", lambda sign: f"&#{ord(sign[0])};", text)
    # JupyterLab would still typeset what stands between two plain dollar signs.
    return escaped.replace("&#36;", "<span>&#36;</span>").replace("\n", "<br>")


def comment(text: str) -> str:
    """As it was typed, but for its formulas."""
    parts = typeset.split_comment(text)
    parts[::2] = map(literal, parts[::2])
    return "".join(parts)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(markdown=typeset.markdown, inline=typeset.inline)
_TEMPLATES.filters.update(as_typed=typeset.as_typed, picture=typeset.picture)
_TEMPLATES.globals.update(
    style=Markup((STATIC / "page.css").read_text("utf-8")), printed_characters=PRINTED_CHARACTERS
)
