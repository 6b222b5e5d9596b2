"""A question that is answered with one of a few options."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from lincore.book.checking import Verdict
from lincore.book.questions._short import Numbers, ShortAnswer, Text, filled
from lincore.book.questions._version import Rule, Version, letter, one_line

MOST_OPTIONS = 8


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(ShortAnswer):
    """A question with one right option. See `ShortAnswer` and `Question` for the rest.

    Parameters
    ----------
    right : str or callable
        The right option, in Markdown.
    wrong : dict or callable
        Each wrong option, and the hint, in plain text, that says why it is wrong.
    """

    right: Text
    wrong: Mapping[str, str] | Callable[..., Mapping[str, str]]

    kind = "choice"
    lines_a_minute = 0

    def answer_cell(self, exercise_id: str) -> str:
        return f'# Type the letter of your choice between the quotes.\ncheck("{exercise_id}", "")'

    def clash(self, numbers: Numbers) -> str:
        if not isinstance(wrong := filled(self.wrong, numbers), Mapping):
            raise TypeError('`wrong` must be a dict, such as {"an option": "why it is wrong"}.')
        options = [_option_text(option) for option in (filled(self.right, numbers), *wrong)]
        if not 2 <= len(options) <= MOST_OPTIONS:
            return f"there must be from 1 to {MOST_OPTIONS - 1} wrong options"
        if len(set(options)) < len(options):
            return "two options are the same"
        return ""

    def pose(self, numbers: Numbers, seed: int) -> Version:
        version, right = super().pose(numbers, seed), _option_text(filled(self.right, numbers))
        wrong = filled(self.wrong, numbers)
        hints = {_option_text(option): one_line(hint) for option, hint in wrong.items()}
        # Sorted first, so that undoing the shuffle does not show which option is right.
        options = sorted([right, *hints])
        np.random.default_rng([seed, *self.title.encode()]).shuffle(options)
        answer = f"**Answer: ({letter(options.index(right))})** {right}"
        return version._replace(
            options=options,
            solution=f"{answer}\n\n{version.solution}",
            rules=[
                Rule(place, place, option == right, hints.get(option, ""))
                for place, option in enumerate(options)
            ],
        )

    @staticmethod
    def readings(version: Version, text: str) -> list[float]:
        """An option is read as its position."""
        typed = unicodedata.normalize("NFKC", text).strip().casefold()
        places = range(len(version.options))
        by_letter = [place for place in places if typed.strip("(). ") == letter(place)]
        by_text = [place for place in places if typed == version.options[place].casefold()]
        return [float(place) for place in by_letter or by_text]

    @staticmethod
    def as_typed(value: float) -> str:
        return f"({letter(round(value))})"

    @staticmethod
    def how_to_type(version: Version) -> str:
        return f"Type one letter, from a to {letter(len(version.options) - 1)}."

    @staticmethod
    def judge_anew(value: float, shown: Version, now: Version) -> Verdict:
        """The options were shown in another order."""
        option = shown.options[int(value)]
        if option not in now.options:
            return Verdict("unclear", f"the option {option!r} is no longer in its file")
        return now.judge(now.options.index(option))


def _option_text(option: object) -> str:
    """On one line. A tab stays, since it shows where a formula has lost a backslash."""
    return re.sub(r"[ \n]+", " ", str(option)).strip()
