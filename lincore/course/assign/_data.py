"""The files beside an exercise: which are copied with it, and which go out to students."""

import re
import shutil
from pathlib import Path

from lincore.book.questions import Question, data_files, given_files, lies_in
from lincore.course._folder import replace_file


def copy_exercise(path: Path, target: Path) -> None:
    """Copy an exercise, and any file, folder or module of helpers beside it that it names."""
    source = path.read_bytes()
    replace_file(target, source)
    text = source.decode(errors="replace")
    for sibling in path.parent.iterdir():
        copy = target.parent / sibling.name
        if sibling.match("_*.py") and re.search(rf"\b{re.escape(sibling.stem)}\b", text):
            if not copy.exists():
                copy_exercise(sibling, copy)
        elif _names(text, sibling.name):
            if sibling.is_dir():
                shutil.copytree(sibling, copy, dirs_exist_ok=True)
            else:
                shutil.copyfile(sibling, copy)


def handed_out(exercise: Question, path: Path, seed: int) -> list[str]:
    """Refuse to guess about a file that the question mentions, and neither uses nor declares."""
    given, version = given_files(exercise, path, seed), exercise.version()
    for name in data_files(path.parent):
        is_decided = name in given or lies_in(name, exercise.withheld)
        if not is_decided and _names(f"{version.markdown()}\n{version.stub}", name):
            raise ValueError(
                f"The question in {path.name} mentions {name}, which its solution does not use. "
                f"Should students get that file?\n  If so, add files=[{name!r}] to the exercise.\n"
                f"  If not, add withheld=[{name!r}]."
            )
    return given


def _names(text: str, name: str) -> bool:
    """A name without an ending could be any word, so it counts only in quotes."""
    edges = (r"(?<![\w.-])", r"(?![\w-]|\.\w)") if "." in name else (r"[\"'`](\./)?", r"[\"'`/]")
    return re.search(re.escape(name).join(edges), text) is not None
