"""Find an assignment's column in an LMS's sheet, and what it is out of."""

import re
from typing import NamedTuple

from lincore.course import _words as words
from lincore.course._spreadsheet import Table
from lincore.course._text import letters

# How the header of a column of grades holds its title, and perhaps more.
HEADERS = {
    words.CANVAS: re.compile(r"(?P<title>.*) \(\d+\)"),
    words.BLACKBOARD: re.compile(r"(?P<title>.*?) ?(\[(?P<about>[^\[\]]*)\])? ?\| ?\d+"),
    words.BRIGHTSPACE: re.compile(r"(?i)(?P<title>.*) Points Grade( ?<(?P<about>.*)>)?"),
}
MAXIMA = {
    words.BLACKBOARD: re.compile(r"(?i)Total Pts: ([\d.,]+) Score"),
    words.BRIGHTSPACE: re.compile(r"(?i)MaxPoints:([\d.,]+)"),
}
# Moodle's headers for the grade and for its maximum, in the languages that are known.
MOODLE_GRADES = {
    "Grade": "Maximum grade",
    "Note": "Note maximale",
    "Bewertung": "Bestwertung",
    "Calificación": "Calificación máxima",
    "Nota": "Nota máxima",
    "評点": "最大評点",
}
MOODLE_LOCKS = (
    *("Grade can be changed", "La note peut être modifiée", "Bewertung kann geändert werden"),
    *("La calificación puede cambiarse", "La calificación puede ser cambiada"),
    *("Nota pode ser alterada", "La valutazione può essere cambiata"),
)
NO = ("no", "non", "nein", "nao")
NOT_POINTS = re.compile(
    r"(?i)\d (Letter|Text|Complete/Incomplete)$|up to|^(Text|SelectBox|PassFail)"
)
EXCUSED = ("ex", "exempt", "exempted")
REPLACEABLE = re.compile(
    r"|-|-?[\d.,]+(E[-+]\d+)?|(Needs Grading|Needs Marking|In Progress).*", re.IGNORECASE
)


class Column(NamedTuple):
    """`locked` are the numbers of the rows whose grade cannot be changed."""

    place: int
    most: float
    decimal_mark: str
    locked: set[int]


def grade_columns(lms: str, table: Table) -> dict[int, str]:
    """The title of each column of grades, by its place."""
    if lms == words.MOODLE:
        known = {letters(name) for name in MOODLE_GRADES}
        return {at: name for at, name in enumerate(table.header) if letters(name) in known}
    matches = enumerate(map(HEADERS[lms].fullmatch, table.header))
    return {at: match["title"] for at, match in matches if match}


def find_column(
    lms: str, table: Table, assignment: str, title: str | None, out_of: float | None
) -> Column:
    """Raise ValueError unless it is known to take points, and how many."""
    place = _place(lms, table, assignment, title)
    header, stated = table.header[place], _stated_maximum(lms, table, place)
    if _takes_no_points(lms, table, place, stated):
        raise ValueError(
            f"The column {header!r} takes no points: it is a scale, or is read only. In the LMS, "
            "grade the assignment in points, and download the sheet again."
        )
    most = _number(stated)
    if most is None and out_of is None:
        raise ValueError(f"Nothing says what {header!r} is out of. State it with --out-of N.")
    if most is not None and out_of is not None and most != out_of:
        raise ValueError(f"--out-of is {out_of:g}, but the sheet has {header!r} out of {most:g}.")
    locks = [
        at for at, name in enumerate(table.header) if letters(name) in map(letters, MOODLE_LOCKS)
    ]
    locked = {n for n, row in table.rows.items() if any(letters(row[at]) in NO for at in locks)}
    decimal_mark = "," if re.search(r",\d\d?$", stated) else "."
    return Column(place, most or out_of or 0, decimal_mark, locked)


def _place(lms: str, table: Table, assignment: str, title: str | None) -> int:
    columns = grade_columns(lms, table)
    wanted = title or assignment
    found = [at for at, name in enumerate(table.header) if name == wanted and at > 0]
    if lms == words.MOODLE and title is None:
        found = list(columns)
    found = found or [at for at, name in columns.items() if letters(name) == letters(wanted)]
    is_identity = columns and found and found[0] not in columns and found[0] < min(columns)
    if len(found) != 1 or is_identity:
        choices = ", ".join(repr(table.header[at]) for at in columns or range(len(table.header)))
        raise ValueError(f"Name the column for these grades with --column. There are: {choices}.")
    return found[0]


def _stated_maximum(lms: str, table: Table, place: int) -> str:
    header, rows = table.header, table.rows.values()
    if lms == words.CANVAS:
        return next((row[place] for row in rows if "pointspossible" in map(letters, row)), "")
    if lms == words.MOODLE:
        known = {letters(name) for name in MOODLE_GRADES.values()}
        places = [at for at, name in enumerate(header) if letters(name) in known]
        stated = {row[at] for row in rows for at in places if re.search(r"\d", row[0] + row[1])}
        return stated.pop() if len(stated) == 1 else ""
    match = MAXIMA[lms].search(header[place])
    return match[1] if match else ""


def _takes_no_points(lms: str, table: Table, place: int, maximum: str) -> bool:
    rows = table.rows.values()
    if lms == words.MOODLE:  # A scale lists its words beside the grade, one to a line.
        has_scale = "scale" in map(letters, table.header)
        return has_scale or any("\n" in "".join(row[place + 1 : place + 2]) for row in rows)
    match = HEADERS[lms].fullmatch(table.header[place])
    if match and NOT_POINTS.search(match.groupdict().get("about") or ""):
        return True
    letter_grade = re.compile(r"[A-F][-+]?|(in)?complete|pass|fail|[\d.,]+%", re.IGNORECASE)
    return "read only" in maximum or any(letter_grade.fullmatch(row[place]) for row in rows)


def _number(text: str) -> float | None:
    """100, 100.00, 100,00 or 1,000.00. Nothing says whether 1,000 is one or a thousand."""
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[,. ]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", text)
    if match is None:
        return None
    whole = re.sub(r"\D", "", match[1])
    return float(f"{whole}.{match[2] or 0}") or None
