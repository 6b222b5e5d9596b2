"""Judge what a student's process says that an answer returned. None of it is trusted."""

import json
import re
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lincore.book.checking import Case, CodeTest, Outcome, Verdict, assess, attempt, never_varies
from lincore.book.questions import Result
from lincore.book.stored import decode, encode, freeze
from lincore.course._folder import Course, digest

REPORT_CHARACTERS = 5000
# Parsing and judging silence warnings, which only one thread at a time may do.
QUIET = threading.Lock()


class Judge:
    """One exercise's test, on the cases of one seed."""

    def __init__(self, test: CodeTest, cases: Sequence[Case], source: str) -> None:
        self.test, self.cases, self.source = test, cases, source
        inputs = encode([case.inputs for case in cases])
        self.request = {"function": test.function, "cases": inputs}
        # Diagnosis is slow, and a class gives the same few wrong answers again and again.
        self._verdicts: dict[str, Verdict] = {}

    @classmethod
    def of_course(cls, course: Course, seed: int) -> dict[str, "Judge"]:
        tests = course.code_tests
        return {
            name: cls(tests[name], cases, course.exercise_file(name).read_text("utf-8-sig"))
            for name, cases in course.cases(seed).items()
        }

    @cached_property
    def check_request(self) -> dict[str, Any] | None:
        """Asks for the student's own check, unless that would show the graded answer."""
        with QUIET:
            if never_varies(self.test):
                return None
            return self.request | {"check": freeze(self.test, self.cases, self.source)}

    def result(self, reply: dict[str, Any], code: str) -> Result:
        """Say nothing that could hold the data. A line is quoted only if it stands in `code`."""
        if "error" in reply:
            return Result("wrong", f"the code {raised(str(reply['error']))}")
        if (ruling := self._rule(reply)) is None:
            return Result("wrong", "the code returned something that cannot be read")
        verdict, outcomes = ruling
        result = Result(verdict.status, hint=verdict.hint)
        failed = next((outcome for outcome in outcomes if outcome.error is not None), None)
        if failed and verdict.status == "wrong":
            result.problem = f"the code {raised(str(failed.error))}"
            line = str(failed.line).partition(": ")[2]
            result.report = f"It raised at: {line}" if line and line in code else ""
        return result

    def verdict(self, reply: dict[str, Any]) -> Verdict | None:
        """What `check` would show of these cases."""
        if "error" in reply:
            return Verdict("wrong", f"It raised {reply['error']}"[:REPORT_CHARACTERS])
        match reply.get("verdict"):
            case ["wrong", str(report), str() | None as hint]:
                return Verdict(
                    "wrong", report[:REPORT_CHARACTERS], hint and hint[:REPORT_CHARACTERS]
                )
        ruling = self._rule(reply)
        return ruling and ruling[0]._replace(report=ruling[0].report[:REPORT_CHARACTERS])

    def errors(self, reply: dict[str, Any]) -> list[str | None]:
        """What the answer raised on each case."""
        try:
            outcomes = [Outcome(*decode(item)) for item in reply["outcomes"]]
        except Exception:
            return []
        return [item.error and str(item.error) for item in outcomes]

    def passes_apart_from(self, reply: dict[str, Any], unknown: Sequence[bool]) -> bool:
        """Whether the answer could be right, if the `unknown` cases are counted as passed."""
        with QUIET:
            outcomes = [
                encode(list(attempt(self.test.solution, case.inputs))) if excused else outcome
                for case, outcome, excused in zip(
                    self.cases, reply["outcomes"], unknown, strict=False
                )
            ]
        ruling = self._rule({"outcomes": outcomes})
        return ruling is not None and ruling[0].status == "correct"

    def _rule(self, reply: dict[str, Any]) -> tuple[Verdict, list[Outcome]] | None:
        with QUIET:
            try:
                outcomes = [Outcome(*decode(item)) for item in reply["outcomes"]]
                if (key := digest(json.dumps(reply))) not in self._verdicts:
                    self._verdicts[key] = assess(self.test, self.cases, outcomes)
                return self._verdicts[key], outcomes
            except Exception:
                # This raises again if the solution is what failed, which must cost no marks.
                own = [attempt(self.test.solution, case.inputs) for case in self.cases]
                assess(self.test, self.cases, own)
                return None


def raised(error: str) -> str:
    """Describe an error without its message, which could hold the grading data."""
    kind = error.partition(":")[0]
    kind = kind if re.fullmatch(r"[A-Za-z_]{1,40}", kind) else "an error"
    if unknown := re.search(r"name '\w{1,40}' is not defined|No module named '[\w.]{1,40}'", error):
        return f"raised {kind} ({unknown[0]})"
    return {"EOFError": "asked for input", "SystemExit": "called exit"}.get(kind, f"raised {kind}")
