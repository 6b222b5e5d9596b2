"""The format that the book's exercises and an instructor's own are written in.

An exercise is one Python file that sets the name ``exercise`` to a `Numeric`, a `MultipleChoice`,
an `Exercise` or a `Written`. Its id is the file's name with hyphens for underscores:
``stable_loss.py`` is ``stable-loss``.
"""

from lincore.book.checking import Array, Case, Mistake
from lincore.book.questions import Chart, Exercise, MultipleChoice, Numeric, Written

__all__ = ["Array", "Case", "Chart", "Exercise", "Mistake", "MultipleChoice", "Numeric", "Written"]
