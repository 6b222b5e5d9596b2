"""What Gradescope runs: grade one submission as `lincore grade` would, and write results.json."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lincore.course import _words as words
from lincore.course._desk import Desk
from lincore.course._folder import Course, replace_file
from lincore.course._judging import judge
from lincore.course.intake import edition_of, read_download
from lincore.course.report import feedback_markdown
from lincore.course.run import Sandbox, try_solutions
from lincore.course.scoring import Score

Json = dict[str, Any]
# Seen at once, a result would let a student try one option after another.
UNTIL_PUBLISHED: Json = {"visibility": "after_published"}


def results_of(root: Path, submission: Path) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        desk = Desk(shutil.copytree(root, Path(scratch, "course")))
        download = Path(scratch, "download")
        shutil.copytree(submission, download / "submissions" / "student", symlinks=True)
        try:
            hand_ins, _ = read_download(desk.layout, desk.ledger, download, words.FILES)
        except ValueError:
            return _unread("no notebook was handed in")
        for hand_in in hand_ins:  # Whatever their folders are called, all files are this student's.
            hand_in.name, hand_in.other_names, hand_in.late = "student", [], False
        desk.ledger.add([*hand_ins, edition_of(desk.course, desk.ledger)])
        judge(desk, lambda: Sandbox.choose("auto", [root.resolve(), Path(scratch)]), 1)
        (score,) = desk.scores()
        if score.problem:
            return _unread(score.problem.replace("submissions/student/", ""))
        answered = sum(map(bool, desk.answers(score).values()))
        output = f"Your notebook was read: {answered} of {len(score.items)} questions are answered."
        tests = list(_tests(desk, score))
        if not score.holds:
            return {"score": score.earned, "output": output, "tests": tests}
        # Gradescope has no hold, and a result with no score is shown at once. That would tell a
        # student that one reading of an unclear answer is right. A score is shown only later.
        held = {"name": "Held for your instructor", "output": score.held} | UNTIL_PUBLISHED
        return {"score": -1 - desk.course.points, "output": output, "tests": [held, *tests]}


def _tests(desk: Desk, score: Score) -> Iterator[Json]:
    for place, (name, exercise) in enumerate(desk.course.exercises.items(), 1):
        if not exercise.marked_by_hand:
            points = score.items[name].points or 0
            yield UNTIL_PUBLISHED | {
                "name": exercise.title,
                "number": str(place),
                "score": points,
                "max_score": exercise.points,
                "status": "passed" if points else "failed",
                "output": feedback_markdown(desk, score, name),
                "output_format": "md",
            }


def _unread(problem: str) -> Json:
    return {"score": 0, "output": f"Not graded: {problem}. Hand in your one .ipynb file again."}


def main(root: Path, *paths: Path) -> None:
    """Without a submission and a place for the results, only try the solutions."""
    if paths:
        submission, out = paths
        replace_file(out, json.dumps(results_of(root, submission), indent=1).encode())
    elif (course := Course.open(root)).code_tests:
        try_solutions(course, Sandbox.choose("auto", [course.root]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
