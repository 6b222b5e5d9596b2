"""The LMS's own sheet with one column filled in, and a zip file of feedback."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lincore.book.stored import zipped
from lincore.course import _words as words
from lincore.course._desk import Desk
from lincore.course._folder import replace_file, shown
from lincore.course._spreadsheet import Table, as_text
from lincore.course._text import file_name, number, some
from lincore.course.intake import read_roster, upload_name
from lincore.course.ledger import Decision, HandIn, Person, Roster
from lincore.course.report import _columns
from lincore.course.report._feedback import feedback_notebook, feedback_page
from lincore.course.scoring import Directory, Marks, Score, Student

CHARGED_TWICE = "since a late policy in Canvas would be charged on top of yours"
STEPS = {
    words.CANVAS: [
        "In Grades, set the assignment to post grades manually, so that nobody sees them early.",
        "In Grades, choose Import and upload {sheet}. Read the list of changes before you save.",
        "On the assignment's page, choose Re-upload Submissions and upload {feedback}.",
        "Post the grades.",
    ],
    words.MOODLE: [
        "Choose Upload grading worksheet and upload {sheet}. Leave the box that overrides newer "
        "grades unticked.",
        "Only then choose Upload multiple feedback files in a zip, and upload {feedback}.",
        "Before you export again, download a fresh worksheet: Moodle skips an older one's grades.",
    ],
    words.BLACKBOARD: [
        "In the Grade Centre, choose Work Offline, then Upload, and upload {sheet}.",
        "Blackboard takes no feedback in bulk. Send each student their page from {feedback}.",
    ],
    words.BRIGHTSPACE: [
        "In Grades, choose Enter Grades, then Import, and upload {sheet}.",
        "In the assignment's submissions, choose Add Feedback Files and upload {feedback}.",
    ],
}


class Destination(NamedTuple):
    """`sheet` is the LMS's, if there is one. It is `fresh` if it was given for this export."""

    lms: str
    sheet: Roster | None
    fresh: bool
    column: str | None
    out_of: float | None
    no_late_policy: bool


def check_sheet(desk: Desk, scores: Sequence[Score], to: Destination) -> None:
    """Raise ValueError if an export to this sheet would be refused."""
    sheet, table = _sheet(desk, scores, to)
    _columns.find_column(to.lms, table, desk.course.assignment, to.column, to.out_of)
    _rows_of(scores, sheet)


def export(desk: Desk, scores: Sequence[Score], to: Destination) -> Iterator[str]:
    """Write both files, and yield what the instructor should know and do."""
    course = desk.course
    sheet, table = _sheet(desk, scores, to)
    column = _columns.find_column(to.lms, table, course.assignment, to.column, to.out_of)
    people, marks = _rows_of(scores, sheet), Marks(desk.facts)
    left_out: dict[str, list[str]] = defaultdict(list)
    files: dict[str, bytes] = {}
    filled, excusals, cells = set(), [], table.rows
    for score in scores:
        student, person = score.student, people.get(score)
        cell = cells[person.row][column.place] if person else ""
        # An earlier sheet does not bring back an excusal that was withdrawn since.
        is_news = to.fresh or not marks.history(student.keys, words.EXCUSED)
        if cell.lower() in _columns.EXCUSED and is_news and not score.excusal:
            who, why = student.keys[0], f"Excused in {to.lms.capitalize()}"
            excusals.append(Decision(who=who, topic=words.EXCUSED, value=words.YES, comment=why))
        if reason := _reason_to_leave_out(score, person, cell, column, to):
            left_out[reason].append(student.label)
            if student.lms == words.ANONYMOUS and not score.unfinished:
                files |= _feedback(desk, score, to.lms, None)
            continue
        assert person is not None and score.total is not None
        share = score.total / course.points
        if to.lms in (words.MOODLE, words.BRIGHTSPACE) and share > 1:
            share = 1
            yield f"{student.label} gets the maximum, since {to.lms.capitalize()} takes no more."
        line = table.lines[person.row - 1]
        line += [""] * (column.place + 1 - len(line))
        line[column.place] = number(round(share * column.most, 2)).replace(".", column.decimal_mark)
        filled.add(person.row)
        if not (feedback := _feedback(desk, score, to.lms, person)) and score.hand_in:
            yield f"No upload to attach feedback to, {student.label}: send them their page."
        files |= feedback
    desk.ledger.add(excusals)
    title = table.header[column.place]
    if to.sheet and not to.fresh:
        _drop_old_grades(to.lms, table, column.place, {one.row for one in sheet.people} - filled)
        yield "This is the sheet that you gave earlier, so it goes back with the new grades alone."
    ending = ".xls" if sheet.suffix == ".xls" else ".csv"
    paths = [course.root / "export" / f"{to.lms}{end}" for end in (ending, "-feedback.zip")]
    replace_file(paths[0], table.as_it_came())
    replace_file(paths[1], zipped(files))
    for reason, labels in left_out.items():
        yield f"Left out, {reason} ({len(labels)}): {some(labels, 20)}"
    if CHARGED_TWICE in left_out:
        yield "  If the course has no late policy in Canvas, add --no-canvas-late-policy."
        yield "  If it has one, leave the penalty to Canvas: grade with --late 0."
    count = len(filled)
    yield f"Filled in {count} grades in {title!r}, out of {column.most:g}. Now, in this order:"
    for place, step in enumerate(STEPS[to.lms], 1):
        yield f"  {place}. " + step.format(sheet=shown(paths[0]), feedback=shown(paths[1]))
    unpenalized = [score for score in scores if _is_late_in_canvas(score) and not score.late]
    if to.lms == words.CANVAS and unpenalized and not to.no_late_policy:
        yield "If the course has a late policy in Canvas, it takes its share from late work too."


def _reason_to_leave_out(
    score: Score, person: Person | None, cell: str, column: _columns.Column, to: Destination
) -> str:
    if cell.lower() in _columns.EXCUSED:
        return "excused in the sheet"
    if score.excusal:
        return "excused, so excuse them in the LMS too"
    if score.holds:
        return "held, as `lincore status` shows"
    if score.unfinished:
        return "written answers waiting" if score.waiting else score.unfinished
    if score.student.lms == words.ANONYMOUS:
        return "anonymous, so post the grades in Canvas, download again, grade and export"
    if person is None:
        return "no row of the sheet is theirs alone"
    if person.row in column.locked:
        return "the grade is locked"
    if not _columns.REPLACEABLE.fullmatch(cell):
        return f"the sheet has {cell!r} for them"
    if (
        to.lms == words.CANVAS
        and score.late
        and _is_late_in_canvas(score)
        and not to.no_late_policy
    ):
        return CHARGED_TWICE
    return ""


def _is_late_in_canvas(score: Score) -> bool:
    return any(one.late for one in score.student.hand_ins if one.lms == words.CANVAS)


def _sheet(desk: Desk, scores: Sequence[Score], to: Destination) -> tuple[Roster, Table]:
    """Canvas alone takes a sheet that it did not write."""
    if to.sheet:
        content = desk.ledger.content(to.sheet.digest)
        return to.sheet, read_roster(content, desk.facts.of(HandIn))[1]
    if to.lms != words.CANVAS:
        raise ValueError(f"Download the sheet of grades from {to.lms.capitalize()}: --sheet FILE.")
    people = [
        Person(known_as, score.student.name)
        for score in scores
        for lms, known_as in score.student.accounts[:1]
        if lms == words.CANVAS and not score.unfinished
    ]
    title = to.column or desk.course.assignment
    lines = [["Student", "ID", "Section", title], ["Points Possible", "", "", number(to.out_of)]]
    lines += [[as_text(person.name), person.id, "", ""] for person in people]
    people = [person._replace(row=row) for row, person in enumerate(people, 3)]
    return Roster(lms=words.CANVAS, people=people, digest=""), Table(lines)


def _rows_of(scores: Sequence[Score], sheet: Roster) -> dict[Score, Person]:
    """Each student's row, where there is exactly one and it is nobody else's."""
    listed = Directory.of_roster(sheet)
    found = {
        score: rows[0].person
        for score in scores
        if len(rows := _candidates(score.student, listed, sheet.lms)) == 1 and rows[0].person
    }
    with_work = [
        score for score in scores if score.hand_in and score.student.lms != words.ANONYMOUS
    ]
    if sheet.digest and with_work and not any(score in found for score in with_work):
        raise ValueError("No student who handed in is in that sheet. Is it this assignment's?")
    claims = Counter(person.row for score, person in found.items() if score.hand_in or score.total)
    return {score: person for score, person in found.items() if claims[person.row] <= 1}


def _candidates(student: Student, listed: Directory, lms: str) -> list[Student]:
    """By the LMS's own id if the student has one, and else by whatever the class list gave."""
    own = [student.id] if student.lms == lms and student.person else []
    own += [known_as for source, known_as in student.accounts if source == lms]
    if lms == words.BRIGHTSPACE:  # The number in its downloads is in none of its sheets.
        own = own[:1] if student.person and student.lms == lms else []
    if own:
        return [one for one in listed.with_id(own[0]) if one.id == own[0]]
    person = student.person or Person("", "")
    ids = [] if words.MOODLE in (lms, student.lms) else [student.id, *person.aliases]
    if student.person is None and student.lms != words.FILES:
        ids = []  # Another LMS's number says nothing here.
    for known_as in [*ids, person.email]:
        if rows := listed.with_id(known_as):
            return rows
    return listed.with_name(student.name)


def _feedback(desk: Desk, score: Score, lms: str, person: Person | None) -> dict[str, bytes]:
    """Under the name by which the LMS gives it to this student, and to nobody else."""
    student = score.student
    # A group's upload bears one member's id, and another's page may hold their own adjustment.
    accounts = [(words.CANVAS, student.id)] if student.in_group else student.accounts
    theirs = [
        one for one in student.hand_ins if one.lms.startswith(lms) and (one.lms, one.id) in accounts
    ]
    upload = upload_name(max(theirs, key=lambda one: (one.order, one.number))) if theirs else ""
    if lms == words.CANVAS:
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        if upload.lower().endswith(".zip"):
            return {upload: zipped({"feedback.html": feedback_page(desk, score)})}
        return {upload: feedback_notebook(desk, score)} if upload else {}
    assert person is not None
    if lms == words.MOODLE:
        name = file_name(student.name).replace("_", " ")
        folder = upload.lstrip(".~ ") or f"{name}_{person.id}_assignsubmission_file_"
        path = f"{folder}/feedback.html"
    elif lms == words.BRIGHTSPACE:
        path = upload and f"{' - '.join(upload.split(' - ')[:3])} - feedback.html"
    else:
        path = f"{file_name(person.id)}.html"
    return {path: feedback_page(desk, score)} if path else {}


def _drop_old_grades(lms: str, table: Table, place: int, unfilled: set[int]) -> None:
    """An older sheet would put back what other assignments and students had then."""
    others = set(_columns.grade_columns(lms, table)) - {place}
    table.lines = [
        [cell for at, cell in enumerate(line) if at not in others]
        for row, line in enumerate(table.lines, 1)
        if row not in unfilled
    ]
