"""The code that chapters and assignments show of a coding exercise."""

import ast
import inspect
import textwrap

from lincore.book.checking._code_tests import CodeTest


def split_solution(test: CodeTest) -> tuple[str, str]:
    """Return the solution's head (its signature without annotations, and docstring) and body."""
    source = textwrap.dedent(inspect.getsource(test.solution))
    function = ast.parse(source).body[0]
    if not isinstance(function, ast.FunctionDef) or ast.get_docstring(function) is None:
        raise ValueError(f"The solution of {test.title!r} must be a `def` with a docstring.")
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    lines, docstring = source.splitlines(), function.body[0]
    signature = f"def {function.name}({ast.unparse(function.args)}):"
    head = [signature, *lines[docstring.lineno - 1 : docstring.end_lineno]]
    return "\n".join(head), "\n".join(lines[docstring.end_lineno :])


def stub_code(test: CodeTest) -> str:
    head, _ = split_solution(test)
    return f"{head}\n    raise NotImplementedError  # replace this line with your code"


def solution_code(test: CodeTest) -> str:
    return "\n".join(split_solution(test))
