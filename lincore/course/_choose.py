"""Turn chapter slugs, exercise ids and an instructor's folder into a list of exercise files."""

import difflib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lincore.book.questions import chapter_folders, exercise_files, read_folder

TAKEN_COLUMNS = ("student", "score", "max-score", "notes", "id")


def choose(names: Sequence[str], private: Path | None) -> dict[str, Path]:
    """All the private exercises are added, unless `names` picks some of them."""
    own = _private_files(private) if private else {}
    chapters = chapter_folders()
    book = {name: path for item in chapters.values() for name, path in exercise_files(item).items()}
    chosen: dict[str, Path] = {}
    for given in names:
        # A chapter may also be named as its notebook is: chapters/03-cross-entropy.ipynb.
        slug = re.sub(r"^\d\d-|\.ipynb$", "", Path(given).name)
        if given in own or given in book:
            chosen[given] = own.get(given) or book[given]
        elif slug in chapters:
            chosen |= _in_order(chapters[slug])
        else:
            near = difflib.get_close_matches(given, [*chapters, *book, *own])
            advice = f"Did you mean {near[0]!r}? " if near else ""
            raise ValueError(
                f"There is no chapter or exercise {given!r}. {advice}"
                "`lincore assign --list` shows them."
            )
    for name, path in own.items():
        if chosen.get(name, path) != path:
            raise ValueError(f"{path} has the id of the book's exercise {name!r}: rename the file.")
    return chosen if own.keys() & chosen.keys() else chosen | own


def listing(private: Path | None) -> Iterator[str]:
    folders = chapter_folders()
    if private:
        _private_files(private)
        folders[f"{private} (private)"] = private.resolve()
    for heading, folder in folders.items():
        yield heading
        for name, exercise in read_folder(folder).items():
            effort = f"{exercise.level:8} {exercise.points:2} pt {exercise.minutes:3} min"
            yield f"  {name:30} {exercise.kind:8} {effort}  {exercise.title}"


def _in_order(folder: Path) -> dict[str, Path]:
    files = exercise_files(folder)
    return {name: files[name] for name in read_folder(folder)}


def _private_files(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise ValueError(f"--exercises needs a folder, and {folder} is none.")
    for name, path in exercise_files(folder).items():
        if not re.fullmatch(r"[A-Za-z0-9-]{1,50}", name):
            raise ValueError(f"Rename {path}: use up to 50 ASCII letters, digits and underscores.")
        if name in TAKEN_COLUMNS:
            raise ValueError(f"Rename {path}: grades.csv has its own column of that name.")
    if not (files := _in_order(folder.resolve())):
        raise ValueError(f"{folder} holds no exercise: each is one .py file.")
    return files
