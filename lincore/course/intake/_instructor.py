"""marks.csv: which of its rows are new decisions, and the file as it is written back.

The key of a row that was taken in ends in a receipt, the number of its fact. That tells a row which
was typed anew from one in an older copy of the file.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lincore.course import _words as words
from lincore.course.intake._rows import NO_VERSION, Row, Subject, UnplacedError
from lincore.course.ledger import Decision
from lincore.course.scoring import Marks, Score, ScoredQuestion

INSTRUCTOR = "marks.csv"
COLUMNS = ("student", "exercise", "mark", "comment", "out_of", "key")


class Said(NamedTuple):
    """A row that was understood. `line` is its number in the file."""

    file: str
    line: int
    row: Row
    subject: Subject
    value: str

    @property
    def place(self) -> str:
        return f"{self.file}, row {self.line}"

    @property
    def comment(self) -> str:
        return self.row.get("comment", "")

    def repeats(self, decision: Decision) -> bool:
        return (self.value or decision.value, self.comment) == (decision.value, decision.comment)


def new_decisions(rows: list[Said], history: list[Decision], out_of: float) -> Iterator[Decision]:
    """`rows` are all that concern one student and topic, and `history` what was said before."""
    fresh: dict[str, list[Said]] = {}
    for said in rows:
        if (said.value or said.comment) and _is_new(said, rows, history):
            fresh.setdefault(said.subject.version, []).append(said)
    for version, group in fresh.items():
        if len({said.value for said in group} - {""}) > 1:
            places = " and ".join(said.place for said in group)
            raise UnplacedError(f"{places} give different marks for the same thing. Keep one")
        said = max(group, key=lambda said: bool(said.value))
        value = said.value or getattr(standing(history).get(version), "value", "")
        subject = said.subject
        if not (value or version):
            continue  # Only an answer can have a comment and no mark.
        yield Decision(
            who=subject.who,
            topic=subject.topic,
            version=version,
            value=value,
            comment=said.comment,
            out_of=out_of,
        )


def _is_new(said: Said, rows: list[Said], history: list[Decision]) -> bool:
    """Raise UnplacedError if the row may be either left over or a change of mind."""
    if not history:
        return True
    subject = said.subject
    repeated = [
        one.number
        for one in history
        if said.repeats(one) and (one.version == subject.version or not subject.is_keyed)
    ]
    last, beside = history[-1], [other for other in rows if other.file == said.file]
    # If its file was written back since, and has the receipt, then this row was added to it.
    was_written_back = last.number in [other.subject.receipt for other in beside]
    if said.value == last.value == words.WITHDRAW:
        return was_written_back
    current = standing(history).get(subject.version) if subject.is_keyed else last
    if current and current.number in repeated:
        return was_written_back and not subject.is_keyed

    def says_the_last(others: list[Said]) -> bool:
        return any(other.value and other.repeats(last) for other in others)

    is_workbook = said.file.lower() != INSTRUCTOR  # It is never written back.
    if subject.receipt in repeated:
        if says_the_last(beside if is_workbook else rows):
            return False
    elif was_written_back or not repeated or not (is_workbook or says_the_last(beside)):
        return True
    elif says_the_last([other for other in beside if other.line > said.line]):
        return False
    raise UnplacedError(
        f"{said.place} gives {said.value}, which was later changed to {last.value}, so this may "
        f"be an older copy of the file. Keep only the row that you mean, in {INSTRUCTOR}, and "
        "clear its key"
    )


def standing(history: list[Decision]) -> dict[str, Decision]:
    """The last decision on each version of an answer, since any withdrawal."""
    found: dict[str, Decision] = {}
    for decision in history:
        if decision.value == words.WITHDRAW:
            found.clear()
        else:
            found[decision.version] = decision
    return found


def rows_to_show(
    scores: Sequence[Score],
    marks: Marks,
    questions: dict[str, ScoredQuestion],
    files: Sequence[str],
) -> Iterator[tuple[Subject, Row]]:
    """A row for each decision that stands, and an empty one for each answer that needs a mark."""
    subjects = [
        Subject(words.EVERYONE, words.EVERYONE, topic, "", [words.EVERYONE])
        for topic in [*questions, *words.TOPICS]
    ]
    subjects += [Subject(words.FILE_PREFIX + code, code, words.OWNER, "", [code]) for code in files]
    for score in scores:
        label, keys = score.student.label, score.student.keys
        subjects += [
            Subject(label, keys[0], name, "", score.student.all_keys, score) for name in questions
        ]
        subjects += [Subject(label, keys[0], topic, "", keys, score) for topic in words.TOPICS]
    for subject in subjects:
        history = marks.history(subject.keys, subject.topic)
        versions = standing(history)
        for version, decision in versions.items():
            row = _row(subject, decision.who, version, decision.number, questions)
            yield subject, row | {"mark": decision.value, "comment": decision.comment}
        receipt = history[-1].number if history else 0
        item = subject.score.items.get(subject.topic) if subject.score else None
        who, _, version = item.key[1:].partition("-") if item else (subject.who, "", "")
        needs_mark = item and (item.status in ("waiting", "marked") or item.old_mark)
        if version not in versions and (needs_mark or (history and not versions)):
            yield subject, _row(subject, who, version, receipt, questions)


def _row(
    subject: Subject, who: str, version: str, receipt: int, questions: dict[str, ScoredQuestion]
) -> Row:
    key = f"s{'0' * 8 if who == words.EVERYONE else who}-{version or NO_VERSION}"
    out_of = f"{questions[subject.topic].points:g}" if subject.topic in questions else ""
    key += f"-{receipt}" if receipt else ""
    return dict(zip(COLUMNS, [subject.label, subject.topic, "", "", out_of, key], strict=True))
