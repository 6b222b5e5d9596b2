"""Read a student's code as text, so that it need not run, or even parse."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

LONGEST_LINE = 300
QUOTES = "\"'“”‘’„"
# A handout's own cells set these, and no answer's function is built on them.
HANDOUT_NAMES = {"answer", "student_id", "check"}


def defines(source: str, function: str) -> bool:
    pattern = rf"^[ \t]*(def[ \t]+{function}\b|{function}[ \t]*=)"
    return re.search(pattern, source, re.MULTILINE) is not None


def code_behind(
    function: str, code: Sequence[str], in_place: Sequence[str], stub: str
) -> list[str]:
    """Of the cells in `code`, those that define the function, and those that set a name they use.

    What stands `in_place` of the answer counts too, unless it is still the `stub`.
    """
    code = list(dict.fromkeys(source.strip() for source in code))
    own = {source for source in code if defines(source, function)}
    own |= {source.strip() for source in in_place}
    own = {source for source in own if source.split() not in ([], stub.split())}
    given, pending = {*HANDOUT_NAMES, function}, list(own)
    sets = {source: _names_set(source) - given for source in code if source not in own}
    while pending:
        words = set(re.findall(r"\w+", pending.pop()))
        used = [source for source, names in sets.items() if names & words and source not in own]
        pending += used
        own.update(used)
    return [source for source in code if source in own]


def _names_set(source: str) -> set[str]:
    """The functions and variables that a cell sets at its margin."""
    found = re.findall(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", source, re.MULTILINE)
    return {function or variable for function, variable in found}


def assigned(source: str, variable: str) -> str:
    """What the last line that sets a variable has after its `=`."""
    found = re.findall(rf"^[ \t]*{variable}[ \t]*=(.*)", source, re.MULTILINE)
    return found[-1].strip()[:LONGEST_LINE] if found else ""


def unquoted(code: str) -> str:
    """The text that a student meant by a piece of code, with or without proper quotes."""
    if string := re.match(r"""("(?:[^"\\]|\\["\\])*"|'[^'\\]*')\s*(#|$)""", code):
        with suppress(SyntaxError, ValueError):
            return str(ast.literal_eval(string[1])).strip()
    return code.partition("#")[0].strip().strip(QUOTES).strip()
