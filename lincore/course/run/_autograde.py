"""Run one notebook's code in a student process, and judge its answers in this one."""

import ast
import contextlib
import threading
from typing import Any

from lincore.book.checking import NOT_ATTEMPTED
from lincore.book.questions import Result, defines
from lincore.book.stored import bound_names
from lincore.course._notebook_file import Notebook
from lincore.course.run._borrowed import borrowed
from lincore.course.run._doubt import Doubts
from lincore.course.run._judge import QUIET, Judge, raised
from lincore.course.run._launcher import Launcher, MachineFailure
from lincore.course.run._process import Stopped, StudentProcess
from lincore.course.run._statements import (
    Statement,
    is_stub,
    loads_checks,
    only_defines,
    salvage,
    split,
    translated,
)

SIDE_WORK = 6  # time limits that code outside the answers may use up, before only definitions run
DRAFTS = 2  # time limits that one answer may use up, before only its last version is tried
MOST_NOTES = 3
# Of an answer's versions the highest counts, and of equals the last. Any failure ranks 1.
RANK = {"correct": 3, "in doubt": 2, "not attempted": 0}
SLOW_TO_IMPORT = (
    *("pandas", "matplotlib.pyplot", "seaborn", "sklearn.linear_model", "sklearn.metrics"),
    *("scipy.linalg", "scipy.optimize", "scipy.sparse", "scipy.special", "scipy.stats"),
)
DOUBT = "it needs {}, which the grader does not have"
DIFFERS = "it passed the student's own check, and fails that same check in the grader's Python"
PASSES_CHECK = "It passes your own check, so look for what it takes for granted about the input."


def notebook_seconds(seconds: float, exercises: int) -> float:
    """How long a whole notebook may take, given the limit for one answer."""
    return seconds * (2 * SIDE_WORK + (DRAFTS + 2) * exercises)


def autograde(
    notebook: Notebook,
    hidden: dict[str, Judge],
    public: dict[str, Judge],
    launcher: Launcher,
    cancel: threading.Event,
) -> tuple[dict[str, Result], list[str]]:
    """Return each coding exercise's result, and notes on the rest of the notebook."""
    if not hidden:
        return {}, []
    cells = {n: cell.source for n, cell in enumerate(notebook.cells, 1) if cell.kind == "code"}
    code = "\n".join(cells.values())
    modules = [name for name in SLOW_TO_IMPORT if all(part in code for part in name.split("."))]
    with contextlib.closing(StudentProcess(launcher, modules, cancel)) as process:
        run = _Run(hidden, process, code, Doubts(notebook))
        for number, source in cells.items():
            run.cell(number, source)
        results, notes = run.finish()
        # Afresh, so that nothing which has seen the grading data can write the student's report.
        process.close()
        for name, result in results.items():
            passed = f"{name}: correct."
            if result.status in ("wrong", "stopped") and run.tried.get(name) is result:
                at_home = any(passed in cell.printed.splitlines() for cell in notebook.cells)
                results[name] = _explained(result, public[name], process, passed_at_home=at_home)
    if any(result.status != "correct" for result in results.values()):
        launcher.require_room()
        if process.trouble:
            raise MachineFailure(process.trouble)
    return results, notes


def _explained(
    result: Result, public: Judge, process: StudentProcess, *, passed_at_home: bool
) -> Result:
    """Repeat the student's own check. If it passed for them, the two Pythons may differ."""
    # WebAssembly is slower, and its integers overflow sooner, so any failure there may be its own.
    differs = passed_at_home and process.launcher.in_webassembly
    if (result.status == "stopped" and not differs) or public.check_request is None:
        return result
    try:
        reply = process.ask(public.check_request)
    except Stopped:
        return Result("in doubt", DIFFERS) if differs else result
    verdict = public.verdict(reply)
    if verdict and verdict.status == "wrong":
        error = next(filter(None, public.errors(reply)), None)
        # A name that is not defined was in a cell that the student has since deleted.
        if not str(error).startswith("NameError") and (differs or (passed_at_home and error)):
            return Result("in doubt", DIFFERS, report=verdict.report)
        result.report, result.hint = verdict.report, verdict.hint or result.hint
    elif verdict and verdict.status == "correct":
        result.report = f"{PASSES_CHECK}\n{result.report}".strip()
    return result


class _Run:
    """An answer is tried after each cell that defines it and again at the end, until it is right.

    So neither a draft elsewhere, a helper defined further down, nor a name used twice costs marks.
    """

    def __init__(
        self, judges: dict[str, Judge], process: StudentProcess, code: str, doubts: Doubts
    ) -> None:
        self.judges, self.process, self.code = judges, process, code
        self.seconds = process.limits.seconds
        self.budget = notebook_seconds(self.seconds, len(judges))
        self.functions = {name: item.test.function for name, item in judges.items()}
        self.results: dict[str, Result] = {}
        self.versions: dict[str, set[str]] = {name: set() for name in judges}
        self.ran: list[ast.stmt] = []
        self.notes: list[str] = []
        self.side_work = 0.0
        self.answer_work = dict.fromkeys(judges, 0.0)
        self.postponed: set[str] = set()
        self.doubts = doubts
        self.tried: dict[str, Result] = {}

    def cell(self, number: int, source: str) -> None:
        with QUIET:
            python = translated(source)
        try:
            with QUIET:
                statements = split(python)
        except SyntaxError as error:
            with QUIET:  # Another answer may need a helper or an import from this cell.
                statements, broken = salvage(python)
            for piece, its_error in broken:
                self.doubts.unreadable(piece, its_error)
            self._statements(number, statements)
            self._unreadable(number, source, error)
        else:
            self._statements(number, statements)

    def finish(self) -> tuple[dict[str, Result], list[str]]:
        for name, function in self.functions.items():
            stopped = name in self.results and self.results[name].status == "stopped"
            if not stopped or name in self.postponed:
                self._try(name)
            if need := self.doubts.unset.get(function):
                self._keep(name, Result("in doubt", DOUBT.format(need)))
            absent = Result("missing", f"no function called {function} was defined")
            result = self.results.setdefault(name, absent)
            if (count := len(self.versions[name])) > 1:
                result.notes.append(f"defined in {count} ways, of which the best counts")
        notes = list(dict.fromkeys(self.notes))
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more errors in cells"]
        if self.process.spent > self.budget:
            notes.append("the notebook as a whole ran out of time")
        return self.results, notes

    def _statements(self, number: int, statements: list[Statement]) -> None:
        defined = set()
        for statement in statements:
            node, bound = statement.node, bound_names(statement.node)
            answers = [name for name, function in self.functions.items() if function in bound]
            if is_stub(node) and any(self.versions[name] for name in answers):
                continue  # a leftover copy of the stub must not replace the answer
            last = statement is statements[-1]
            if self._worth_running(node) and self._run(number, statement, last):
                defined.update(answers)
                for name in [] if is_stub(node) else answers:
                    self.versions[name].add("".join(statement.code.split()))
        for name in sorted(defined):
            if self.answer_work[name] < DRAFTS * self.seconds:
                self._try(name)
            else:
                self.postponed.add(name)

    def _unreadable(self, number: int, source: str, error: SyntaxError) -> None:
        problem = f"cell {number} has a syntax error"
        problem += f" on line {error.lineno}" if error.lineno else ""
        report = f"{error.msg}\n  at  {(error.text or '').strip()[:200]}"
        answers = [name for name, function in self.functions.items() if defines(source, function)]
        for name in answers:
            self._keep(name, Result("stopped", problem, report=report))
        if all(self.results[name].status == "correct" for name in answers):
            self.notes.append(problem)

    def _worth_running(self, node: ast.stmt) -> bool:
        if self.process.spent > self.budget or loads_checks(node):
            return False
        return self.side_work <= SIDE_WORK * self.seconds or only_defines(node)

    def _run(self, number: int, statement: Statement, last: bool) -> bool:
        before = self.process.spent
        try:
            reply = self.process.run(statement.code, last=last)
        except Stopped as stop:
            self.notes.append(f"cell {number} {stop}")
            return False
        finally:
            self.side_work += self.process.spent - before
        self.ran.append(statement.node)
        error = str(reply["error"]) if "error" in reply else None
        self.doubts.ran(statement.node, error, reply.get("lacks"))
        if error is not None and not error.startswith(NOT_ATTEMPTED):
            self.notes.append(f"cell {number} {raised(error)}")
        return error is None

    def _try(self, name: str) -> None:
        if name in self.results and self.results[name].status == "correct":
            return
        if self.process.spent > self.budget:
            return
        judge, before = self.judges[name], self.process.spent
        try:
            reply = self.process.ask(judge.request)
        except Stopped as stop:
            self.tried[name] = Result("stopped", f"the code {stop}")
            self._keep(name, self.tried[name])
            return
        finally:
            self.answer_work[name] += self.process.spent - before
        if "missing" in reply:
            return
        result = self.tried[name] = judge.result(reply, self.code)
        if result.status == "wrong" and (need := self._need(name, reply)):
            result = Result("in doubt", DOUBT.format(need))
        with QUIET, contextlib.suppress(RecursionError):
            if result.status == "correct" and (calls := borrowed(judge.test, self.ran)):
                result.notes.append(f"calls {', '.join(calls)}, which the solution does not")
        self._keep(name, result)

    def _need(self, name: str, reply: dict[str, Any]) -> str | None:
        """What a failing answer lacked here, unless it is also wrong where it lacked nothing."""
        judge, doubts = self.judges[name], self.doubts
        if need := doubts.behind_names([self.functions[name]]):
            return need
        lacks = reply.get("lacks")
        if not isinstance(lacks, list):
            return doubts.named(lacks)
        pairs = zip(lacks, judge.errors(reply), strict=False)
        needs = [doubts.named(lack) or doubts.behind_error(error) for lack, error in pairs]
        if any(needs) and judge.passes_apart_from(reply, [bool(need) for need in needs]):
            return next(filter(None, needs))
        return None

    def _keep(self, name: str, result: Result) -> None:
        earlier = self.results.get(name)
        if earlier is None or RANK.get(result.status, 1) >= RANK.get(earlier.status, 1):
            self.results[name] = result
