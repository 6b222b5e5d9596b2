"""Questions that travel inside a notebook as plain data, without their files."""

import base64
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from lincore.book.questions._check import check as check_from_file
from lincore.book.questions._kinds import KINDS
from lincore.book.stored import unpack


def write_files(files: Mapping[str, str]) -> None:
    """Put data files, given in base64, in the working folder, where they replace nothing."""
    for name, content in files.items():
        path, data = Path(name), base64.b64decode(content)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        elif path.read_bytes() != data:
            print(f"Your {name} differs from the exercise's. Move it, and run this cell again.")


def use_carried_checks(packed: str) -> Callable[..., None]:
    """Return the `check` of a notebook that was downloaded from an instructor's own page."""
    carried = unpack(packed)
    write_files(carried["files"])

    def check(exercise_id: str, answer: Any, *, seed: int = 0) -> None:
        if stored := carried["questions"].get(exercise_id):
            KINDS[stored["kind"]].check_in_download(exercise_id, stored, answer, seed)
        else:
            check_from_file(exercise_id, answer, seed=seed)

    return check
