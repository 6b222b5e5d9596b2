"""An answer that leaves its work to lincore or scikit-learn is flagged, and keeps its marks."""

import ast

import pytest

from lincore.book.questions import Result
from lincore.course._folder import Course
from lincore.course.run._borrowed import borrowed

DEF = "def mean_hinge(s, y):\n    "
METRIC = "sklearn.metrics.hinge_loss"
ANSWERS = [
    (f"from sklearn.metrics import hinge_loss\n{DEF}return hinge_loss(y, s)", [METRIC]),
    (f"{DEF}import sklearn.metrics as m\n    return m.hinge_loss(y, s)", [METRIC]),
    (f"from sklearn.metrics import *\n{DEF}return hinge_loss(y, s)", [METRIC]),
    ("from sklearn.metrics import hinge_loss as mean_hinge", [METRIC]),
    (
        f"import lincore as lc\nfit = lambda: lc.Perceptron()\n{DEF}return fit()",
        ["lincore.Perceptron"],
    ),
    (
        f"from lincore.book.questions import find\n{DEF}return find('x').solution(s, y)",
        ["lincore.book.exercises"],
    ),
    (f"from sklearn.metrics import hinge_loss\nz = hinge_loss([1], [1])\n{DEF}return s", []),
    (f"from lincore import losses\n{DEF}losses = s * y\n    return losses.mean()", []),
    (f"from lincore.losses import sigmoid\n{DEF}return sigmoid(s) - y", []),
    (f"{DEF}return s  # unlike sklearn.metrics.hinge_loss", []),
]


@pytest.mark.parametrize(("code", "calls"), ANSWERS)
def test_only_calls_that_the_answer_reaches_are_found(course_v1, code, calls):
    exercise = Course.open(course_v1).code_tests["mean-hinge"]
    assert borrowed(exercise, ast.parse(code).body) == calls


@pytest.mark.slow
def test_the_flag_reaches_the_instructor_but_not_the_student(desk, run_notebooks):
    code = (
        "from lincore.losses import zero_one\n"
        "def error_rate(X, labels, w, b):\n"
        "    return zero_one((2 * labels - 1) * (X @ w + b)).mean()"
    )
    run = run_notebooks(desk, {"ann": desk.right().answer("error-rate", code)}, "auto")["ann"]
    note = "calls lincore.losses.zero_one, which the solution does not"
    assert run.results["error-rate"] == Result("correct", notes=[note])
