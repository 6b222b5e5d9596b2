"""The id that a student types into a handout, which chooses their own version of a question."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lincore.book.questions._source import assigned, unquoted
from lincore.book.questions._work import Cell, HandoutCell

INSTRUCTORS_ID = "instructor"
ID_CELL_NAME = "student-id"
ID_CODE = """\
student_id = "{}"
# Type your student id between the quotes, and run this cell.
# It chooses your own numbers. Once you have answered a question,
# LEAVE IT AS IT IS, even if it is mistyped. A mistyped id costs nothing,
# but a changed one can give you other numbers than you answered for."""
ID_CELL = HandoutCell("code", ID_CODE.format(""), ID_CODE.format(INSTRUCTORS_ID), role="free")

# A question's cell prints this and the id. The homework page writes the id into the cell's call.
SEEN = "these are the numbers for the id"
ANSWERED_AS = re.compile(r',\s*answered_as\s*=\s*("(?:[^"\\\n]|\\.){0,300}")')
SHOWN_IDS = Path(".shown-ids")


def plain_id(typed: str) -> str:
    return "".join(unicodedata.normalize("NFKC", typed).split()).lower()


def entered_id(cells: Sequence[Cell]) -> str:
    """The id in a notebook, in one spelling, or ""."""
    ids = [unquoted(assigned(cell.source, "student_id")) for cell in cells]
    entered = [text for text in ids if text]
    return plain_id(entered[-1]) if entered else ""


def seen_id(cell: Cell) -> str:
    """The id whose numbers a cell's answer was given for, if the cell says."""
    printed = re.findall(rf'^.*: {SEEN} (".{{0,300}}")$', cell.printed, re.MULTILINE)
    with suppress(IndexError, ValueError):
        return str(json.loads([*printed, *ANSWERED_AS.findall(cell.source)][-1]))
    return ""


def ids_used(cells: Sequence[Cell]) -> set[str]:
    return {entered_id(cells), *(plain_id(seen_id(cell)) for cell in cells)} - {""}


def was_shown_here(exercise_id: str) -> bool:
    return _record_of(exercise_id).exists()


def _record_of(exercise_id: str) -> Path:
    return SHOWN_IDS / f"{exercise_id}.json"


def id_to_show(exercise_id: str, student_id: str, *, is_answered: bool) -> str:
    """An answer keeps the numbers that were showing when it was typed, even if the id changes.

    A file beside the notebook outlasts a restart of the kernel. It says whose numbers each entered
    id was shown, the latest last, since several people may work in one folder.
    """
    file, entered = _record_of(exercise_id), plain_id(student_id)
    shown: dict[str, str] = {}
    with suppress(OSError, ValueError):
        shown = json.loads(file.read_bytes())
    latest = next(reversed(shown.values()), student_id)
    earlier = shown.pop(entered, latest)
    shown[entered] = earlier if is_answered else student_id
    with suppress(OSError):  # A folder that cannot be written must not hide the question.
        SHOWN_IDS.mkdir(exist_ok=True)
        file.write_bytes(json.dumps(shown).encode())
    return shown[entered]


def own_version(student_id: str, exercise_id: str, versions: int) -> int:
    """Which version is a student's. The hash is FNV-1a, which the homework page repeats."""
    mixed = 0x811C9DC5
    for byte in f"{plain_id(student_id)}:{exercise_id}".encode(errors="replace"):
        mixed = (mixed ^ byte) * 0x01000193 % 2**32
    return (mixed >> 8) % versions
