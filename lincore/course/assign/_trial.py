"""Try the coding exercises before anything is handed out, and choose how they are graded."""

import math
import secrets
import time
from collections.abc import Callable
from typing import Any

from lincore.book.checking import Case, CodeTest, Outcome, assess, attempt, never_varies, passes
from lincore.book.stored import encode
from lincore.course._folder import Course, Limits

SLOWER_THAN_SOLUTION = 20  # how much slower than the reference a right answer may be
NOTEBOOK_NAMES = ("check", "checker", "np")
MOST_SEEDS = 20


def try_exercises(course: Course, cases: dict[str, list[Case]]) -> None:
    variables = [name for exercise in course.exercises.values() for name in exercise.variables]
    owners = dict.fromkeys([*NOTEBOOK_NAMES, *variables], "the notebook")
    for name, test in course.code_tests.items():
        function = test.function
        if owners.setdefault(function, name) != name:
            raise ValueError(f"{name} and {owners[function]} both define `{function}`: rename one.")
        try:
            encode([case.inputs for case in cases[name]])
        except ValueError as error:
            raise ValueError(f"In the cases of {name}, {error}.") from error
        _try_right_answer(name, "solution", test, cases[name])
        if test.alternative:
            _try_right_answer(name, "alternative", test, cases[name])


def _try_right_answer(name: str, role: str, test: CodeTest, cases: list[Case]) -> None:
    outcomes = _outcomes(getattr(test, role), cases)
    for case, outcome in zip(cases, outcomes, strict=True):
        if outcome.error:
            line = f" ({outcome.line})" if outcome.line else ""
            raise ValueError(f"In {name}, the {role} raised {outcome.error} on {case.about}{line}.")
    if (verdict := assess(test, cases, outcomes)).status != "correct":
        raise ValueError(f"In {name}, the {role} fails the check. {verdict.report}")


def grading_seed(course: Course) -> int:
    """Draw a secret seed, on whose data the right answers pass and the known wrong ones fail."""
    public = course.cases(course.seed)
    for _ in range(MOST_SEEDS):
        seed = secrets.randbits(52)  # any JSON tool keeps this many bits
        hidden = course.cases(seed)
        unfair = [
            name
            for name, test in course.code_tests.items()
            if not _is_fair(test, hidden[name], public[name])
        ]
        if not unfair:
            return seed
    raise ValueError(
        f"The cases of {unfair[0]} do not tell its right answers from its mistakes: "
        "add a case on which each mistake shows, and draw more of them from `rng`."
    )


def _is_fair(test: CodeTest, hidden: list[Case], public: list[Case]) -> bool:
    def earns_marks(answer: Callable[..., Any]) -> bool:
        return passes(test, hidden, _outcomes(answer, hidden))

    copying_works = passes(test, hidden, _outcomes(test.solution, public))
    return (
        all(map(earns_marks, filter(None, [test.solution, test.alternative])))
        and not any(earns_marks(mistake.answer) for mistake in test.mistakes)
        and (not copying_works or never_varies(test))
    )


def limits(course: Course) -> Limits:
    seconds = Limits.seconds
    for name, cases in course.cases(course.seed).items():
        start = time.process_time()
        _outcomes(course.code_tests[name].solution, cases)
        seconds = max(seconds, math.ceil(SLOWER_THAN_SOLUTION * (time.process_time() - start)))
    return Limits(seconds=seconds)


def _outcomes(answer: Callable[..., Any], cases: list[Case]) -> list[Outcome]:
    return [attempt(answer, case.inputs) for case in cases]
