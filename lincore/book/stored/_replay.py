"""Check an answer against what the solution and each mistake gave when they were stored."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import Any

from lincore.book.checking import Case, CodeTest, Mistake, Verdict, evaluate, native
from lincore.book.stored._wire import decode, encode

PIP_NAMES = {"sklearn": "scikit-learn"}
CANNOT_TELL = "Many results are right. This check knows only one, and yours is not that one."


def check_stored(
    record: dict[str, Any],
    answer: Callable[..., Any],
    before_case: Callable[[Case | None], None] | None = None,
) -> Verdict:
    """`record` is what `freeze` returned."""
    try:
        test = thaw(record)
    except ModuleNotFoundError as error:
        return Verdict("unclear", _how_to_get([str(error.name)]))
    verdict = evaluate(test, answer, 0, before_case)
    if verdict.status == "correct":
        return verdict
    if absent := [module for module in record.get("needs", []) if not _installed(module)]:
        return verdict._replace(report=f"{verdict.report}\n{_how_to_get(absent)}".strip())
    if absent := [file for file in record.get("files", []) if not os.path.exists(file)]:
        advice = f"This exercise needs {', '.join(absent)}, which is not in {os.getcwd()}."
        return verdict._replace(report=f"{verdict.report}\n{advice}".strip())
    if verdict.status == "wrong" and record["judge"] and not record["judge_code"]:
        return Verdict("unclear", f"{CANNOT_TELL}\n{verdict.report}")
    return verdict


def thaw(record: dict[str, Any]) -> CodeTest:
    """A test whose functions look their results up. Older records lack some entries."""
    cases = [
        Case(about, **dict(zip(names, map(native, decode(values)), strict=True)))
        for about, names, values in record["cases"]
    ]
    solution = _replay(cases, record["solution"])

    def revived(code: str | None, name: str) -> Any:
        if code is None:
            return None
        namespace: dict[str, Any] = {record["function"]: solution}
        exec(code, namespace)
        return namespace[name]

    symptoms = record.get("symptoms") or [None] * len(record["mistakes"])
    return CodeTest(
        title=record["function"],
        solution=solution,
        cases=lambda rng: cases,
        mistakes=[
            Mistake(_replay(cases, results), hint, revived(symptom, "symptom"))
            for (hint, results), symptom in zip(record["mistakes"], symptoms, strict=True)
        ],
        judge=revived(record["judge_code"] or None, record["judge"]),
        checklist=record.get("checklist", ""),
        rtol=record["tolerances"][0],
        atol=record["tolerances"][1],
    )


def _replay(cases: Sequence[Case], results: list[Any]) -> Callable[..., Any]:
    def key(inputs: Any) -> str:
        return json.dumps(encode(list(inputs)))

    table = {key(case.inputs.values()): result for case, result in zip(cases, results, strict=True)}

    def answer(*inputs: Any) -> Any:
        value, error = decode(table[key(inputs)])
        if error is not None:
            kind, _, message = error.partition(": ")
            raise type(kind, (Exception,), {})(message)
        return value

    return answer


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:
        return False


def _how_to_get(modules: Sequence[str]) -> str:
    names = [PIP_NAMES.get(top, top) for top in (name.partition(".")[0] for name in modules)]
    if sys.platform == "emscripten":
        advice = "This page cannot load it, so do this exercise in Jupyter or Colab."
    elif "lincore" in names:
        advice = "Open this notebook where you run the book, such as in Binder."
    else:
        advice = f"Run `%pip install {' '.join(names)}` in a cell, and try again."
    return f"This exercise needs {' and '.join(names)}, which is not installed. {advice}"
