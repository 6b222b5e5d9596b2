"""An exercise's check as data: the inputs, and what the solution and each mistake gave."""

import ast
import sys
from collections.abc import Callable, Sequence
from typing import Any

from lincore.book.checking import Case, CodeTest, assess, attempt, draw_cases, solution_code
from lincore.book.stored._replay import thaw
from lincore.book.stored._syntax import bound_names, free_names, imports
from lincore.book.stored._wire import encode

SHORTEST_LEAK = 20  # characters: a shorter expression, such as `X @ w + b`, gives nothing away


def freeze(test: CodeTest, cases: Sequence[Case], source: str) -> dict[str, Any]:
    """`source` is the text of the exercise's file."""

    def results(answer: Callable[..., Any]) -> list[Any]:
        # Only the value and the error: the other fields may quote the code.
        return [encode(list(attempt(answer, case.inputs)[:2])) for case in cases]

    symptoms = [_portable(item.symptom, "symptom", test, source) for item in test.mistakes]
    record: dict[str, Any] = {
        "function": test.function,
        "cases": [
            [case.about, list(case.inputs), encode(list(case.inputs.values()))] for case in cases
        ],
        "solution": results(test.solution),
        "mistakes": [[mistake.hint, results(mistake.answer)] for mistake in test.mistakes],
        # A hint is not worth a package.
        "symptoms": [code if code and not _packages(code) else None for code in symptoms],
        "checklist": test.checklist,
        "tolerances": [test.rtol, test.atol],
        "judge": "judge" if test.judge else None,
        "judge_code": _portable(test.judge, "judge", test, source),
    }
    if not _rules_alike(test, record):
        record["symptoms"] = None
    if not _rules_alike(test, record):
        record["judge_code"] = None
    needs = _packages(solution_code(test)) | _packages(record["judge_code"] or "")
    needs |= {"pandas"} if "{'pandas': " in repr(record["cases"]) else set()
    return record | {"needs": sorted(needs)}


def _packages(code: str) -> set[str]:
    """What code imports, beyond NumPy and the standard library."""
    tops = {path.partition(".")[0] for _, path in imports(ast.parse(code))}
    return tops - sys.stdlib_module_names - {"numpy"}


def _portable(function: Any, name: str, test: CodeTest, source: str) -> str | None:
    """Code that sets `name` to the function, or None if that would show an answer."""
    if not hasattr(function, "__code__"):
        return None
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    line = function.__code__.co_firstlineno
    lambdas = [
        one for one in ast.walk(module) if isinstance(one, ast.Lambda) and one.lineno == line
    ]
    named = function.__name__ != "<lambda>"
    if not named and len(lambdas) != 1:
        return None
    own = ast.Name(function.__name__, ast.Load()) if named else lambdas[0]
    binders = {bound: node for node in module.body for bound in bound_names(node)}
    solution = binders.pop(test.function, None)
    needed, pending = set(), list(free_names(own))
    while pending:
        if (wanted := pending.pop()) in binders and wanted not in needed:
            needed.add(wanted)
            pending += free_names(binders[wanted])
    answers = [test.alternative, *(mistake.answer for mistake in test.mistakes)]
    if solution is None or needed & {"exercise", *(getattr(f, "__name__", "") for f in answers)}:
        return None
    lines = [ast.unparse(node) for node in module.body if needed & bound_names(node)]
    code = "\n".join([*lines, f"{name} = {ast.unparse(own)}"])
    pieces = [
        ast.unparse(node) for node in ast.walk(solution) if isinstance(node, ast.Call | ast.BinOp)
    ]
    return None if any(len(piece) >= SHORTEST_LEAK and piece in code for piece in pieces) else code


def _rules_alike(test: CodeTest, record: dict[str, Any]) -> bool:
    """Whether the record's code loads, and its judge rules as it did in its own file."""
    try:
        copy = thaw(record)
    except Exception:
        return False
    cases = draw_cases(copy, 0)
    answers = [test.solution, test.alternative, *(m.answer for m in test.mistakes)]
    for answer in filter(None, answers if record["judge_code"] else []):
        outcomes = [attempt(answer, case.inputs) for case in cases]
        if assess(copy, cases, outcomes)[:2] != assess(test, cases, outcomes)[:2]:
            return False
    return True
