"""What the instructor is told: the holds and how to settle them, and how each question went."""

import shlex
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from lincore.course import _words as words
from lincore.course._desk import Desk
from lincore.course._spreadsheet import to_csv
from lincore.course._text import some
from lincore.course.ledger import Policy
from lincore.course.report._grades import is_off_the_list
from lincore.course.report._likeness import alike
from lincore.course.scoring import Hold, Item, Results, Score

MOST_MISTAKES = 3
FEW = 0.2  # A lower pass rate suggests that the exercise is at fault.
SMALLEST_CLASS = 3
OUTCOMES = {"correct": "right", "in doubt": "in doubt"}


def summary(desk: Desk, scores: Sequence[Score], regraded: bool) -> Iterator[str]:
    root = desk.title
    yield f"Students: {len(scores)}. Grades: {root}/grades.csv. Feedback: {root}/feedback"
    yield from _groups(desk, scores)
    if regraded:
        yield from _moved(desk, scores)
    yield from _questions(desk, scores)
    if held := [score.student.label for score in scores if score.holds]:
        yield f"\nHeld, and so neither exported nor totalled ({len(held)}): {some(held, 10)}"
        yield f"See why, and how to settle each, with: lincore status {shlex.quote(root)}"
    yield from _problems(desk)


def status(desk: Desk, scores: Sequence[Score]) -> Iterator[str]:
    ready = sum(not score.unfinished for score in scores)
    held = sum(bool(score.holds) for score in scores)
    yield f"{desk.title}: {len(scores)} students, {ready} ready to export, {held} held."
    yield from _groups(desk, scores)
    yield from _moved(desk, scores)
    yield from _questions(desk, scores)
    if shared := list(alike(desk, scores)):
        yield "\nAlike in several hand-ins. That may have an innocent cause, and it holds nobody."
        for what, group in shared:
            yield _wrapped(f"  {what}: {some([score.student.label for score in group], 10)}")
    yield from _holds(desk, scores)
    yield from _problems(desk)


def _groups(desk: Desk, scores: Sequence[Score]) -> Iterator[str]:
    groups = {
        "Excused": [one for one in scores if one.excusal],
        "Handed in nothing": [one for one in scores if not (one.hand_in or one.excusal)],
        "Not on the roster": [one for one in scores if is_off_the_list(desk, one)],
        "Lost a share for lateness": [one for one in scores if one.late],
        "Late, with nothing taken off": [one for one in scores if one.is_late and not one.late],
    }
    for what, group in groups.items():
        if group:
            yield _wrapped(f"{what} ({len(group)}): {some([s.student.label for s in group], 10)}")
    policy = desk.facts.last(Policy)
    if policy and policy.late and all(one.is_late is False for one in scores):
        yield "No work is late, so --late takes nothing off. Put late files in a folder `late`."
    if waiting := sum(score.waiting for score in scores if not score.excusal):
        yield _wrapped(
            f"Written answers waiting: {waiting}. Deal them out with `lincore mark`, or read "
            f"{desk.title}/written.ipynb and fill in {desk.title}/marks.csv. Then grade again."
        )


def _moved(desk: Desk, scores: Sequence[Score]) -> Iterator[str]:
    results = Results(desk.facts)
    moved: dict[str, list[str]] = defaultdict(list)
    compared = False
    for score in scores:
        for name, item in score.items.items():
            before = results.before(score.hand_in.digest, name) if score.hand_in else None
            if before and item.result.status:
                compared = True
                was, now = (OUTCOMES.get(one.status, "wrong") for one in (before, item.result))
                if was != now:
                    moved[f"{name}, from {was} to {now}"].append(score.student.label)
    if moved:
        yield "\nThe last regrade changed these results:"
    elif compared:
        yield "\nThe regrade turned no right answer wrong, and no wrong one right."
    for what, labels in moved.items():
        yield _wrapped(f"  {what} ({len(labels)}): {some(labels, len(labels))}")


def _questions(desk: Desk, scores: Sequence[Score]) -> Iterator[str]:
    yield "\nHow each question went:"
    for name, question in desk.course.exercises.items():
        items = [score.items[name] for score in scores if not score.problem]
        if question.marked_by_hand:
            marked = [item.points or 0 for item in items if item.status == "marked"]
            mean = (
                f"mean {sum(marked) / len(marked):.1f} of {question.points:g}, " if marked else ""
            )
            waiting = sum(item.status == "waiting" for item in items)
            yield f"  {name}: {mean}{len(marked)} marked, {waiting} waiting"
            missed = _missed_criteria(items)
        else:
            yield from _pass_rate(name, items)
            results = [item.result for item in items]
            failed = [one for one in results if one.status not in ("correct", "in doubt")]
            missed = Counter(filter(None, map(question.mistake_in, failed)))
        for mistake, count in missed.most_common(MOST_MISTAKES):
            yield _wrapped(f"    {count:4}  {mistake}", indent=10)


def _pass_rate(name: str, items: list[Item]) -> Iterator[str]:
    count = Counter(item.result.status for item in items)
    blank = count[""] + count["not attempted"] + count["missing"]
    right, tried = count["correct"], len(items) - blank - count["in doubt"]
    share = f" ({right / tried:.0%})" if tried else ""
    doubted = f", {count['in doubt']} in doubt" if count["in doubt"] else ""
    yield f"  {name}: {right} of {tried} right{share}, {blank} not attempted{doubted}"
    if tried >= SMALLEST_CLASS and right < FEW * tried:
        yield "    So few pass that the solution or the prompt may be at fault: check them."


def _missed_criteria(items: list[Item]) -> Counter[str]:
    return Counter(
        f"missed criterion {place} of the rubric"
        for item in items
        for place, tick in enumerate(item.mark.ticks.split(), 1)
        if tick == "no"
    )


def _holds(desk: Desk, scores: Sequence[Score]) -> Iterator[str]:
    kinds: dict[str, list[tuple[Score, Hold]]] = defaultdict(list)
    for score in scores:
        for hold in score.holds:
            kinds[hold.kind].append((score, hold))
    for kind, group in kinds.items():
        yield f"\nHeld: {kind}"
        shown: set[tuple[str, str, str]] = set()
        for score, hold in group:
            yield _wrapped(f"  {score.student.label}: {hold.reason}")
            for row, meaning in hold.ways.items():
                if row[0] != words.EVERYONE and row not in shown:
                    shown.add(row)
                    yield _way(row, meaning)
        ways = {row: meaning for _, hold in group for row, meaning in hold.ways.items()}
        if for_all := [row for row in ways if row[0] == words.EVERYONE]:
            yield "  All of these at once:"
            yield from (_way(row, ways[row]) for row in for_all)
        advice = dict.fromkeys(hold.advice for _, hold in group if hold.advice)
        yield from (_wrapped(f"  {sentence}", indent=2) for sentence in advice)
    if any(hold.ways for group in kinds.values() for _, hold in group):
        yield _wrapped(
            f"\nTo settle a hold, add one of its rows to {desk.title}/marks.csv, with your own "
            "value for a word in capitals. Then grade again.",
            indent=0,
        )


def _way(row: tuple[str, str, str], meaning: str) -> str:
    return f"      {to_csv([row]).decode('utf-8-sig').strip():<38}  ({meaning})"


def _problems(desk: Desk) -> Iterator[str]:
    if desk.problems:
        yield "\nNothing can be exported until these are settled:"
        yield from (f"  {problem}" for problem in desk.problems)


def _wrapped(line: str, indent: int = 6) -> str:
    wrapper = textwrap.TextWrapper(100, subsequent_indent=" " * indent, replace_whitespace=False)
    wrapper.break_on_hyphens = wrapper.break_long_words = False
    return wrapper.fill(line)
