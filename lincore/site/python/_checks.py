"""What a page downloads to check its exercises, at the first Check."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lincore.book.questions import data_files, given_files, read_exercise
from lincore.book.stored import zipped

# In a page's metadata: each exercise's id, and its file if it has one.
EXERCISES = "lincore_exercises"


def posed_questions(files: Mapping[str, Path], shows_solutions: bool) -> dict[str, Any]:
    """Each question's versions by seed, with the rules that judge an answer without Python."""
    posed = {}
    for name, path in files.items():
        exercise = read_exercise(path)
        with contextlib.chdir(path.parent):
            versions = exercise.practice_versions()
        if not shows_solutions:
            versions = [version._replace(solution="") for version in versions]
        posed[name] = [version._asdict() for version in versions]
    return posed


def code_checks(files: Mapping[str, Path], shows_solutions: bool) -> bytes:
    """An archive of what the page's Python tests code with, and the data for it.

    An exercise's own file gives the fullest hints. Its stored results go in its place if its
    solution is held back, or if it reads a file that readers are not given.
    """
    members: dict[str, bytes] = {}
    for name, path in files.items():
        exercise = read_exercise(path)
        if exercise.code_test is None or exercise.needs:
            continue
        with contextlib.chdir(path.parent):
            given = given_files(exercise, path, 0)
            members |= {file: (path.parent / file).read_bytes() for file in given}
            if shows_solutions and not _reads_other_files(path, given):
                members[path.name] = path.read_bytes()
            else:
                stored = exercise.stored_check(path, 0, may_show_answer=shows_solutions)
                members[f".{name}.json"] = json.dumps(stored).encode()
    return zipped(members)


def _reads_other_files(path: Path, given: list[str]) -> bool:
    source = path.read_text(encoding="utf-8-sig")
    others = [file for file in data_files(path.parent) if file not in given]
    return any(Path(file).parts[0].removesuffix(".py") in source for file in others)
