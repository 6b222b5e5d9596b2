"""Time Python in the built site's pages, in Chromium on loopback: checks, and playgrounds."""

import argparse
import shutil
import statistics
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from lincore.book.checking import solution_code
from lincore.book.questions import find

SITE = Path(__file__).parents[1] / "_build" / "html"
MOVES = 30
# Budgets: for the median chapter's check, and for every chapter's download and redraw.
FIRST_CHECK_SECONDS, DOWNLOAD_MEGABYTES, REDRAW_MILLISECONDS = 2.8, 19.5, 16
EXERCISE = "[data-exercise]:has(.answer-check)"

# From the click to the verdict, timed in the page.
CHECK = """box => new Promise(done => {
    const status = box.querySelector("[role=status]"), start = performance.now();
    box.querySelector(".answer-check").click();
    const finish = () => done([performance.now() - start, status.textContent]);
    new MutationObserver(finish).observe(status, {childList: true});
})"""

# From each move of the pointer, or key, until Python's marks are in the page and laid out.
WATCH = """figure => {
    let start;
    window.redraws = [];
    const moved = () => { start = performance.now(); };
    for (const kind of ["pointermove", "input"]) figure.addEventListener(kind, moved, true);
    figure.addEventListener("redrawn", () => {
        figure.getBoundingClientRect();
        redraws.push(performance.now() - start);
    });
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class Timings(NamedTuple):
    first: float
    later: list[float]
    after_stop: float
    megabytes: float
    redraw: float


def check(box: Locator, code: str, expected: str) -> float:
    box.get_by_role("textbox").first.fill(code)
    milliseconds, verdict = box.evaluate(CHECK)
    if expected not in verdict:
        sys.exit(verdict)
    return float(milliseconds / 1000)


def check_solution(box: Locator) -> tuple[float, float]:
    """Return the seconds from entering the editor, and from the click, to the verdict."""
    test = find(box.get_attribute("data-exercise") or "").code_test
    assert test is not None
    box.scroll_into_view_if_needed()
    box.locator(".cm-editor").wait_for()
    start = time.perf_counter()
    clicked = check(box, solution_code(test), ": correct.")
    return time.perf_counter() - start, clicked


def redraw_milliseconds(page: Page) -> float:
    """The slowest playground's median."""
    medians = []
    for figure in page.locator("figure.playground").all():
        figure.evaluate(WATCH)
        handle = figure.locator("[data-handle], textarea").first
        handle.hover(force=True)
        box = handle.bounding_box()
        assert box is not None
        page.mouse.down()
        for move in range(MOVES):
            if figure.locator("textarea").count():
                page.keyboard.type("tax "[move % 4])
            else:
                page.mouse.move(box["x"] - 2 * move, box["y"] + 20 + move)
            page.wait_for_timeout(60)
        page.mouse.up()
        medians.append(statistics.median(page.evaluate("redraws")))
    return float(max(medians))


def measure(browser: Browser, server: str, site: Path, chapter: Path) -> Timings:
    with browser.new_context(viewport={"width": 1300, "height": 900}) as context:  # an empty cache
        page, fetched = context.new_page(), set()
        context.on("request", lambda request: fetched.add(request.url.removeprefix(server)))
        page.goto(f"{server}chapters/{chapter.name}")
        page.evaluate("window.MathJax?.startup.promise")
        box, *others = page.locator(EXERCISE).all()
        first, _ = check_solution(box)
        size = sum((site / name).stat().st_size for name in fetched if name.startswith("_python/"))
        later = [check_solution(other)[1] for other in others]
        check(box, "while True: pass", "stopped")
        after_stop, _ = check_solution(box)
        return Timings(first, later, after_stop, size / 1e6, redraw_milliseconds(page))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", default=["[0-9]"], help="such as 03 (default: all)")
    parser.add_argument("--site", type=Path, default=SITE, help="another build, to compare with")
    options = parser.parse_args()
    site, rows = options.site, []
    chapters = [path for start in options.chapters for path in site.glob(f"chapters/{start}*.html")]
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(
        "| Chapter | First check (s) | Later checks: median, most (s) | After a stopped loop (s) "
        "| Download (MB) | Drag (ms) |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for path in sorted(chapters):
            row = measure(browser, f"http://127.0.0.1:{server.server_port}/", site, path)
            rows.append(row)
            later = f"{statistics.median(row.later):.2f}, {max(row.later):.2f}"
            figures = f"{row.first:.1f} | {later} | {row.after_stop:.1f} | {row.megabytes:.1f}"
            print(f"| {path.stem} | {figures} | {row.redraw:.1f} |", flush=True)
    first, _, after_stop, megabytes, redraws = zip(*rows, strict=True)
    budgets = {
        "The first check": (statistics.median(first), FIRST_CHECK_SECONDS),
        "The check after a stopped loop": (statistics.median(after_stop), FIRST_CHECK_SECONDS),
        "The download": (max(megabytes), DOWNLOAD_MEGABYTES),
        "A redraw": (max(redraws), REDRAW_MILLISECONDS),
    }
    over = [f"{name} is over {most}." for name, (found, most) in budgets.items() if found > most]
    if over:
        sys.exit(" ".join(over))


if __name__ == "__main__":
    main()
