"""Follow what the grader's Python lacks, from the statement that needed it to the answers.

An answer that fails for such a lack may be right where the student ran it, so it gets no mark.
"""

import ast
import re
import sys
from collections.abc import Iterable

from lincore.book.stored import bound_names, free_names
from lincore.course._notebook_file import Notebook
from lincore.course._worker import UNNAMED_LACKS

# The version of Python that brought each. These are looked for on a line that cannot be read.
NEWER_SYNTAX = [
    ((3, 12), re.compile(r"""\b[rR]?[fF][rR]?(["']).*\{[^{}]*(\1[^{}]*\1|\\)[^{}]*\}.*\1""")),
    ((3, 12), re.compile(r"""\b[rR]?[fF][rR]?["'][^"']*\{\s*$""")),
    ((3, 12), re.compile(r"^\s*((async )?def \w+\[.+\]\(|class \w+\[|type \w+(\[.+\])? *=)")),
    ((3, 14), re.compile(r"""^\s*except\*? [\w.]+(, *[\w.]+)+:|[=(,] *t["']""")),
    ((3, 15), re.compile(r"^lazy (import|from) |[\[({] *\*[^,]+ for .+ in ")),
]
NEWEST_KNOWN = (3, 15)
DEFINED = re.compile(
    r"^\s*(?:(?:def|class|type|lazy import) +(\w+)|(\w+) *(?::.+)?=)", re.MULTILINE
)
UNDEFINED = re.compile(r"name '(\w+)' is not defined")
EVERY_NAME = "*"


class Doubts:
    """The names that a notebook could not set here, each with what it would have needed."""

    def __init__(self, notebook: Notebook) -> None:
        self.python = notebook.python
        self.code = "\n".join(cell.source for cell in notebook.cells)
        self.printed = "\n".join(cell.printed for cell in notebook.cells)
        self.unset: dict[str, str] = {}
        # These have a value, but perhaps not the one that they had for the student.
        self.stale: dict[str, str] = {}
        self.reads: dict[str, set[str]] = {}

    def ran(self, node: ast.stmt, error: str | None, lacks: object) -> None:
        names, reads = bound_names(node), free_names(node)
        need = self.named(lacks) or self.behind_error(error) or self.behind_names(reads)
        if error is None and (need is None or isinstance(node, ast.FunctionDef)):
            for name in names:
                self.unset.pop(name, None)
                self.stale.pop(name, None)
        elif need:
            self._spoil(names | _changed_names(node), need)
            if error is None:
                self.stale.update(dict.fromkeys(names - {"np"}, need))
        if error is None:
            self.reads.update(dict.fromkeys(names, reads))

    def unreadable(self, source: str, error: SyntaxError) -> None:
        line = "".join(source.split("\n")[: error.lineno][-1:])
        newer = [since for since, pattern in NEWER_SYNTAX if pattern.search(line[:500])]
        version = max([*newer, self.python if self.python > NEWEST_KNOWN else ()])
        if version > sys.version_info[:2]:
            found = DEFINED.findall(source)
            names = {defined or assigned for defined, assigned in found}
            if source.startswith(("def ", "@")):  # The rest are its own variables.
                names = {defined for defined, _ in found}
            self._spoil(names, "the syntax of Python {}.{}".format(*version))

    def named(self, lacks: object) -> str | None:
        """Students read this, so a worker's word is repeated only if it can hold no data."""
        if not lacks:
            return None
        text = str(lacks)
        parts = text.split(".")
        if f"has no attribute '{parts[-1]}'" in self.printed:
            return None  # The student's own Python did not have it either.
        written = all(part in self.code or part in ("numpy", "pandas") for part in parts)
        return text[:80] if written or text in UNNAMED_LACKS else "a package"

    def behind_error(self, error: str | None) -> str | None:
        found = UNDEFINED.search(error or "")
        return found and (self.unset.get(found[1]) or self.unset.get(EVERY_NAME))

    def behind_names(self, names: Iterable[str]) -> str | None:
        """What a stale value needed, if these names lead to one."""
        seen, pending = set(), sorted(names)
        while pending and self.stale:
            if (name := pending.pop()) in self.stale:
                return self.stale[name]
            if name not in seen:
                seen.add(name)
                pending += sorted(self.reads.get(name, ()))
        return None

    def _spoil(self, names: set[str], need: str) -> None:
        self.unset.update(dict.fromkeys(names, need))
        self.stale.update(dict.fromkeys(names & self.reads.keys() - {"np"}, need))


def _changed_names(node: ast.stmt) -> set[str]:
    """The names whose values a statement alters in place, as `table[key] = value` does."""
    return {
        name
        for part in ast.walk(node)
        if isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store)
        for name in free_names(part.value)
    }
