"""Judge an answer from its outcomes alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout
from typing import Any, Literal, NamedTuple

import numpy as np

from lincore.book.checking._code_tests import CodeTest
from lincore.book.checking._diagnosis import diagnose
from lincore.book.checking._outcome import NOT_ATTEMPTED, Case, Outcome, attempt
from lincore.book.checking._report import Labelled, show_case, show_others, show_side_effect, wrap
from lincore.book.checking._seeds import seed_fault
from lincore.book.checking._trial import Trial, failures


class Verdict(NamedTuple):
    """`report` shows what was asked and what came back. `hint` gives away no data.

    An answer is "unclear" if it cannot be read, or can be read in two ways. `report` says why.
    """

    status: Literal["correct", "wrong", "not attempted", "unclear"]
    report: str = ""
    hint: str | None = None


def draw_cases(test: CodeTest, seed: int) -> list[Case]:
    """Cases with one description are numbered, so that a report can tell them apart."""
    cases, uses = [], Counter[str]()
    for case in test.cases(np.random.default_rng(seed)):
        uses[case.about] += 1
        about = f"{case.about}, no. {uses[case.about]}" if uses[case.about] > 1 else case.about
        cases.append(Case(about, **{name: native(value) for name, value in case.inputs.items()}))
    return cases


def native(value: Any) -> Any:
    """In a browser, `np.repeat` and `np.bincount` refuse the 64-bit integers that `rng` draws."""
    wide = isinstance(value, np.ndarray) and value.dtype == np.int64 != np.intp
    return value.astype(np.intp) if wide and np.all(value.astype(np.intp) == value) else value


def evaluate(
    test: CodeTest,
    answer: Callable[..., Any],
    seed: int,
    before_case: Callable[[Case | None], None] | None = None,
) -> Verdict:
    """`before_case` is told of each case before it is tried, and gets None after the last.

    Without it, what the answer prints is labelled here.
    """
    cases, outcomes = draw_cases(test, seed), []
    for case in cases:
        if before_case:
            before_case(case)
        with nullcontext() if before_case else redirect_stdout(Labelled(case)):
            outcomes.append(attempt(answer, case.inputs))
    if before_case:
        before_case(None)
    return assess(test, cases, outcomes, answer)


def never_varies(test: CodeTest) -> bool:
    """Whether the results on one draw of the cases are right on other draws too."""
    results = [attempt(test.solution, case.inputs) for case in draw_cases(test, 0)]
    return all(passes(test, draw_cases(test, seed), results) for seed in range(1, 6))


def passes(test: CodeTest, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    """The verdict alone, which is much quicker than looking for a hint."""
    trials = [Trial(test, *pair) for pair in zip(cases, outcomes, strict=False)]
    return len(cases) == len(outcomes) and not failures(trials) and not seed_fault(trials)


def assess(
    test: CodeTest,
    cases: Sequence[Case],
    outcomes: Sequence[Outcome],
    answer: Callable[..., Any] | None = None,
) -> Verdict:
    """Given the `answer` too, the diagnosis may run variants of it to find the line at fault."""
    if all(outcome.error == NOT_ATTEMPTED for outcome in outcomes):
        return Verdict("not attempted")
    trials = [Trial(test, *pair) for pair in zip(cases, outcomes, strict=True)]
    if failed := failures(trials):
        report = f"{show_case(failed[0])}\n{show_others(trials)}"
        return Verdict("wrong", report, diagnose(trials, answer))
    if fault := seed_fault(trials):
        return Verdict("wrong", show_case(fault.trial, fault.expected), fault.hint)
    return Verdict("correct", show_side_effect(trials))


def describe(exercise_id: str, verdict: Verdict) -> str:
    if verdict.status == "correct":
        return f"{exercise_id}: correct.\n{verdict.report}".rstrip()
    if verdict.status == "not attempted":
        return f"{exercise_id}: not attempted yet."
    if verdict.status == "unclear":
        return f"{exercise_id}: not checked.\n{verdict.report}"
    lines = [f"{exercise_id}: not right yet.\n{verdict.report}".rstrip()]
    if verdict.hint:
        lines.append(wrap(f"Hint: {verdict.hint}"))
    return "\n".join(lines)
