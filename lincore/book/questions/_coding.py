"""A question that is answered with a function."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lincore.book.checking import (
    CodeTest,
    Verdict,
    describe,
    draw_cases,
    evaluate,
    never_varies,
    solution_code,
    split_solution,
    stub_code,
)
from lincore.book.questions._data import given_files, strings_in_code, strings_in_value
from lincore.book.questions._question import Question, Stored
from lincore.book.questions._source import code_behind
from lincore.book.questions._version import Version, markdown, one_line
from lincore.book.questions._work import Block, Cell, HandoutCell, Marked, Result, Work
from lincore.book.stored import PIP_NAMES, check_stored, freeze

# For an instructor who grades with nbgrader.
BLANK_BODY = "    # YOUR CODE HERE\n    raise NotImplementedError()"
BEGIN_SOLUTION = "### BEGIN SOLUTION"
TESTS = "\n".join(
    [
        "check({0})",
        "### BEGIN HIDDEN TESTS",
        "from lincore.course._checks import hidden_test\n",
        "hidden_test({0})",
        "### END HIDDEN TESTS",
    ]
)


@dataclass(frozen=True, kw_only=True)
class Exercise(CodeTest, Question):
    """A function for the student to write, checked automatically. See `Question` for the rest.

    Parameters
    ----------
    prompt, reasoning : str
        The task and the worked solution's text, in Markdown.
    solution : callable
        The reference answer. Its name, arguments and docstring become the stub, and its code
        is shown to students, so it uses only ``np`` and what it imports in its own body.
    cases : callable
        Takes a ``numpy.random.Generator`` and yields each `Case`, the smallest first.
    mistakes : sequence of Mistake
    checklist : str
        A few questions, in plain text, that lead through the steps without giving them away.
        A wrong answer gets them when its cause cannot be pinned down.
    alternative : callable, optional
        A right answer written in another way, which shows that the check is not too narrow.
    judge : callable, optional
        ``judge(got, *inputs)`` returns None for a right result, or a sentence that says what
        was expected. Give one where many results are right. Without it, a result is right
        when it matches the solution's.
    rtol, atol : float
        The relative and absolute tolerances of a match.
    """

    prompt: str
    reasoning: str

    kind = "code"
    order = 1

    def version(self, seed: int = 0) -> Version:
        solution = f"{markdown(self.reasoning)}\n\n```python\n{solution_code(self)}\n```"
        return Version(markdown(self.prompt), stub=stub_code(self), solution=solution)

    def answer_cell(self, exercise_id: str) -> str:
        return f'{stub_code(self)}\n\n\ncheck("{exercise_id}", {self.function})'

    def handout_cells(self, exercise_id: str, version: Version) -> list[HandoutCell]:
        head, body = split_solution(self)
        solved = f"{head}\n    {BEGIN_SOLUTION}\n{body}\n    ### END SOLUTION"
        arguments = f'"{exercise_id}", {self.function}'
        return [
            HandoutCell("code", f"{head}\n{BLANK_BODY}", solved, "answer"),
            HandoutCell(
                "code", f"check({arguments})", TESTS.format(arguments), "check", self.points
            ),
        ]

    def strings_used(self, seed: int) -> Iterator[str]:
        """So a file that only `cases` or a judge reads stays with the instructor."""
        yield from strings_in_code(solution_code(self))
        yield from strings_in_value([case.inputs for case in draw_cases(self, seed)])

    @property
    def code_test(self) -> CodeTest:
        return self

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        if not callable(answer):
            raise TypeError(f"Pass the function without calling it: {self.function}")
        return evaluate(self, answer, seed)

    def stored_check(self, path: Path, seed: int, *, may_show_answer: bool) -> Stored:
        if not may_show_answer and never_varies(self):  # Its results would be the answer.
            return {"function": self.function, "check": None}
        record = freeze(self, draw_cases(self, seed), path.read_text(encoding="utf-8-sig"))
        record["files"] = given_files(self, path, seed)
        packages = [PIP_NAMES.get(module, module) for module in record["needs"]]
        return {"function": self.function, "check": record, "packages": packages}

    def remarks_on_check(self, stored: Stored, *, is_private: bool) -> Iterator[str]:
        if (record := stored["check"]) is None:
            yield "its results never vary, so students get no check, which would show them."
            return
        if is_private and (record["judge_code"] or any(record["symptoms"] or [])):
            yield "students get the code of a judge or symptom, but not of the solution."
        if is_private and self.judge and not record["judge_code"]:
            yield (
                "its judge cannot be handed out, since it needs the solution or a helper. So the "
                "student's check confirms only the solution's own result. Grading uses it."
            )

    @classmethod
    def check_in_download(cls, exercise_id: str, stored: Stored, answer: Any, seed: int) -> None:
        if not callable(answer):
            call = f"check({exercise_id!r}, {stored['function']})"
            raise TypeError(f"Pass the function without calling it: {call}")
        if stored["check"] is None:
            reason = "since that would give its answer away"
            print(f"{exercise_id}: this exercise has no check, {reason}.")
            return
        verdict = check_stored(stored["check"], answer)
        # nbgrader's Validate button takes any cell that raises nothing for a pass.
        if verdict.status != "correct" and os.environ.get("NBGRADER_VALIDATING"):
            raise AssertionError(describe(exercise_id, verdict))
        print(describe(exercise_id, verdict))

    def answer_in(self, work: Work) -> list[Cell]:
        stub = f"{work.solved.partition(BEGIN_SOLUTION)[0]} {BLANK_BODY}"
        in_place = [cell.source for cell in work.section if cell.name == f"{work.name}-answer"]
        return [
            Cell("code", code) for code in code_behind(self.function, work.code, in_place, stub)
        ]

    def grade(self, work: Work) -> Result | None:
        return work.tested

    def feedback(self, marked: Marked) -> Iterator[Block]:
        result = marked.result
        if result.status not in ("", "not attempted", "correct"):
            yield from (Block("answer", cell) for cell in marked.answer)
        if result.report:
            yield Block("report", result.report)
        if result.hint:
            yield Block("line", result.hint, "Hint:")

    def mistake_in(self, result: Result) -> str:
        """An answer gets the checklist when its mistake could not be named."""
        if self.checklist and result.hint and result.hint.endswith(one_line(self.checklist)):
            return result.problem or "wrong, in a way that the exercise does not name"
        return super().mistake_in(result)
