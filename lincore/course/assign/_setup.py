"""A handout's first cell, which carries its questions, data and checks, and the code for them."""

import base64
import re
from pathlib import Path
from typing import Any

import lincore
from lincore.book.stored import pack, zipped
from lincore.course._folder import digest

FORMAT = 2  # Before it, a handout held its checks alone, and no number.
CARRIED = ("book/checking/*.py", "book/stored/*.py", "book/questions/*.py", "course/_handout.py")
# A cell's source is the one place that a kernel can reach in Jupyter, Colab and VS Code alike.
# So it is all on one line, and the cell is folded: Colab does that under a @title line.
SETUP = """\
# @title Run this cell first. It loads `np`, `check` and any data files.
import numpy as np


def checker(packed):
    import base64, importlib, json, pathlib, sys, tempfile, zlib

    handout = json.loads(zlib.decompress(base64.b64decode(packed)))
    archive = pathlib.Path(tempfile.mkdtemp(), "checks.zip")
    archive.write_bytes(base64.b64decode(handout["code"]))
    sys.path.append(str(archive))
    return importlib.import_module("{package}.course._handout").open_handout(handout)


check = checker("{packed}")"""


def setup_cell(assignment: str, questions: dict[str, Any], files: dict[str, bytes]) -> str:
    root = Path(lincore.__file__).parent
    sources = dict.fromkeys(["__init__.py", "book/__init__.py", "course/__init__.py"], "")
    for pattern in CARRIED:
        for path in sorted(root.glob(pattern)):
            sources[path.relative_to(root).as_posix()] = path.read_text("utf-8")
    # Under a name of its own, so that it never meets another version of lincore.
    package = f"lincore_{digest(repr(sources))}"
    handout = {
        "format": FORMAT,
        "assignment": assignment,
        "questions": questions,
        "files": {name: base64.b64encode(content).decode() for name, content in files.items()},
        "code": base64.b64encode(zipped(_as_package(sources, package))).decode(),
    }
    return SETUP.format(package=package, packed=pack(handout))


def _as_package(sources: dict[str, str], package: str) -> dict[str, bytes]:
    own_import = re.compile(r"^(\s*from )lincore\.", re.MULTILINE)
    return {
        f"{package}/{name}": own_import.sub(rf"\1{package}.", source).encode()
        for name, source in sources.items()
    }
