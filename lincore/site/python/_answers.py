"""Give each exercise a place for its answer."""

import contextlib
import json
import os
from collections.abc import Callable
from html import escape
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from lincore.book.checking import never_varies
from lincore.book.questions import Question, exercises_of, find_file, given_files, read_exercise
from lincore.site._reruns import CHECK_CALL
from lincore.site._solutions import shows_solutions
from lincore.site.python._cells import values_address
from lincore.site.python._checks import EXERCISES
from lincore.site.python._fetch import fetched
from lincore.site.python._markup import BACKUP, BACKUP_STATE, button, raw

CHECK = button("Check", "answer-check")
STATUS = '<pre class="answer-status" role="status"></pre>'
logger = logging.getLogger(__name__)


class Place(NamedTuple):
    """Where an exercise stands. `values` is the address of those that the chapter has by then."""

    label: str
    prompt: nodes.Element
    page: str
    values: str
    runs_python: bool
    shows_solutions: bool


def note_runtime(app: Sphinx, config: Config) -> None:
    config.lincore_runs_python = fetched() is not None


def add_answer_boxes(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    source = Path(app.env.doc2path(page))
    prompts = {n["label"]: n for n in doctree.findall(nodes.Element) if n.get("type") == "exercise"}
    files, cells = exercises_of(source), _cells_by_exercise(doctree)
    for label in cells.keys() & prompts.keys() - files.keys():
        with contextlib.suppress(ValueError):  # A page may have a `check` of its own.
            files[label] = find_file(label)
    values = next(filter(None, map(values_address, cells.values())), "")
    for label, cell in cells.items():
        cell["cell_metadata"] = {}
        if label in files and label in prompts:
            cell.parent.remove(cell)
    settings = app.config.lincore_runs_python, shows_solutions(app.config, page)
    listed: dict[str, Path | None] = {}
    for label, prompt in prompts.items():
        place = Place(label, prompt, page, values, *settings)
        if label in files:
            app.env.note_dependency(str(files[label]))
            exercise = read_exercise(files[label])
            with contextlib.chdir(files[label].parent):
                _warn_if_outdated(source, label, exercise)
                box = BOXES[exercise.kind](exercise, place)
                data = [files[label].parent / n for n in given_files(exercise, files[label], 0)]
            box = _data_links(app, data) + box
        else:  # An exercise that is typed straight into the page is a written one.
            box = _written_box(None, place)
        after = prompt.parent.index(prompt) + 1
        prompt.parent[after:after] = box
        if not listed:
            prompt.parent.insert(
                after - 1, raw(_download_row(page, source.suffix == ".ipynb" or bool(files)))
            )
        listed[label] = files.get(label)
    _mark_solutions(doctree)
    app.env.metadata[page][EXERCISES] = listed


def _cells_by_exercise(doctree: nodes.document) -> dict[str, nodes.container]:
    cells = {}
    for cell in doctree.findall(nodes.container):
        source = cell.next_node(nodes.literal_block) if "cell" in cell["classes"] else None
        if source and (call := CHECK_CALL.search(source.astext())):
            cells[call["id"]] = cell
    return cells


def _warn_if_outdated(page: Path, label: str, exercise: Question) -> None:
    """A short question is judged by its file, so its page must ask the same thing."""
    version = exercise.version()
    if page.suffix == ".ipynb" and version.rules:
        text = "".join("".join(cell["source"]) for cell in json.loads(page.read_bytes())["cells"])
        if version.markdown() not in text:
            command = f"lincore exercises {page}"
            logger.warning(f"The question {label} differs from its file. Run: {command}")


def _notebook_address(page: str) -> str:
    return escape("../" * page.count("/") + f"_sources/{page}.ipynb")


def _download_row(page: str, has_notebook: bool) -> str:
    notebook = f' data-notebook="{_notebook_address(page)}"' if has_notebook else ""
    buttons = button("Download my work", "download-work") + BACKUP
    return f'<p class="answer-download"{notebook} data-pagefind-ignore>{buttons}{BACKUP_STATE}</p>'


def _data_links(app: Sphinx, files: list[Path]) -> list[nodes.Node]:
    line = nodes.paragraph("", "Data for this exercise:")
    for file in files:
        address = app.env.dlfiles.add_file(app.env.docname, os.path.relpath(file, app.srcdir))
        name = nodes.literal("", file.name)
        link = addnodes.download_reference("", "", name, filename=address, reftarget=file.name)
        line.extend([nodes.Text(" "), link])
    return [line] if files else []


def remove_old_downloads(app: Sphinx, error: Exception | None) -> None:
    """Sphinx leaves behind a file that is no longer offered, and it may now be withheld."""
    folder = Path(app.outdir, "_downloads")
    offered = {folder / address for _, address in app.env.dlfiles.values()}
    for file in set(folder.glob("*/*")) - offered:
        file.unlink()


def _mark_solutions(doctree: nodes.document) -> None:
    """The page ticks a rubric's lines, and rewrites a solution for new numbers."""
    for solution in doctree.findall(nodes.Element):
        if solution.get("type") == "solution":
            solution["classes"].append(f"solution-of-{solution['target_label']}")
            for lines in solution.findall(nodes.bullet_list):
                if (above := lines.previous_sibling()) and above.astext().startswith("Rubric"):
                    lines["classes"].append("rubric-list")


def _opening(attribute: str, place: Place, more: str = "") -> str:
    return f'<div class="answer" {attribute}="{escape(place.label)}"{more} data-pagefind-ignore>'


def _code_box(exercise: Question, place: Place) -> list[nodes.Node]:
    stub, tools = exercise.version().stub, CHECK
    if exercise.needs or not place.runs_python:
        obstacle = "This copy of the site was built without Python for its pages."
        if exercise.needs:
            obstacle = f"This exercise needs {exercise.needs}, which the page cannot run."
        link = f'<a href="{_notebook_address(place.page)}" download>this chapter\'s notebook</a>'
        tools = f'<p class="answer-elsewhere">{escape(obstacle)} Check your answer in {link}.</p>'
    elif not place.shows_solutions and exercise.code_test and never_varies(exercise.code_test):
        tools = (
            '<span class="answer-note">A check would show the answer, which is held back.</span>'
        )
    opening = _opening("data-exercise", place, f' data-values="{place.values}"')
    rows = stub.count("\n") + 3
    return [
        raw(
            f'{opening}<textarea aria-label="Your code for {escape(place.label)}" rows="{rows}" '
            f'wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off">'
            f'{escape(stub)}\n</textarea><div class="answer-tools">{tools}</div>{STATUS}</div>'
        )
    ]


def _question_opening(exercise: Question, place: Place) -> str:
    count = len(exercise.practice_versions()) if place.runs_python else 1
    return _opening("data-question", place, f' data-kind="{exercise.kind}" data-versions="{count}"')


def _number_box(exercise: Question, place: Place) -> list[nodes.Node]:
    # A phone's keypad for decimals has no minus sign, slash or per cent sign.
    box = (
        f'<input type="text" aria-label="Your number for {escape(place.label)}" '
        'autocomplete="off" autocapitalize="off" spellcheck="false" placeholder="Your number">'
    )
    unit = f"<span>{escape(unit)}</span>" if (unit := exercise.version().unit) else ""
    tools = f'<div class="answer-tools">{box}{unit}{CHECK}</div>'
    return [raw(f"{_question_opening(exercise, place)}{tools}{STATUS}</div>")]


def _choice_box(exercise: Question, place: Place) -> list[nodes.Node]:
    """The options end the prompt, as a list. They move into the box, with their formulas."""
    options = list(place.prompt.findall(nodes.bullet_list))[-1]
    options.parent.remove(options)
    label, rows = escape(place.label), []
    for letter, option in zip(ascii_lowercase, options.findall(nodes.paragraph), strict=False):
        radio = f'<input type="radio" name="{label}" value="{letter}" autocomplete="off">'
        words = [raw(f"<label>{radio}<span>"), *option.children, raw("</span></label>")]
        rows.append(nodes.paragraph("", "", *words))
    return [
        raw(f'{_question_opening(exercise, place)}<fieldset aria-label="Your choice for {label}">'),
        *rows,
        raw(f'</fieldset><div class="answer-tools">{CHECK}</div>{STATUS}</div>'),
    ]


def _written_box(exercise: Question | None, place: Place) -> list[nodes.Node]:
    box = (
        f'<textarea aria-label="Your answer to {escape(place.label)}" rows="4" autocomplete="off" '
        'placeholder="Write your answer here, with maths between dollar signs: $w^2$."></textarea>'
    )
    return [raw(f"{_opening('data-written', place)}{box}</div>")]


BOXES: dict[str, Callable[[Question, Place], list[nodes.Node]]] = {
    "number": _number_box,
    "choice": _choice_box,
    "code": _code_box,
    "written": _written_box,
}


def setup(app: Sphinx) -> None:
    app.add_config_value("lincore_runs_python", False, "env")
    app.connect("config-inited", note_runtime)
    app.connect("doctree-read", add_answer_boxes, priority=700)
    app.connect("build-finished", remove_old_downloads)
