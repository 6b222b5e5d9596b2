"""Which mark stands for an answer, of all that markers and the instructor have given it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lincore.course import _words as words
from lincore.course._text import number
from lincore.course.ledger import Decision, Facts, Mark


class Standing(NamedTuple):
    """`given` is the number of the fact, and `marker` is empty for the instructor's own mark."""

    points: float | None = None
    out_of: float = 0
    comment: str = ""
    ticks: str = ""
    marker: str = ""
    conflict: str = ""
    given: int = 0


class Marks:
    """Looks up marks and decisions by any of the keys that a student's may be filed under."""

    def __init__(self, facts: Facts) -> None:
        self._decisions: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        self._marks: dict[tuple[str, str], list[Mark]] = defaultdict(list)
        for decision in facts.of(Decision):
            self._decisions[decision.who, decision.topic].append(decision)
        for mark in facts.of(Mark):
            self._marks[mark.who, mark.exercise].append(mark)

    def history(self, keys: Iterable[str], topic: str) -> list[Decision]:
        found = [one for key in set(keys) for one in self._decisions.get((key, topic), [])]
        return sorted(found, key=lambda decision: decision.number)

    def decisions(self, keys: Iterable[str], topic: str) -> list[Decision]:
        """Those since the last withdrawal."""
        history = self.history(keys, topic)
        return [one for one in history if one.number > _withdrawn_at(history)]

    def decision(self, keys: Iterable[str], topic: str) -> Decision | None:
        return next(reversed(self.decisions(keys, topic)), None)

    def given(self, keys: Iterable[str], exercise: str) -> list[Mark]:
        """All that markers have said, whether or not it stands."""
        return [one for key in set(keys) for one in self._marks.get((key, exercise), [])]

    def by_version(self, keys: list[str], exercise: str) -> dict[str, Standing]:
        """What stands for each version of an answer that anyone has marked."""
        marks = self.given(keys, exercise)
        withdrawn_at = _withdrawn_at(self.history(keys, exercise))
        withdrawn = [one for one in marks if one.number < withdrawn_at]
        live = [one for one in marks if not any(_repeats(one, old) for old in withdrawn)]
        decided = {one.version: one for one in self.decisions(keys, exercise)}
        return {
            version: _standing(
                [one for one in live if one.version == version], decided.get(version)
            )
            for version in {one.version for one in live} | decided.keys()
        }


def _withdrawn_at(history: list[Decision]) -> int:
    return max((one.number for one in history if one.value == words.WITHDRAW), default=0)


def _repeats(mark: Mark, withdrawn: Mark) -> bool:
    """A marker's next file still holds the row that the instructor withdrew."""
    if (mark.marker, mark.version) != (withdrawn.marker, withdrawn.version):
        return False
    if mark.changed:
        return mark.changed <= withdrawn.changed
    said = mark.points, mark.comment, mark.round
    return said == (withdrawn.points, withdrawn.comment, withdrawn.round)


def _standing(marks: list[Mark], decision: Decision | None) -> Standing:
    markers = sorted({mark.marker for mark in marks})
    last = [one for name in markers for one in _last_word([m for m in marks if m.marker == name])]
    given = [mark for mark in last if mark.points is not None]
    comment = decision.comment if decision else ""
    if decision and decision.value:
        points = float(decision.value)
        agreed = next((mark for mark in given if mark.points == points), None)
        comment, ticks = (
            comment or (agreed.comment if agreed else ""),
            agreed.ticks if agreed else "",
        )
        return Standing(points, decision.out_of, comment, ticks, given=decision.number)
    # A row that was edited by hand keeps its time, so a blank one may be the later of the two.
    times = {(mark.marker, mark.changed) for mark in given if mark.changed}
    rivals = [one for one in last if one.points is not None or (one.marker, one.changed) in times]
    if len({mark.points for mark in rivals}) > 1:
        said = dict.fromkeys(
            f"{one.marker} gives {number(one.points) or 'no mark'}" for one in rivals
        )
        return Standing(conflict=", ".join(said), given=max(mark.number for mark in rivals))
    if not given:
        return Standing(comment=comment)
    mark = given[0]
    comment = comment or mark.comment
    return Standing(mark.points, mark.out_of, comment, mark.ticks, mark.marker, given=mark.number)


def _last_word(marks: list[Mark]) -> list[Mark]:
    """One marker's latest mark, and then any of theirs that cannot be told to be earlier."""

    def time(mark: Mark) -> tuple[str, int, int]:
        return (mark.changed, 0, 0) if mark.changed else ("", mark.arrival, mark.copy)

    def may_be_later(mark: Mark) -> bool:
        if time(mark) == time(last):
            return True
        if mark.changed:
            return False
        return mark.arrival > last.arrival if last.changed else mark.copy > last.copy

    last = max(marks, key=lambda mark: (time(mark), mark.number))
    return [last, *(mark for mark in marks if mark is not last and may_be_later(mark))]
