"""What grading leaves behind: grades.csv, the feedback pages and written.ipynb."""

import itertools
from collections.abc import Iterator, Sequence

from lincore.course import _words as words
from lincore.course._desk import Desk
from lincore.course._folder import digest, replace_file
from lincore.course._spreadsheet import to_csv
from lincore.course._text import file_name, number, on_disk
from lincore.course.report._feedback import GENERATOR, feedback_page
from lincore.course.report._likeness import likeness_notes
from lincore.course.report._reading import reading_notebook
from lincore.course.scoring import Score, roster_of

FROM_RESULT = {"kept": "kept from before a regrade", "given": "given to everyone"}


def write_reports(desk: Desk, scores: Sequence[Score]) -> None:
    _write_grades(desk, scores)
    _write_feedback(desk, scores)
    if desk.course.for_markers:
        replace_file(desk.course.root / "written.ipynb", reading_notebook(desk, scores))


def is_off_the_list(desk: Desk, score: Score) -> bool:
    student = score.student
    return bool(roster_of(desk.facts)) and not student.person and student.lms != words.ANONYMOUS


def _notes(desk: Desk, score: Score) -> Iterator[str]:
    """For the instructor alone. None of it stands in the way of a mark."""
    if score.excusal:
        yield f"excused: {score.excusal.comment}" if score.excusal.comment else "excused"
    if score.problem:
        yield f"not graded: {score.problem}" if score.hand_in else score.problem
    if is_off_the_list(desk, score):
        yield "not on the roster"
    if score.hand_in and (count := len({one.digest for one in score.student.hand_ins})) > 1:
        yield f"of {count} hand-ins, {score.hand_in.file} counts"
    if all(item.status == "not attempted" for item in score.items.values()):
        yield "nothing was attempted: this may be the blank notebook"
    for name, item in score.items.items():
        yield from (f"{name}: {note}" for note in [item.result.problem, *item.result.notes] if note)
        if item.status in FROM_RESULT:
            yield f"{name}: {FROM_RESULT[item.status]}"
        elif item.status == "marked" and not desk.questions[name].marked_by_hand:
            yield f"{name}: mark taken from {item.mark.marker or 'marks.csv'}"
    if score.late or score.is_late:
        yield f"late: {number(score.late)}% taken from {number(score.earned)}"
    if score.adjustment:
        yield f"adjusted by {float(score.adjustment.value):+g}: {score.adjustment.comment}"
    yield from score.cell_errors
    if score.waiting:
        yield f"written answers waiting: {score.waiting}"


def _write_grades(desk: Desk, scores: Sequence[Score]) -> None:
    course, alike = desk.course, likeness_notes(desk, scores)
    rows = [["student", "score", "max_score", *course.ids, "notes", "id", "held"]]
    for score in scores:
        marks = [
            "waiting" if item.status == "waiting" and not item.old_mark else number(item.standing)
            for item in score.items.values()
        ]
        notes = "; ".join([*alike[score], *_notes(desk, score)])
        start = [score.student.label, number(score.total), str(course.points)]
        rows.append([*start, *marks, notes, score.student.id, score.held])
    content, path = to_csv(rows), course.root / "grades.csv"
    receipt = course.root / "graded" / "grades.digest"
    ours = [digest(content), *(receipt.read_text().split() if receipt.exists() else [])]
    found = path.read_bytes() if path.exists() else content
    if digest(found) not in ours:
        copies = (course.root / f"grades-edited-{count}.csv" for count in itertools.count(1))
        copy = next(copy for copy in copies if not copy.exists())
        replace_file(copy, found)
        print(f"grades.csv had been edited, and is kept as {copy.name}. Marks belong in marks.csv.")
    # Either may be the one on disk if the run stops between these two writes.
    replace_file(receipt, f"{digest(content)} {digest(found)}".encode())
    replace_file(path, content)


def _write_feedback(desk: Desk, scores: Sequence[Score]) -> None:
    folder = desk.course.root / "feedback"
    # A page left under an old name could be sent to the wrong namesake.
    for page in folder.glob("*.html"):
        if GENERATOR.encode() in page.read_bytes():
            page.unlink()
    taken = set()
    for score in scores:
        name = file_name(score.student.label)
        if name.casefold() in taken:
            name = f"{name}-{digest(score.student.label)[:8]}"
        taken.add(name.casefold())
        replace_file(folder / on_disk(f"{name}.html"), feedback_page(desk, score))
