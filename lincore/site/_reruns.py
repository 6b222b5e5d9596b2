"""Decide which of a notebook's cells a reader can edit and run, and pack what they start from."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from lincore.book.stored import zipped

RECORDER = Path(__file__).with_name("_recorder.py")
# In a cell's metadata: either what it `needs`, or the `archive` of values and its `key` there.
RERUN = "lincore_rerun"
CHECK_CALL = re.compile(r'^check\("(?P<id>[\w-]+)", ', re.MULTILINE)
HIDING_TAGS = {"hide-cell", "hide-input", "remove-cell", "remove-input"}


def _is_answer(cell: Any) -> bool:
    return CHECK_CALL.search(cell.source) is not None


def recording(cells: list[Any], folder: Path) -> dict[str, str]:
    """Return the variables that make a kernel record these cells' values in the folder."""
    folder.mkdir()
    wanted = {
        cell.source: cell.source
        for cell in cells
        if HIDING_TAGS.isdisjoint(cell.metadata.get("tags", [])) and not _is_answer(cell)
    }
    # Answers start from the values that the first of them finds, whatever their own code needs.
    if first_answer := next(filter(_is_answer, cells), None):
        wanted[first_answer.source] = ""
    recorder = f"__import__('runpy').run_path({str(RECORDER)!r})"
    startup = folder / "startup.py"
    code = f"{recorder}['start'](get_ipython(), {str(folder)!r}, {wanted!r})"
    startup.write_text(code, encoding="utf-8")
    return {"PYTHONSTARTUP": str(startup)}


def pack(cells: list[Any], folder: Path, published: Path) -> list[dict[str, Any] | None]:
    """Put one archive in `published`, and return each cell's metadata."""
    records = [_record(cell, folder) for cell in cells]
    keys = ["exercises" if _is_answer(cell) else str(k) for k, cell in enumerate(cells)]
    pairs = list(zip(keys, records, strict=True))
    runnable = {key: record for key, record in pairs if record and "values" in record}
    digests = {digest for record in runnable.values() for digest in record["values"].values()}
    values = {digest: (folder / digest).read_bytes() for digest in sorted(digests)}
    archive = zipped({"cells.json": json.dumps(runnable).encode()} | values)
    name = f"{hashlib.sha256(archive).hexdigest()[:16]}.zip"
    if runnable:
        (published / name).write_bytes(archive)
    return [{"archive": name, "key": key} if key in runnable else record for key, record in pairs]


def _record(cell: Any, folder: Path) -> dict[str, Any] | None:
    path = folder / f"{cell.execution_count}.json"
    if not path.exists():
        return None
    record: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    shown = {kind for output in cell.outputs for kind in output.get("data", {})}
    if cell.source.startswith("show_source("):
        return {"listing": True}
    if "needs" not in record and any(kind.startswith(("image", "application")) for kind in shown):
        return {"needs": "a notebook, to draw its picture"}
    return record
