"""Open a course folder of format 1: turn what it kept in `graded/` into facts. Its files stay."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from lincore.course import _words as words
from lincore.course import intake
from lincore.course._folder import FORMAT, SETTINGS, digest, shown
from lincore.course._submission import Layout
from lincore.course._text import clean, decode_text, number
from lincore.course.ledger import (
    Deal,
    Decision,
    Edition,
    Fact,
    Facts,
    FormerKey,
    Graded,
    HandIn,
    Ledger,
    Mark,
    Person,
    Policy,
    Roster,
)
from lincore.course.scoring import Score, answer_version, scores_of

NO_ANSWER = digest("")[:6]  # What a mark was about, unless that was a written answer.


def migrate(layout: Layout) -> Ledger | None:
    """Return the folder's ledger, or None if it has today's format already."""
    course = layout.course
    settings = json.loads((course.root / SETTINGS).read_bytes())
    if settings["format"] == FORMAT:
        return None
    ledger = Ledger(course.root)
    if not ledger.facts.all:  # Otherwise a migration was stopped just before its last step.
        try:
            ledger.add(_Migration(layout, ledger, float(settings.get("late", 0))).facts.all)
        except (AttributeError, KeyError, TypeError, json.JSONDecodeError) as error:
            place = shown(course.root / "graded")
            raise ValueError(f"A record in {place} is damaged: {error!r}") from error
    course.save()
    return ledger


class _Migration:
    """`former` maps an exercise and an old key to the new key."""

    def __init__(self, layout: Layout, ledger: Ledger, late: float) -> None:
        self.layout, self.course, self.ledger = layout, layout.course, ledger
        self.folder, self.questions = self.course.root / "graded", intake.questions_of(self.course)
        self.facts = Facts()
        self.former: dict[tuple[str, str], str] = {}
        self.old_versions: dict[tuple[str, str], str] = {}
        self._add(Policy(late=late))
        # Results that were stale belong to an edition whose files are gone.
        self._add(Edition(files={}, settings={}), intake.edition_of(self.course, ledger))
        records = [
            (path.parent, _stored(path)) for path in sorted(self.folder.glob("*/record.json"))
        ]
        codes = {record["key"]: self._record(folder, record) for folder, record in records}
        if (path := self.folder / "roster.csv").exists():
            self._add(self._roster(path.read_bytes()))
        for score in scores_of(self.facts, self.questions):
            own = {hand_in.code for hand_in in score.student.hand_ins}
            old_keys = [key for key, theirs in codes.items() if own & theirs]
            self._rename(score, [*old_keys, digest(f"id/{score.student.id}")[:8]])
        self._add(
            *(FormerKey(exercise=at[0], old=at[1], new=new) for at, new in self.former.items())
        )
        for place, slot in _stored(self.folder / "marks.json").items():
            old, _, topic = place.partition("/")
            self._add(*self._marks(old, topic, slot))
        if dealt := _stored(self.folder / "markers.json"):
            self._add(Deal(answers={name: self._dealt(own) for name, own in dealt.items()}))

    def _add(self, *facts: Fact) -> None:
        self.facts.extend(self.facts.numbered(facts))

    def _record(self, folder: Path, record: dict[str, Any]) -> set[str]:
        codes = set()
        for stored in record["hand_ins"]:
            file = stored["file"] or stored["problem"].rpartition("only ")[2]
            code = intake.hand_in_code(self.course, file, stored["digest"])
            hand_in = HandIn(code=code, file=file, digest=stored["digest"], lms=words.FILES)
            hand_in.problem = stored["problem"]
            self._owner(hand_in, record, stored)
            if not hand_in.problem:
                self._answers(hand_in, (folder / f"{hand_in.digest}.ipynb").read_bytes())
            partners = [
                replace(hand_in, name=n, id=known) for n, known in record.get("partners", [])
            ]
            self._add(hand_in, *partners)
            codes.add(code)
        notebook, _, fingerprint = record["graded"].partition("-")
        if notebook:
            stale, current = self.facts.of(Edition)
            edition = current if fingerprint == self._fingerprint() else stale
            run = Graded(
                digest=notebook, edition=edition.number, results=record["results"], notes=[]
            )
            run.notes = record["notes"]
            for result in run.results.values():
                if re.search("No module named|but was written with Python", result.problem):
                    result.status = "in doubt"
            self._add(run)
        return codes

    def _owner(self, hand_in: HandIn, record: dict[str, Any], stored: dict[str, Any]) -> None:
        said = intake.reread(hand_in.file)
        hand_in.lms = record.get("lms") or (said.lms if said else words.FILES)
        hand_in.name, hand_in.id = record["name"], record["lms_id"]
        is_late = bool(stored.get("late")) or "marked late by Canvas" in stored["notes"]
        if said and words.ANONYMOUS == said.lms == hand_in.lms:
            hand_in.id, is_late = said.id, bool(said.late)
        elif hand_in.lms == words.FILES and hand_in.id:  # The file was named after the assignment.
            hand_in.name = hand_in.id = ""
        elif not record.get("lms") and not hand_in.id:
            hand_in.lms = words.FILES
        if said and hand_in.lms in (words.CANVAS, words.ANONYMOUS):
            hand_in.order = said.order
        hand_in.late = None if hand_in.lms == words.MOODLE and not is_late else is_late

    def _answers(self, hand_in: HandIn, content: bytes) -> None:
        self.ledger.keep({hand_in.digest: content})
        answers = self.layout.answers(self.layout.read(content))
        hand_in.answers = intake.digests_of(answers)
        for name, cells in answers.items():
            if cells and self.questions[name].marked_by_hand:
                text = repr([(cell.source, cell.images) for cell in cells])
                self.old_versions[hand_in.code, name] = digest(text)[:6]

    def _fingerprint(self) -> str:
        course = self.course
        files = [course.exercise_file(name).read_bytes() for name in course.code_tests]
        data = [digest(content) for content in course.data.values()]
        return digest(repr(([*files, *data], course.grading_seed, asdict(course.limits))))

    def _roster(self, content: bytes) -> Roster:
        self.ledger.keep({digest(content): content})
        try:
            return intake.read_roster(content, self.facts.of(HandIn))[0]
        except ValueError:  # It had no header, and then an id was whatever had a digit in it.
            text, people = decode_text(content), []
            for row in csv.reader(io.StringIO(text), delimiter=max(",;\t|", key=text.count)):
                cells = [clean(cell) for cell in row if cell.strip()]
                emails = [cell for cell in cells if "@" in cell]
                ids = [cell for cell in cells if re.fullmatch(r"[^\s@]*\d[^\s@]*", cell)]
                name = ", ".join(cell for cell in cells if cell not in ids + emails)
                if cells:
                    people.append(Person([*ids, *emails, ""][0], name, [*emails, ""][0], "", ids))
            return Roster(lms="", people=people, digest=digest(content))

    def _rename(self, score: Score, old_keys: list[str]) -> None:
        """An old key that fits several hand-ins is taken for the earliest, which leaves a hold."""
        usable = [one for one in score.student.hand_ins if not one.problem]
        for old in old_keys:
            for topic in (words.ADJUSTMENT, words.LATE):
                self.former[topic, f"s{old}-{NO_ANSWER}"] = f"s{score.student.keys[0]}-000000"
            for name, item in score.items.items():
                for hand_in in usable:
                    answer = hand_in.answers.get(name, "")
                    key = f"s{hand_in.code}-{answer_version(answer)}"
                    if score.hand_in and answer == score.hand_in.answers.get(name, ""):
                        key = item.key
                    version = self.old_versions.get((hand_in.code, name), NO_ANSWER)
                    self.former.setdefault((name, f"s{old}-{version}"), key)
                blank = f"{item.key[:9]}-{answer_version('')}"
                self.former.setdefault((name, f"s{old}-{NO_ANSWER}"), blank)

    def _marks(self, old: str, topic: str, slot: dict[str, Any]) -> Iterator[Fact]:
        out_of = self.questions[topic].points if topic in self.questions else 0

        def fact(source: str, points: float | None, comment: str, about: str, **more: Any) -> Fact:
            # A mark for an answer that is gone keeps a version that no answer has.
            blank = self.former.get((topic, f"s{old}-{NO_ANSWER}"), f"s{old}")
            key = self.former.get((topic, f"s{old}-{about}"), f"{blank[:9]}-{about}")
            said: dict[str, Any] = {"who": key[1:9], "comment": comment, "out_of": out_of}
            if topic not in self.questions:
                return Decision(topic=topic, value=number(points), **said)
            said["version"] = key[10:]
            if source == intake.INSTRUCTOR:
                return Decision(topic=topic, value=number(points), **said)
            marker = intake.marker_of(source)[0] or source
            return Mark(exercise=topic, marker=marker, points=points, **said, **more)

        for source, points, comment, about, turn in slot["withdrawn"]:
            yield (last := fact(source, points, comment, about or NO_ANSWER, round=turn))
        if slot["withdrawn"]:
            assert isinstance(last, Mark | Decision)
            yield Decision(who=last.who, topic=topic, value=words.WITHDRAW)
        entries = sorted(slot["entries"].items(), key=lambda entry: entry[0] == intake.INSTRUCTOR)
        for source, (points, comment, ticks, row, about, _) in entries:
            if points is not None or out_of:
                yield fact(source, points, comment, about, ticks=ticks, round=row[3])

    def _dealt(self, answers: list[list[str]]) -> list[str]:
        return [
            f"{name}/{new}"
            for (name, old), new in self.former.items()
            if [name, old[:9]] in answers
        ]


def _stored(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
