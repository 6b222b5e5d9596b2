"""Pack Pyodide, NumPy and lincore so that they start quickly.

Compiling modules would take most of a start, so they are stored as bytecode. Only that Python can
compile them. A bundle is a gzipped tar file of paths in its file system.
"""

import base64
import gzip
import io
import json
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from lincore.runtime._deno import ask_once, deno_command
from lincore.runtime._fetch import cached, fetch_python

STANDARD_LIBRARY = "lib/python3.14"
PACKAGES = f"{STANDARD_LIBRARY}/site-packages"
BYTECODE_SUFFIX = ".cpython-314.pyc"
# Some hosts send `.mjs` with a type that a browser will not run.
RENAMED = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
USED = re.compile(r"\.py$|\.so$|/METADATA$|LICENSE")
UNUSED = re.compile(r"/tests/|^numpy/(f2py|_pyinstaller|random/_examples|conftest)")
COMPILER = """
import base64, importlib.util, json, marshal

def compile_all(request):
    # The flag says that the bytecode is never compared with its source.
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    return json.dumps({
        path: base64.b64encode(header + marshal.dumps(compile(source, f"/{path}", "exec"))).decode()
        for path, source in json.loads(request).items()
    })

compile_all
"""


def packed_python() -> Path:
    """Return the folder that `start.js` loads Python and NumPy from. Its name holds a hash."""
    pyodide, wheel = fetch_python()

    def fill(folder: Path) -> None:
        for name, new_name in RENAMED.items():
            shutil.copyfile(pyodide / name, folder / new_name)
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        (folder / "lock.json").write_text(json.dumps(lock), encoding="utf-8")
        files = _unzipped(pyodide / "python_stdlib.zip", STANDARD_LIBRARY)
        files |= _unzipped(wheel, PACKAGES)
        files[f"{PACKAGES}/numpy/f2py/__init__.py"] = b""  # `from numpy import *` asks for it.
        (folder / "python.bundle").write_bytes(_bundle(files))
        for path, code in _compiled(files, folder).items():
            del files[path]
            files[f"{path}c"] = code
        (folder / "python.bundle").write_bytes(_bundle(files))

    recipe = f"{pyodide.parents[1].name} {wheel.parent.name}".encode() + Path(__file__).read_bytes()
    return cached("python", recipe, fill)


def packed_library(files: Mapping[str, bytes]) -> Path:
    """Return a bundle that installs these files. Sources stay, since messages quote them."""
    python = packed_python()
    installed = {f"{PACKAGES}/{name}": content for name, content in files.items()}

    def fill(folder: Path) -> None:
        bytecode = {
            _beside_source(path): code for path, code in _compiled(installed, python).items()
        }
        (folder / "library.bundle").write_bytes(_bundle(installed | bytecode))

    recipe = python.name.encode() + _tar(installed)
    return cached("library", recipe, fill) / "library.bundle"


def _unzipped(path: Path, place: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if USED.search(name)]
        return {f"{place}/{name}": archive.read(name) for name in names if not UNUSED.search(name)}


def _beside_source(path: str) -> str:
    source = PurePosixPath(path)
    return f"{source.parent}/__pycache__/{source.stem}{BYTECODE_SUFFIX}"


def _compiled(files: Mapping[str, bytes], python: Path) -> dict[str, bytes]:
    sources = {
        path: content.decode("utf-8-sig") for path, content in files.items() if path.endswith(".py")
    }
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty.bundle")
        empty.write_bytes(_bundle({}))
        reply = ask_once(deno_command(python, empty, COMPILER), json.dumps(sources))
    return {path: base64.b64decode(code) for path, code in json.loads(reply).items()}


def _bundle(files: Mapping[str, bytes]) -> bytes:
    return gzip.compress(_tar(files), mtime=0)


def _tar(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files):
            member = tarfile.TarInfo(path)
            member.size = len(files[path])
            archive.addfile(member, io.BytesIO(files[path]))
    return buffer.getvalue()
