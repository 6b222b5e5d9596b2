"""An instructor's own exercises, in a book of their own."""

import base64
import re
import subprocess
import sys
import threading
import zipfile
import zlib
from functools import partial
from http.server import ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from lincore.course._cli import main
from tests.browser.answering import (
    RIGHT_TOTAL,
    TOTAL,
    WRONG_TOTAL,
    check,
    download,
    press,
    read_notebook,
    write_exercises,
)
from tests.browser.conftest import SilentHandler, visiting
from tests.site.conftest import Book

pytestmark = pytest.mark.xdist_group("own exercises")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A notebook whose solutions are held back, and a Markdown page whose solutions are shown."""
    book = Book(tmp_path_factory.mktemp("book"))
    chapters = book.folder / "chapters"
    write_exercises(chapters / "exercises/week", ["halve.py", "which.py", "scaled_total.py"])
    book.write("week", "# This week", "seed = 1\nseed + 1")
    assert main(["exercises", str(chapters / "week.ipynb")]) == 0
    write_exercises(chapters / "exercises/notes", ["scaled_total.py"])
    shown = chapters / "exercises/notes/scaled_total.py"
    text = shown.read_text().replace("instructors_own", "shown").replace("worked", "shown")
    shown.rename(shown.with_name("shown_total.py")).write_text(text)
    (chapters / "notes.md").write_text("# Notes\n")
    book.choose(["week", "notes"])
    book.configure("sphinx", "config", lincore_solutions=["notes"])
    # As an earlier build leaves a file that has been withheld since.
    (left := book.html / "_downloads/earlier").mkdir(parents=True)
    (left / "secret.csv").write_text("instructors_own_line")
    book.build()
    return book


@pytest.fixture
def visit(browser, book):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SilentHandler, directory=book.html))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with visiting(browser, f"http://127.0.0.1:{server.server_port}/") as open_page:
        yield open_page
    server.shutdown()
    server.server_close()


def run_alone(path):
    """Run a downloaded notebook's code in a folder that holds nothing else."""
    code = "\n".join(cell.source for cell in read_notebook(path).cells if cell.cell_type == "code")
    return subprocess.check_output([sys.executable, "-c", code], cwd=path.parent, text=True)


def test_they_are_checked_and_downloaded_with_their_data(visit, book, tmp_path):
    page = visit("chapters/week.html")
    press(page, "[data-cell]", "Edit and run")
    press(page, "[data-cell]", "Run", "2")
    data = download(page, book.folder.parent, page.get_by_role("link", name="rows.csv"))
    assert data.read_text() == "1.5\n2\n4\n"
    check(page, WRONG_TOTAL, "That is a mean.", TOTAL)
    check(page, RIGHT_TOTAL, "correct.", TOTAL)
    page.locator('[data-question="which"] label', has_text="Lasso").click()
    press(page, '[data-question="which"]', "Check", "It has corners.")
    assert page.locator(".solution").count() == 0
    printed = run_alone(download(page, tmp_path))
    assert "scaled-total: correct." in printed and "It has corners." in printed

    page.goto(page.url.replace("week", "notes"))
    check(page, RIGHT_TOTAL, "correct.", '[data-exercise="shown-total"]')
    expect(page.locator(".solution.dropdown")).to_contain_text("shown_line")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    assert "shown-total: correct." in run_alone(download(page, elsewhere))
    page.get_by_role("link", name="Open your homework").click()
    expect(page.locator("[type=file]")).to_be_visible()


def test_a_solution_that_is_held_back_is_nowhere_in_the_site(book):
    def unpacked(path):
        content = path.read_bytes()
        yield content
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from map(archive.read, archive.namelist())
        for packed in re.findall(rb'use_carried_checks\(\\"([\w+/=]+)', content):
            yield zlib.decompress(base64.b64decode(packed))

    files = [path for path in book.html.rglob("*") if path.is_file()]
    published = b" ".join(content for path in files for content in unpacked(path))
    assert b"shown_line" in published and b"The shown reasoning" in published
    assert b"instructors_own_line" not in published and b"The worked reasoning" not in published
