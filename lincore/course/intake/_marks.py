"""Find the files of marks in a course folder, and take in what is new in them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from lincore.course import _words as words
from lincore.course._folder import digest, replace_file
from lincore.course._spreadsheet import Line, read_sheet, read_table, to_csv
from lincore.course._text import clean, number
from lincore.course.intake._instructor import (
    COLUMNS,
    INSTRUCTOR,
    Said,
    new_decisions,
    rows_to_show,
)
from lincore.course.intake._rows import Row, RowReader, UnplacedError
from lincore.course.ledger import Decision, Fact, Facts, HandIn, Mark
from lincore.course.scoring import Marks, Score, ScoredQuestion

INSTRUCTORS = (INSTRUCTOR, "marks.xlsx")
WANTED = "A file of marks needs the columns student, exercise and mark, once each."
# A browser numbers a file that is saved again.
MARKERS_FILE = re.compile(r"marks-(?P<marker>.+?)(?: ?\((?P<copy>\d+)\))?\.\w+", re.IGNORECASE)
LOCK_FILE = re.compile(r"[.~]")


class Sheet(NamedTuple):
    name: str
    digest: str
    delimiter: str
    rows: dict[int, Row]


class MarkFiles:
    """`problems` name each row or file that cannot be placed."""

    def __init__(self, root: Path, questions: dict[str, ScoredQuestion]) -> None:
        self.root, self.questions = root, questions
        self.sheets: list[Sheet] = []
        self.unread: list[str] = []
        self.problems: list[str] = []
        for path in sorted([*root.iterdir(), *root.glob("marking/*.csv")]):
            if path.is_file() and not LOCK_FILE.match(path.name):
                self._read(path)

    def new_facts(self, facts: Facts, scores: Sequence[Score]) -> list[Fact]:
        """Raise ValueError if a row is malformed."""
        reader, marks = RowReader(facts, scores, self.questions), Marks(facts)
        self.problems = list(self.unread)
        known = {repr(_identity(mark)) for mark in facts.of(Mark)}
        new: list[Fact] = []
        decided: dict[tuple[str, str], list[Said]] = defaultdict(list)
        for sheet in self.sheets:
            for said in self._understood(sheet, reader):
                subject = said.subject
                if sheet.name.lower() in INSTRUCTORS:
                    decided[_owner(said), subject.topic].append(said)
                elif mark := self._mark(said, sheet, marks):
                    if repr(_identity(mark)) not in known:
                        known.add(repr(_identity(mark)))
                        new.append(mark)
                elif said.value and not _is_known(said, marks):
                    self.problems.append(
                        f"{said.place} is in no marker's file, nor in {INSTRUCTOR}. "
                        f"Move the row to {INSTRUCTOR}, or delete it."
                    )
        for (_, topic), rows in decided.items():
            history = marks.history(rows[0].subject.keys, topic)
            out_of = self.questions[topic].points if topic in self.questions else 0
            try:
                new += list(new_decisions(rows, history, out_of))
            except UnplacedError as error:
                self.problems.append(f"{error}.")
        return new

    def write_back(self, facts: Facts, scores: Sequence[Score]) -> None:
        """Show what stands in marks.csv. Extra columns and rows that are in doubt stay as typed."""
        reader, marks = RowReader(facts, scores, self.questions), Marks(facts)
        codes = list(dict.fromkeys(hand_in.code for hand_in in facts.of(HandIn)))
        wanted: dict[tuple[str, str], dict[str, Row]] = defaultdict(dict)
        for subject, row in rows_to_show(scores, marks, self.questions, codes):
            shared = subject.score if subject.topic in self.questions else None
            wanted[_shared_owner(subject.who, shared), subject.topic].setdefault(row["key"], row)
        sheet = next((one for one in self.sheets if one.name.lower() == INSTRUCTOR), None)
        sheet = sheet or Sheet(INSTRUCTOR, "", ",", {})
        problems = " ".join(self.problems)
        understood = {id(said.row): said for said in self._understood(sheet, reader, quiet=True)}
        in_doubt = {
            (_owner(said), said.subject.topic)
            for said in understood.values()
            if re.search(rf"{re.escape(said.place)}\b", problems)
        }
        rows: list[Row] = []
        for row in sheet.rows.values():
            said = understood.get(id(row))
            place = (_owner(said), said.subject.topic) if said else ("", "")
            own = {name: cell for name, cell in row.items() if name not in COLUMNS}
            is_our_blank = row.get("key") and not (row["mark"] or row.get("comment"))
            if place in in_doubt or (said is None and not is_our_blank):
                rows.append(row)
            elif shown := wanted.get(place):
                rows.append(own | shown.pop(next(iter(shown))))
            elif any(own.values()):
                rows.append(row | {"mark": "", "comment": "", "key": ""})
        rows += [row for at, rest in wanted.items() if at not in in_doubt for row in rest.values()]
        if rows != list(sheet.rows.values()):
            header = list(dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)]))
            table = [header, *([row.get(name, "") for name in header] for row in rows)]
            path = self.root / sheet.name
            if sheet.digest == (digest(path.read_bytes()) if path.exists() else ""):
                replace_file(path, to_csv(table, sheet.delimiter))

    def _read(self, path: Path) -> None:
        """Any sheet with the columns of one counts, whatever it has been renamed to."""
        name = clean(path.relative_to(self.root).as_posix())
        is_named = re.search(r"\bmarks\b", name, re.IGNORECASE) is not None
        if not is_named and path.suffix.lower() not in (".csv", ".xlsx"):
            return
        try:
            table = read_table(content := read_sheet(path), _is_header, WANTED)
        except ValueError as error:
            if name.lower() in INSTRUCTORS:
                raise ValueError(f"{name} {error}") from error
            if is_named:
                self.unread.append(f"{name} {error} Mend it, or move it out of the course folder.")
            return
        header = [re.sub(r"^out[ -]of$", "out_of", column.lower()) for column in table.header]
        names = [
            column if column and header.index(column) == at else f"column {at + 1}"
            for at, column in enumerate(header)
        ]
        rows = {}
        for line, cells in table.rows.items():
            if any(cells[len(header) :]):
                raise ValueError(
                    f"{name}, row {line} has more cells than the header. "
                    "Quote any that holds a comma."
                )
            rows[line] = dict(zip(names, cells, strict=False))
        self.sheets.append(Sheet(name, digest(content), table.delimiter, rows))

    def _understood(self, sheet: Sheet, reader: RowReader, quiet: bool = False) -> list[Said]:
        found = []
        for line, row in sheet.rows.items():
            place = f"{sheet.name}, row {line}"
            if not row["exercise"] and row["student"].lower() in ("", "total", "sum"):
                continue  # a total that a spreadsheet added
            if reader.is_about_a_dropped_file(row):
                continue
            try:
                value = reader.value(row)
                found.append(Said(sheet.name, line, row, reader.subject(row), value))
            except UnplacedError as error:
                if not quiet and (row["mark"] or row.get("comment")):
                    self.problems.append(f"{place} cannot be placed: {error}.")
            except ValueError as error:
                raise ValueError(f"{place}: {error}") from error
        return found

    def _mark(self, said: Said, sheet: Sheet, marks: Marks) -> Mark | None:
        """A marker's page writes their name and the time. Without those, the file's name serves."""
        row, subject = said.row, said.subject
        marker, copy = marker_of(sheet.name)
        marker, changed = clean(row.get("marker", "")) or marker, _time(row.get("changed", ""))
        is_mark = subject.score and subject.topic in self.questions and said.value != words.WITHDRAW
        if not (marker and is_mark and (said.value or changed)):
            return None
        mark = Mark(
            who=subject.who,
            exercise=subject.topic,
            version=subject.version,
            marker=marker,
            points=float(said.value) if said.value else None,
            out_of=_out_of(row, self.questions[subject.topic].points),
            comment=said.comment,
            ticks=row.get("rubric", ""),
        )
        if not subject.is_keyed:  # A row that says the same again is still about the same answer.
            for old in marks.given(subject.keys, subject.topic):
                if (old.marker, old.points) == (marker, mark.points):
                    mark = replace(mark, who=old.who, version=old.version)
        if changed:
            return replace(mark, changed=changed)
        return replace(
            mark,
            file=f"{sheet.digest}/{said.line}",
            copy=copy,
            round=row.get("round", ""),
        )


def marker_of(file: str) -> tuple[str, int]:
    """The marker that a file is named after, and the number of the copy."""
    match = MARKERS_FILE.fullmatch(file.rpartition("/")[2])
    return (match["marker"], int(match["copy"] or 0)) if match else ("", 0)


def _identity(mark: Mark) -> tuple[object, ...]:
    """A file that is seen again adds nothing, even where its rows name no particular answer."""
    if mark.changed:
        answer = mark.exercise, mark.who, mark.version
        return mark.marker, mark.changed, answer, mark.points, mark.comment
    return (mark.file,)


def _is_known(said: Said, marks: Marks) -> bool:
    subject = said.subject
    given: list[Decision | Mark] = [*marks.history(subject.keys, subject.topic)]
    given += marks.given(subject.keys, subject.topic)
    return any(
        said.value == (one.value if isinstance(one, Decision) else number(one.points))
        for one in given
    )


def _owner(said: Said) -> str:
    subject = said.subject
    return _shared_owner(subject.keys[0], subject.score if subject.version else None)


def _shared_owner(key: str, score: Score | None) -> str:
    """The members of a group share the rows for their work."""
    return score.student.hand_ins[0].code if score and score.student.hand_ins else key


def _is_header(row: Line, below: Line) -> bool:
    return all([name.lower() for name in row].count(name) == 1 for name in COLUMNS[:3])


def _time(text: str) -> str:
    try:
        return datetime.fromisoformat(text).isoformat(timespec="milliseconds")[:23] + "Z"
    except ValueError:
        return ""


def _out_of(row: Row, points: float) -> float:
    try:
        return float(row.get("out_of", "").replace(",", "."))
    except ValueError:
        return points
