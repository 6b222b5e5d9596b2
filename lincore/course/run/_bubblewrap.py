"""The bubblewrap command that shows a student's code Python, its packages and nothing else."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import lincore
from lincore.book.questions import BOOK

PACKAGE = Path(lincore.__file__).resolve().parent
# Of /, /usr and each Python: never the whole, which may be someone's home or project folder.
PROGRAM_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg")
SYSTEM_FILES = (
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/localtime", "/etc/fonts", "/etc/matplotlibrc"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/usr/share/matplotlib"),
)
ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1")


def bubblewrap(hidden: Sequence[Path]) -> list[str]:
    """Try it, because some systems have the program and forbid what it does. Raise OSError."""
    if (program := shutil.which("bwrap")) is None:
        raise OSError("bubblewrap, which needs Linux, is not installed")
    command = [program, *ISOLATION, "--cap-drop", "ALL", *_view(hidden)]
    trial = [*command, "--chdir", "/", sys.executable, "-c", "import numpy"]
    done = subprocess.run(trial, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise OSError(f"bubblewrap does not work here ({cause})")
    return command


def import_path() -> list[str]:
    """Where this process finds packages, starting with this copy of lincore."""
    entries = [str(PACKAGE.parent), *(os.path.abspath(entry) for entry in sys.path if entry)]
    return list(dict.fromkeys(entries))


def _view(hidden: Sequence[Path]) -> list[str]:
    shown: list[Path] = []
    for path in sorted({path for path in _needed() if path.exists()}):
        if not any(map(path.is_relative_to, shown)):
            shown.append(path)
    options = ["--proc", "/proc", "--dev", "/dev", "--dir", "/tmp"]
    options += [word for path in shown for word in ("--ro-bind", str(path), str(path))]
    copies = {Path(entry, "lincore") for entry in import_path()}
    secrets = [*hidden, Path.home(), BOOK / "chapters", *(copy / "content" for copy in copies)]
    for secret in sorted({path.resolve() for path in secrets if path.exists()}, reverse=True):
        for path in shown:
            if path.resolve() in secret.parents:
                place = str(path / secret.relative_to(path.resolve()))
                cover = ["--tmpfs", place, "--remount-ro", place]
                options += cover if secret.is_dir() else ["--ro-bind", os.devnull, place]
    return options


def _needed() -> Iterator[Path]:
    prefixes = {Path(prefix) for prefix in ("/", "/usr", sys.prefix, sys.base_prefix)}
    program = Path(sys.executable)
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / program.readlink()))
        prefixes.add(program.parent.parent)
    prefixes |= {prefix.resolve() for prefix in prefixes}
    yield from (prefix / part for prefix in prefixes for part in PROGRAM_PARTS)
    yield from map(Path, SYSTEM_FILES)
    yield PACKAGE
    for entry in map(Path, import_path()):
        # A folder that pip installs into is shown. A project that lies on the path is not.
        if entry.name in ("site-packages", "dist-packages") or any(entry.glob("*.dist-info")):
            yield entry
