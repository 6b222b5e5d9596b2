"""Read a number as people type it."""

import math
import re
import unicodedata

LONGEST_ANSWER = 100
# NFKC would turn 10² into 102, and 1½ into 11/2.
RAISED_OR_MIXED = re.compile(r"[²³¹⁰-₟]|\d\s*[¼-¾⅐-⅞]")
NUMBER = re.compile(r"([+-]?) ?([0-9.,' ]*[0-9][.,]?)(?:(?:e| ?[x×*] ?10\^)([+-]?[0-9]{1,3}))?")
# Each way to write digits: its pattern, its mark between thousands and its decimal mark.
STYLES = [
    (r"[0-9]*\.?[0-9]*", "", "."),
    (r"[0-9]*,[0-9]+", "", ","),
    (r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", ",", "."),
    (r"[1-9][0-9]{0,2}((\.[0-9]{3})+,[0-9]+|(\.[0-9]{3}){2,})", ".", ","),
    (r"[1-9][0-9]{0,2}( [0-9]{3})+([.,][0-9]+)?", " ", ","),
    (r"[1-9][0-9]{0,2}('[0-9]{3})+([.,][0-9]+)?", "'", ","),
]


def read_number(text: str, unit: str = "") -> list[float]:
    """Every number that the text could mean: none, one, or two as for "1,250"."""
    text = text.strip()
    if unit:  # It may come first, as in -$5.
        text = re.sub(rf"^([-+‐-―−]?){re.escape(unit)}|{re.escape(unit)}$", r"\1", text, count=1)
    if len(text) > LONGEST_ANSWER or RAISED_OR_MIXED.search(text):
        return []
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = re.sub("[‐-―−]", "-", text).replace("⁄", "/").replace("’", "'")
    scale = 100 if text.endswith("%") else 1
    top, slash, bottom = text.removesuffix("%").partition("/")
    divisors = _plain_number(bottom) if slash else [1.0]
    values = {a / b / scale for a in _plain_number(top) for b in divisors if b != 0}
    return sorted(value for value in values if math.isfinite(value))


def _plain_number(text: str) -> list[float]:
    found = NUMBER.fullmatch(text.strip())
    if not found:
        return []
    sign, digits, exponent = found.groups("0")
    return [
        float(f"{sign}{digits.replace(thousands, '').replace(point, '.')}e{exponent}")
        for pattern, thousands, point in STYLES
        if re.fullmatch(pattern, digits)
    ]
