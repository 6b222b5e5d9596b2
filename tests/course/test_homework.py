"""The guide's own exercises, one of each kind, from their files to marks and a paper."""

import contextlib
import dataclasses
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lincore.book import check
from lincore.book.questions import ids_used, own_version
from lincore.book.stored import decode, encode, unpack
from lincore.course._cli import main
from lincore.course._folder import Course
from lincore.course._submission import PAYLOAD, Layout

GUIDE = (Path(__file__).parents[2] / "chapters/writing-exercises.md").read_text("utf-8")
BLOCK = re.compile(r"^```(?:bash|\{code-block\} \w+\n:caption: (\S+))\n(.*?)^```", re.M | re.S)
NUMBER, CHOICE = "probability-from-score", "read-residuals"
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5E"
WITH_NUMPY_ALONE = """
import json, sys
sys.modules.update(dict.fromkeys(["lincore", "scipy", "pandas", "matplotlib", "IPython"]))
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        source = "".join(cell["source"])
        open(name := cell["id"] + ".py", "w", encoding="utf-8").write(source)
        exec(compile(source, name, "exec"))
"""
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("guide")):
        Path("private").mkdir()
        for file, text in BLOCK.findall(GUIDE):
            if file:
                Path(file).write_text(text, encoding="utf-8")
            else:
                assert main(shlex.split(text)[1:]) == 0
        return Course.open(Path("week6"))


@pytest.fixture(scope="module")
def layout(course):
    return Layout(course)


@pytest.fixture
def student(course, open_notebook):
    def answering(student_id="s1", **answers):
        notebook = open_notebook(course.notebook("release"))
        notebook.edit("student-id", source=f'student_id = "{student_id}"')
        for name, key in [(NUMBER, "number"), (CHOICE, "choice")]:
            source = "".join(notebook.cell(f"{name}-answer")["source"])
            notebook.answer(name, source.replace('""', answers.get(key, '""'), 1))
        return notebook

    return answering


def handout(course):
    setup = json.loads(course.notebook("release").read_bytes())["cells"][1]
    return unpack(PAYLOAD.search("".join(setup["source"]))[1])


def seen(course, name, student_id):
    versions = handout(course)["questions"][name]["versions"]
    return versions[own_version(student_id, name, len(versions))]


def score(course, student_id):
    return float(re.search(r"\$(.*?)\$", seen(course, NUMBER, student_id)["prompt"])[1])


def probability(course, student_id):
    return f"{1 / (1 + np.exp(-score(course, student_id))):.3f}"


def option(course, student_id, words):
    options = seen(course, CHOICE, student_id)["options"]
    return next("abc"[place] for place, text in enumerate(options) if words in text)


def result(layout, notebook, name=NUMBER):
    return layout.results(layout.read(bytes(notebook)), {})[name]


def printed(*lines):
    text = "".join(f"{NUMBER}: {line}\n" for line in lines)
    return [{"output_type": "stream", "name": "stdout", "text": text}]


def test_the_handout_is_one_file_that_holds_no_answer(course):
    assert [path.name for path in course.notebook("release").parent.iterdir()] == ["week6.ipynb"]
    data = handout(course)
    everything = json.dumps(data) + course.notebook("release").read_text("utf-8")
    for secret in [
        "are the odds",
        "funnel",
        "form a U",
        "Put $s",
        "the bend",
        "y * scores",
        "rules",
    ]:
        assert secret not in re.sub(r"[\w+/=]{500,}", "", everything)
    orders = [version["options"] for version in data["questions"][CHOICE]["versions"]]
    assert {order.index("The relation is curved.") for order in orders} == {0, 1, 2}
    assert len({score(course, f"s{number}") for number in range(10)}) >= 9


def test_it_runs_with_numpy_alone_and_names_the_faulty_line(course, student, tmp_path):
    notebook = student(number='"1,250"', choice='"B"')
    notebook.hinge("short = 2 - y * scores\n    return np.maximum(0, short).mean()")
    (tmp_path / "hw.ipynb").write_bytes(bytes(notebook))
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, "hw.ipynb"]
    said = " ".join(subprocess.check_output(command, text=True, cwd=tmp_path).split())
    assert f"The score is ${score(course, 's1')}$" in said
    assert "could mean 1.25 or 1250" in said and f"{CHOICE}: your answer is read as (b)" in said
    assert "`2 - y * scores` in line 2" in said
    assert (tmp_path / "rents.csv").read_bytes() == course.data["rents.csv"]


def test_a_students_own_data_file_is_not_replaced(student, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("rents.csv").write_text("mine")
    exec("".join(student().cell("setup")["source"]), {})
    assert Path("rents.csv").read_text() == "mine" and "differs" in capsys.readouterr().out


def test_each_student_is_graded_on_their_own_version(course, layout, student):
    for typed_id, student_id in [("s1", "s1"), (" S 2", "s2"), ("Zoë", "zoë")]:
        right = probability(course, student_id)
        for code in (f'"{right}"', right, f"'{right.replace('.', ',')}'  # done", f"“{right}”"):
            assert result(layout, student(typed_id, number=code)).status == "correct"
        notebook = student(typed_id, choice=f'"{option(course, student_id, "curved")}"')
        assert result(layout, notebook, CHOICE).status == "correct"
        assert ids_used(layout.read(bytes(notebook)).cells) == {student_id}
    assert result(layout, student("s2", number=probability(course, "s1"))).status == "wrong"


def test_a_mistake_gets_its_hint_and_never_the_answer(course, layout, student):
    odds = result(layout, student(number=f"{np.exp(score(course, 's1')):.3f}"))
    assert (odds.status, odds.hint) == ("wrong", "Those are the odds.")
    assert str(score(course, "s1")) in odds.report and probability(course, "s1") not in odds.report
    funnel = result(layout, student(choice=f'"{option(course, "s1", "noise")}"'), CHOICE)
    assert funnel.hint == "That would look like a funnel."


def test_what_the_cell_showed_counts(course, layout, student):
    right = probability(course, "s1")
    shown = printed('these are the numbers for the id "s1"', f"your answer is read as {right}")
    corrected = student("s2", number=right).edit(f"{NUMBER}-answer", outputs=shown)
    computed = student(number="1 / (1 + np.exp(-s))").edit(f"{NUMBER}-answer", outputs=shown)
    assert [result(layout, one).status for one in (corrected, computed)] == ["correct"] * 2


def run_all(notebook, folder):
    """In a fresh Python, as after a restart. What the number's cell printed is saved with it."""
    folder.mkdir(exist_ok=True)
    (folder / "hw.ipynb").write_bytes(bytes(notebook))
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, "hw.ipynb"]
    lines = subprocess.check_output(command, text=True, cwd=folder).splitlines()
    own = [line.removeprefix(f"{NUMBER}: ") for line in lines if line.startswith(NUMBER)]
    return notebook.edit(f"{NUMBER}-answer", outputs=printed(*own))


def test_an_id_that_is_corrected_after_answering_costs_nothing(course, layout, student, tmp_path):
    def status(student_id, answering_for, folder):
        notebook = student(student_id, number=probability(course, answering_for))
        return result(layout, run_all(notebook, folder)).status

    run_all(student("s1"), tmp_path)
    assert status("s2", "s1", tmp_path) == "correct"
    run_all(student("s3"), tmp_path)  # Someone else, in the same folder.
    assert status("s2", "s1", tmp_path) == "correct"
    assert status("s2", "s2", tmp_path) == "in doubt"
    run_all(student("s2"), tmp_path)  # With no answer, the new numbers are shown.
    assert status("s2", "s2", tmp_path) == "correct"


def test_an_answer_from_another_session_asks_once_about_the_id(student, tmp_path):
    (tmp_path / "hw.ipynb").write_bytes(bytes(student(number="0.5")))
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, "hw.ipynb"]
    runs = [subprocess.check_output(command, text=True, cwd=tmp_path) for _ in range(2)]
    assert [said.count("If you have changed your id") for said in runs] == [1, 0]


def test_an_answer_from_the_page_keeps_its_numbers_anywhere(course, layout, student, tmp_path):
    call = f'check("{NUMBER}", answer, student_id, answered_as="s1")'
    notebook = student("s2").answer(NUMBER, f"answer = {probability(course, 's1')}\n{call}")
    assert result(layout, notebook).status == "correct"
    run_all(student("s3"), tmp_path)
    assert result(layout, run_all(notebook, tmp_path)).status == "correct"
    assert '"s1"' in notebook.cell(f"{NUMBER}-answer")["outputs"][0]["text"]


def test_status_points_out_one_id_and_counts_no_doubt_as_wrong(
    course, desk, student, tmp_path, capsys
):
    desk.root = shutil.copytree(course.root, tmp_path / "week6")
    copied = f'answer = 1\ncheck("{NUMBER}", answer, student_id, answered_as="s1")'
    ids = {"ann": student("s1"), "bo": student(" S1"), "cy": student("s3").answer(NUMBER, copied)}
    files = {
        f"{who}.ipynb": one for who, one in (ids | {"di": student("s4", number='"half"')}).items()
    }
    rows = desk.grade(desk.hand_in(files))
    assert {who for who, row in rows.items() if "is the same" in row["notes"]} == ids.keys()
    assert "0 of 1 right (0%), 2 not attempted, 1 in doubt\n" in capsys.readouterr().out


def test_doubt_is_never_a_zero(course, layout, student):
    right, cell = probability(course, "s1"), f"{NUMBER}-answer"
    doubtful = [
        student(number='"about half"'),
        student(number=f'"{right} or 1"'),
        student("", number=right),
        student().add(right, after=cell, kind="markdown"),
        student(number=right).add(f'check("{NUMBER}", "7", student_id)', after=cell),
    ]
    assert [result(layout, notebook).status for notebook in doubtful] == ["in doubt"] * 5
    assert result(layout, student(number='"7,250"')).status == "wrong"  # however it is read
    assert result(layout, student(number="' '")).status == "not attempted"
    assert result(layout, student(number=right).stripped()).status == "correct"


def test_a_notebook_from_another_handout_is_not_graded_on_this_ones_numbers(
    course, layout, open_notebook, tmp_path
):
    private = shutil.copytree(course.root.parent / "private", tmp_path / "private")
    path = private / "probability_from_score.py"
    path.write_text(path.read_text().replace("-3, 3", "4, 9"))
    assert main(["assign", *course.ids, f"--exercises={private}", f"--out={tmp_path}/w"]) == 0
    notebook = open_notebook(tmp_path / "w/release/w/w.ipynb")
    notebook.edit("student-id", source='student_id = "s1"')
    assert result(layout, notebook).status == "not attempted"
    notebook.answer(NUMBER, "answer = 7").answer(
        CHOICE, f'answer = "{option(course, "s1", "curved")}"'
    )
    assert "another handout" in result(layout, notebook).problem
    assert result(layout, notebook, CHOICE).status == "correct"  # It is the same in both.
    own = "".join(open_notebook(course.notebook("release")).cell("setup")["source"])
    both = open_notebook(tmp_path / "w/release/w/w.ipynb").add(own).answer(NUMBER, "answer = 7")
    assert result(layout, both.edit("student-id", source='student_id = "s1"')).status == "wrong"
    damaged = "".join(notebook.cell("setup")["source"]).replace('checker("e', 'checker("xe')
    assert "another handout" in result(layout, notebook.edit("setup", source=damaged)).problem
    own_damaged = own.replace('checker("e', 'checker("xe')
    assert result(layout, notebook.edit("setup", source=own_damaged)).status == "wrong"


def test_a_mended_question_is_graded_on_the_same_numbers(course, student, tmp_path):
    mended = Course.open(shutil.copytree(course.root, tmp_path / "week6"))
    path = mended.exercise_file(NUMBER)
    path.write_text(path.read_text().replace("1 / (1 + np.exp(-s))", "s").replace("-3, 3", "5, 9"))
    assert result(Layout(mended), student(number=str(score(course, "s1")))).status == "correct"


def test_answers_hold_what_the_student_gave(course, layout, student):
    assert layout.answers(layout.read(bytes(student()))) == {name: [] for name in course.ids}
    notebook = student(number="0.5").hinge("return helper(y)").delete(f"{CHOICE}-prompt")
    notebook.delete(f"{CHOICE}-answer").add("def helper(y):\n    return 1").add("unused = 2")
    answers = layout.answers(layout.read(bytes(notebook)))
    assert [cell.source[:10] for cell in answers["mean-hinge"]] == ["def helper", "def mean_h"]
    assert [cell.source for cell in answers[NUMBER]] == ["0.5"] and answers[CHOICE] == []


def test_a_dropped_questions_answer_counts_towards_no_other(course, layout, student):
    notebook = bytes(student(choice='"a"').hinge("return 0"))
    answers = layout.answers(layout.read(notebook))
    for dropped in course.ids:
        ids = [name for name in course.ids if name != dropped]
        shorter = Layout(dataclasses.replace(course, ids=ids))
        assert shorter.answers(shorter.read(notebook)) == {name: answers[name] for name in ids}


def test_the_whole_week_is_graded(course, desk, student, open_notebook, tmp_path):
    desk.root = shutil.copytree(course.root, tmp_path / "week6")
    key = open_notebook(course.notebook("source"))
    picture = {"output_type": "display_data", "data": {"image/png": PIXEL}}
    key.edit("rent-by-area-plot", source="open('rents.csv')", outputs=[picture])
    wrong = student(number="9", choice=f'"{option(course, "s1", "curved")}"')
    rows = desk.grade(desk.hand_in({"key.ipynb": key, "s1.ipynb": wrong}))
    marks = {
        who: [row[name] for name in (NUMBER, CHOICE, "mean-hinge")] for who, row in rows.items()
    }
    assert marks == {"key": ["1", "1", "2"], "s1": ["0", "1", "0"]}
    assert PIXEL in desk.feedback("key") and "data:image/svg+xml" in desk.feedback("s1")


def test_papers_differ_and_only_the_key_has_answers(course):
    pages = {path.stem: path.read_text("utf-8") for path in (course.root / "paper").iterdir()}
    key = pages.pop("key")
    assert len({re.search("The score is(.*?)What", page, re.S)[1] for page in pages.values()}) == 3
    for secret in ("Answer: ", "form a U", "Points to the bend", "np.maximum"):
        assert secret in key and not any(secret in page for page in pages.values())
    assert main(["paper", str(course.root), "--versions", "2"]) == 0
    assert not (course.root / "paper/version-3.html").exists()
    assert (course.root / "paper/version-2.html").read_text("utf-8") == pages["version-2"]
    assert main(["paper", str(course.root), "--versions", "0"]) == 1


def test_a_page_gets_its_own_exercises_and_keeps_its_cells(course, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(course.root.parent / "private", tmp_path / "exercises/my-lab")
    own = {"cell_type": "markdown", "metadata": {}, "source": "## Exercises of mine"}
    page = tmp_path / "my-lab.ipynb"
    page.write_text(json.dumps({"cells": [own], "metadata": {}, "nbformat": 4}))
    assert main(["exercises", page.name]) == 0
    notebook = json.loads(page.read_bytes())
    page.write_text(json.dumps(notebook | {"cells": [*notebook["cells"], own | {"id": "end"}]}))
    (folder / "read_residuals.py").unlink()
    assert main(["exercises", page.name]) == 0
    ids = [cell["id"] for cell in json.loads(page.read_bytes())["cells"]]
    assert (ids[0], ids[-1], len(ids)) == ("cell-0", "end", 12) and f"{CHOICE}-prompt" not in ids
    check("mean-hinge", lambda scores, y: np.clip(1 - y * scores, 0, None).mean())
    assert capsys.readouterr().out.endswith("mean-hinge: correct.\n")


def test_a_data_frame_reaches_the_answer_as_it_was():
    frame = pd.DataFrame(
        {
            "text": ["a", None],
            "kind": pd.Categorical(["low", "high"], ["low", "high"], ordered=True),
            "count": pd.array([1, None], dtype="Int64"),
            "day": pd.to_datetime(["2027-01-05", None], utc=True),
            "rent": [1.5, float("nan")],
        },
        index=pd.Index([7, 3], name="flat"),
    )
    for table in (frame, frame.set_index(["kind", "rent"]), frame.iloc[:0]):
        pd.testing.assert_frame_equal(decode(json.loads(json.dumps(encode(table)))), table)
