"""`needs` is set on exactly the exercises that cannot run with NumPy alone, as in a web page."""

import json
import subprocess
import sys

import pytest

from lincore.book.questions import chapter_folders, read_folder

WITH_NUMPY_ALONE = """
import json, sys
absent = "scipy pandas sklearn matplotlib statsmodels".split()
sys.modules.update(dict.fromkeys(absent))
from lincore.book.checking import *
from lincore.book.questions import *

def runs(path):
    try:
        exercise = read_exercise(path)
        if not exercise.code_test:
            return bool(exercise.version())
        right = [evaluate(exercise, f, 0).status for f in (exercise.solution, exercise.alternative)]
        hints = [evaluate(exercise, m.answer, 0).hint == m.hint for m in exercise.mistakes]
        return right == ["correct"] * 2 and all(hints)
    except (ImportError, ValueError):
        return False

files = [item for folder in chapter_folders().values() for item in exercise_files(folder).items()]
unreadable = []
for name, path in files:
    try:
        read_exercise(path)
    except ValueError:
        unreadable.append(name)
print(json.dumps([unreadable, [name for name, path in files if not runs(path)]]))
"""


@pytest.mark.slow
def test_needs_is_set_exactly_where_numpy_is_not_enough():
    done = subprocess.run([sys.executable, "-c", WITH_NUMPY_ALONE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    unreadable, failing = json.loads(done.stdout.splitlines()[-1])
    declared = {
        name
        for folder in chapter_folders().values()
        for name, exercise in read_folder(folder).items()
        if exercise.needs
    }
    assert unreadable == [], "Import other libraries inside functions, not at the top of the file."
    assert set(failing) == declared
