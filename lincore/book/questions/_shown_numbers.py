"""Find the numbers that a student can know, where a question prints them rounded."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

PLACES = range(-6, 16)  # from whole millions to all the digits of a float


def as_shown(numbers: Mapping[str, Any], show: Callable[[dict[str, Any]], str]) -> dict[str, Any]:
    """Round each number that is shown as far as leaves the question's text the same."""
    rounded = dict(numbers)
    text = show(rounded)

    def looks_the_same(name: str, value: Any) -> bool:
        with suppress(Exception):  # The question was not written for numbers that it never draws.
            return show(rounded | {name: value}) == text
        return False

    for name, value in numbers.items():
        if _has_decimals(value) and not looks_the_same(name, np.add(value, 1) * 2):
            candidates = (np.round(value, places) for places in PLACES)
            rounded[name] = next((one for one in candidates if looks_the_same(name, one)), value)
    return rounded


def _has_decimals(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(isinstance(item, float) for item in value)
    return isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f"
