"""A student does an assignment on the homework page, on a tablet, and it is graded."""

import base64
import csv
import io
import json
import re
from pathlib import Path
from unittest.mock import Mock

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_output
from PIL import Image
from playwright.sync_api import expect

from lincore.book.checking import solution_code
from lincore.book.questions import find
from lincore.course._cli import main
from lincore.course._folder import Course
from lincore.course._submission import Layout
from tests.browser.answering import (
    RIGHT_TOTAL,
    TOTAL,
    WRONG_TOTAL,
    check,
    download,
    editor,
    press,
    read_notebook,
    write_exercises,
)

TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True, "is_mobile": True}
RELEASED = Path(__file__).parents[1] / "course/course_released/release/hw/hw.ipynb"
NUMBER, CHOICE, ESSAY = '[data-question="halve"]', '[data-question="which"]', "[data-written]"
WORDS = "Since 0.5*0.25 + 0.5*0.09 > 0 and $e^x = (e^{x/2})^2$."
STORAGE_IN_REACH = """\
import js
found = [name for name in "localStorage indexedDB caches Worker BroadcastChannel".split()
         if hasattr(js, name)] + [name for name in ["storage"] if hasattr(js.navigator, name)]
raise SystemExit(f"in reach: {found}")"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_exercises(folder / "mine")
    arguments = ["--exercises", str(folder / "mine"), "--out", str(folder / "hw"), "--sandbox=off"]
    assert main(["assign", *arguments]) == 0
    return folder / "hw"


def open_file(page, path, said="Opened"):
    page.locator("[type=file]").first.set_input_files(path)
    expect(page.locator(".load-message")).to_contain_text(said)


def asked_number(page):
    question = page.locator(".exercise", has_text="Halve it")
    expect(question).to_contain_text("which is")
    return int(re.search(r"Halve (\d+)", question.text_content())[1])


def sideways_photo(path):
    """As a phone stores it: large, on its side, and with a note of which way is up."""
    noise = np.random.default_rng(0).integers(200, 256, size=(300, 400, 3), dtype=np.uint8)
    (exif := Image.Exif())[0x0112] = 6
    Image.fromarray(noise).resize((4000, 3000)).save(path, exif=exif, quality=95)
    return path


def test_homework_is_answered_kept_handed_in_and_graded(visit, course, tmp_path):
    page = visit("index.html", **TABLET)
    page.on("dialog", lambda dialog: pytest.fail(f"a handout's script ran: {dialog.message}"))
    page.get_by_role("link", name="homework page").tap()
    open_file(page, course / "release/hw/hw.ipynb")
    sheet, remaining = page.locator(".homework-sheet"), page.locator(".homework-remaining")
    expect(remaining).to_contain_text("0 of 4 answered")
    expect(sheet.locator("mjx-container").first).to_be_visible()
    expect(sheet).to_contain_text("<script>alert(2)</script>")
    expect(sheet).to_contain_text("Which <i>penalty</i>?")
    assert sheet.locator(".exercise :is(a, img, script)").count() == 0

    page.get_by_label("Your student id").fill("S 1234")
    number = asked_number(page)
    page.locator(NUMBER).get_by_role("textbox").fill("1,250")
    expect(page.locator(NUMBER).get_by_role("status")).to_contain_text("could mean")
    expect(remaining).to_contain_text("not one clear answer")
    page.locator(NUMBER).get_by_role("textbox").fill(f"{number}/2")
    page.get_by_label("Your student id").fill("s1243")  # The answered question keeps its numbers.
    expect(page.locator(NUMBER)).to_contain_text("keeps those numbers")
    assert asked_number(page) == number
    page.locator(f"{CHOICE} label", has_text="Ridge").tap()
    check(page, STORAGE_IN_REACH, "in reach: []", TOTAL)
    check(page, WRONG_TOTAL, "That is a mean.", TOTAL)
    check(page, RIGHT_TOTAL, "correct.", TOTAL)
    expect(remaining).to_contain_text("Explain is unanswered")
    page.locator(ESSAY).get_by_role("textbox").fill(WORDS)
    expect(page.locator(".answer-preview mjx-container")).to_be_visible()
    photo = page.get_by_label("Add a photo")
    photo.set_input_files(RELEASED)
    expect(page.locator(ESSAY)).to_contain_text("is not a picture")
    photo.set_input_files(sideways_photo(tmp_path / "photo.jpg"))
    expect(page.get_by_alt_text("Your photo 1")).to_be_visible()

    page.reload()
    expect(remaining).to_contain_text("Every question has an answer")
    expect(page.locator(".answer-tick")).to_have_count(1)
    (inbox := tmp_path / "inbox").mkdir()
    saved = download(page, inbox)
    essay = next(cell for cell in read_notebook(saved).cells if cell.id == "explain-answer")
    (attachment,) = essay.attachments.values()
    assert Image.open(io.BytesIO(base64.b64decode(attachment["image/jpeg"]))).size == (1200, 1600)

    other = visit("homework.html")
    open_file(other, saved)
    expect(other.locator(ESSAY).get_by_role("textbox")).to_have_value(WORDS)
    expect(other.get_by_alt_text("Your photo 1")).to_be_visible()
    assert asked_number(other) == number
    assert download(other, tmp_path).read_bytes() == saved.read_bytes()
    other.get_by_label("Your student id").fill("s77")
    press(other, NUMBER, "Take new numbers")
    other.locator(NUMBER).get_by_role("textbox").fill(str(2 * asked_number(other)))
    other.locator(f"{CHOICE} label", has_text="Lasso").click()
    editor(other, TOTAL).fill(WRONG_TOTAL)
    expect(other.locator(".homework-saved")).to_contain_text("Download again")
    other.reload()
    expect(other.locator(".homework-saved")).to_contain_text("Download again")
    download(other, tmp_path).rename(inbox / "bo.ipynb")
    saved.rename(inbox / "ann.ipynb")
    open_file(other, inbox / "ann.ipynb", "This browser had other text for 3 answers")
    expect(other.locator(f"{TOTAL} .answer-versions")).to_contain_text("np.mean")

    assert main(["grade", str(course), str(inbox), "--sandbox=off"]) == 0
    with (course / "grades.csv").open(encoding="utf-8-sig") as file:
        names = ["halve", "which", "scaled-total", "explain"]
        marks = {row["student"]: [row[name] for name in names] for row in csv.DictReader(file)}
    assert marks == {"ann": ["1", "1", "1", "waiting"], "bo": ["0", "0", "0", "waiting"]}
    assert main(["mark", str(course), "--markers", "kim"]) == 0
    marking = "".join(path.read_text("utf-8") for path in course.rglob("*kim*.html"))
    assert attachment["image/jpeg"][:200] in marking and "0.5*0.25 + 0.5*0.09" in marking


def test_a_notebooks_short_answer_is_read_as_the_grader_reads_it(visit, course, tmp_path):
    page, layout = visit("homework.html"), Layout(Course.open(course))
    open_file(page, course / "release/hw/hw.ipynb")
    page.get_by_label("Your student id").fill("s1")
    half, box = asked_number(page) / 2, page.locator(NUMBER).get_by_role("textbox")
    data = download(page, tmp_path, page.get_by_role("button", name="rows.csv"))
    assert data.read_bytes() == (course / "exercises/rows.csv").read_bytes()

    def graded():
        notebook = layout.read(download(page, tmp_path).read_bytes())
        return {name: result.status for name, result in layout.results(notebook, {}).items()}

    call = 'check("halve", answer, student_id)'
    for place, source in enumerate(
        [
            f'answer = "1"\nanswer = {half}  # at last\n{call}',
            f"answer = “{half}”\n{call}",
            f"total = {2 * half}\nanswer = total / 2\n{call}",
            f'answer = "1"\ncheck("halve", "{half}", student_id)',
            f'answer = "{half}"\ncheck(\n    "halve",\n    answer,\n    student_id,\n)',
        ]
    ):
        notebook = read_notebook(course / "release/hw/hw.ipynb")
        cells = {cell.id: cell for cell in notebook.cells}
        # As a formatter leaves the first cell.
        cells["setup"].source = re.sub(r'\((".{999,}")\)', r"(\n    \1\n)", cells["setup"].source)
        cells["student-id"].source = "student_id = 's1'"
        cells["which-answer"].source = cells["which-answer"].source.replace('""', '"ridge, $w^2$"')
        said = new_output("stream", text=f"halve: your answer is read as {half}\n")
        cells["halve-answer"].update(source=source, outputs=[said])
        nbformat.write(notebook, path := tmp_path / f"typed-{place}.ipynb")
        open_file(page, path, f"Opened {path.name}")
        expect(box).to_have_value(str(half))
        expect(page.locator(f"{CHOICE} label", has_text="Ridge")).to_be_checked()
        page.get_by_label("Your student id").fill("s2")
        assert graded() == {"halve": "correct", "which": "correct"}, source
        box.fill(str(half + 7))
        assert graded() == {"halve": "wrong", "which": "correct"}, source
        saved = {cell.id: cell.source for cell in read_notebook(download(page, tmp_path)).cells}
        asked = Mock()
        exec(saved["halve-answer"], {"student_id": "s2", "check": asked})
        asked.assert_called_once_with("halve", str(half + 7), "s2", answered_as="s1")


def test_a_copied_cell_hands_in_what_the_page_shows(visit, course, tmp_path):
    page, layout = visit("homework.html"), Layout(Course.open(course))
    notebook = read_notebook(course / "release/hw/hw.ipynb")
    cells = {cell.id: cell for cell in notebook.cells}
    cells["student-id"].source = "student_id = 's1'"
    blank = cells["halve-answer"].source
    cells["halve-answer"].source = blank.replace('""', '"1"', 1)
    notebook.cells.append(nbformat.v4.new_code_cell(blank.replace('""', '"2"', 1)))
    nbformat.write(notebook, tmp_path / "copied.ipynb")
    open_file(page, tmp_path / "copied.ipynb")
    expect(page.locator(NUMBER).get_by_role("textbox")).to_have_value("2")
    handed_in = layout.answers(layout.read(download(page, tmp_path).read_bytes()))
    assert [cell.source for cell in handed_in["halve"]] == ["2"]


def test_a_late_verdict_does_not_undo_the_opening_of_a_file(visit, course, tmp_path):
    page = visit("homework.html")
    open_file(page, course / "release/hw/hw.ipynb")
    check(page, f"from numpy import *\n{RIGHT_TOTAL}", "correct.", TOTAL)
    saved = download(page, tmp_path).rename(tmp_path / "saved.ipynb")
    page.reload()  # Python is then still loading when the file opens, so the loop starts later.
    check(page, "while True: pass", "Checking", TOTAL)
    old_status = page.locator(TOTAL).get_by_role("status").element_handle()
    open_file(page, saved, "Opened saved")
    page.wait_for_function("status => status.textContent !== 'Checking…'", arg=old_status)
    page.reload()
    expect(editor(page, TOTAL)).to_contain_text("loadtxt")


def test_a_reissued_handout_names_what_changed_and_shows_its_picture(visit, course, tmp_path):
    write_exercises(folder := tmp_path / "mine", ["halve.py"])
    Image.new("RGB", (40, 30)).save(folder / "sketch.png")
    text = (folder / "halve.py").read_text().replace("which is", "![A sketch](sketch.png) which is")
    (folder / "halve.py").write_text(text.replace("decimals=1", 'files=["sketch.png"]'))
    assert main(["assign", f"--exercises={folder}", f"--out={tmp_path}/hw"]) == 0
    page = visit("homework.html")
    open_file(page, course / "release/hw/hw.ipynb")
    page.get_by_label("Your student id").fill("s1")
    page.locator(NUMBER).get_by_role("textbox").fill("12")
    download(page, tmp_path)
    open_file(page, tmp_path / "hw/release/hw/hw.ipynb")
    expect(page.locator(NUMBER)).to_contain_text("has changed since you answered “12”")
    expect(page.get_by_alt_text("A sketch")).to_have_js_property("naturalWidth", 40)
    expect(page.locator(".homework-saved")).to_be_empty()
    page.locator(NUMBER).get_by_role("textbox").fill("13")
    expect(page.locator(NUMBER)).not_to_contain_text("has changed")


def test_on_a_shared_device_no_work_goes_into_anothers_file(visit, course, tmp_path):
    page, handout = visit("homework.html"), course / "release/hw/hw.ipynb"
    essay, student = (
        page.locator(ESSAY).get_by_role("textbox"),
        page.get_by_label("Your student id"),
    )
    open_file(page, handout)
    student.fill("bo")
    bos = download(page, tmp_path).rename(tmp_path / "bo.ipynb")
    student.fill("ann")
    essay.fill("Ann's proof.")
    open_file(page, bos, "1 answer under the id “ann”")
    assert b"Ann's proof" not in download(page, tmp_path).read_bytes()
    press(page, ESSAY, "Bring it back")
    open_file(page, handout, "It also shows 1 answer")
    expect(essay).to_have_value("Ann's proof.")
    page.get_by_role("button", name="That is not my work").click()
    page.reload()
    expect(essay).to_have_value("")
    expect(student).to_have_value("")
    expect(page.locator(f"{ESSAY} .answer-versions")).to_contain_text("Ann's proof.")


def test_a_released_handout_opens_and_other_files_are_refused(visit, tmp_path):
    page = visit("homework.html")
    open_file(page, RELEASED)
    box = '[data-exercise="stable-cross-entropy"]'
    check(page, solution_code(find("stable-cross-entropy")), "correct.", box)
    damaged = RELEASED.read_text("utf-8").replace("eNq", "AAA", 1)
    accented = RELEASED.read_text("utf-8").replace("YOUR ANSWER HERE", "Voilà")
    for name, content, said in [
        ("essay.pdf", b"%PDF-1.7\n%\xe2\xe3", "is not a handout"),
        ("empty.ipynb", b"", "is not a handout"),
        ("other.ipynb", json.dumps({"cells": [{"source": "1 + 1"}]}).encode(), "is not a handout"),
        ("damaged.ipynb", damaged.encode(), "is damaged"),
        ("ansi.ipynb", accented.encode("cp1252", "replace"), "is not in UTF-8"),
        ("unicode.ipynb", accented.encode("utf-16"), "is not in UTF-8"),
        ("large.ipynb", b" " * 20_000_001, "opens at most 20 MB"),
    ]:
        (tmp_path / name).write_bytes(content)
        open_file(page, tmp_path / name, name)
        expect(page.locator(".load-message")).to_contain_text(said)
    expect(editor(page, box)).to_contain_text("return")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove it from this browser").click()
    expect(page.locator(".load-message")).to_contain_text("no longer in this browser")
    open_file(page, RELEASED)
    expect(editor(page, box)).to_contain_text("NotImplementedError")
