"""What the checker tells by itself, on exercises that name no mistakes."""

import functools
import json
import linecache
import textwrap
import tomllib
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lincore.book.checking import (
    Case,
    Outcome,
    assess,
    attempt,
    describe,
    draw_cases,
    evaluate,
    stub_code,
)
from lincore.book.questions import Exercise, find

WRONG_ANSWERS = tomllib.loads(Path(__file__).with_name("wrong_answers.toml").read_text("utf-8"))


def spread(X, scale):
    """Return each column's scaled variance, and the largest entry."""
    return scale * X.var(axis=0), X.max() + scale


def cases(rng):
    for n in (5, 8, 13):
        yield Case(f"{n} rows", X=rng.normal(size=(n, 3)), scale=rng.uniform(2, 3))


SPREAD = Exercise(
    title="Spread",
    level="warm-up",
    points=1,
    minutes=1,
    prompt="",
    reasoning="",
    solution=spread,
    cases=cases,
)


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr("lincore.book.checking._locate.SECONDS", 600)


def typed(body, exercise=SPREAD):
    """The function as a page or a notebook would define it."""
    source = f"{stub_code(exercise).splitlines()[0]}\n{textwrap.indent(body, '    ')}\n"
    linecache.cache["<answer>"] = (len(source), None, source.splitlines(True), "<answer>")
    namespace = {"np": np, "right": spread}
    exec(compile(source, "<answer>", "exec"), namespace)
    return namespace[exercise.solution.__name__]


def verdict_on(body, exercise=SPREAD):
    """From the results alone, as when work is graded."""
    answer, drawn = typed(f"v, top = right(X, scale)\n{body}"), draw_cases(exercise, 0)
    return assess(exercise, drawn, [attempt(answer, case.inputs) for case in drawn])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return top, v", "wrong order"),
        ("return v[:, None], top", "their shape is not"),
        ("return np.append(v, top)", "their shape is not"),
        ("return -v, -top", "opposite sign"),
        ("return v, 2 * top", "The first item is right. The second is twice"),
        ("return v / 2, top", "The first is half"),
        ("return v * len(X), top", "n times the right one, where n is the number of rows of `X`"),
        ("return scale * X.var(axis=0, ddof=1), top", "n / (n - 1) times"),
        ("return v, top - 1", "too low by exactly 1"),
        ("return v * np.exp(1000.0), top", "overflowed"),
        ("return v, np.log(-top)", "logarithm"),
        ("return v, float('nan')", "NaN or infinity"),
        ("print(v, top)", "`return` in place of `print`"),
        ("pass", "`return` is missing"),
        ("return v", "should be a pair"),
        ("return v ^ 2, top", "`^` is not a power"),
        ("return X @ X, top", "matrix product"),
        ("return numpy.var(X), top", "does not know that name"),
    ],
)
def test_a_common_slip_is_named(body, words):
    verdict = verdict_on(body)
    assert verdict.status == "wrong" and words in verdict.hint


@pytest.mark.parametrize("slip", ["-v", "2 * v", "v * len(X)", "v + 1", "v[::-1]", "v * 1.0001"])
def test_a_relation_that_holds_on_one_case_only_is_not_claimed(slip):
    body = f"return ({slip}, top) if len(X) == 5 else (np.sin(9 * v) + 1, np.cos(top) + 3)"
    assert verdict_on(body).hint is None


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("s = X.std(axis=0)\nreturn scale * s, X.max() + scale", "line 2: a variance stands for"),
        ("v = X.var(axis=1)\nreturn scale * v, X.max() + scale", "line 2: check which axis"),
        (
            "v = 0\nfor row in X - X.mean(0):\n    v = row**2 / len(X)\n"
            "return scale * v, X.max() + scale",
            "line 4: it overwrites what it should add to",
        ),
    ],
)
def test_the_line_at_fault_is_found_without_the_solutions_code(body, words, unhurried, capsys):
    table = {case.inputs["scale"]: spread(**case.inputs) for case in draw_cases(SPREAD, 0)}
    replayed = replace(SPREAD, solution=lambda X, scale: table[scale])
    assert words in evaluate(replayed, typed(body.replace("return", "print(1)\nreturn")), 0).hint
    assert capsys.readouterr().out == "".join(f"Printed on {n} rows:\n1\n" for n in (5, 8, 13))


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG_ANSWERS)
def test_a_fresh_wrong_answer_gets_an_apt_hint_or_no_guess(name, unhurried):
    exercise = find(name)
    own_hints = [mistake.hint for mistake in exercise.mistakes]
    for answer in WRONG_ANSWERS[name]:
        verdict = evaluate(exercise, typed(answer["code"], exercise), 0)
        words = answer.get("hint", "Go through the steps")
        assert verdict.hint in own_hints or words in verdict.hint, answer["slip"]


def test_variants_that_never_end_are_stopped(unhurried):
    body = "k = 3\nwhile k > 0:\n    k -= 1\nreturn np.sin(X[0]), scale"
    assert "small change" not in (evaluate(SPREAD, typed(body), 0).hint or "")


def test_the_smallest_failing_case_is_shown_and_the_hint_is_about_it():
    drawn = draw_cases(SPREAD, 0)
    exercise = replace(SPREAD, cases=lambda rng: drawn[::-1])
    verdict = verdict_on("return (v[1:], top) if len(X) == 5 else 1 / 0", exercise)
    assert verdict.report.startswith("On 5 rows") and "too few entries" in verdict.hint


def test_cases_with_one_description_are_told_apart():
    twins = [Case("rows", **case.inputs) for case in draw_cases(SPREAD, 0)[:2]]
    verdict = verdict_on("return v, top * (len(X) < 6)", replace(SPREAD, cases=lambda rng: twins))
    assert "passes 1 of 2 cases (rows) and fails 1 (rows, no. 2)" in verdict.report


def test_a_right_answer_that_changes_its_argument_passes_with_a_warning():
    verdict = verdict_on("X -= 1\nreturn v, top")
    assert verdict.status == "correct" and "changes `X` in place" in describe("spread", verdict)
    assert describe("spread", verdict_on("return v, top")) == "spread: correct."


def test_an_argument_that_is_never_read_is_named():
    verdict = evaluate(SPREAD, typed("return X.var(axis=0), X.max()"), 0)
    assert "never uses `scale`" in verdict.hint


def test_the_report_shows_the_answers_own_line_and_no_librarys():
    report = verdict_on("def helper():\n    return np.linalg.inv(X)\nreturn helper()").report
    assert "line 4: return np.linalg.inv(X)" in report
    assert (
        "line 3: big = np.exp(1e3 * v)" in verdict_on("big = np.exp(1e3 * v)\nreturn big, 1").report
    )


def test_the_report_says_what_passes_and_what_was_changed_in_place():
    report = " ".join(verdict_on("X -= 1\nreturn v, top * (len(X) < 9)").report.split())
    assert "passes 2 of 3 cases (5 rows; 8 rows) and fails 1 (13 rows)" in report
    assert "changed `X` in place" in report


@pytest.mark.parametrize(
    "body",
    [
        "v = X.var(axis=0)\nraise NotImplementedError\nreturn v",
        "raise NotImplementedError\nreturn 1",
        "if len(X) < 6:\n    return right(X, scale)\nraise NotImplementedError()",
    ],
)
def test_work_beside_a_leftover_raise_is_told_to_remove_it(body):
    verdict = evaluate(SPREAD, typed(body), 0)
    assert verdict.status == "wrong" and "Remove that line" in verdict.hint


def test_a_stub_is_not_attempted_with_or_without_its_source():
    commented = typed('"""Docstring."""\n# I will come back to this.\nraise NotImplementedError()')
    assert evaluate(SPREAD, commented, 0).status == "not attempted"
    namespace = {}
    exec(stub_code(SPREAD), namespace)
    assert evaluate(SPREAD, functools.partial(namespace["spread"]), 0).status == "not attempted"


@pytest.mark.parametrize("kind", [Fraction, Decimal, complex, np.complex128, np.longdouble])
def test_every_kind_of_real_number_is_a_number(kind):
    def answer(X, scale):
        v, top = spread(X, scale)
        return np.array([kind(entry) for entry in v]), kind(top)

    assert evaluate(SPREAD, answer, 0).status == "correct"


def test_an_imaginary_part_is_not_dropped():
    assert verdict_on("return v + 1e-3j, top").status == "wrong"


def test_a_hint_holds_nothing_that_the_answer_chose():
    drawn = draw_cases(SPREAD, 0)
    texts = dict.fromkeys(["line", "warning", "changed", "unused"], "secret")
    for outcome in (Outcome(np.nan, **texts), Outcome(1.0, **texts), Outcome(error="secret: 1")):
        assert "secret" not in assess(SPREAD, drawn, [outcome] * len(drawn)).hint


def test_what_explains_an_outcome_is_plain_data():
    outcome = attempt(typed("X /= 0\nprint(X)"), draw_cases(SPREAD, 0)[0].inputs)
    assert Outcome(*json.loads(json.dumps(outcome))) == outcome
    assert (outcome.changed, outcome.unused, outcome.prints) == ("X", "scale", True)


def test_a_solution_that_knows_only_its_own_cases_is_enough():
    table = {case.inputs["scale"]: spread(**case.inputs) for case in draw_cases(SPREAD, 0)}
    replayed = replace(SPREAD, solution=lambda X, scale: table[scale])
    assert "twice" in verdict_on("return 2 * v, top", replayed).hint
    assert verdict_on("return np.sin(9 * v), np.cos(top)", replayed).status == "wrong"


def test_a_data_frame_is_shown_briefly_and_a_dictionary_is_compared_by_key():
    table = pd.DataFrame({"rent": np.arange(50.0), "town": "Ely"})
    exercise = replace(
        SPREAD,
        solution=lambda table: {"low": table.rent.min(), "high": table.rent.max()},
        cases=lambda rng: [Case("a table", table=table)],
    )
    assert evaluate(exercise, lambda table: {"high": 49, "low": 0}, 0).status == "correct"
    verdict = evaluate(exercise, lambda table: {"high": len(table)}, 0)
    assert "shape (50, 2)" in verdict.report and len(verdict.report.splitlines()) < 12
    assert "exactly the keys" in verdict.hint
