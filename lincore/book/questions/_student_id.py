"""The id that a student types into a handout, which chooses their own version of a question."""

import unicodedata
from collections.abc import Sequence

from lincore.book.questions._source import assigned, unquoted
from lincore.book.questions._work import Cell, HandoutCell

INSTRUCTORS_ID = "instructor"
ID_CELL_NAME = "student-id"
ID_CODE = """\
student_id = "{}"
# Type your student id between the quotes, and run this cell. It chooses your own numbers.
# A typing mistake costs nothing. Do not correct it later, since your numbers would change."""
ID_CELL = HandoutCell("code", ID_CODE.format(""), ID_CODE.format(INSTRUCTORS_ID), role="free")


def plain_id(typed: str) -> str:
    return "".join(unicodedata.normalize("NFKC", typed).split()).lower()


def entered_id(cells: Sequence[Cell]) -> str:
    """The id in a notebook, in one spelling, or ""."""
    ids = [unquoted(assigned(cell.source, "student_id")) for cell in cells]
    entered = [text for text in ids if text]
    return plain_id(entered[-1]) if entered else ""


def own_version(student_id: str, exercise_id: str, versions: int) -> int:
    """Which version is a student's. The hash is FNV-1a, which the homework page repeats."""
    mixed = 0x811C9DC5
    for byte in f"{plain_id(student_id)}:{exercise_id}".encode(errors="replace"):
        mixed = (mixed ^ byte) * 0x01000193 % 2**32
    return (mixed >> 8) % versions
