"""The book that docs/your-own-book.md makes, from the real pages."""

import gzip
import re
import shutil
from pathlib import Path

import nbformat
import pytest
import yaml

from lincore.site._solutions import without_solutions

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "your-own-book.md").read_text(encoding="utf-8")
RIDGE, ACCURACY = "chapters/08-ridge-intercept", "chapters/02-accuracy-cost"
OWN_PAGE = "# Our data\n\nRead [Chapter 8](08-ridge-intercept.ipynb) first.\n"


def solution_lines(chapter):
    """A line of reasoning from each solution."""
    cells = nbformat.read(ROOT / f"{chapter}.ipynb", as_version=4).cells
    solutions = [cell.source for cell in cells if "{solution}" in cell.source]
    others = " ".join(" ".join(c.source.split()) for c in cells if c.source not in solutions)
    phrases = [re.findall(r"\b(?:[a-z]+ ){6}[a-z]+\b", solution) for solution in solutions]
    return [phrase for found in phrases for phrase in found[:1] if phrase not in others]


def published_text(book):
    files = [*book.html.rglob("*.html"), *book.html.glob("_sources/**/*.*")]
    texts = [path.read_bytes() for path in files]
    texts += [gzip.decompress(path.read_bytes()) for path in book.html.glob("_search/fragment/*")]
    return b" ".join(texts).decode()


@pytest.mark.slow
class TestTheGuidesBook:
    @pytest.fixture(scope="class")
    @staticmethod
    def own(shared_book):
        book = shared_book
        shutil.copytree(ROOT / "chapters", book.folder / "chapters", dirs_exist_ok=True)
        shutil.copy(ROOT / "index.md", book.folder)
        title, toc, solutions = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
        (book.folder / "_toc.yml").write_text(toc)
        (book.folder / "chapters" / "our-data.md").write_text(OWN_PAGE)
        book.configure(**yaml.safe_load(title))
        book.configure("sphinx", "config", **yaml.safe_load(solutions)["sphinx"]["config"])
        book.configure("execute", execute_notebooks="off")  # the stored outputs will do
        book.build()
        return book

    def test_it_has_their_title_and_order(self, own):
        assert own.page(RIDGE).title.text.startswith("1. Ridge")
        assert own.page(ACCURACY).title.text.endswith("Statistics 201")
        assert own.article("chapters/our-data").p.text == "Read Chapter 1 first."

    def test_the_welcome_page_lists_their_chapters(self, own):
        welcome = own.article("index")
        links = welcome.select(".chapter-list td:first-child a")
        assert [link["href"] for link in links] == [
            f"{page}.html" for page in [RIDGE, ACCURACY, "chapters/our-data"]
        ]
        assert [link.text[:3] for link in links] == ["1. ", "2. ", "3. "]
        assert welcome.select_one(".hero-start a")["href"] == f"{RIDGE}.html"

    def test_no_page_names_a_chapter_wrongly(self, own):
        numbers = {"08-ridge-intercept": "1", "02-accuracy-cost": "2"}
        for path in [own.html / "index.html", *own.html.glob("chapters/*.html")]:
            article = own.article(path.relative_to(own.html).with_suffix(""))
            for link in article.select("a.internal"):
                if number := re.search(r"Chapter (\d+)", link.text):
                    assert numbers[Path(link["href"].partition(".html")[0]).name] == number[1]
                    link.decompose()
            for notes in article.select("#notes-and-further-reading, #bibliography"):
                notes.decompose()
            text = " ".join(article.text.split())
            claimed = re.findall(r"(?<!full book’s )Chapter (\d+)\b(?! of the full book)", text)
            assert set(claimed) <= set(numbers.values()), path

    def test_solutions_are_published_only_when_chosen(self, own):
        published = published_text(own)
        assert len(solution_lines(ACCURACY)) >= 3
        assert not [line for line in solution_lines(ACCURACY) if line in published]
        assert all(line in published for line in solution_lines(RIDGE))
        download = nbformat.read(own.html / "_sources" / f"{ACCURACY}.ipynb", as_version=4)
        nbformat.validate(download)
        assert any("{exercise}" in cell.source for cell in download.cells)

        own.configure("sphinx", "config", lincore_solutions=True)
        own.choose(["02-accuracy-cost"])
        own.build()
        published = published_text(own)
        assert all(line in published for line in solution_lines(ACCURACY))
        assert not [line for line in solution_lines(RIDGE) if line in published]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "complaint"), [("later", "true, false, or a list"), (["acuracy"], "'acuracy'")]
)
def test_a_setting_that_makes_no_sense_is_refused(book, setting, complaint):
    book.write("one", "# One")
    book.choose(["one"])
    book.configure("sphinx", "config", lincore_solutions=setting)
    assert complaint in book.build(fails=True)


@pytest.mark.parametrize("fence", ["````", ":::", "~~~"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_solution_is_cut_from_an_instructors_page_with_the_code_inside_it(fence, newline):
    lines = [
        "Before",
        f"{fence}{{solution}} a",
        "```python",
        "secret",
        "```",
        "secret",
        fence,
        "After",
    ]
    assert without_solutions(newline.join(lines), ".md").split() == ["Before", "After"]


def test_a_page_without_solutions_does_not_invite_to_read_one():
    text = (ROOT / f"{ACCURACY}.ipynb").read_text("utf-8")
    assert "Read a solution" in text and "a solution once" not in without_solutions(text, ".ipynb")


def test_a_gated_solution_is_cut_with_the_cells_inside_it():
    v4 = nbformat.v4
    cells = [
        v4.new_markdown_cell("Before\n\n```{solution-start} a\n```\nsecret"),
        v4.new_code_cell("secret"),
        v4.new_markdown_cell("secret\n```{solution-end}\n```\nAfter"),
    ]
    notebook = nbformat.reads(
        without_solutions(nbformat.writes(v4.new_notebook(cells=cells)), ".ipynb"), 4
    )
    assert [cell.source.strip() for cell in notebook.cells] == ["Before", "After"]
    page = "\n".join(cell.source for cell in cells)
    assert without_solutions(page, ".md").split() == ["Before", "After"]
