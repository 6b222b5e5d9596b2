"""A question that is answered with one number."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from lincore.book.checking import Mistake
from lincore.book.questions._numbers import read_number
from lincore.book.questions._short import Numbers, ShortAnswer, filled
from lincore.book.questions._version import Rule, Version, counted, one_line

ROUNDING_NOISE = 1e-12
TOO_FEW_DIGITS = "That is close, but it has too few digits. Round only at the end, as asked."
THOUSANDS = "That is 1,000 times too small. If your point marks the thousands, leave it out."
PERCENT_SIGN = "That looks like a percentage. If it is one, type the % sign after it."


@dataclass(frozen=True, kw_only=True)
class Numeric(ShortAnswer):
    """A question whose answer is one number. See `ShortAnswer` and `Question` for the rest.

    Parameters
    ----------
    answer : float or callable
    mistakes : sequence of Mistake
        Each one's function gives the number that the mistake leads to.
    decimals : int, optional
        How many decimal places to ask for, or 0 for a whole number. The prompt then says so.
        The last place may be rounded up or down, but a whole number must be the nearest one.
    digits : int
        How many significant digits to ask for, if `decimals` is not given.
    unit : str
        What the answer is measured in, such as "mm" or "%". A student may type it or leave it out.
    """

    answer: float | Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    decimals: int | None = None
    digits: int = 3
    unit: str = ""

    kind = "number"
    answer_blank = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.digits < 1 or (self.decimals or 0) < 0:
            raise ValueError("digits must be at least 1, and decimals at least 0.")

    def answer_cell(self, exercise_id: str) -> str:
        again = "# For new numbers, add seed=1 after it, or any other seed.\n" if self.draw else ""
        return f'# Type your number between the empty quotes.\n{again}check("{exercise_id}", "")'

    def clash(self, numbers: Numbers) -> str:
        if not math.isfinite(right := _number(self.answer, numbers)):
            return f"the answer is {right}"
        for one, other in combinations(self._named_rules(numbers), 2):
            if one.low <= other.high and other.low <= one.high:
                first = repr(one.hint) if one.hint else "the right answer"
                return f"the mistake {other.hint!r} gives the same number as {first}"
        return ""

    def pose(self, numbers: Numbers, seed: int) -> Version:
        version, right = super().pose(numbers, seed), _number(self.answer, numbers)
        places = self._places(right)
        rules = self._named_rules(numbers)
        for rough in (round(right, places - 1), round(right, places - 2)):
            if math.isclose(rough, right, rel_tol=0.15):
                rules.append(_around(rough, 0, False, TOO_FEW_DIGITS))
        if 0 < right < 1 and not self.unit:
            rules.append(Rule(100 * rules[0].low, 100 * rules[0].high, False, PERCENT_SIGN))
        if 1e3 <= abs(right) < 1e6:
            rules.append(Rule(rules[0].low / 1000, rules[0].high / 1000, False, THOUSANDS))
        shown = f"{round(right, places) + 0.0:.{max(places, 0)}f} {self._unit_in_markdown}".strip()
        return version._replace(
            prompt=f"{version.prompt}\n\n{self._precision()}",
            unit=self.unit,
            solution=f"**Answer: {shown.replace('-', '−', 1)}**\n\n{version.solution}",
            rules=rules,
        )

    @staticmethod
    def readings(version: Version, text: str) -> list[float]:
        return read_number(text, version.unit)

    @staticmethod
    def as_typed(value: float) -> str:
        return f"{value:.12g}"

    @staticmethod
    def how_to_type(version: Version) -> str:
        unit = f" in {version.unit}" if version.unit else ""
        return f"That cannot be read as one number{unit}. Type it like 0.25, -3, 1/4 or 25%."

    @staticmethod
    def near_readings(version: Version, text: str) -> list[float]:
        """64% may mean 64 where the question names no unit, and 7.350 may mean 7350."""
        return read_number(text, "%") + read_number(text.replace(".", ","), version.unit)

    @property
    def _unit_in_markdown(self) -> str:
        return self.unit.replace("$", r"\$") if self.unit.count("$") == 1 else self.unit

    def _precision(self) -> str:
        unit = f" in {self._unit_in_markdown}," if self.unit else ""
        if self.decimals is None:
            return f"Give your answer{unit} to {counted(self.digits, 'significant digit')}."
        if self.decimals == 0:
            return f"Give your answer{unit} as a whole number."
        return f"Give your answer{unit} to {counted(self.decimals, 'decimal place')}."

    def _places(self, value: float) -> int:
        if self.decimals is not None:
            return self.decimals
        return self.digits - 1 - math.floor(math.log10(abs(value))) if value else self.digits

    def _named_rules(self, numbers: Numbers) -> list[Rule]:
        """The right answer's rule, then those of the mistakes that lead to a number."""
        rules = [self._rule(_number(self.answer, numbers), True, "")]
        for mistake in self.mistakes:
            if math.isfinite(value := _number(mistake.answer, numbers)):
                rules.append(self._rule(value, False, mistake.hint))
        return rules

    def _rule(self, value: float, correct: bool, hint: str) -> Rule:
        step = 10.0 ** -self._places(value)
        steps = round(value / step, 6)
        if self.decimals == 0:
            return _around(value, 0 if steps.is_integer() else 0.5, correct, hint)
        # Rounding on the way can move the last digit, so both neighbours count.
        low, high = min(math.floor(steps), steps - 0.5), max(math.ceil(steps), steps + 0.5)
        return _around((low + high) / 2 * step, (high - low) / 2 * step, correct, hint)


def _number(part: Any, numbers: Numbers) -> float:
    try:
        with np.errstate(all="ignore"):
            value = float(np.asarray(filled(part, numbers)).item())
    except ArithmeticError:
        return math.nan
    return 0.0 if abs(value) < ROUNDING_NOISE else value


def _around(centre: float, reach: float, correct: bool, hint: str) -> Rule:
    reach += ROUNDING_NOISE * (abs(centre) + reach)
    return Rule(centre - reach, centre + reach, correct, one_line(hint))
