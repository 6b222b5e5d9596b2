"""Exercises as instructors really write them: with helpers, pictures, prices and slips."""

import json
import shutil

import pytest

from lincore.book.questions import read_exercise
from lincore.course._cli import main

pytestmark = pytest.mark.slow
HEAD = "from lincore.book.exercises import MultipleChoice, Numeric\n"
ABOUT = 'title="A", level="warm-up", points=1, minutes=1, reasoning="So."'


@pytest.fixture
def assign(tmp_path):
    """Hand out one question, `q`, from a folder that is gone afterwards."""

    def run(fields, kind="Numeric", above="", **others):
        (folder := tmp_path / "private").mkdir()
        (folder / "q.py").write_text(f"{HEAD}{above}\nexercise = {kind}({ABOUT}, {fields})")
        for name, text in others.items():
            (folder / name).write_text(text)
        status = main(["assign", f"--exercises={folder}", f"--out={tmp_path}/hw"])
        folder.rename(tmp_path / "gone")
        return status

    return run


@pytest.fixture
def grade(tmp_path, open_notebook, capsys):
    """Return what `status` and the feedback say of this answer to `q`."""

    def run(text):
        notebook = open_notebook(tmp_path / "hw/release/hw/hw.ipynb")
        notebook.edit("student-id", source='student_id = "s1"')
        path = tmp_path / "ann.ipynb"
        path.write_bytes(bytes(notebook.answer("q", f"answer = {json.dumps(text)}")))
        assert main(["grade", str(tmp_path / "hw"), str(path)]) == 0
        assert main(["status", str(tmp_path / "hw")]) == 0
        (feedback,) = (tmp_path / "hw/feedback").glob("*.html")
        return capsys.readouterr().out, feedback.read_text("utf-8")

    return run


def test_helpers_go_into_the_course_folder_and_can_be_mended(assign, grade, tmp_path):
    helpers = {"_sums.py": "from _base import ONE\nTWO = 2 * ONE", "_base.py": "ONE = 1"}
    assert assign('prompt="?", answer=TWO', above="from _sums import TWO", **helpers) == 0
    assert "1 of 1 right" in grade("2")[0]
    (tmp_path / "hw/exercises/_base.py").write_text("ONE = 10")
    assert "from right to wrong" in grade("2")[0]
    assert read_exercise(tmp_path / "gone/q.py").check("2").status == "correct"


@pytest.mark.parametrize(
    ("fields", "kind", "cause"),
    [
        (r'prompt="Find $\beta$.", answer=1', "Numeric", r"\beta loses its backslash"),
        (r'prompt=lambda: f"Find $\theta_{1}$.", answer=1', "Numeric", r"\theta loses"),
        (r'prompt="?", right="$\frac12$", wrong={1: "No."}', "MultipleChoice", r"\frac loses"),
        ('prompt="Add $5,000 and $6.", answer=1', "Numeric", "'$5,000 and $6.' would be typeset"),
        (r'prompt=lambda: f"${2} \times {3}$", answer=6', "Numeric", r"\times loses"),
        (r'prompt="Is $x \ne 2$?", answer=1', "Numeric", r"\ne loses"),
        ('prompt="It costs $5-$7.", answer=1', "Numeric", "would be typeset"),
        ('prompt="It costs $5. Find $x$.", answer=1', "Numeric", "'$5. Find $' would be"),
        ('prompt="?", right=1, wrong=[2]', "MultipleChoice", "`wrong` must be a dict"),
    ],
)
def test_a_question_that_would_come_out_garbled_is_refused(assign, capsys, fields, kind, cause):
    assert assign(fields, kind) == 1
    assert cause in capsys.readouterr().err


def test_maths_and_prices_that_are_written_rightly_pass(assign):
    prompt = "\\$5 or \\$6, $2$ or $3\\beta$\ne.g. `cut $1 $2`\n\n```\nx\ty\n```\n\n$$\ne^x\n$$"
    assert assign(f"prompt={prompt!r}, answer=1") == 0


def test_an_answer_for_another_handouts_data_is_held(assign, grade, tmp_path):
    assert assign('prompt="?", answer=1, files=["x.csv"]', **{"x.csv": "1"}) == 0
    (tmp_path / "gone/x.csv").write_text("2")
    assert main(["assign", f"--exercises={tmp_path}/gone", f"--out={tmp_path}/b/hw"]) == 0
    shutil.copytree(tmp_path / "b/hw/release", tmp_path / "hw/release", dirs_exist_ok=True)
    assert "comes from another handout" in grade("2")[0]


@pytest.mark.parametrize(("right", "text"), [(64, "64%"), (7350, "7.350"), (1250, "1,250")])
def test_a_number_that_is_right_in_another_reading_is_held(assign, grade, right, text):
    assert assign(f'prompt="?", answer={right}, decimals=0') == 0
    status, feedback = grade(text)
    assert "1 held" in status and f"the right answer is {right})" in status
    assert f"<code>{text}</code>" in feedback and "right answer" not in feedback


def test_a_prompts_picture_is_shown_and_the_key_says_what_to_accept(assign, grade, tmp_path):
    fields = 'prompt="![A dot](dot.svg)", answer=12.346, files=["dot.svg"]'
    assert assign(fields, **{"dot.svg": "<svg/>"}) == 0
    assert 'src="data:image/svg+xml' in grade("1")[1]
    assert main(["paper", str(tmp_path / "hw")]) == 0
    assert 'src="data:image/svg+xml' in (tmp_path / "hw/paper/version-1.html").read_text("utf-8")
    assert "Accept 12.3 to 12.4." in (tmp_path / "hw/paper/key.html").read_text("utf-8")
