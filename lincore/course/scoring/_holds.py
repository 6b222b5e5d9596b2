"""Each doubt that holds a student back, in words, with the rows of marks.csv that settle it."""

from typing import NamedTuple

from lincore.book.questions import Result
from lincore.course import _words as words
from lincore.course._text import number, some
from lincore.course.ledger import HandIn
from lincore.course.scoring._students import Student

Row = tuple[str, str, str]


class Hold(NamedTuple):
    """`ways` say what each row does. `advice` is the way out that is no row."""

    kind: str
    reason: str
    ways: dict[Row, str]
    advice: str = ""


def code_of(hand_in: HandIn) -> str:
    return words.FILE_PREFIX + hand_in.code


def unknown_owner(hand_in: HandIn, candidates: list[Student]) -> Hold:
    ways = {(code_of(hand_in), words.OWNER, one.id): f"it is {one.label}'s" for one in candidates}
    ways = ways or {(code_of(hand_in), words.OWNER, "ID"): "it is that student's"}
    ways[code_of(hand_in), words.OWNER, words.NOBODY] = "leave the file out"
    doubt = "names no student of this class"
    if candidates:
        doubt = f"could belong to {some([one.label for one in candidates])}, or another of the name"
    return Hold("Whose file is it?", f"{hand_in.file} {doubt}", ways)


def unreadable(student: Student, hand_in: HandIn) -> Hold:
    ways = {(student.id, words.HAND_IN, code_of(hand_in)): "count it, with 0 for all not marked"}
    advice = "Ask for the notebook again, or give each exercise a mark."
    return Hold("No notebook could be read", hand_in.problem, ways, advice)


def which_counts(
    student: Student, reason: str, totals: list[tuple[HandIn, float]], has_latest: bool
) -> Hold:
    ways = {
        (student.id, words.HAND_IN, code_of(one)): f"count {one.file}, worth {number(total)}"
        for one, total in totals
    }
    ways[words.EVERYONE, words.HAND_IN, words.BEST] = "count everyone's best hand-in"
    if has_latest:
        ways[words.EVERYONE, words.HAND_IN, words.LATEST] = "count everyone's latest hand-in"
    return Hold("Which hand-in counts?", reason, ways)


def not_run(failure: str) -> Hold:
    reason = f"the grader failed on this notebook ({failure})" if failure else "not graded yet"
    return Hold("The notebook has not been run", reason, {}, "Run `lincore grade` again.")


def in_doubt(student: Student, exercise: str, result: Result) -> Hold:
    advice = "Where a package or a newer Python is missing, install it and grade with --force."
    ways = {(student.id, exercise, "POINTS"): "; ".join(["mark it yourself", *result.notes])}
    return Hold("The grader cannot judge an answer", f"{exercise}: {result.problem}", ways, advice)


def stale(student: Student, exercise: str, cause: str, by_hand: bool) -> Hold:
    ways = {(student.id, exercise, "POINTS"): "give the mark that it has now"}
    advice = "`lincore mark` deals a changed written answer out again." if by_hand else ""
    if not by_hand:
        ways[student.id, exercise, words.WITHDRAW] = "take the grader's result"
    return Hold("A mark is out of date", f"{exercise}: {cause} after it was marked", ways, advice)


def disputed(student: Student, exercise: str, conflict: str) -> Hold:
    ways = {(student.id, exercise, "POINTS"): "give the mark that counts"}
    return Hold("Markers disagree", f"{exercise}: markers disagree ({conflict})", ways)


def lowered(exercise: str) -> Hold:
    ways = {
        (words.EVERYONE, words.REGRADE, words.BETTER): "everyone keeps their better mark",
        (words.EVERYONE, words.REGRADE, words.NEW): "everyone takes their new mark",
    }
    advice = "For one student, write their id in place of `everyone`."
    return Hold("A regrade lowered a mark", f"{exercise}: a regrade lowered the mark", ways, advice)


def unknown_lateness(student: Student, hand_in: HandIn) -> Hold:
    ways = {
        (student.id, words.LATE, "PERCENT"): "take this share, or 0",
        (words.EVERYONE, words.LATE, words.ON_TIME): "all such work is on time",
    }
    advice = "Give --due, written with a time zone only if the files' times have one."
    if hand_in.lms == words.MOODLE:
        advice = "Grade a fresh download, with a fresh worksheet in English as --roster."
    elif not hand_in.time:
        advice = ""
    reason = "nothing says whether the work is late"
    return Hold("Lateness cannot be read", reason, ways, advice)
