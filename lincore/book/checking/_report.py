"""Lay out a failing case: its input, what came back and what should have."""

import io
import sys
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from lincore.book.checking._outcome import Case
from lincore.book.checking._trial import Trial, failures

WIDTH = 88
MOST_NAMED = 4


class Labelled(io.StringIO):
    """Passes on what an answer prints, under a line that names the case."""

    def __init__(self, case: Case) -> None:
        super().__init__()
        self.out, self.label = sys.stdout, f"Printed on {case.about}:\n"

    def write(self, text: str) -> int:
        self.out.write(self.label + text)
        self.label = ""
        return len(text)


def show_case(trial: Trial, expected: str | None = None) -> str:
    outcome = trial.outcome
    rows = [(f"{name} =", _show(value)) for name, value in trial.case.inputs.items()]
    if outcome.error is not None:
        rows.append(("raised", outcome.error.removesuffix(": ")))
    elif outcome.value is None:
        rows.append(("returned", "None (which a missing `return` also gives)"))
    else:
        rows.append(("returned", _show(outcome.value)))
    rows += [
        (label, text) for label, text in [("warned", outcome.warning), ("at", outcome.line)] if text
    ]
    rows.append(("expected", expected or _expectation(trial)))
    width = max(len(label) for label, _ in rows) + 3
    lines = [
        f"  {label}".ljust(width) + textwrap.indent(str(text), " " * width).lstrip()
        for label, text in rows
    ]
    return "\n".join([f"On {trial.case.about}:", *lines])


def show_others(trials: Sequence[Trial]) -> str:
    """Say which cases pass: what the failing ones have in common is often the clue."""
    failed = failures(trials)
    passed = [trial for trial in trials if trial.passed]
    if not passed:
        text = "No case passes yet."
    else:
        text = f"It passes {len(passed)} of {len(trials)} cases ({_names(passed)})"
        text += f" and fails {len(failed)} ({_names(failed)})."
    if changed := failed[0].outcome.changed:
        text += (
            f" Your function also changed `{changed}` in place, so any later line that reads it "
            "gets the new values."
        )
    return wrap(text)


def show_side_effect(trials: Sequence[Trial]) -> str:
    """Warn of what right results hide: the checker passes copies, and other callers will not."""
    for trial in trials:
        if changed := trial.outcome.changed:
            return wrap(
                f"But your function changes `{changed}` in place, so whoever calls it loses the "
                f"old values. Work on `{changed}.copy()`."
            )
    return ""


def wrap(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_on_hyphens=False)


def _names(trials: Sequence[Trial]) -> str:
    names = "; ".join(trial.case.about for trial in trials[:MOST_NAMED])
    return f"{names}; ..." if len(trials) > MOST_NAMED else names


def _expectation(trial: Trial) -> str:
    if trial.test.judge is None:
        return _show(trial.wanted)
    return trial.objection or f"a result such as {_show(trial.wanted)}"


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        text = np.array2string(value, precision=7, threshold=24, edgeitems=2, separator=", ")
        return text if value.ndim == 1 and value.size <= 24 else f"{text}, shape {value.shape}"
    if isinstance(value, list | tuple):
        more = [f"... {len(value)} in all"] if len(value) > 12 else []
        return "[" + ", ".join([*map(_show, value[:12]), *more]) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_show(value[key])}" for key in list(value)[:12]) + "}"
    if hasattr(value, "head") and hasattr(value, "shape"):
        return f"{value.head(4)}\nshape {value.shape}"
    if isinstance(value, float):
        return f"{value:.8g}"
    return repr(value.item() if isinstance(value, np.generic) else value)[:300]
