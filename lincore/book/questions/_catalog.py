"""Find exercises: the book's, by chapter or by id, and those in an instructor's folder."""

import contextlib
import difflib
import importlib.util
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from lincore.book.questions._kinds import KINDS
from lincore.book.questions._question import LEVELS, Question

# A wheel carries the book inside the package. In a checkout it lies beside the package.
PACKAGED_BOOK = Path(__file__).parents[2] / "content"
BOOK = PACKAGED_BOOK if PACKAGED_BOOK.is_dir() else Path(__file__).parents[3]
FOLDER = BOOK / "chapters" / "exercises"


def exercise_files(folder: Path) -> dict[str, Path]:
    """Map ids to files. A file whose name starts with an underscore or a dot is no exercise."""
    return {path.stem.replace("_", "-"): path for path in sorted(folder.glob("[!_.]*.py"))}


def chapter_folders() -> dict[str, Path]:
    """Map slugs to folders, in the book's order: `03-cross-entropy` is "cross-entropy"."""
    return {path.name[3:]: path for path in sorted(FOLDER.glob("[0-9][0-9]-*"))}


def read_exercise(path: Path) -> Question:
    """Run one exercise file and return what it declares."""
    spec = importlib.util.spec_from_file_location(path.stem, path.absolute())
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    try:
        # It may read its data as it loads.
        with _helpers_from(path.absolute().parent), contextlib.chdir(path.parent):
            spec.loader.exec_module(module)
    except Exception as error:
        raise ValueError(f"{path} cannot be read: {type(error).__name__}: {error}") from error
    exercise = getattr(module, "exercise", None)
    if not isinstance(exercise, tuple(KINDS.values())):
        kinds = "a Numeric, a MultipleChoice, an Exercise or a Written"
        advice = "If it is a module of helpers, start its name with an underscore."
        raise ValueError(f"{path} must set `exercise` to {kinds}. {advice}")
    return cast(Question, exercise)


@contextlib.contextmanager
def _helpers_from(folder: Path) -> Iterator[None]:
    """They are forgotten afterwards, since another folder may have its own of the same name."""
    helpers = {path.stem for path in folder.glob("_*.py")} - sys.modules.keys()
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in helpers:
            sys.modules.pop(name, None)


def read_folder(folder: Path) -> dict[str, Question]:
    """Return a folder's exercises by id, from warm-up to hard, and short answers first."""
    found = {name: read_exercise(path) for name, path in exercise_files(folder).items()}

    def place(name: str) -> tuple[int, int, int]:
        exercise = found[name]
        return LEVELS.index(exercise.level), exercise.order, exercise.minutes

    return {name: found[name] for name in sorted(found, key=place)}


def exercises_of(page: Path) -> dict[str, Path]:
    """A page's exercise files: those in `exercises/PAGE/` beside it, or else the installed ones."""
    beside = page.parent / "exercises" / page.stem
    installed = chapter_folders().get(re.sub(r"^\d\d-", "", page.stem), beside)
    return exercise_files(beside if beside.is_dir() else installed)


def find_file(exercise_id: str) -> Path:
    """Look under `exercises/` in the working folder, which is a page's, and then in the book."""
    known: list[str] = []
    for folders in (sorted(Path.cwd().glob("exercises/*/")), chapter_folders().values()):
        listings = [exercise_files(folder) for folder in folders]
        found = [files[exercise_id] for files in listings if exercise_id in files]
        if len(found) > 1:
            raise ValueError(f"{found[0]} and {found[1]} have the same id. Rename one of them.")
        if found:
            return found[0]
        known += [name for files in listings for name in files]
    near = difflib.get_close_matches(str(exercise_id), known)
    advice = f"Did you mean {near[0]!r}?" if near else "Its file belongs in exercises/PAGE/."
    raise ValueError(f"There is no exercise {exercise_id!r}. {advice}")


def find(exercise_id: str) -> Question:
    return read_exercise(find_file(exercise_id))
