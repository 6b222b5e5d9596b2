"""What nbval cannot see: that there is something stored to compare, and the chapters' shape."""

import re
from pathlib import Path

import nbformat
import pytest

from lincore.book.questions import HEADING, chapter_cells, chapter_folders, read_folder

CHAPTERS = sorted((Path(__file__).parents[1] / "chapters").glob("*.ipynb"))
FIGURE = re.compile(r"^(explore|playground)\(", re.MULTILINE)
MOVABLE = re.compile(r"^playground\(|Slider\(|Choice\(", re.MULTILINE)
PREDICT = re.compile(r"\*\*Predict\.\*\*[^\0]*?\n\n((?:- \([a-d]\) .+\n?)+)\Z")


@pytest.fixture(params=CHAPTERS, ids=lambda path: path.stem.partition("-")[2])
def path(request):
    return request.param


@pytest.fixture
def cells(path):
    return nbformat.read(path, as_version=4).cells


def split_at_exercises(cells):
    start = next(k for k, cell in enumerate(cells) if cell.source.startswith(HEADING))
    return cells[:start], cells[start:]


def is_folded(cell):
    return "hide-input" in cell.metadata.get("tags", [])


def printed(cell):
    return " ".join(out.get("text") or out.data["text/plain"] for out in cell.get("outputs", []))


def test_the_notebook_was_run_from_top_to_bottom(cells):
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1)), "run `make notebooks`"


def test_outputs_are_text_only_and_hold_no_warning(cells):
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        assert output.get("name") != "stderr", output.text
        assert all(kind.startswith("text/") for kind in output.get("data", {}))


def test_no_cell_is_excused_from_nbval(cells):
    for cell in cells:
        assert "nbval" not in f"{cell.source} {cell.metadata}".lower()


def test_figures_are_folded_and_captioned(cells):
    figures = [c for c in cells if c.cell_type == "code" and FIGURE.search(c.source)]
    assert figures
    for cell in figures:
        assert is_folded(cell)
        assert "caption=" in cell.source


def test_a_folded_proof_has_a_title_to_click(cells):
    """An untitled one breaks the page's script, which leaves every solution showing."""
    assert not [cell.id for cell in cells if re.search(r"prf:proof}\s+:class:", cell.source)]


def test_a_movable_figure_stands_between_a_predict_and_its_answer(cells):
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        if cell.cell_type == "code" and FIGURE.search(cell.source) and MOVABLE.search(cell.source):
            options = PREDICT.search(before.source)
            assert options, f"no Predict with options before {cell.id}"
            letters = re.findall(r"^- \((.)\)", options[1], re.MULTILINE)
            assert "".join(letters) in ("ab", "abc", "abcd")
            notice = after.source.partition("\n\n")[0]
            assert notice.startswith("**Notice**")
            assert re.search(rf"answer is \([{''.join(letters)}]\)", notice), notice


def test_a_playground_comes_with_a_challenge(cells):
    playgrounds = [cell.source for cell in cells if "\nplayground(" in cell.source]
    assert playgrounds and all("challenge=" in source for source in playgrounds)
    assert not [cell.id for cell in cells if "**Challenge.**" in cell.source], "the figure says it"


def test_a_reader_who_opens_it_cold_is_told_to_run_it(cells):
    assert "notebook-only" in cells[0].source


def test_every_claim_holds_in_the_stored_run(cells):
    assert not [cell.id for cell in cells if "Note: the text says" in printed(cell)]


def test_it_ends_with_scikit_learn_a_summary_and_further_reading(cells):
    body, _ = split_at_exercises(cells)
    visible = [c for c in body if c.cell_type == "code" and not is_folded(c)]
    assert any("sklearn" in cell.source for cell in visible)
    prose = "\n".join(cell.source for cell in body if cell.cell_type == "markdown")
    assert re.findall(r"^## (.+)", prose, re.MULTILINE)[-1] == "Notes and further reading"
    assert "\n## Summary" in prose
    assert len(set(re.findall(r"bibliography\.md#([\w-]+)", prose))) >= 3


def test_exercise_cells_match_their_source(path, cells):
    wanted = chapter_cells(read_folder(chapter_folders()[path.stem.partition("-")[2]]))
    _, stored = split_at_exercises(cells)
    assert [c.source for c in stored] == [c["source"] for c in wanted], "run `make notebooks`"
