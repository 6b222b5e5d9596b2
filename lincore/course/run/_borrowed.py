"""Find where an answer leaves its work to lincore or scikit-learn, and the solution does not."""

import ast
import builtins
from collections.abc import Sequence

from lincore.book.checking import CodeTest, solution_code
from lincore.book.stored import bound_names, free_names, imports

LIBRARIES = ("lincore", "sklearn")
# Using the sigmoid inside one's own formula is no borrowing.
BUILDING_BLOCK = "lincore.losses.sigmoid"


def borrowed(test: CodeTest, statements: Sequence[ast.stmt]) -> list[str]:
    """`statements` are those of the notebook that had run when the answer was called."""
    allowed, _ = _library_calls(test.function, ast.parse(solution_code(test)).body)
    used, computes = _library_calls(test.function, statements)
    return sorted(used - allowed - ({BUILDING_BLOCK} if computes else set()))


def _library_calls(function: str, statements: Sequence[ast.stmt]) -> tuple[set[str], bool]:
    """Return the library names that a function reaches, and whether it does any arithmetic."""
    binders = {name: node for node in statements for name in bound_names(node)}
    starred = [path[:-2] for node in statements for name, path in imports(node) if name == "*"]
    starred = [module for module in starred if module.startswith(LIBRARIES)]

    def meaning(name: str) -> str | None:
        if name in binders:
            return dict(imports(binders[name])).get(name)
        unknown = starred and name != "np" and not hasattr(builtins, name)
        return f"{starred[-1]}.{name}" if unknown else None

    paths, computes, seen, pending = [meaning(function)], False, set(), [function]
    while pending:
        name = pending.pop()
        if name in seen or name not in binders or meaning(name):
            continue
        seen.add(name)
        outside = free_names(binders[name])
        pending += outside
        meanings = {name: meaning(name) for name in outside} | dict(imports(binders[name]))
        nodes = list(ast.walk(binders[name]))
        inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        paths += [_dotted(node, meanings) for node in nodes if node not in inner]
        computes |= any(isinstance(node, ast.BinOp) for node in nodes)
    return {entry for path in paths if path and (entry := _implementation(path))}, computes


def _dotted(node: ast.AST, meanings: dict[str, str | None]) -> str | None:
    match node:
        case ast.Name(id=name):
            return meanings.get(name)
        case ast.Attribute(value=ast.Name() | ast.Attribute() as owner, attr=attribute):
            return (path := _dotted(owner, meanings)) and f"{path}.{attribute}"
        case ast.Call(
            func=ast.Name(id="__import__" | "import_module") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(module)), *_],
        ):
            return module
    return None


def _implementation(path: str) -> str | None:
    """Cut a dotted name down to the library's object, or return None if it solves nothing."""
    parts = path.split(".")
    if parts[0] not in LIBRARIES or path.endswith("Warning"):
        return None
    if parts[:2] == ["lincore", "book"]:
        return "lincore.book.exercises" if {"exercises", "questions"} & set(parts) else None
    in_module = parts[0] == "sklearn" or parts[1:2] == ["losses"]
    return ".".join(parts[: 3 if in_module else 2])
