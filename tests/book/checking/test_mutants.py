"""Every small change to a solution must fail on the students' default seed, or be excused.

A mutant that is a right answer too is listed in `harmless/CHAPTER.toml`, under its exercise's id,
as `"the reason" = ["the changed line, as it now reads"]`.
"""

import ast
import tomllib
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from lincore.book.checking import attempt, draw_cases, solution_code
from lincore.book.checking._code import replaced
from lincore.book.checking._edits import CONFUSED, OPERATORS
from lincore.book.checking._locate import bounded
from lincore.book.checking._seeds import seed_fault
from lincore.book.checking._trial import Trial
from lincore.book.exercises import Exercise
from lincore.book.questions import chapter_folders, find, read_folder

HARMLESS = Path(__file__).with_name("harmless")


def function_in(tree):
    namespace = {"np": np}
    exec(compile(tree, "<mutant>", "exec"), namespace)
    return namespace[tree.body[0].name]


def mutants(exercise):
    """They share one tree, so each lasts only until the next is drawn."""
    tree = ast.parse(solution_code(exercise))
    for node in list(ast.walk(tree)):
        for source in list(slips(node)):
            with replaced(node, ast.parse(source, mode="eval").body):
                yield tree


def slips(node):
    """What a student might write in place of an expression."""
    text = ast.unparse
    match node:
        case ast.Compare(left, [comparison], others):
            for other in OPERATORS.get(type(comparison), {}):
                yield text(ast.Compare(left, [other()], others))
        case ast.BinOp(left, operator, right):
            for other in OPERATORS.get(type(operator), {}):
                yield text(ast.BinOp(left, other(), right))
            if isinstance(operator, ast.Add | ast.Sub | ast.Mult):
                yield from (text(left), text(right))
            elif isinstance(operator, ast.Div | ast.Pow):
                yield text(left)
            elif isinstance(operator, ast.FloorDiv):
                quotient = text(ast.BinOp(left, ast.Div(), right))
                for name in ("ceil", "round", "trunc"):
                    yield f"np.{name}({quotient}).astype(int)"
        case ast.BoolOp(_, conditions):
            yield from map(text, conditions)
        case ast.UnaryOp(ast.USub() | ast.Invert() | ast.Not(), operand):
            yield text(operand)
        case ast.Constant(value) if type(value) is int:
            yield from (repr(value + 1), repr(value - 1))
        case ast.Constant(float(value)):
            yield from map(repr, (2 * value, value / 2) if value else (1.0,))
        case ast.Call():
            yield from slips_in_call(node)


def slips_in_call(call):
    function, arguments = ast.unparse(call.func), [ast.unparse(item) for item in call.args]
    owner, dot, name = function.rpartition(".")
    for pair in CONFUSED:
        if name in pair:
            other = pair[1] if name == pair[0] else pair[0]
            yield owner + dot + other + ast.unparse(call)[len(function) :]
    if name in ("abs", "sqrt", "log", "exp") and arguments:
        yield arguments[0]
    if name in ("min", "max", "minimum", "maximum", "clip") and len(arguments) > 1:
        yield from arguments
    fraction = len(arguments) == 1 and any(sign in arguments[0] for sign in (" / ", " * "))
    if name in ("int", "floor", "ceil", "round") and fraction:
        for other in ("floor", "ceil", "round"):
            if other != name.replace("int", "floor"):
                yield f"np.{other}({arguments[0]}).astype(int)"
    if name == "range":
        stop = min(len(arguments), 2) - 1
        for shift in ("+ 1", "- 1"):
            ends = [*arguments[:stop], f"{arguments[stop]} {shift}", *arguments[stop + 1 :]]
            yield f"range({', '.join(ends)})"
    if name == "default_rng":
        yield f"{function}()"


def ignoring_an_argument(exercise, inputs):
    """A setting stuck where the first case has it, or an array read as all ones."""
    for name, value in inputs.items():
        if isinstance(value, np.ndarray):
            line = f"{name} = np.ones_like({name})"
        elif np.isscalar(value):
            line = f"{name} = {np.asarray(value).item()!r}"
        else:
            continue
        tree = ast.parse(solution_code(exercise))
        tree.body[0].body.insert(1, ast.parse(line).body[0])
        yield tree


def skipping_a_row(exercise, inputs):
    """A loop over the data that starts one row late, or stops one row early."""
    lengths = {name: len(value) for name, value in inputs.items() if isinstance(value, np.ndarray)}
    groups = {(name,) for name in lengths}
    groups |= {tuple(name for name in lengths if lengths[name] == n) for n in lengths.values()}
    for names, rows in product(groups, ["[1:]", "[:-1]"]):
        tree = ast.parse(solution_code(exercise))
        line = f"{', '.join(names)} = {', '.join(name + rows for name in names)}"
        tree.body[0].body.insert(1, ast.parse(line).body[0])
        yield tree


def survivors(exercise):
    cases = draw_cases(exercise, 0)
    references = [attempt(exercise.solution, case.inputs).value for case in cases]

    def passes(answer):
        trials = []
        for case, wanted in zip(cases, references, strict=True):
            trials.append(Trial(exercise, case, attempt(answer, case.inputs)))
            trials[-1].wanted = wanted
            if not trials[-1].passed:
                return False
        return seed_fault(trials) is None

    # A mutant counts as endless only when it runs ten times as long as the solution.
    enough = next(10**k for k in range(2, 8) if passes(bounded(exercise.solution, 10**k)))
    original = ast.unparse(ast.parse(solution_code(exercise))).splitlines()
    found = set()
    inputs = cases[0].inputs
    for group in (
        mutants(exercise),
        ignoring_an_argument(exercise, inputs),
        skipping_a_row(exercise, inputs),
    ):
        for mutant in group:
            if passes(bounded(function_in(mutant), 10 * enough)):
                lines = ast.unparse(mutant).splitlines()
                changed = (new for old, new in zip(original, lines, strict=False) if new != old)
                found.add(next(changed, "").strip())
    return found - {""}


@pytest.mark.slow
@pytest.mark.parametrize("slug", chapter_folders())
def test_no_mutant_passes_without_a_reason(slug):
    file = HARMLESS / f"{slug}.toml"
    excuses = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    problems = []
    for name, exercise in read_folder(chapter_folders()[slug]).items():
        if isinstance(exercise, Exercise):
            reasons, found = excuses.pop(name, {}), survivors(exercise)
            excused = {line for reason, lines in reasons.items() if reason for line in lines}
            if unexplained := sorted(found - excused):
                problems += [f"[{name}]", '"" = [', *(f'  "{line}",' for line in unexplained), "]"]
            problems += [f"# Needs no excuse now: {line}" for line in excused - found]
    problems += [f"# No such exercise: {name}" for name in excuses]
    if problems:
        advice = f"Add a case that fails each of these, or say in {file.name} why it is right."
        pytest.fail("\n".join([advice, *problems]), pytrace=False)


def test_a_missing_case_leaves_a_survivor():
    exercise = find("error-rate")
    untied = [case for case in draw_cases(exercise, 0) if "boundary" not in case.about]
    weakened = replace(exercise, cases=lambda rng: untied)
    assert "return np.mean(margins < 0)" in survivors(weakened) - survivors(exercise)
