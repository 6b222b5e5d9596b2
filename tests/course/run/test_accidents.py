"""A right answer keeps its marks, whatever else happened to the notebook."""

import json

import pytest

from lincore.course._folder import Course
from lincore.course._submission import Layout

pytestmark = pytest.mark.slow
HINGE = "def mean_hinge(scores, y):\n    return np.maximum(0, 1 - y * scores).mean()"
STUB = "def mean_hinge(scores, y):\n    raise NotImplementedError()"
CHECKS = ("error-rate-check", "mean-hinge-check", "any-cut-check")


def with_crlf(notebook):
    for cell in notebook.cells:
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n")
    return notebook.text().replace("\n", "\r\n").encode()


HARMLESS = {
    "byte-order mark": lambda n: n.text().encode("utf-8-sig"),
    "utf-16": lambda n: n.text().encode("utf-16"),
    "windows-1252": lambda n: n.text().encode("cp1252", errors="replace"),
    "crlf": with_crlf,
    "another kernel": lambda n: n.with_metadata(kernelspec={"name": "conda-env-ml-py"}),
    "no kernel": lambda n: n.with_metadata(),
    "warnings": lambda n: n.hinge(
        "import sys, warnings; warnings.warn('x'); np.log(0); print('x', file=sys.stderr)\n"
        "    return np.maximum(0, 1 - y * scores).mean()"
    ),
    "extra cells": lambda n: n.add("z = 1").add("Thoughts", kind="markdown").add("?", kind="raw"),
    "duplicated cells": lambda n: (
        n.duplicate("mean-hinge-answer").duplicate("any-cut-check").duplicate("why-convex-answer")
    ),
    "deleted checks": lambda n: n.delete(*CHECKS),
    "deleted setup": lambda n: n.delete("setup"),
    "no metadata": lambda n: n.stripped(),
    "answer in a new cell": lambda n: n.answer("mean-hinge", STUB).add(HINGE, "mean-hinge-check"),
    "answer above the stub": lambda n: n.answer("mean-hinge", STUB).add(HINGE),
    "answer turned to markdown": lambda n: n.edit("mean-hinge-answer", cell_type="markdown"),
    "helper further down": lambda n: n.hinge("return relu(1 - y * scores).mean()").add(
        "def relu(z):\n    return z * (z > 0)", "any-cut-check"
    ),
    "magics": lambda n: n.add("%matplotlib inline\n!ls").answer("mean-hinge", f"%%time\n{HINGE}"),
    "future import": lambda n: n.add("from __future__ import annotations").answer(
        "mean-hinge", HINGE.replace("(scores, y)", "(scores: Vector, y)")
    ),
    "changed inputs": lambda n: n.hinge("scores *= y\n    return np.maximum(0, 1 - scores).mean()"),
    "hidden built-in": lambda n: n.add("sum = 0\nnp = 3").hinge(
        "return sum(np.maximum(0, 1 - y * scores)) / len(y)"
    ),
}
# Each sets ONE, in one cell or several.
NOTEBOOK_HABITS = [
    ["print(ONE := 1)"],
    ["o = []\ndisplay(o.append(1))\nONE, = o"],
    ["import asyncio\nONE = await asyncio.sleep(0, 1)"],
    ["3 - 2", "7\nONE = _"],
    ["import inspect\ndef f(): pass\nONE = inspect.getsource(f).count('def f')"],
    ["%time ONE = 1"],
    ["ONE = %time 1"],
    ["%%capture shown\nONE = 1"],
    ["%%writefile mine.py\nONE = 1", "from mine import ONE"],
    ["%%writefile script.py\nONE = 1", "%run script.py"],
    ["import pickle\ndef f(): return 1\nONE = pickle.loads(pickle.dumps(f))()"],
    ["if __name__ == '__main__':\n    ONE = 1"],
    ["pip install numpy", "%load_ext autoreload\nif True:\n    !ls\n    ONE = 1\nnp.sum?"],
    [">>> ONE = 1"],
    ["import dataclasses\n@dataclasses.dataclass\nclass A:\n    a: int = 1\nONE = A().a"],
    ["ONE = int(np.bincount([0])[0] * np.linalg.det(np.eye(2)) * np.fft.fft([1])[0].real)"],
    ["np.testing.assert_allclose(1, 1)\nimport sys; sys.stdout.close()\nprint(1)\nONE = 1"],
]
NOTED = {
    "an error above": (
        lambda n: n.answer("mean-hinge", f"z = 1 / 0\n{HINGE}"),
        "cell 7 raised ZeroDivisionError",
    ),
    "failing assert": (
        lambda n: n.answer("mean-hinge", f"assert False\n{HINGE}"),
        "cell 7 raised AssertionError",
    ),
    "broken scratch cell": (lambda n: n.add("for"), "cell 3 has a syntax error on line 1"),
    "a stray line below": (
        lambda n: n.answer("mean-hinge", f"{HINGE}\nprint(mean_hinge("),
        "cell 7 has a syntax error on line 3",
    ),
    "a later draft": (
        lambda n: n.add("def mean_hinge(scores, y):\n    return 0", "mean-hinge-check"),
        "defined in 2 ways",
    ),
}
BROKEN = {
    "empty": (lambda n: b"", "is empty"),
    "cut short": (lambda n: bytes(n)[:2000], "is damaged or not a notebook"),
    "a pdf": (lambda n: b"%PDF-1.7\n\xff\xfe\x00", "is damaged or not a notebook"),
    "deep": (lambda n: b"[" * 100_000, "is damaged or not a notebook"),
    "other json": (lambda n: b'{"cells": 3}', "holds no notebook cells"),
    "odd cells": (lambda n: b'{"cells": [1, null, {"source": {}}]}', "is not this assignment"),
    "another week": (
        lambda n: json.dumps({"cells": [{"cell_type": "code", "source": "x = 1"}]}).encode(),
        "is not this assignment",
    ),
}


@pytest.fixture(scope="module")
def graded(new_desk, run_notebooks):
    desk = new_desk()
    edits = HARMLESS | {name: edit for name, (edit, _) in NOTED.items()}
    files = {name: bytes(edit(desk.right())) for name, edit in edits.items()}
    return Layout(Course.open(desk.root)), files, run_notebooks(desk, files, "auto")


def all_notes(run):
    return run.notes + [note for result in run.results.values() for note in result.notes]


@pytest.mark.parametrize("accident", HARMLESS)
def test_an_accident_costs_nothing(graded, statuses, accident):
    *_, runs = graded
    assert statuses(runs[accident]) == ["correct"] * 3 and all_notes(runs[accident]) == []


@pytest.mark.parametrize("accident", NOTED)
def test_a_doubtful_accident_costs_nothing_and_is_noted(graded, statuses, accident):
    *_, runs = graded
    assert statuses(runs[accident]) == ["correct"] * 3
    assert NOTED[accident][1] in " ".join(all_notes(runs[accident]))


@pytest.mark.parametrize("accident", [*HARMLESS, *NOTED])
def test_the_written_answer_is_recovered_once(graded, accident):
    layout, files, _ = graded
    (cell,) = layout.answers(layout.read(files[accident]))["why-convex"]
    assert cell.source == "A maximum of two affine functions, naïvely put."


@pytest.mark.parametrize("damage", BROKEN)
def test_a_broken_notebook_is_refused_with_the_reason(desk, damage):
    edit, reason = BROKEN[damage]
    with pytest.raises(ValueError, match=reason):
        Layout(Course.open(desk.root)).read(edit(desk.right()))


def test_what_works_in_a_notebook_works_in_each_sandbox(desk, run_notebooks, statuses, sandbox):
    notebook, cells = desk.right(), []
    for habit in NOTEBOOK_HABITS:
        cells += ["ONE = 0", *habit, "assert ONE == 1"]
    for cell in reversed(cells):
        notebook.add(cell)
    run = run_notebooks(desk, {"ann": notebook}, sandbox)["ann"]
    assert statuses(run) == ["correct"] * 3 and run.notes == []


def test_feedback_names_the_faulty_line(desk, run_notebooks, sandbox):
    notebook = desk.right().hinge("gap = 1 + y * scores\n    return np.maximum(0, gap).mean()")
    result = run_notebooks(desk, {"ann": notebook}, sandbox)["ann"].results["mean-hinge"]
    assert result.status == "wrong" and "in line 2" in result.hint


def test_a_syntax_error_spares_the_helpers_in_its_cell(desk, run_notebooks, statuses):
    cell = (
        "from numpy import (\n    maximum,\n)\nONE = np.ones(1)\n"
        "def error_rate(X, labels, w, b):\n    s = X @ w + b\nreturn np.mean(s <= 0\n"
        "@np.vectorize\ndef relu(z):\n\n# a comment\n    return float(maximum(z, 0))"
    )
    notebook = desk.right().answer("error-rate", cell).hinge("return relu(ONE - y * scores).mean()")
    run = run_notebooks(desk, {"ann": notebook}, "auto")["ann"]
    assert statuses(run) == ["stopped", "correct", "correct"]
    assert "cell 4 has a syntax error" in run.results["error-rate"].problem
