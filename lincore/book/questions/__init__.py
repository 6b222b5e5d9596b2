"""The kinds of question. Each is a class that shows, checks and grades itself. NumPy only."""

from lincore.book.questions._carried import use_carried_checks, write_files
from lincore.book.questions._catalog import (
    BOOK,
    chapter_folders,
    exercise_files,
    exercises_of,
    find,
    find_file,
    read_exercise,
    read_folder,
)
from lincore.book.questions._cells import HEADING, chapter_cells, write_exercise_cells
from lincore.book.questions._chart import Chart
from lincore.book.questions._check import check
from lincore.book.questions._choice import MultipleChoice
from lincore.book.questions._coding import Exercise
from lincore.book.questions._data import data_files, given_files, lies_in
from lincore.book.questions._kinds import KINDS
from lincore.book.questions._numeric import Numeric
from lincore.book.questions._question import Question, Stored
from lincore.book.questions._source import defines
from lincore.book.questions._student_id import ID_CELL_NAME, INSTRUCTORS_ID, ids_used, own_version
from lincore.book.questions._version import Drawn, Version, counted, letter, prose
from lincore.book.questions._work import Block, Cell, HandoutCell, Marked, Result, Work
from lincore.book.questions._written import TEXT_STUB, Written

__all__ = [
    "BOOK",
    "HEADING",
    "ID_CELL_NAME",
    "INSTRUCTORS_ID",
    "KINDS",
    "TEXT_STUB",
    "Block",
    "Cell",
    "Chart",
    "Drawn",
    "Exercise",
    "HandoutCell",
    "Marked",
    "MultipleChoice",
    "Numeric",
    "Question",
    "Result",
    "Stored",
    "Version",
    "Work",
    "Written",
    "chapter_cells",
    "chapter_folders",
    "check",
    "counted",
    "data_files",
    "defines",
    "exercise_files",
    "exercises_of",
    "find",
    "find_file",
    "given_files",
    "ids_used",
    "letter",
    "lies_in",
    "own_version",
    "prose",
    "read_exercise",
    "read_folder",
    "use_carried_checks",
    "write_exercise_cells",
    "write_files",
]
