"""Tell a student, in the notebook, whether an answer is right and if not, why."""

import contextlib
from typing import Any

from lincore.book.checking import describe
from lincore.book.questions._catalog import find_file, read_exercise


def check(exercise_id: str, answer: Any, *, seed: int = 0) -> None:
    """Check an answer to an exercise, and print how it did.

    A wrong answer gets a hint where its cause can be told. A wrong function also gets the failing
    input and both results. Nothing is raised for a wrong or missing answer.

    Parameters
    ----------
    exercise_id : str
        The id that stands in the exercise's cell.
    answer : callable, str or float
        Your function itself (not the result of calling it), your number, or an option's letter.
    seed : int
        Another seed gives other data. If that changes the question, the new one is shown.

    Examples
    --------
    >>> def pocket(X, y, order):
    ...     raise NotImplementedError
    >>> check("pocket", pocket)
    pocket: not attempted yet.
    """
    path = find_file(exercise_id)
    exercise = read_exercise(path)
    with contextlib.chdir(path.parent):  # where its data files are
        if seed and (asked := exercise.version(seed)).markdown() != exercise.version().markdown():
            asked.show()
        print(describe(exercise_id, exercise.check(answer, seed)))
