"""Write a copy of the book that can be built, edited and published on its own."""

import shutil
from pathlib import Path

from lincore.book.questions import BOOK

CONTENTS = ["_config.yml", "_toc.yml", "index.md", "LICENSE", "chapters"]


def init(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new or empty folder.")
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty, so nothing was written. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in CONTENTS:
        source = BOOK / name
        if source.is_dir():
            litter = shutil.ignore_patterns(".*", "__pycache__", "ruff.toml")
            shutil.copytree(source, folder / name, ignore=litter, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(source, folder / name)
