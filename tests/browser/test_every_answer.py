"""Every reference solution, named mistake and runnable cell, run by the page's own Python."""

import contextlib
import io
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from lincore.book import check
from lincore.book.checking import solution_code
from lincore.book.questions import chapter_folders, read_folder

ROOT = Path(__file__).parents[2]
HTML = ROOT / "_build" / "html"
EXERCISES = {
    name: exercise
    for folder in chapter_folders().values()
    for name, exercise in read_folder(folder).items()
}
CODING = {name: exercise for name, exercise in EXERCISES.items() if exercise.code_test}
CHAPTERS = [path.stem for path in sorted(ROOT.glob("chapters/[0-9]*.ipynb"))]
FEWEST_RUNNABLE_CELLS = 120
# One file holds the whole book's boxes, so these tests share a process, and Python starts once.
pytestmark = pytest.mark.xdist_group("every answer")

PRESS = """async (box, button) => {
    const status = box.querySelector("[role=status]");
    box.querySelector(button).click();
    while (status.dataset.outcome === "waiting" && status.textContent.endsWith("…")
           || box.querySelector(".answer-run + button:not([hidden])")) {
        await new Promise(done => setTimeout(done, 5));
    }
    return status.textContent;
}"""
ANSWER_IN_THE_PAGE = f"""([id, code]) => {{
    const box = document.querySelector(`[data-exercise="${{id}}"]`);
    box.querySelector("textarea").value = code;
    return ({PRESS})(box, ".answer-check");
}}"""
RUN_A_CELL = f"""cell => {{
    cell.querySelector(".cell-edit button").click();
    return ({PRESS})(cell, ".answer-run");
}}"""


@pytest.fixture(scope="module")
def parts(built):
    """Each built chapter's cells and answer boxes."""
    wanted = SoupStrainer("div", class_=re.compile(r"(^| )(cell|answer)( |$)"))
    pages = {name: built / "chapters" / f"{name}.html" for name in CHAPTERS}
    return {
        name: BeautifulSoup(path.read_bytes(), "html.parser", parse_only=wanted)
        for name, path in pages.items()
        if path.exists()
    }


@pytest.fixture(scope="module")
def page(browser, site, parts):
    """They stand on one page. It has no editor, which these tests would only wait for."""
    sections = []
    for name, soup in parts.items():
        boxes = "".join(map(str, soup.select("[data-cell], [data-exercise]")))
        sections.append(f'<div id="{name}" hidden>{boxes}</div>')
    head = '<html data-content_root="../"><meta charset="utf-8">'
    body = f'{head}{"".join(sections)}<script src="../_static/workbench.js"></script>'
    page, address = browser.new_page(), f"{site}chapters/all.html"
    page.route(address, lambda route: route.fulfill(body=body, content_type="text/html"))
    page.route("**/*-editor.js", lambda route: route.abort())
    page.goto(address)
    yield page
    page.close()


def verdict_and_hint(printed):
    """The numbers between them may differ in a last digit from one machine to another."""
    return printed.splitlines()[0], printed.partition("Hint:")[2].strip()


def test_only_the_two_that_the_readme_names_need_the_notebook():
    needs = {name: exercise.needs for name, exercise in EXERCISES.items() if exercise.needs}
    assert needs == dict.fromkeys(
        ["least-shortfall", "separator-through-point"], "SciPy's linear programming"
    )
    assert "Two exercises need SciPy's linear programming" in (ROOT / "README.md").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("name", CODING)
def test_the_page_says_what_the_notebook_says(page, name):
    exercise, box = CODING[name], page.locator(f'[data-exercise="{name}"]')
    assert box.count() == 1
    if exercise.needs:
        assert exercise.needs in box.text_content()
        assert (HTML / "chapters" / box.locator("a").get_attribute("href")).is_file()
        return
    assert page.evaluate(ANSWER_IN_THE_PAGE, [name, solution_code(exercise)]) == f"{name}: correct."
    for k, mistake in enumerate(exercise.mistakes):
        code = (
            "from pathlib import Path\n"
            "from lincore.book.questions import exercise_files, read_exercise\n"
            f"exercise = read_exercise(exercise_files(Path.cwd())[{name!r}])\n"
            f"{exercise.solution.__name__} = exercise.mistakes[{k}].answer"
        )
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            check(name, mistake.answer)
        in_the_page = page.evaluate(ANSWER_IN_THE_PAGE, [name, code])
        assert verdict_and_hint(in_the_page) == verdict_and_hint(printed.getvalue())
        assert "Hint:" in in_the_page


def printed_in_the_notebook(chapter):
    """What each code cell printed, and then its last expression, as the chapter stores them."""
    cells = json.loads((ROOT / "chapters" / f"{chapter}.ipynb").read_text("utf-8"))["cells"]
    return [
        "".join("".join(out.get("text") or out["data"].get("text/plain", "")) for out in outputs)
        for outputs in (cell["outputs"] for cell in cells if cell["cell_type"] == "code")
    ]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_runnable_cell_prints_what_the_book_prints(page, parts, chapter):
    assert chapter in parts
    in_the_book, expected, got = printed_in_the_notebook(chapter), {}, {}
    for cell in page.locator(f'[id="{chapter}"] [data-cell]').all():
        place = int(cell.get_attribute("data-cell"))
        expected[place] = in_the_book[place].rstrip() or "It ran, and printed nothing."
        got[place] = cell.evaluate(RUN_A_CELL).rstrip()
    assert got == expected


def test_enough_cells_run_and_the_others_say_why_not(parts):
    cells = [cell for soup in parts.values() for cell in soup.select(".cell:has(> .cell_input)")]
    assert [cell.text[:80] for cell in cells if not cell.select(".cell-edit")] == []
    assert sum(cell.has_attr("data-cell") for cell in cells) >= FEWEST_RUNNABLE_CELLS
