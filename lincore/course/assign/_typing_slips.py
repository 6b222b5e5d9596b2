"""Refuse a question whose text would reach students garbled."""

import re
from pathlib import Path

from lincore.book.questions import Question, strings_in_code

# Without an r before its quotes, Python reads the \b of \beta as a control character.
LOST_BACKSLASH = re.compile(r"[\a\b\f\v][a-z]+|(?<![\n\t])[\t\r][a-z]+|\n(abla|eq)\b")
LETTERS = str.maketrans("\a\b\f\v\t\r\n", "abfvtrn")
TWO_PRICES = re.compile(r"(?<![\\$])\$\d(?:(?!\n\n)[^$`])*\s\$\d[\d.,]*")


def refuse_garbled_text(exercise: Question, path: Path) -> None:
    for text in strings_in_code(path.read_bytes()):
        if "$" in text and (found := LOST_BACKSLASH.search(text)):
            raise ValueError(
                f"In {path.name}, \\{found[0].translate(LETTERS)} loses its backslash. "
                'Put an r before the quotes of its text: r"..." or rf"...".'
            )
    if found := TWO_PRICES.search(exercise.version().markdown()):
        raise ValueError(
            f"In {path.name}, {found[0]!r} would be typeset as a formula. "
            'Write a dollar sign as \\$, in a text that starts with r" or rf".'
        )
