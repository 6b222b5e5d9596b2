"""Test a function on some cases, and find a hint for it if it fails. It needs NumPy alone."""

from lincore.book.checking._code_tests import CodeTest, Mistake
from lincore.book.checking._outcome import (
    NOT_ATTEMPTED,
    Array,
    Case,
    Outcome,
    attempt,
    matches,
    plain,
)
from lincore.book.checking._text import solution_code, split_solution, stub_code
from lincore.book.checking._verdict import (
    Verdict,
    assess,
    describe,
    draw_cases,
    evaluate,
    native,
    never_varies,
    passes,
)

__all__ = [
    "NOT_ATTEMPTED",
    "Array",
    "Case",
    "CodeTest",
    "Mistake",
    "Outcome",
    "Verdict",
    "assess",
    "attempt",
    "describe",
    "draw_cases",
    "evaluate",
    "matches",
    "native",
    "never_varies",
    "passes",
    "plain",
    "solution_code",
    "split_solution",
    "stub_code",
]
