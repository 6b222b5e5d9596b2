"""A kind of question is one class, and nothing outside it asks which kind a question has."""

import ast
import contextlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

import lincore
from lincore.book.questions import (
    KINDS,
    TEXT_STUB,
    HandoutCell,
    Question,
    Result,
    Version,
    chapter_cells,
    read_exercise,
)
from lincore.course._cli import main
from lincore.course._folder import Course

PACKAGE = Path(lincore.__file__).parent
CLASSES = {kind.__name__ for kind in KINDS.values()} | {"ShortAnswer"}
EXERCISE_FILE = """
from lincore.book.questions import KINDS

exercise = KINDS["word"](
    title="Name it", level="warm-up", points=2, minutes=1, prompt="Which has corners?", word="lasso"
)
"""


@dataclass(frozen=True, kw_only=True)
class OneWord(Question):
    """Typed as text, as a written answer is, but graded without a person."""

    prompt: str
    word: str

    kind = "word"

    def version(self, seed=0):
        return Version(self.prompt, solution=self.word)

    def handout_cells(self, exercise_id, version):
        return [HandoutCell("markdown", TEXT_STUB, self.word, "answer", self.points)]

    def answer_in(self, work):
        return [cell for cell in work.section if work.own_text(cell)]

    def grade(self, work):
        words = [work.own_text(cell) for cell in self.answer_in(work)]
        if not words:
            return Result("not attempted")
        return Result("correct") if words == [self.word] else Result("wrong", hint="Not a square.")


def asks_for_a_kind(node):
    match node:
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, classes]):
            return bool(CLASSES & set(re.findall(r"\w+", ast.unparse(classes))))
        case ast.MatchClass(classes):
            return ast.unparse(classes) in CLASSES
        case ast.Compare():
            text = ast.unparse(node)
            reads_kind = re.search(r"\b(exercise|question|stored)\w*(\[\w+\])?\W+kind\b", text)
            return bool(reads_kind or CLASSES & set(re.findall(r"\w+", text)))
    return False


def test_no_place_asks_which_kind_it_has():
    places = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if asks_for_a_kind(node)
    ]
    assert places == []


@pytest.mark.parametrize(
    "code",
    [
        "isinstance(item, Numeric | MultipleChoice)",
        "type(item) is Written",
        "course.exercises[name].kind == 'code'",
        "question['kind'] in ('number', 'choice')",
        "match item:\n    case Exercise(): pass",
    ],
)
def test_asking_would_be_noticed(code):
    assert any(map(asks_for_a_kind, ast.walk(ast.parse(code))))


def test_the_grader_takes_a_new_kind_as_it_is(desk, tmp_path, open_notebook, capsys, monkeypatch):
    monkeypatch.setitem(KINDS, OneWord.kind, OneWord)
    (tmp_path / "name_it.py").write_text(EXERCISE_FILE, encoding="utf-8")
    desk.root = tmp_path / "week"
    with contextlib.chdir(tmp_path):
        assert main(["assign", "--exercises", ".", "--out", "week"]) == 0
    course = Course.open(desk.root)
    assert "Which has corners?" in json.dumps(chapter_cells(course.exercises))
    assert "lasso" not in course.notebook("release").read_text("utf-8")

    said = {"ann": "lasso", "bo": "ridge", "cy": ""}
    files = {
        f"{who}.ipynb": open_notebook(course.notebook("release")).answer("name-it", word)
        for who, word in said.items()
    }
    rows = desk.grade(desk.hand_in(files))
    assert {who: row["score"] for who, row in rows.items()} == {"ann": "2", "bo": "0", "cy": "0"}
    assert "Not a square." in desk.feedback("bo")
    assert re.search(r"1 of 2 right.*\n +1  Not a square", capsys.readouterr().out)

    assert desk.command("paper") == desk.command("export", "--to", "gradescope") == 0
    paper = {path.stem: path.read_text("utf-8") for path in (desk.root / "paper").iterdir()}
    assert "Which has corners?" in paper["version-1"] and "lasso" not in paper["version-1"]
    assert "lasso" in paper["key"]


def test_an_exercise_file_may_use_only_a_listed_kind(tmp_path):
    """A handout carries no other class, so its check would not be the grader's."""
    text = EXERCISE_FILE.replace('KINDS["word"]', "Question").replace("KINDS", "Question")
    (path := tmp_path / "own.py").write_text(re.sub(", prompt=.*", "", text), encoding="utf-8")
    with pytest.raises(ValueError, match="must set `exercise` to a Numeric"):
        read_exercise(path)
