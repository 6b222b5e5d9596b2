"""An instructor's own exercises: on a Markdown page, and in a downloaded notebook."""

import base64
import contextlib
import json
from pathlib import Path
from typing import Any

from myst_nb.core.read import read_myst_markdown_notebook
from sphinx.application import Sphinx

from lincore.book.questions import (
    chapter_cells,
    chapter_folders,
    exercise_files,
    given_files,
    read_exercise,
    read_folder,
)
from lincore.book.stored import pack
from lincore.site._solutions import shows_solutions, without_solutions
from lincore.site.python._checks import EXERCISES, posed_questions

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
CARRIED_CHECKS = """\
# This page's exercises are not among lincore's own, so their checks and data travel here.
import lincore.book
from lincore.book.questions import use_carried_checks

check = lincore.book.check = use_carried_checks("{packed}")"""


def _generated_cells(page: Path) -> list[dict[str, Any]]:
    folder = page.parent / "exercises" / page.stem
    if page.suffix != ".md" or not exercise_files(folder):
        return []
    with contextlib.chdir(folder):
        return chapter_cells(read_folder(folder))


def append_to_markdown(app: Sphinx, page: str, source: list[str]) -> None:
    """A Markdown page has no cells for `lincore exercises` to write, so the build adds them."""
    path = Path(app.env.doc2path(page))
    if cells := _generated_cells(path):
        app.env.note_reread()  # Its folder may have gained a file.
        texts = [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]
        source[0] = "\n\n".join([source[0], *texts, ""])


def _cell(name: str, kind: str, source: str) -> dict[str, Any]:
    cell = {"id": name, "cell_type": kind, "source": source, "metadata": {}}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell


def _carried_checks(files: dict[str, Path], with_solutions: bool) -> dict[str, Any]:
    carried: dict[str, Any] = {"questions": {}, "files": {}}
    posed = posed_questions(files, shows_solutions=False)
    for name, path in files.items():
        exercise = read_exercise(path)
        with contextlib.chdir(path.parent):
            stored = exercise.stored_check(path, 0, may_show_answer=with_solutions)
            carried["questions"][name] = stored | {"kind": exercise.kind, "versions": posed[name]}
            for file in given_files(exercise, path, 0):
                carried["files"][file] = base64.b64encode(Path(file).read_bytes()).decode()
    cell = _cell("exercises-checks", "code", CARRIED_CHECKS.format(packed=pack(carried)))
    return cell | {"metadata": {"jupyter": {"source_hidden": True}}}


def complete_downloads(app: Sphinx, error: Exception | None) -> None:
    """A downloaded notebook has no exercise files beside it, so it carries checks and data."""
    if error or app.builder.format != "html":
        return
    installed = {
        name: path.read_bytes()
        for folder in chapter_folders().values()
        for name, path in exercise_files(folder).items()
    }
    for page, metadata in app.env.metadata.items():
        files = {name: path for name, path in metadata.get(EXERCISES, {}).items() if path}
        own = {
            name: path for name, path in files.items() if path.read_bytes() != installed.get(name)
        }
        source = Path(app.env.doc2path(page))
        if files and (own or source.suffix == ".md"):
            with_solutions = shows_solutions(app.config, page)
            notebook = json.dumps(_notebook(source, _carried_checks(own, with_solutions)), indent=1)
            target = Path(app.outdir) / "_sources" / f"{page}.ipynb"
            target.parent.mkdir(parents=True, exist_ok=True)
            text = notebook if with_solutions else without_solutions(notebook, ".ipynb")
            target.write_text(text, encoding="utf-8")


def _notebook(source: Path, checks: dict[str, Any]) -> dict[str, Any]:
    notebook: dict[str, Any]
    if source.suffix == ".ipynb":
        notebook = json.loads(source.read_bytes())
    else:
        notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": KERNEL}}
        notebook["cells"] = _markdown_cells(source) + [
            _cell(cell["id"], cell["cell_type"], cell["source"])
            for cell in _generated_cells(source)
        ]
    names = [cell.get("id", "") for cell in notebook["cells"]]
    first = next((k for k, name in enumerate(names) if name.endswith("-prompt")), len(names))
    notebook["cells"].insert(first, checks)
    return notebook


def _markdown_cells(source: Path) -> list[dict[str, Any]]:
    cells = read_myst_markdown_notebook(source.read_text(encoding="utf-8-sig")).cells
    return [_cell(f"cell-{k}", cell.cell_type, cell.source) for k, cell in enumerate(cells)]


def setup(app: Sphinx) -> None:
    app.connect("source-read", append_to_markdown, priority=50)  # before solutions are left out
    app.connect("build-finished", complete_downloads, priority=200)
