"""Find the numbers that a student can know, where a prompt prints them rounded."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e[+-]?\d+)?")
THOUSANDS_MARK = re.compile(r"(?<=\d),(?=\d{3})")
MOST_PLACES = 15


def as_shown(numbers: Mapping[str, Any], prompt: Callable[[dict[str, Any]], str]) -> dict[str, Any]:
    """Replace each number whose rounded digits the prompt prints by what it prints."""
    shown = dict(numbers)
    text = prompt(shown)
    printed = np.array(NUMBER.findall(f"{text} {THOUSANDS_MARK.sub('', text)}"), dtype=float)
    printed = np.concatenate([printed, printed / 100])  # It may be printed as a percentage.
    for name, value in numbers.items():
        # A value may be text, and a prompt may fail on numbers that it never draws.
        with suppress(Exception):
            rounded = _as_printed(value, printed)
            if np.array_equal(rounded, value):
                continue
            is_used = prompt(shown | {name: np.add(rounded, rounded)}) != text
            if is_used and prompt(shown | {name: rounded}) == text:
                shown[name] = list(rounded) if isinstance(value, list) else rounded
    return shown


def _as_printed(value: Any, printed: Any) -> Any:
    """The closest rounding of a number, array or data frame that is all among those printed."""
    for places in range(MOST_PLACES, -1, -1):
        rounded = np.round(value, places)
        cells = rounded.select_dtypes("number") if hasattr(rounded, "select_dtypes") else rounded
        sizes = np.abs(np.asarray(cells, dtype=float)).reshape(-1, 1)
        if np.isclose(sizes, printed, rtol=1e-12, atol=0).any(axis=1).all():
            return rounded
    raise ValueError("The prompt does not print it.")
