"""Choose a wrong answer's one hint. It holds fixed text, names and the answer's code, never data.

A hint says only what was seen to be so on the case that the student is shown.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from lincore.book.checking import _failures, _forms, _relations
from lincore.book.checking._locate import locate
from lincore.book.checking._outcome import attempt
from lincore.book.checking._trial import Trial, failures


def diagnose(trials: Sequence[Trial], answer: Callable[..., Any] | None) -> str | None:
    explanations: list[Callable[[Sequence[Trial]], str | None]] = [
        _failures.prints_instead,
        _named_mistake,
        _failures.exception,
        _failures.missing_return,
        _forms.rearranged,
        _relations.exact_relation,
        _symptom,
        _unused_argument,
        partial(locate, answer=answer),
        _failures.not_finite,
        _forms.wrong_shape,
        _checklist,
    ]
    with np.errstate(all="ignore"):
        return next(filter(None, (explain(trials) for explain in explanations)), None)


def _named_mistake(trials: Sequence[Trial]) -> str | None:
    for mistake in trials[0].test.mistakes:
        if all(trial.agrees_with(attempt(mistake.answer, trial.case.inputs)) for trial in trials):
            return mistake.hint
    return None


def _symptom(trials: Sequence[Trial]) -> str | None:
    shown = failures(trials)[0]
    for mistake in shown.test.mistakes:
        if mistake.symptom and np.all(shown.ask(mistake.symptom, shown.got).value):
            return mistake.hint
    return None


def _unused_argument(trials: Sequence[Trial]) -> str | None:
    shown = failures(trials)[0]
    # The name comes from the case, since an outcome is whatever a student's process says it is.
    for name in shown.case.inputs:
        if name == shown.outcome.unused and name != shown.reference.unused:
            return f"Your function never uses `{name}`. Ask where it should come in."
    return None


def _checklist(trials: Sequence[Trial]) -> str | None:
    checklist = " ".join(trials[0].test.checklist.split())
    return f"Go through the steps. {checklist}" if checklist else None
