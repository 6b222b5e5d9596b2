"""Explain wrong numbers as a fixed function of the right ones, the same on every case."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any

import numpy as np

from lincore.book.checking._outcome import as_numbers, plain
from lincore.book.checking._trial import Trial, failures, holds, is_distinctive

# Each phrase completes "Your result ...". Its function makes that of the right result.
RELATIONS: dict[str, Callable[[Any], Any]] = {
    "has the right size, but the opposite sign.": np.negative,
    "is twice the right one.": lambda x: 2 * x,
    "is half the right one.": lambda x: x / 2,
    "is 100 times the right one, as a percentage would be.": lambda x: 100 * x,
    "is too high by exactly 1.": lambda x: x + 1,
    "is too low by exactly 1.": lambda x: x - 1,
    "is 1 minus the right one.": lambda x: 1 - x,
    "is 1 divided by the right one.": lambda x: 1 / x,
    "is the square of the right one.": np.square,
    "is the square root of the right one.": np.sqrt,
    "is p / (1 - p), where p is the right one: the odds of a probability.": lambda x: x / (1 - x),
}
# The same, for relations that involve a count n, which {} names.
COUNT_RELATIONS: dict[str, Callable[[Any, int], Any]] = {
    "is n times the right one, where n is {}. Check each sum and mean.": lambda x, n: x * n,
    "is the right one divided by n, where n is {}. Check each sum and mean.": lambda x, n: x / n,
    "is n / (n - 1) times the right one, where n is {}.": lambda x, n: x * n / (n - 1),
    "is (n - 1) / n times the right one, where n is {}.": lambda x, n: x * (n - 1) / n,
}


def exact_relation(trials: Sequence[Trial]) -> str | None:
    """Relate the whole result, or else the one item of a pair, such as `(w, b)`, that is wrong."""
    subject = "Your result"
    if not trials[0].test.judge and holds(_is_pair, trials):
        first, second = ([_item(trial, place) for trial in trials] for place in (0, 1))
        if not failures(first):
            subject, trials = "The first item is right. The second", second
        elif not failures(second):
            subject, trials = "The second item is right. The first", first
    phrase = next(_phrases(trials), None)
    return f"{subject} {phrase}" if phrase else None


def _is_pair(trial: Trial) -> bool:
    return isinstance(trial.wanted, list) and len(trial.wanted) == len(trial.got) == 2


def _item(trial: Trial, place: int) -> Trial:
    part = copy(trial)
    part.got, part.wanted = trial.got[place], trial.wanted[place]
    part.passed = part.close(part.got, part.wanted)
    return part


def _phrases(trials: Sequence[Trial]) -> Iterator[str]:
    failed = failures(trials)
    if len(failed) < 2 and not any(is_distinctive(trial.got) for trial in failed):
        return  # One round number can fit a relation by chance.

    def follows(relation: Callable[..., Any], count: str | None = None) -> bool:
        def on_case(trial: Trial) -> bool:
            counts = [_counts(trial)[count]] if count else []
            made = _apply(lambda numbers: relation(numbers, *counts), trial.wanted)
            return made is not None and trial.close(trial.got, made)

        return holds(on_case, trials)

    yield from (phrase for phrase, relation in RELATIONS.items() if follows(relation))
    for count in _counts(trials[0]):
        for phrase, scaled in COUNT_RELATIONS.items():
            if follows(scaled, count):
                yield phrase.format(count)


def _counts(trial: Trial) -> dict[str, int]:
    """What a sum might be divided by, each under a phrase that names it."""
    counts = {}
    for name, value in trial.case.inputs.items():
        shape: Any = getattr(value, "shape", ())
        if len(shape) == 1:
            counts[f"the length of `{name}`"] = shape[0]
        elif len(shape) == 2:
            counts[f"the number of rows of `{name}`"] = shape[0]
            counts[f"the number of columns of `{name}`"] = shape[1]
    return counts


def _apply(relation: Callable[[Any], Any], wanted: Any) -> Any:
    if (numbers := as_numbers(wanted)) is not None:
        made = relation(numbers)
        return None if np.isnan(made).any() else plain(made)
    return [_apply(relation, item) for item in wanted] if isinstance(wanted, list) else None
