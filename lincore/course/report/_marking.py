"""Deal the written answers out to markers, and write each a page to mark them on."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from lincore.book.figures import joined
from lincore.book.questions import Cell, prose
from lincore.course import _words as words
from lincore.course._desk import Desk
from lincore.course._folder import digest, replace_file, shown
from lincore.course._text import clean, file_name, number, on_disk
from lincore.course.ledger import Deal, FormerKey, Mark
from lincore.course.report._render import STATIC, page
from lincore.course.scoring import Item, Marks, Score


class Answer(NamedTuple):
    """`said` is each marker's last word on it, as their page keeps one."""

    exercise: str
    item: Item
    cells: list[Cell]
    said: dict[str, dict[str, Any]]


def deal(desk: Desk, scores: Sequence[Score], markers: Sequence[str] | None) -> Iterator[str]:
    """An answer stays with whoever has it, unless it is unmarked and the markers have changed."""
    if not desk.course.for_markers:
        raise ValueError(f"{desk.course.assignment} has no written exercise to mark.")
    before = (desk.facts.last(Deal) or Deal(answers={})).answers
    names = _names(markers or list(before) or ["instructor"])
    answers = _answers(desk, scores)
    waiting = [
        name
        for name, one in answers.items()
        if one.item.status == "waiting" and not one.item.mark.conflict
    ]
    holder = {name: marker for marker in names for name in before.get(marker, [])}
    _share(waiting, holder, names, anew=set(names) != set(before))
    dealt = Deal(answers={marker: [n for n in holder if holder[n] == marker] for marker in names})
    if dealt != desk.facts.last(Deal):
        desk.ledger.add([dealt])
    # A marker's browser may still hold marks for answers that have since gone to another.
    once_had: dict[str, set[str]] = defaultdict(set)
    for earlier in desk.facts.of(Deal):
        for marker, own in earlier.answers.items():
            once_had[marker].update(own)
    for marker, had in once_had.items():
        own = [n for n, one in answers.items() if holder.get(n) == marker or marker in one.said]
        if shown_answers := {n: one for n, one in answers.items() if n in had or n in own}:
            file = desk.course.root / "marking" / on_disk(f"{marker}.html")
            replace_file(file, _page(desk, marker, shown_answers, set(own)))
            if marker in names:
                yield f"{shown(file)}: {len(set(own) & set(waiting))} of {len(own)} to mark"
    if waiting:
        yield f"Send each marker their page. Put the marks-NAME.csv that it saves in {desk.title}."
    else:
        yield "No written answer is waiting for a marker."


def _names(markers: Sequence[str]) -> list[str]:
    names = [file_name(clean(name).strip(",")) for name in markers]
    if len({name.casefold() for name in names}) < len(names):
        raise ValueError(f"Give each marker a name of their own, not: {', '.join(names)}.")
    return names


def _answers(desk: Desk, scores: Sequence[Score]) -> dict[str, Answer]:
    """By "EXERCISE/KEY", in the order of the keys, which says nothing of the names."""
    marks, found = Marks(desk.facts), {}
    for name in desk.course.for_markers:
        for score in sorted(scores, key=lambda score: score.items[name].key):
            item, cells = score.items[name], desk.answers(score).get(name)
            if not cells or score.excusal or item.status == "given":
                continue
            history = marks.history(score.student.all_keys, name)
            withdrawals = [one.number for one in history if one.value == words.WITHDRAW]
            given = marks.given(score.student.all_keys, name)
            said = {
                mark.marker: _entry(mark, mark.number < max(withdrawals, default=0))
                for mark in sorted(given, key=lambda mark: (mark.changed, mark.number))
                if item.key.endswith(mark.version)
            }
            found[f"{name}/{item.key}"] = Answer(name, item, cells, said)
    return found


def _entry(mark: Mark, withdrawn: bool) -> dict[str, Any]:
    ticks = [word == "yes" for word in mark.ticks.split()]
    said = {"mark": number(mark.points), "comment": mark.comment, "ticks": ticks}
    return said | {"changed": mark.changed, "withdrawn": withdrawn}


def _share(waiting: list[str], holder: dict[str, str], names: list[str], anew: bool) -> None:
    """Even out the work, in runs, so that few people mark the same question."""
    load: Counter[str] = Counter()
    fair_share = -(-len(waiting) // len(names))
    for name in waiting:  # Markers work from the start, so their last answers are the ones to move.
        if anew and name in holder and load[holder[name]] >= fair_share:
            del holder[name]
        elif name in holder:
            load[holder[name]] += 1
    new, takers = [name for name in waiting if name not in holder], []
    for _ in new:
        takers.append(min(names, key=lambda name: load[name]))
        load[takers[-1]] += 1
    holder.update(zip(new, sorted(takers, key=names.index), strict=True))


def _page(desk: Desk, marker: str, answers: dict[str, Answer], own: set[str]) -> bytes:
    course, script = desk.course, Markup(joined(STATIC / "mark.js"))
    former = defaultdict(list)
    for fact in desk.facts.of(FormerKey):
        former[f"{fact.exercise}/{fact.new}"].append(fact.old)
    questions = {
        name: (exercise, theirs)
        for name, exercise in course.for_markers.items()
        if (theirs := {key: one for key, one in answers.items() if one.exercise == name})
    }
    return page(
        "marking.html",
        title=f"{course.assignment}: marking for {marker}",
        marker=marker,
        store=f"lincore-marks/{digest(f'{course.grading_seed}/{marker}')}",
        questions=questions,
        own=own,
        former=former,
        prose=prose,
        pictures=course.pictures,
        script=script,
        marking_style=Markup((STATIC / "marking.css").read_text("utf-8")),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
