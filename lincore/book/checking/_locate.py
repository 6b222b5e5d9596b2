"""Find the line at fault, by trying small edits of the answer until one passes every case.

This needs no named mistake and no solution's code, so it serves any exercise and any method.
"""

import ast
import io
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from lincore.book.checking._code import brief, definition, replaced
from lincore.book.checking._edits import of_number, of_operation, of_statement, of_value
from lincore.book.checking._outcome import attempt
from lincore.book.checking._trial import Trial, failures, is_distinctive

SECONDS = 1.0
MOST_LINES = 30_000
MOST_PLACES = 2
ENOUGH_CASES = 3  # for a change to mend them by no accident


def locate(trials: Sequence[Trial], answer: Callable[..., Any] | None) -> str | None:
    if not isinstance(answer, FunctionType) or answer.__closure__:
        return None
    function = definition(answer.__code__)
    if function is None or function.decorator_list or any(map(_is_risky, ast.walk(function))):
        return None
    deadline = time.perf_counter() + SECONDS
    ordered = sorted(trials, key=lambda trial: trial.passed)

    def passes() -> bool:
        namespace: dict[str, Any] = answer.__globals__ | {"_np": np}
        exec(compile(ast.Module([function], []), "<variant>", "exec"), namespace)
        # LAPACK complains aloud of NaN, and may never return from infinity.
        strict = np.errstate(divide="raise", invalid="raise", over="raise")
        variant = strict(bounded(namespace[function.name], MOST_LINES))
        for trial in ordered:
            outcome = attempt(variant, trial.case.inputs)
            if outcome.error or not trial.accepts(outcome.value) or time.perf_counter() > deadline:
                return False
        return True

    # Inner parts come first, so that the narrowest place is named.
    nodes = [node for line in function.body for node in reversed(list(ast.walk(line)))]
    kinds = [of_statement, of_operation, of_number]
    if _is_hard_to_mend(trials):  # These are so many that one may mend a case or two by accident.
        kinds.append(of_value)
    found: dict[ast.AST, list[str]] = {}
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        for edits in kinds:
            for node in nodes:
                if found and found.keys() & ast.walk(node):
                    continue
                for edit, slip in edits(node):
                    if time.perf_counter() > deadline:
                        break
                    with replaced(node, edit):
                        if passes():
                            found.setdefault(node, []).append(slip)
            if found:
                return _hint(found, answer.__code__.co_firstlineno)
    return None


def _is_hard_to_mend(trials: Sequence[Trial]) -> bool:
    failed = failures(trials)
    exact = trials[0].test.judge is None and any(is_distinctive(t.wanted) for t in failed)
    return exact or len(failed) >= ENOUGH_CASES


def _is_risky(node: ast.AST) -> bool:
    """An `except` could swallow the error that stops a variant, and a longer list fill memory."""
    match node:
        case ast.keyword(arg="repeat"):
            return not ast.unparse(node.value).startswith("len(")
        case ast.Call(ast.Attribute(attr="arange"), [_, _, _]):
            return True
        case ast.Call(ast.Attribute(attr="linspace")):
            return "**" in ast.unparse(node)
    return isinstance(node, ast.Try)


def _hint(found: dict[Any, list[str]], first_line: int) -> str:
    """Name several places, since a change in one can make up for a slip in another."""
    places = [
        f"at `{brief(node)}` in line {first_line + node.lineno - 1}: {_either(slips)}."
        for node, slips in list(found.items())[:MOST_PLACES]
    ]
    return f"One small change makes every case pass. Look {' Or else '.join(places)}"


def _either(slips: Sequence[str]) -> str:
    """Where almost any edit helps, it does so by spoiling a part that should not be there."""
    different = list(dict.fromkeys(slips))
    return "; or ".join(different) if len(different) <= 2 else "ask what this part does"


def bounded(function: Callable[..., Any], most_lines: int) -> Callable[..., Any]:
    """Make a function raise TimeoutError once it has run so many lines of its own file."""
    namespace = getattr(function, "__globals__", None)

    def run(*arguments: Any) -> Any:
        lines = 0

        def count(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal lines
            lines += 1
            if lines > most_lines:
                raise TimeoutError
            return count

        debugger = sys.gettrace()
        sys.settrace(lambda frame, *_: count if frame.f_globals is namespace else None)
        try:
            return function(*arguments)
        finally:
            sys.settrace(debugger)

    return run
