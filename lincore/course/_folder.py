"""The course folder: its settings, its own copies of the exercises, and its format version."""

import base64
import contextlib
import hashlib
import json
import mimetypes
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from lincore.book.checking import Case, CodeTest, draw_cases
from lincore.book.questions import Question, read_exercise

FORMAT = 2
SETTINGS = "course.json"
MB = 2**20
NOTEBOOK_BYTES = 20 * MB


@dataclass(frozen=True)
class Limits:
    """What one answer, or one statement of a notebook, may use."""

    seconds: float = 10
    megabytes: float = 1024

    def __post_init__(self) -> None:
        if not (self.seconds > 0 and self.megabytes > 0):
            raise ValueError("the limits must be positive")


@dataclass(frozen=True)
class Course:
    """`root` is absolute. `files` went out with the handout."""

    root: Path
    assignment: str
    ids: list[str]
    seed: int
    grading_seed: int
    limits: Limits
    files: list[str] = field(default_factory=list)

    @classmethod
    def open(cls, root: Path) -> "Course":
        path = root / SETTINGS
        if not path.is_file():
            raise ValueError(
                f"{root} is not a course folder: it has no {SETTINGS}. `lincore assign` makes one."
            )
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] <= FORMAT:
                seeds = int(stored["seed"]), int(stored["grading_seed"])
                limits = Limits(**stored["limits"])
                names = stored["assignment"], stored["exercises"]
                files = list(stored.get("files", []))
                return cls(root.resolve(), *names, *seeds, limits, files)
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path} is damaged: {type(error).__name__}: {error}") from error
        raise ValueError(
            f"{root} has course format {stored['format']}, and this lincore reads up to format "
            f"{FORMAT}. Upgrade lincore to grade it."
        )

    def save(self) -> None:
        stored = {
            "format": FORMAT,
            "assignment": self.assignment,
            "exercises": self.ids,
            "seed": self.seed,
            "grading_seed": self.grading_seed,
            "limits": asdict(self.limits),
            "files": self.files,
        }
        if not (ignore := self.root / ".gitignore").exists():
            replace_file(ignore, b"# This folder holds solutions and students' marks.\n*\n")
        replace_file(self.root / SETTINGS, (json.dumps(stored, indent=2) + "\n").encode())

    def notebook(self, step: str) -> Path:
        """The instructor's notebook for the step "source", and the student's for "release"."""
        return self.root / step / self.assignment / f"{self.assignment}.ipynb"

    def exercise_file(self, name: str) -> Path:
        # Outside source/, whose other files nbgrader would release.
        return self.root / "exercises" / f"{name.replace('-', '_')}.py"

    def beside_data(self) -> contextlib.AbstractContextManager[None]:
        """An exercise's own code runs in here, so that it finds its data files by name."""
        return contextlib.chdir(self.root / "exercises")

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout  # Students' handouts import this module too.

        try:
            lock = FileLock(self.root / ".lock").acquire(blocking=False)
        except Timeout:
            raise OSError(
                f"Another lincore command is at work in {shown(self.root)}. Let it finish first."
            ) from None
        with lock:
            yield

    @cached_property
    def exercises(self) -> dict[str, Question]:
        with self.beside_data():
            return {name: read_exercise(self.exercise_file(name)) for name in self.ids}

    @property
    def points(self) -> int:
        return sum(exercise.points for exercise in self.exercises.values())

    @property
    def code_tests(self) -> dict[str, CodeTest]:
        """What the sandbox has to run."""
        return {name: test for name, item in self.exercises.items() if (test := item.code_test)}

    @property
    def for_markers(self) -> dict[str, Question]:
        return {name: item for name, item in self.exercises.items() if item.marked_by_hand}

    def cases(self, seed: int) -> dict[str, list[Case]]:
        with self.beside_data():
            return {name: _cases_of(name, test, seed) for name, test in self.code_tests.items()}

    @cached_property
    def data(self) -> dict[str, bytes]:
        """What lies beside a student's notebook."""
        return {name: (self.root / "exercises" / name).read_bytes() for name in self.files}

    @cached_property
    def pictures(self) -> dict[str, dict[str, str]]:
        """Those among the data, which a prompt may show. Each is held as a notebook holds it."""
        kinds = {name: mimetypes.guess_type(name)[0] or "" for name in self.files}
        return {
            name: {kind: base64.b64encode(self.data[name]).decode()}
            for name, kind in kinds.items()
            if kind.startswith("image/")
        }


def _cases_of(name: str, test: CodeTest, seed: int) -> list[Case]:
    try:
        cases = draw_cases(test, seed)
    except Exception as error:
        raise ValueError(f"The cases of {name} raised {type(error).__name__}: {error}") from error
    if not cases or not all(isinstance(case, Case) for case in cases):
        raise ValueError(f"The cases of {name} must yield at least one Case, and nothing else.")
    return cases


def shown(path: Path) -> Path:
    """A path as short as it can be written from the working folder."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


def replace_file(path: Path, content: bytes) -> None:
    """Write all of a file or none of it, whenever the run is interrupted."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except PermissionError as error:
        raise PermissionError(
            f"{path} cannot be written. If another program has it open, close it and run again."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
