"""A question as plain data, from which chapter, page, handout and paper are all made."""

import base64
import html
import math
import re
import sys
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from lincore.book.checking import Verdict


class Rule(NamedTuple):
    """What to say of an answer from `low` to `high`. An option counts as its position, from 0."""

    low: float
    high: float
    correct: bool
    hint: str = ""


class Version(NamedTuple):
    """A question with its numbers filled in.

    `prompt`, `options` and `solution` are Markdown. `figure` is an SVG image, and `alt` says in
    words what it shows. `unit` follows a typed number. `stub` is code for the student to complete.
    Only `solution` and `rules` give the answer away.
    """

    prompt: str
    figure: str = ""
    alt: str = ""
    options: Sequence[str] = ()
    unit: str = ""
    stub: str = ""
    solution: str = ""
    rules: Sequence[Rule] = ()

    def markdown(self) -> str:
        """All that a student is shown."""
        parts = [self.prompt]
        if self.figure:
            image = base64.b64encode(self.figure.encode()).decode()
            alt = html.escape(self.alt)
            parts.append(f'<img alt="{alt}" src="data:image/svg+xml;base64,{image}">')
        if self.options:
            lines = [f"- ({letter(place)}) {text}" for place, text in enumerate(self.options)]
            parts.append("\n".join(lines))
        return "\n\n".join(parts)

    def show(self) -> None:
        """Typeset in a notebook, and plain anywhere else."""
        if ipython := sys.modules.get("IPython.display"):
            ipython.display({"text/markdown": self.markdown()}, raw=True)
        else:
            print(self.markdown())

    def for_handout(self) -> dict[str, Any]:
        """Name what may go out, so that a field added later stays behind."""
        fields = "figure", "alt", "options", "unit", "stub"
        return {field: getattr(self, field) for field in fields} | {"prompt": prose(self.prompt)}

    def right_rule(self) -> Rule:
        return next(rule for rule in self.rules if rule.correct)

    def right_value(self) -> float:
        low, high, _, _ = self.right_rule()
        return (low + high) / 2

    def right_answers(self) -> str:
        """For someone who marks by hand."""
        if self.options:
            return self.options[round(self.right_value())]
        low, high, _, _ = self.right_rule()
        if math.isclose(low, high, abs_tol=1e-20):
            return f"{self.right_value():.12g}"
        places = 1 - math.floor(math.log10(high - low))
        return f"{round(low, places):.12g} to {round(high, places):.12g}"

    def judge(self, value: float) -> Verdict:
        """The first rule that holds the value decides. A value that none holds is wrong."""
        for low, high, correct, hint in self.rules:
            if low <= value <= high:
                return Verdict("correct" if correct else "wrong", hint=hint or None)
        return Verdict("wrong")


class Drawn(NamedTuple):
    """A version, and the numbers that it was made from, as plain data."""

    numbers: Any
    version: Version


def markdown(text: str) -> str:
    return textwrap.dedent(text).strip()


def prose(text: str) -> str:
    """A link to a page of the book leads nowhere from an assignment, so only its text is kept."""
    link = r"\[([^\[\]]+)\]\((?!https?:)[\w./-]+\.(?:ipynb|md)(?:#[\w-]+)?\)"
    return re.sub(link, r"\1", markdown(text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def counted(count: float, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def letter(place: int) -> str:
    return chr(ord("a") + place)
