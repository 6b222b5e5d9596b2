"""What scoring is told of the exercises, and of a student's answers to them."""

from lincore.book.questions import Cell
from lincore.course._folder import Course, digest
from lincore.course.scoring import ScoredQuestion


def digests_of(answers: dict[str, list[Cell]]) -> dict[str, str]:
    """Each changes whenever its answer does."""
    return {
        name: digest(repr([(cell.source, cell.images, list(cell.pictures)) for cell in cells]))
        for name, cells in answers.items()
        if cells
    }


def questions_of(course: Course) -> dict[str, ScoredQuestion]:
    return {
        name: ScoredQuestion(exercise.points, exercise.marked_by_hand)
        for name, exercise in course.exercises.items()
    }
