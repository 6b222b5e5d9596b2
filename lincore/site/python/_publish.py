"""Write the reader's script, and everything that it loads on demand, into the site."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

import lincore
from lincore.book import data, figures
from lincore.runtime import packed_library, packed_python
from lincore.site._reruns import RECORDER
from lincore.site._solutions import shows_solutions
from lincore.site.python._checks import EXERCISES, code_checks, posed_questions
from lincore.site.python._fetch import fetched

HERE = Path(__file__).parent
PACKAGE = Path(lincore.__file__).parent
STYLES = [
    figures.STATIC / "explore.css",
    figures.STATIC / "playground.css",
    HERE / "static/answers.css",
]
SCRIPTS = ["reader", "workbench", "welcome", "homework"]
BUNDLES = ["worker", "editor", "prose"]


def write_script_and_style(app: Sphinx) -> None:
    """Classic scripts, since a page that is opened from a file may load no module."""
    if app.builder.format != "html":
        return
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    for name in SCRIPTS:
        script = figures.joined(HERE / f"static/{name}.js")
        wrapped = f'(() => {{\n"use strict";\n{script}}})();\n'
        (static / f"{name}.js").write_text(wrapped, encoding="utf-8")
    shutil.copyfile(HERE / "static/homework.css", static / "homework.css")
    (static / "reader.css").write_bytes(b"".join(path.read_bytes() for path in STYLES))


def publish_python(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir) / "_python"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    pages = {
        page: _publish_checks(listed, shows_solutions(app.config, page), folder)
        for page, metadata in sorted(app.env.metadata.items())
        if (listed := metadata.get(EXERCISES))
    }
    manifest: dict[str, Any] = {"pages": pages}
    if source := fetched():
        manifest["runtime"] = _publish_runtime(source, folder)
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def _save(content: bytes, name: str, folder: Path) -> str:
    """Every name holds a hash, so that no browser mixes two editions."""
    hashed = f"{hashlib.sha256(content).hexdigest()[:12]}-{name}"
    (folder / hashed).write_bytes(content)
    return hashed


def _publish_checks(
    listed: dict[str, Path | None], with_solutions: bool, folder: Path
) -> dict[str, Any]:
    files = {name: path for name, path in listed.items() if path}
    return {
        "exercises": list(listed),
        "checks": _save(code_checks(files, with_solutions), "checks.zip", folder),
        "questions": _save(
            json.dumps(posed_questions(files, with_solutions)).encode(), "questions.json", folder
        ),
    }


def _publish_runtime(source: Path, folder: Path) -> dict[str, Any]:
    python = packed_python()
    pinned = shutil.copytree(python, folder / python.name)
    library = packed_library(library_files()).read_bytes()
    sizes = [path.stat().st_size for path in pinned.iterdir() if path.suffix != ".js"]
    tables = sorted(data.FOLDER.glob("*.csv"))
    return {
        "pyodide": f"{pinned.name}/",
        "bytes": sum(sizes) + len(library),
        "library": _save(library, "lincore.bundle", folder),
        "tables": {path.stem: _save(path.read_bytes(), path.name, folder) for path in tables},
        **{name: _save(_bundle(name, source), f"{name}.js", folder) for name in BUNDLES},
    }


def library_files() -> dict[str, bytes]:
    """The library, the checker and the page's own Python. It holds no exercise and no data."""
    apart = ("content", "course", "runtime", "site")
    library = [p for p in PACKAGE.rglob("*.py") if p.relative_to(PACKAGE).parts[0] not in apart]
    paths = sorted([*library, RECORDER, *HERE.glob("browser/*.py")])
    return {p.relative_to(PACKAGE.parent).as_posix(): p.read_bytes() for p in paths}


def _bundle(name: str, source: Path) -> bytes:
    """esbuild's own program runs without Node."""
    modules = source / "node_modules"
    (esbuild,) = [path for path in modules.glob("@esbuild/*/**/esbuild*") if path.is_file()]
    options = ["--bundle", "--minify", "--format=esm", "--log-level=error"]
    command = [str(esbuild), str(HERE / f"static/{name}.js"), *options]
    return subprocess.check_output(command, env={**os.environ, "NODE_PATH": str(modules)})


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_script_and_style)
    app.connect("build-finished", publish_python)
    app.add_css_file("reader.css")
    app.add_js_file("reader.js", loading_method="defer")
