"""Draw the versions of a short question that an assignment holds, and see that they are fair."""

from __future__ import annotations

from textwrap import shorten
from typing import TYPE_CHECKING

from lincore.book.questions._shown_numbers import as_shown
from lincore.book.questions._version import Drawn, Version
from lincore.book.stored import encode

if TYPE_CHECKING:
    from lincore.book.questions._short import ShortAnswer

MOST_VERSIONS = 1000
MOST_FIGURES = 100
MOST_REPEATS = 50  # in a row, after which a question is taken to have no more versions
DRAWS_TO_TRY = 20


def versions_to_hand_out(question: ShortAnswer, seed: int) -> list[Drawn]:
    """Those that a page can check are left out, if there are enough others."""
    _require_enough_digits(question)
    most = MOST_FIGURES if question.figure else MOST_VERSIONS
    found: dict[str, Drawn] = {}
    repeats = 0
    while len(found) < most and repeats < MOST_REPEATS:
        seed += 1
        numbers, version = question.draw_and_pose(seed)
        repeats = repeats + 1 if version.markdown() in found else 0
        first = found.setdefault(version.markdown(), Drawn(encode(dict(numbers)), version))
        _require_one_answer(question, first.version, version)
    practised = {(one.prompt, one.figure) for one in question.practice_versions()}
    others = [
        one for one in found.values() if (one.version.prompt, one.version.figure) not in practised
    ]
    return others if len(others) >= len(practised) else list(found.values())


def _require_enough_digits(question: ShortAnswer) -> None:
    for seed in range(DRAWS_TO_TRY if question.draw else 0):
        numbers, version = question.draw_and_pose(seed)
        shown = as_shown(numbers, question.prompt_for)
        if not question.clash(shown):
            _require_one_answer(question, version, question.pose(shown, seed))


def _require_one_answer(question: ShortAnswer, one: Version, other: Version) -> None:
    """Versions that look the same must have the same answer."""
    verdict = question.judge_anew(other.right_value(), other, one)
    if verdict.status != "correct" and one.markdown() == other.markdown():
        raise ValueError(
            f"The answer to {question.title!r} depends on more than the question shows, so a right "
            f"student could get 0. It asks: {shorten(one.prompt, 120)}\n"
            "Let `prompt` be a function that shows each number, and round them in `draw`."
        )
