"""What each answer in one hand-in has earned."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lincore.book.questions import Result
from lincore.course import _words as words
from lincore.course._folder import digest
from lincore.course.ledger import HandIn
from lincore.course.scoring import _holds
from lincore.course.scoring._holds import Hold
from lincore.course.scoring._marks import Marks, Standing
from lincore.course.scoring._results import Results
from lincore.course.scoring._students import Student


class ScoredQuestion(NamedTuple):
    points: float
    marked_by_hand: bool


@dataclass
class Item:
    """One answer. `points` is None while nothing is known of them.

    `status` is the grader's, or "waiting", "marked", "kept" (from before a regrade), "given" (to
    everyone) or "not graded". `key` names the answer in a file of marks. `mark` is the one that
    stands for this answer, and `old_mark` one for an answer that it replaced.
    """

    status: str
    points: float | None
    key: str
    result: Result = field(default_factory=lambda: Result(""))
    mark: Standing = field(default_factory=Standing)
    old_mark: Standing | None = None
    holds: list[Hold] = field(default_factory=list)

    @property
    def standing(self) -> float | None:
        return self.old_mark.points if self.old_mark else self.points


def answer_version(answer: str, correct: bool = False) -> str:
    """What a mark is about. It changes with the answer, and with the grader's verdict on it."""
    return digest(f"{answer}/{correct}")[:6]


class Items:
    def __init__(
        self, questions: dict[str, ScoredQuestion], marks: Marks, results: Results
    ) -> None:
        self.questions, self.marks, self.results = questions, marks, results

    def of(self, student: Student, hand_in: HandIn | None) -> dict[str, Item]:
        items = {}
        for name in self.questions:
            items[name] = item = self._automatic(student, hand_in, name)
            self._apply_marks(item, student, name)
            gift = self.marks.decision([words.EVERYONE], name)
            is_overruled = gift and not item.mark.marker and item.mark.given > gift.number
            if gift and hand_in and not hand_in.problem and not is_overruled:
                items[name] = Item("given", self.questions[name].points, item.key, item.result)
        return items

    def _automatic(self, student: Student, hand_in: HandIn | None, name: str) -> Item:
        if hand_in is None or hand_in.problem:
            who = hand_in.code if hand_in else student.keys[0]
            return Item("not graded", None, f"s{who}-{answer_version('')}")
        answer, question = hand_in.answers.get(name, ""), self.questions[name]
        # The first file with this answer names it, so that its key outlasts a resubmission.
        who = next(one.code for one in student.hand_ins if one.answers.get(name, "") == answer)
        if question.marked_by_hand:
            key = f"s{who}-{answer_version(answer)}"
            return Item("waiting", None, key) if answer else Item("not attempted", 0, key)
        run = self.results.current(hand_in.digest)
        result = run.results.get(name) if run else None
        correct = result is not None and result.status == "correct"
        key = f"s{who}-{answer_version(answer, correct)}"
        if correct and result:
            return Item("correct", question.points, key, result)
        if result is None or self.results.needed(hand_in.digest):
            return Item("not graded", None, key, holds=[_holds.not_run(run.failure if run else "")])
        item = Item(result.status, 0, key, result)
        decided = self.marks.decisions([words.EVERYONE, *student.keys], words.REGRADE)
        for changed_at in self.results.last_passed(hand_in.digest, name):
            since = [decision for decision in decided if decision.number > changed_at]
            if not since:
                item.holds = [_holds.lowered(name)]
            elif since[-1].value == words.BETTER:
                return Item("kept", question.points, key, result)
        if result.status == "in doubt":
            item.points = None
            item.holds.append(_holds.in_doubt(student, name, result))
        return item

    def _apply_marks(self, item: Item, student: Student, name: str) -> None:
        question, marks = self.questions[name], self.marks.by_version(student.all_keys, name)
        item.mark = marks.pop(item.key.partition("-")[2], Standing())
        earlier = [mark for mark in marks.values() if mark.points is not None]
        if item.mark.conflict:
            item.holds = [_holds.disputed(student, name, item.mark.conflict)]
        elif item.mark.points is not None:
            item.status, item.points, item.holds = "marked", item.mark.points, []
            if item.mark.out_of != question.points:
                item.holds = [_holds.stale(student, name, "the exercise's points changed", False)]
        elif earlier:
            item.old_mark = max(earlier, key=lambda mark: mark.given)
            cause = "the answer" if question.marked_by_hand else "the answer or its result"
            stale = _holds.stale(student, name, f"{cause} changed", question.marked_by_hand)
            item.holds.append(stale)
