"""A reader answers exercises on a chapter's page."""

import json
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

import lincore.site.python
from lincore.book.figures import joined
from lincore.book.questions import find
from tests.browser.answering import (
    CHAPTER,
    CODED,
    HEAD,
    RIGHT,
    WRITTEN,
    check,
    download,
    editor,
    press,
    read_notebook,
)

HTML = Path(__file__).parents[2] / "_build" / "html"
FIRST = '[data-exercise="forecast-after-change"]'
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
LEFT_OF_EACH_ROW = """line => {
    const range = document.createRange(), lefts = new Map();
    range.setStartBefore(line.querySelector("span"));
    range.setEndAfter(line.lastChild);
    for (const {top, left} of range.getClientRects()) {
        lefts.set(Math.round(top), Math.min(left, lefts.get(Math.round(top)) ?? left));
    }
    return [...lefts.values()];
}"""
BLOCK_STORAGE = """() => Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); }
}) && true"""


class TestCode:
    """These share a page, and so one start of Python."""

    @pytest.fixture(scope="class")
    @classmethod
    def page(cls, visit_once):
        page = visit_once(CHAPTER, **PHONE)
        loaded = page.evaluate("performance.getEntries().map(entry => entry.name).join()")
        assert "_python/" not in loaded and "workbench" not in loaded
        return page

    @pytest.mark.parametrize(
        ("code", "expected"),
        [
            (RIGHT.replace("mean", "sum"), "Hint:"),
            ("def bayes_error(s)\n    pass", "SyntaxError"),
            ("def other(s): pass", "no function named bayes_error"),
            ("raise SystemExit", "line 1: raise SystemExit"),
            (f'{RIGHT}\n\ncheck("bayes-error", bayes_error)', "bayes-error: correct."),
        ],
    )
    def test_the_verdict_is_given_in_view(self, page, code, expected):
        check(page, code, expected)
        expect(page.locator(CODED).get_by_role("status")).to_be_in_viewport(ratio=0.5)

    @pytest.mark.parametrize(
        "code",
        [
            "import scipy",
            "import pandas",
            "from lincore.book import explore",
            "lincore.book.load('iris')",
            "lincore.bag_of_words(['a'], ['a'])",
            HEAD + "import sklearn",
        ],
    )
    def test_nobody_is_told_to_install_a_package(self, page, code):
        check(page, code, "Other packages need the notebook")
        said = page.locator(CODED).get_by_role("status").text_content()
        assert "pip" not in said and "install " not in said

    def test_what_is_printed_is_text_and_is_labelled_by_case(self, page):
        check(page, HEAD + "print('<b>bold</b>')\n    return 0", "not right yet")
        cases = find("bayes-error").cases(np.random.default_rng(0))
        expected = "".join(f"On {case.about}:\n<b>bold</b>\n" for case in cases)
        assert page.locator(f"{CODED} .answer-printed").text_content() == expected

    def test_a_function_is_tried_on_an_input_of_ones_own(self, page):
        editor(page).fill(RIGHT)
        press(page, CODED, "Try an input")
        call = page.get_by_label("A call of your function")
        expect(call).to_have_value(re.compile(r"bayes_error\(np.array\(\[.+\]\)\)"))
        call.fill("float(bayes_error(np.zeros(3)))")
        press(page, CODED, "Run it", "returned 0.5")

    def test_an_answer_sees_the_chapters_names_and_the_answers_above(self, page):
        editor(page, FIRST).fill("def smaller(p):\n    return np.minimum(p, 1 - p)")
        body = "return smaller(losses.sigmoid(s)).mean() + 0 * y_train.sum()"
        check(page, HEAD + body, "correct.")

    def test_a_wrapped_line_keeps_its_indentation(self, page):
        editor(page).fill(HEAD + "if s:\n        return " + " + ".join(["s"] * 30))
        lefts = page.locator(f"{CODED} .cm-line").last.evaluate(LEFT_OF_EACH_ROW)
        assert len(lefts) > 1 and min(lefts[1:]) > lefts[0]

    def test_a_cell_is_edited_run_and_reset(self, page):
        cell, fetched = "[data-cell] >> nth=-1", []
        page.on("request", lambda request: fetched.append(request.url))
        press(page, cell, "Edit and run")
        code = page.locator(cell).locator(".cm-editor").get_by_role("textbox")
        original = code.text_content()
        for _ in range(2):  # Each run starts from the chapter's values.
            code.fill("y_train[:] = y_train + 1\nprint('least')\nint(y_train.min())")
            press(page, cell, "Run", "least\n0")
        assert not [address for address in fetched if address.endswith(".csv")]
        code.fill("lincore.book.load_columns('iris')['species'].shape")
        press(page, cell, "Run", "(150,)")
        assert [address[-9:] for address in fetched if address.endswith(".csv")] == ["-iris.csv"]
        code.fill("explore")
        press(page, cell, "Run", "The chapter has that name")
        code.fill("print('begun')\nwhile True: pass")
        press(page, cell, "Run", "begun")
        press(page, cell, "Stop", "you stopped it")
        press(page, cell, "Reset")
        expect(code).to_have_text(original)


def test_downloaded_work_runs_as_it_did_on_the_page_and_loads_again(visit, site, tmp_path, capsys):
    page = visit(CHAPTER)
    own_check = f"def check(s):\n    return np.asarray(s)\n\n{RIGHT.replace('(s))', '(check(s)))')}"
    words = "$5 or $6 is 0.5*0.25 + 0.5*0.09, or $a*b*c$,\nif a<b and c>d. </textarea>"
    editor(page, FIRST).fill("def broken(:")
    editor(page).fill(own_check)
    page.locator(WRITTEN).get_by_role("textbox").fill(words)
    preview = page.locator(f"{WRITTEN} .answer-preview")
    expect(preview.locator("mjx-container")).to_have_count(1)
    expect(preview).to_contain_text("$5 or $6 is 0.5*0.25 + 0.5*0.09")

    page.get_by_label("Download this page").click()
    path = download(page, tmp_path, page.locator(".btn-download-source-button"))
    assert path.name == "03-cross-entropy.ipynb"
    cells = {cell.id: cell for cell in read_notebook(path).cells}
    written = MarkdownIt().render(cells["same-line-other-loss-answer"].source)
    assert "0.5*0.25 + 0.5*0.09" in written and "<br />\nif a&lt;b and c&gt;d" in written
    names = {}
    for name, cell in cells.items():
        if cell.cell_type == "code" and name.endswith(("-setup", "-answer")):
            # This tag lets Run All go on after an error.
            tolerated = SyntaxError if "raises-exception" in cell.metadata["tags"] else ()
            with suppress(tolerated):
                exec(cell.source, names)
    printed = capsys.readouterr().out
    assert "bayes-error: correct." in printed and "fit-two-groups: not attempted" in printed

    elsewhere = visit("index.html")
    elsewhere.locator("[type=file]").set_input_files(path)
    expect(elsewhere.locator(".load-message")).to_contain_text("Loaded 3 answers")
    elsewhere.goto(site + CHAPTER)
    expect(elsewhere.locator(WRITTEN).get_by_role("textbox")).to_have_value(words)
    expect(elsewhere.locator(f"{CODED} .answer-on-paper")).to_have_js_property(
        "textContent", own_check
    )


def test_short_questions_are_checked_without_python_and_kept(visit, site, tmp_path):
    page, workers = visit("chapters/08-ridge-intercept.html", **PHONE), []
    page.on("worker", workers.append)
    number, choice = '[data-question="ridge-slope-by-hand"]', '[data-question="shifted-targets"]'

    def give(text, expected):
        page.locator(number).get_by_role("textbox").fill(text)
        press(page, number, "Check", expected)

    def middle(rule):
        return f"{(rule.low + rule.high) / 2:.4f}"

    first, second = (find("ridge-slope-by-hand").version(seed) for seed in (0, 1))
    give(middle(first.rules[1]), first.rules[1].hint)
    give("1,250", "could mean 1.25 or 1250")
    give("about two", "cannot be read as one number")
    give(middle(first.rules[0]).replace(".", ","), "correct.")
    expect(page.locator("#ridge-slope-by-hand .answer-tick")).to_be_visible()
    press(page, number, "New numbers")
    expect(page.locator("#ridge-slope-by-hand .answer-tick")).to_have_count(0)
    give(middle(second.rules[0]), "correct.")
    for place, rule in sorted(
        enumerate(find("shifted-targets").version().rules), key=lambda pair: pair[1].correct
    ):
        page.locator(choice).get_by_role("radio").nth(place).tap()
        press(page, choice, "Check", rule.hint or "correct.")

    page.reload()
    expect(page.locator(choice).get_by_role("radio").nth(place)).to_be_checked()
    expect(page.locator("#ridge-slope-by-hand")).to_contain_text(second.prompt.partition("$")[0])
    expect(page.locator(".solution-of-ridge-slope-by-hand")).to_contain_text(
        second.solution.split("**")[1]
    )
    sources = {cell.id: cell.source for cell in read_notebook(download(page, tmp_path)).cells}
    call = f'check("ridge-slope-by-hand", "{middle(second.rules[0])}", seed=1)'
    assert sources["ridge-slope-by-hand-answer"].endswith(call)
    assert sources["shifted-targets-answer"].endswith(f'"{"abcd"[place]}")')
    assert workers == []
    page.goto(f"{site}index.html")
    expect(page.locator(".chapter-list")).to_contain_text("2 of ")


def test_the_page_reads_a_number_as_the_grader_does(browser):
    table = Path(__file__).parents[1] / "book" / "questions" / "typed_numbers.json"
    examples = json.loads(table.read_text(encoding="utf-8"))
    script = joined(Path(lincore.site.python.__file__).parent / "static" / "typed.js")
    with browser.new_context() as context:
        read = f"rows => {{ {script}; return rows.map(([text, unit]) => readNumber(text, unit)); }}"
        got = context.new_page().evaluate(read, examples)
    for (text, _, values), in_the_page in zip(examples, got, strict=True):
        assert in_the_page == pytest.approx(values), text


def test_a_runaway_answer_is_stopped_and_the_next_check_works(visit):
    page = visit(CHAPTER)
    page.evaluate(BLOCK_STORAGE)
    check(page, HEAD + "while True: print('again')", "stopped, as it ran")
    assert 0 < len(page.locator(f"{CODED} .answer-printed").text_content()) < 6000
    hoard = "kept = [np.empty(10**7) for _ in range(10**6)]"
    check(page, HEAD + hoard, "stopped, as it asked for more memory")
    check(page, RIGHT, "correct.")
    expect(page.locator(CODED).get_by_role("alert")).to_contain_text("not keeping your answers")


def test_the_editor_indents_undoes_and_is_no_keyboard_trap(visit):
    page = visit(CHAPTER)
    box, keys = editor(page), page.keyboard
    page.context.route("**/*worker.js", lambda route: route.abort())
    box.focus()
    keys.press("Tab")
    expect(page.locator(CODED).get_by_role("button", name="Check")).to_be_focused()

    box.fill("def bayes_error(s):")
    keys.press("Enter")
    keys.type("return 0")
    keys.press("Tab")
    expect(box.locator(".cm-line").last).to_have_js_property("textContent", " " * 8 + "return 0")
    keys.press("ControlOrMeta+z")
    expect(box.locator(".cm-line").last).to_have_js_property("textContent", " " * 4 + "return 0")
    expect(box.locator(".tok-keyword").last).to_have_text("return")
    keys.press("ArrowLeft")
    keys.press("Escape")
    keys.press("Tab")
    expect(page.locator(CODED).get_by_role("button", name="Check")).to_be_focused()
    assert page.url.endswith(CHAPTER)

    box.press("Shift+Enter")
    expect(page.locator(CODED).get_by_role("status")).to_contain_text("Python did not load")


@pytest.mark.parametrize("lost", ["*.wasm", "*lincore.bundle"])
def test_a_failed_load_can_be_tried_again(browser, site, lost):
    with browser.new_context() as context:
        context.route(f"**/{lost}", lambda route: route.abort())
        page = context.new_page()
        page.goto(site + CHAPTER)
        check(page, RIGHT, "Python did not load")
        context.unroute(f"**/{lost}")
        page.locator(CODED).get_by_role("button", name="Try again").click()
        expect(page.locator(CODED).get_by_role("progressbar")).to_be_visible()
        expect(page.locator(CODED).get_by_role("status")).to_contain_text(
            "correct.", timeout=90_000
        )


def test_a_page_opened_from_a_file_says_what_check_needs(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((HTML / CHAPTER).as_uri())
        page.locator(CODED).get_by_role("button", name="Check").click()
        expect(page.locator(CODED).get_by_role("status")).to_contain_text("make serve")
        expect(page.locator("figure.playground [data-handle]").first).to_be_attached()
