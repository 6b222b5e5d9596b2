"""Follow the guide for instructors: save each file that it shows, and run each command."""

import contextlib
import csv
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from lincore.book.questions import chapter_folders, exercise_files
from lincore.course._cli import main
from lincore.course._folder import Course

pytestmark = pytest.mark.slow
CHAPTERS = Path(__file__).parents[2] / "chapters"
GUIDE = "\n".join(
    (CHAPTERS / f"{name}.md").read_text("utf-8") for name in ["instructors", "grading"]
)
BLOCK = re.compile(r"^```(?:bash|\{code-block\} \w+\n:caption: (\S+))\n(.*?)^```", re.M | re.S)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("guide")):
        for file, text in BLOCK.findall(GUIDE):
            if file:
                Path(file).parent.mkdir(exist_ok=True)
                Path(file).write_text(text, encoding="utf-8")
                continue
            for command in map(shlex.split, text.replace("\\\n", "").splitlines()):
                if command[0] == "lincore":
                    assert main(command[1:]) == 0, command
                else:
                    subprocess.run(command, check=True)
        return Path.cwd()


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def test_the_walk_through_ends_with_the_marks_that_it_entered(folder):
    totals = {row[1]: row[3] for row in table(folder / "term.csv")[1:]}
    assert totals == {"70101": "5.5", "70102": "2", "70103": ""}
    exported = {row[1]: row[3] for row in table(folder / "week3/export/canvas.csv")[2:]}
    assert exported == {"70101": "78.57", "70102": "28.57", "70103": ""}
    assert "Say why the error rate stays." in (folder / "week3/feedback/Oak, Ann.html").read_text()


def test_the_short_path_has_an_exercise_from_each_core_chapter(folder):
    core = re.findall(
        r"/\d\d-([\w-]+)\.ipynb\) ★", (CHAPTERS.parent / "index.md").read_text("utf-8")
    )
    assigned = set(Course.open(folder / "short-path").code_tests)
    counts = [len(assigned & set(exercise_files(chapter_folders()[slug]))) for slug in core]
    assert counts == [1] * 6


def test_each_week_assigns_the_chapters_that_it_reads():
    weeks = re.findall(r"^\| \d+ \| (\[.+?) \| (`.+?) \|", GUIDE, re.M)
    for links, names in weeks:
        assert re.findall(r"\d\d-([\w-]+)\.ipynb", links) == re.findall(r"`([\w-]+)`", names)
    assert set(re.findall(r"`([\w-]+)`", str(weeks))) == set(chapter_folders())


def test_the_paths_that_it_names_exist(folder):
    paths = re.findall(r"`(week\d/\S+)`", GUIDE)
    assert paths and [path for path in paths if not (folder / path).exists()] == []
