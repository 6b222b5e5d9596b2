"""Run a notebook's code, and keep what it produced until something that it depends on changes."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from traitlets.config import Config

from lincore.book.figures import FRAME_FOLDER_VARIABLE
from lincore.book.questions import chapter_folders, exercise_files
from lincore.site import _reruns

PACKAGE = Path(__file__).parents[1]
NOT_RUN_BY_CHAPTERS = ["content", "course", "runtime", "site"]
LIBRARIES = ["matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy"]
# There is a kernel on every core, so more threads would only compete.
ONE_THREAD = {f"{pool}_NUM_THREADS": "1" for pool in ["OPENBLAS", "OMP", "MKL"]}
ENCRYPTED = Config({"KernelManager": {"transport_encryption": "auto"}})
FROM_KERNEL = {"language_info", "widgets"}
OUTPUTS, FRAMES = "outputs.json", "frames"


def digest(folder: Path, leaving_out: Iterable[Path] = ()) -> str:
    """Sum up a folder's code and data."""
    total, left_out = hashlib.sha256(), set(leaving_out)
    for path in sorted(folder.rglob("*")):
        if path.suffix in {".py", ".csv", ".npz"} and left_out.isdisjoint(path.parents):
            total.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return total.hexdigest()


class Library:
    """The state of everything that a chapter's code can call."""

    def __init__(self, pages: Iterable[Path] = ()) -> None:
        own = {folder for page in pages for folder in page.parent.glob("exercises/*/")}
        folders = sorted({*chapter_folders().values(), *own})
        shared = digest(PACKAGE, leaving_out=[PACKAGE / name for name in NOT_RUN_BY_CHAPTERS])
        recording = [_reruns.RECORDER.read_bytes(), Path(_reruns.__file__).read_bytes()]
        recorder = hashlib.sha256(b"".join(recording)).hexdigest()
        self.state = [sys.version, *map(version, LIBRARIES), shared, recorder]
        self.exercises = {digest(folder): list(exercise_files(folder)) for folder in folders}

    def key(self, notebook: Any) -> str:
        """Name a run by its code, the library, and the exercises of the chapters that it checks."""
        cells = [[cell.source, cell.metadata.get("tags", [])] for cell in code_cells(notebook)]
        code = "\n".join(source for source, _ in cells)
        checked = [
            state
            for state, names in self.exercises.items()
            if any(f"{quote}{name}{quote}" in code for name in names for quote in "'\"")
        ]
        return hashlib.sha256(json.dumps([cells, self.state, checked]).encode()).hexdigest()[:24]


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def run(notebook: Any, cwd: Path, entry: Path, timeout: int) -> None:
    """Fill the folder `entry`, unless a cell fails. It appears whole, so builds can share it."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=entry.parent) as scratch:
        draft = Path(scratch) / "run"
        (draft / FRAMES).mkdir(parents=True)
        variables = {**os.environ, **ONE_THREAD, FRAME_FOLDER_VARIABLE: str(draft / FRAMES)}
        values = Path(scratch) / "values"
        variables |= _reruns.recording(code_cells(notebook), values)
        client = NotebookClient(
            notebook, timeout=timeout, resources={"metadata": {"path": cwd}}, config=ENCRYPTED
        )
        try:
            client.execute(env=variables)
        except (CellExecutionError, CellTimeoutError, DeadKernelError):
            return
        cells = code_cells(notebook)
        outputs = [cell.outputs for cell in cells]
        reruns = _reruns.pack(cells, values, draft / FRAMES)
        metadata = {key: notebook.metadata[key] for key in FROM_KERNEL & set(notebook.metadata)}
        stored = {"cells": outputs, "reruns": reruns, "metadata": metadata}
        (draft / OUTPUTS).write_text(json.dumps(stored), encoding="utf-8")
        with suppress(OSError):  # another build finished the same run first
            draft.rename(entry)


def restore(notebook: Any, entry: Path) -> None:
    """Give the notebook the outputs of a finished run."""
    stored = json.loads((entry / OUTPUTS).read_text(encoding="utf-8"))
    notebook.metadata.update(stored["metadata"])
    results = zip(code_cells(notebook), stored["cells"], stored["reruns"], strict=True)
    for cell, outputs, rerun in results:
        cell.outputs = outputs
        if rerun:
            cell.metadata[_reruns.RERUN] = rerun
