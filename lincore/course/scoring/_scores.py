"""Each student's score: which hand-in counts, what it earned, and what is still in doubt."""

from dataclasses import dataclass, field

from lincore.course import _words as words
from lincore.course.ledger import Decision, Facts, HandIn
from lincore.course.scoring import _holds
from lincore.course.scoring._holds import Hold
from lincore.course.scoring._items import Item, Items, ScoredQuestion
from lincore.course.scoring._lateness import Lateness
from lincore.course.scoring._marks import Marks
from lincore.course.scoring._results import Results
from lincore.course.scoring._students import Student, students_of

NOTHING = "nothing was handed in"
TINY = 1e-9  # Sums of decimals that should be equal differ by less.


@dataclass(eq=False)
class Score:
    """What one hand-in is worth. `late` is the percentage taken off.

    `cell_errors` are what went wrong outside the answers while the notebook ran.
    """

    student: Student
    hand_in: HandIn | None
    items: dict[str, Item]
    is_late: bool | None = False
    late: float = 0
    adjustment: Decision | None = None
    excusal: Decision | None = None
    cell_errors: list[str] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)

    @property
    def problem(self) -> str:
        return self.hand_in.problem if self.hand_in else NOTHING

    @property
    def earned(self) -> float:
        return sum(item.standing or 0 for item in self.items.values())

    @property
    def total(self) -> float | None:
        """What stands so far. It is None for an excused student, and if nothing was graded."""
        ungraded = all(item.status == "not graded" for item in self.items.values())
        if self.excusal or (ungraded and not self.adjustment):
            return None
        adjustment = float(self.adjustment.value) if self.adjustment else 0
        return max(0, self.earned * (1 - self.late / 100) + adjustment)

    @property
    def waiting(self) -> int:
        return sum(item.status == "waiting" for item in self.items.values())

    @property
    def held(self) -> str:
        return "; ".join(dict.fromkeys(hold.reason for hold in self.holds))

    @property
    def unfinished(self) -> str:
        """Why there is no final score, if there is none."""
        if self.excusal:
            return "excused"
        if self.holds:
            return f"held: {self.held}"
        if self.waiting:
            return f"written answers waiting: {self.waiting}"
        return self.problem if self.total is None else ""


def scores_of(facts: Facts, questions: dict[str, ScoredQuestion]) -> list[Score]:
    scorer = _Scorer(facts, questions)
    return [scorer.score(student) for student in students_of(facts)]


class _Scorer:
    def __init__(self, facts: Facts, questions: dict[str, ScoredQuestion]) -> None:
        self.questions, self.marks, self.results = questions, Marks(facts), Results(facts)
        self.items, self.lateness = Items(questions, self.marks, self.results), Lateness(facts)

    def score(self, student: Student) -> Score:
        choice = self.marks.decision(student.keys, words.HAND_IN)
        score = self._counting(student, choice)
        was_chosen = bool(
            score.hand_in and choice and choice.value == _holds.code_of(score.hand_in)
        )
        if score.problem:
            self._without_notebook(score, was_chosen)
        for item in score.items.values():
            if was_chosen and item.status == "not attempted":
                item.old_mark, item.holds = None, []
            score.holds += item.holds
        score.holds += [_holds.unknown_owner(*doubt) for doubt in student.maybe_theirs]
        is_settled = self.marks.decision([words.EVERYONE, *student.keys], words.LATE)
        if score.hand_in and score.is_late is None and self.lateness.policy.late and not is_settled:
            score.holds.append(_holds.unknown_lateness(student, score.hand_in))
        score.adjustment = self.marks.decision(student.keys, words.ADJUSTMENT)
        score.excusal = self.marks.decision(student.keys, words.EXCUSED)
        if score.excusal:
            score.holds = []
        return score

    def _of_hand_in(self, student: Student, hand_in: HandIn | None) -> Score:
        score = Score(student, hand_in, self.items.of(student, hand_in))
        if hand_in:
            score.is_late = self.lateness.of(student, hand_in)
            score.late = self.lateness.policy.late if score.is_late else 0
            run = self.results.current(hand_in.digest)
            score.cell_errors = run.notes if run else []
        if stated := self.marks.decision(student.keys, words.LATE):
            score.late = float(stated.value)
        return score

    def _counting(self, student: Student, choice: Decision | None) -> Score:
        """The latest hand-in counts, unless another would give more or the instructor chose."""
        hand_ins = _distinct(student.hand_ins)
        named = [one for one in student.hand_ins if choice and choice.value == _holds.code_of(one)]
        if named and choice:  # That says nothing of what came in later.
            later = [one for one in hand_ins if one.number > choice.number]
            hand_ins, choice = [named[0], *later], None
        choice = choice or self.marks.decision([words.EVERYONE], words.HAND_IN)
        if len(hand_ins) < 2:
            return self._of_hand_in(student, next(iter(hand_ins), None))
        scores = [self._of_hand_in(student, hand_in) for hand_in in hand_ins]
        last = _latest(hand_ins)
        latest = [score for score in scores if any(score.hand_in is one for one in last)]
        latest = [score for score in latest if not score.problem] or latest
        counting, rule = latest[-1], choice.value if choice else ""
        if rule == words.BEST:
            for score in scores:
                if self._is_worth_more(score, counting):
                    counting = score
            rivals = []
        else:
            earlier = [] if rule == words.LATEST else scores
            rivals = [one for one in earlier if self._is_worth_more(one, counting)]
        unordered = [one for one in latest if one is not counting and _differ(one, counting)]
        if unordered and rule != words.BEST:
            reason = f"{len(latest)} files came together, and they differ"
            rivals = list(dict.fromkeys([*unordered, *rivals]))
        else:
            reason = "the latest hand-in scores less than an earlier one"
        if rivals:
            totals = [(one.hand_in, one.total or 0) for one in [*rivals, counting] if one.hand_in]
            if counting.problem:  # The notebook that could be read is what stands so far.
                reason, counting = f"the latest hand-in failed: {counting.problem}", rivals[-1]
            counting.holds.append(_holds.which_counts(student, reason, totals, not unordered))
        if rule != words.LATEST:
            items = [item for score in scores for item in score.items.values()]
            # An earlier notebook that has not been run may turn out to be the better one.
            counting.holds += [h for i in items if i.status == "not graded" for h in i.holds]
        return counting

    def _is_worth_more(self, one: Score, other: Score) -> bool:
        return self._worth(one, other) > self._worth(other, one) + TINY

    def _worth(self, score: Score, other: Score) -> float:
        """An unmarked answer is taken to equal the other's mark, or else to be wholly right."""
        total = 0.0
        for name, item in score.items.items():
            if item.points is not None or score.problem:
                total += item.points or 0
            elif item.status == "waiting" and other.items[name].status == "marked":
                total += other.items[name].points or 0
            else:
                total += self.questions[name].points
        return total * (1 - score.late / 100)

    def _without_notebook(self, score: Score, was_chosen: bool) -> None:
        """Work on paper can be marked by hand, and is then finished once all of it is."""
        unmarked = [item for item in score.items.values() if item.status == "not graded"]
        if was_chosen:
            for item in unmarked:
                item.status, item.points = "not attempted", 0
        elif len(unmarked) < len(score.items):
            for item in unmarked:
                item.status = "waiting"
        elif score.hand_in:
            score.holds.append(_holds.unreadable(score.student, score.hand_in))


def _distinct(hand_ins: list[HandIn]) -> list[HandIn]:
    """Each notebook once: under its highest upload number, or else as it was first seen."""
    found: dict[str, HandIn] = {}
    for hand_in in hand_ins:
        known = found.setdefault(hand_in.digest, hand_in)
        if (hand_in.order, hand_in.lms == words.CANVAS) > (known.order, known.lms == words.CANVAS):
            found[hand_in.digest] = hand_in
    return list(found.values())


def _latest(hand_ins: list[HandIn]) -> list[HandIn]:
    """By the LMS's upload number or time, and by arrival only where there is none."""
    highest = max(hand_in.order for hand_in in hand_ins)
    last = [hand_in for hand_in in hand_ins if hand_in.order in ("", highest)]
    if all(hand_in.order for hand_in in last):
        return last
    newest = max((hand_in.arrival, bool(hand_in.late)) for hand_in in last)
    return [hand_in for hand_in in last if (hand_in.arrival, bool(hand_in.late)) == newest]


def _differ(one: Score, other: Score) -> bool:
    """Whether two hand-ins could end with different marks."""

    def outcome(score: Score) -> list[object]:
        items = score.items.values()
        return [score.late, *(i.key[-6:] if i.points is None else i.points for i in items)]

    return outcome(one) != outcome(other)
