"""Which of the files beside an exercise go out with it, to a handout or to a page."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lincore.book.questions._question import Question


def given_files(exercise: Question, path: Path, seed: int) -> list[str]:
    """Those that it declares and those that it uses, but none that it withholds."""
    folder = path.parent
    for name in exercise.files:
        if (
            not (folder / name).exists()
            or folder.resolve() not in (folder / name).resolve().parents
        ):
            raise ValueError(f"{path.name} lists {name!r} in `files`, and that is not beside it.")
    if not (names := data_files(folder)):
        return []
    used = set(map(posixpath.normpath, exercise.strings_used(seed)))
    return [
        name
        for name in names
        if (name in used or lies_in(name, exercise.files)) and not lies_in(name, exercise.withheld)
    ]


def data_files(folder: Path) -> list[str]:
    names = []
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        is_litter = re.search(r"(^|/)(\.|__pycache__)", name)
        is_exercise = re.fullmatch(r"[^_/][^/]*\.py", name)
        if file.is_file() and not is_litter and not is_exercise:
            names.append(name)
    return names


def lies_in(name: str, files_or_folders: Iterable[str]) -> bool:
    return any(map(Path(name).is_relative_to, files_or_folders))


def strings_in_code(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def strings_in_value(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Path):
        yield value.as_posix()
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in_value(item)
