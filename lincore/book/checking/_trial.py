"""One case, with what an answer and the solution each made of it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lincore.book.checking._code_tests import CodeTest
from lincore.book.checking._outcome import Case, Outcome, attempt, matches, plain


class Trial:
    def __init__(self, test: CodeTest, case: Case, outcome: Outcome) -> None:
        self.test, self.case, self.outcome = test, case, outcome
        self.got = outcome.value

    @cached_property
    def reference(self) -> Outcome:
        return attempt(self.test.solution, self.case.inputs)

    @cached_property
    def wanted(self) -> Any:
        if error := self.reference.error:
            raise ValueError(f"The solution of {self.test.title!r} raised {error}")
        return self.reference.value

    @cached_property
    def passed(self) -> bool:
        return self.outcome.error is None and self.accepts(self.got)

    @cached_property
    def objection(self) -> str | None:
        """What the judge expected, if there is one and it could read the result."""
        if self.test.judge is None or self.outcome.error is not None:
            return None
        sentence = self.ask(self.test.judge, self.got).value
        return None if sentence is None else str(sentence)

    def accepts(self, value: Any) -> bool:
        if self.test.judge is None:
            return self.close(value, self.wanted)
        ruling = self.ask(self.test.judge, value)
        return ruling.error is None and ruling.value is None

    def ask(self, question: Callable[..., Any], value: Any) -> Outcome:
        return attempt(lambda *inputs: question(value, *inputs), self.case.inputs)

    def close(self, value: Any, other: Any) -> bool:
        return matches(value, other, self.test.rtol, self.test.atol)

    def agrees_with(self, other: Outcome) -> bool:
        if self.outcome.error is not None or other.error is not None:
            return self.outcome.error == other.error
        if self.passed and self.test.judge is not None:
            return self.accepts(other.value)
        return self.close(self.got, other.value)

    @cached_property
    def size(self) -> int:
        """About how many digits one must read to work the case by hand."""
        return _digits(plain(self.case.inputs))


def _digits(value: Any) -> int:
    if isinstance(value, list | dict):
        return sum(map(_digits, value.values() if isinstance(value, dict) else value))
    if isinstance(value, np.ndarray):
        return _digits(value.tolist()) if value.size < 100 else 8 * value.size
    return len(f"{value:.7g}" if isinstance(value, int | float) else str(value))


def failures(trials: Sequence[Trial]) -> list[Trial]:
    """The smallest comes first. It is the one that the student is shown."""
    return sorted((trial for trial in trials if not trial.passed), key=lambda trial: trial.size)


def holds(claim: Callable[[Trial], Any], trials: Sequence[Trial]) -> bool:
    """Whether a claim is true on every case. It is false of a result that it cannot read."""
    try:
        return all(trial.outcome.error is None and claim(trial) for trial in trials)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return False


def is_distinctive(value: Any) -> bool:
    """Unrelated errors often agree on a label or a round number, but hardly on many digits."""
    if isinstance(value, list | tuple):
        return any(is_distinctive(item) for item in value)
    if not isinstance(value := plain(value), float | np.ndarray):
        return False
    numbers = np.asarray(value, dtype=float)
    return bool(np.any(np.isfinite(numbers) & (np.abs(numbers.round(3) - numbers) > 1e-9)))
