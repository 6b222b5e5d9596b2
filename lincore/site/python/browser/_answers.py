"""A coding answer: the names that it sees, its exercise, and its check."""

import base64
import builtins
import io
import json
import os
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import lincore
from lincore.book.checking import Verdict, draw_cases, evaluate
from lincore.book.questions import Stored, exercise_files, read_exercise
from lincore.book.stored import check_stored, decode, unpack
from lincore.site._recorder import reads_and_writes
from lincore.site.python.browser._page import download
from lincore.site.python.browser._running import execute
from lincore.site.python.browser._values import restore_values

ANSWER_FILE = "<answer>"
LONGEST_EXAMPLE = 300


@dataclass
class Request:
    """`above` is the code of the answers before this one.

    A chapter gives the addresses of its checks' `archive` and of its `values`. A `handout` is
    the packed text of its first cell.
    """

    id: str
    code: str
    above: list[str] = field(default_factory=list)
    archive: str = ""
    values: str = ""
    handout: str = ""


class Task(NamedTuple):
    """`check` takes the function, and what to call before each case. `example` is some inputs."""

    function: str
    check: Callable[..., Verdict]
    example: Callable[[], dict[str, Any]]


def skip_check(*_: Any, **__: Any) -> None:
    """A whole cell may be pasted from the notebook, with its own call of `check`."""


@cache
def _unpacked(archive: str) -> Path:
    folder = Path(tempfile.mkdtemp())
    zipfile.ZipFile(io.BytesIO(download(archive))).extractall(folder)
    return folder


@cache
def _opened_handout(packed: str) -> tuple[Path, dict[str, Any]]:
    """The folder of its data files, and its questions."""
    handout = unpack(packed)
    folder = Path(tempfile.mkdtemp())
    if not isinstance(handout.get("format"), int):  # The first release packed the checks alone.
        return folder, {name: {**check, "check": check} for name, check in handout.items()}
    for name, content in handout["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(base64.b64decode(content))
    return folder, handout["questions"]


def open_task(request: Request) -> Task:
    """Move to the folder that holds the exercise's data, and return its check."""
    if request.handout:
        folder, questions = _opened_handout(request.handout)
        os.chdir(folder)
        return _stored_task(questions[request.id])
    os.chdir(folder := _unpacked(request.archive))
    if (stored := folder / f".{request.id}.json").exists():
        return _stored_task(json.loads(stored.read_bytes()))
    test = read_exercise(exercise_files(folder)[request.id]).code_test
    assert test is not None
    return Task(
        test.function,
        lambda answer, before_case: evaluate(test, answer, 0, before_case),
        lambda: draw_cases(test, 0)[0].inputs,
    )


def _stored_task(stored: Stored) -> Task:
    function, record = stored["function"], stored["check"]

    def example() -> dict[str, Any]:
        _, names, values = record["cases"][0]
        return dict(zip(names, decode(values), strict=True))

    return Task(function, partial(check_stored, record), example if record else dict)


def surroundings(request: Request) -> dict[str, Any]:
    """The names that a notebook would have at this answer, if it asks for any but the usual."""
    usual: dict[str, Any] = {"np": np, "check": skip_check}
    if not request.handout:
        usual |= {"lincore": lincore, "losses": lincore.losses}
    names: dict[str, Any] = {"__name__": "__main__", **usual}
    wanted = _reads_and_writes(request.code)[0] - names.keys() - vars(builtins).keys()
    if wanted and request.values:
        restore_values(request.values, "exercises", names)
    helpers: list[str] = []
    for code in reversed(request.above):
        read, written = _reads_and_writes(code)
        if wanted & written:
            helpers.insert(0, code)
            wanted = (wanted - written) | (read - usual.keys() - vars(builtins).keys())
    for place, code in enumerate(helpers):
        with suppress(Exception, SystemExit):
            execute(code, names, f"<answer above {place}>")
    return names


def _reads_and_writes(code: str) -> tuple[set[str], set[str]]:
    try:
        return reads_and_writes(compile(code, ANSWER_FILE, "exec"))
    except (SyntaxError, ValueError):
        return set(), set()


def example_call(task: Task) -> str:
    """A call with the first case's inputs if they are short, or else with their names."""
    example = task.example()
    inputs = ", ".join(map(_as_code, example.values()))
    return f"{task.function}({inputs if len(inputs) <= LONGEST_EXAMPLE else ', '.join(example)})"


def _as_code(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    return repr(value.item() if isinstance(value, np.generic) else value)
