"""What a student's function is tested against."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lincore.book.checking._outcome import Case


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students give, and the misconception behind it.

    Parameters
    ----------
    answer : callable
        The wrong function. A student whose results are the same as its results gets the hint.
    hint : str
        Names the misconception, in plain text, without giving the solution away.
    symptom : callable, optional
        For a coding exercise, ``symptom(got, *inputs)`` says whether a wrong result shows this
        misconception. Give one where the same misconception can yield many different results.
    """

    answer: Callable[..., Any]
    hint: str
    symptom: Callable[..., Any] | None = None


@dataclass(frozen=True, kw_only=True)
class CodeTest:
    """A solution, the cases to try, and the known mistakes. `Exercise` describes each field."""

    title: str
    solution: Callable[..., Any]
    cases: Callable[[np.random.Generator], Iterable[Case]]
    mistakes: Sequence[Mistake] = ()
    alternative: Callable[..., Any] | None = None
    judge: Callable[..., str | None] | None = None
    rtol: float = 1e-6
    atol: float = 1e-9
    checklist: str = ""

    @property
    def function(self) -> str:
        """The name that the student's function must have."""
        return self.solution.__name__
