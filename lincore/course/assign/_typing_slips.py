"""Refuse a question whose text would reach students garbled."""

import re

from lincore.book.questions import Version
from lincore.course.typeset import formulas_in

# Without an r before its quotes, Python reads the \b of \beta as a control character.
LOST_BACKSLASH = re.compile(
    r"[\a\b\f\v\r][a-z]+|(?<![\n\t])\t[a-z]+|(?:(?<=^\$)|(?<= ))\n(?:abla|eq?|u|ot)(?![a-z])"
)
LETTERS = str.maketrans("\a\b\f\v\t\r\n", "abfvtrn")
CODE = re.compile(r"(`+).*?\1", re.DOTALL)
# In a notebook, a price's dollar sign pairs up with the next price's, or with a formula's.
PRICE = re.compile(r"(?<![\\$])\$\d(?:(?!\n\n)[^$])*(?:(?<!\\)\$\d[\d.,]*|\s\$(?=[A-Za-z\\]))")


def refuse_garbled_text(name: str, version: Version) -> None:
    text = f"{version.markdown()}\n\n{version.solution}"
    for formula in formulas_in(text):
        if found := LOST_BACKSLASH.search(formula):
            raise ValueError(
                f"In {name}, \\{found[0].translate(LETTERS)} loses its backslash. "
                'Put an r before the quotes of its text: r"..." or rf"...".'
            )
    if found := PRICE.search(CODE.sub("", text)):
        raise ValueError(
            f"In {name}, {found[0]!r} would be typeset as a formula. "
            'Write a dollar sign as \\$, in a text that starts with r" or rf".'
        )
