"""Find a short answer in a student's cells, and grade it on the version that they saw."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from lincore.book.checking import Verdict
from lincore.book.questions._source import LONGEST_LINE, QUOTES, assigned, unquoted
from lincore.book.questions._student_id import entered_id, own_version, seen_id
from lincore.book.questions._version import Drawn, Version
from lincore.book.questions._work import Result, Work
from lincore.book.stored import decode

if TYPE_CHECKING:
    from lincore.book.questions._short import ShortAnswer

ANSWER_CELL = """\
answer = "{}"
# Run this cell to see your question. Then type your answer between the quotes, and run it again.
check("{}", answer, student_id)"""
NO_ANSWER = re.compile(r"""(answer\s*=[\s"']*(None)?)?""")
READ = "your answer is read as"  # The cell prints this when it runs.


class Typed(NamedTuple):
    """An answer, and the id whose version it was given for, if its cell says."""

    text: str
    seen_id: str


class TypedWork:
    """One student's work on one question. There are several `answers` if its cell was copied."""

    def __init__(self, question: ShortAnswer, work: Work) -> None:
        self.question, self.work, self.versions = question, work, work.handed_out()
        self.answers = list(self._answers())

    def texts(self) -> list[str]:
        return list(dict.fromkeys([one.text for one in self.answers] or self._stray_text()))

    def result(self) -> Result:
        """Several answers count if they earn the same."""
        if results := [self._on_own_version(answer) for answer in self.answers]:
            if len({result.status for result in results}) == 1:
                return results[-1]
            texts = " and ".join(repr(answer.text) for answer in self.answers[:3])
            return Result("in doubt", f"it is answered more than once, as {texts}")
        if self._stray_text():
            return Result("in doubt", 'there is text, but none in `answer = ""`')
        if self.work.section:
            return Result("not attempted")
        return Result("missing", "the question is not in the notebook")

    def _answers(self) -> Iterator[Typed]:
        name = self.work.name
        call = re.compile(rf"""check\(\s*["']{name}["']\s*,\s*(.{{0,200}}),\s*student_id""")
        for cell in self.work.cells:
            found = call.search(cell.source)
            if not found and cell.name != f"{name}-answer":
                continue
            code = found[1].strip() if found else "answer"
            code = assigned(cell.source, "answer") if code == "answer" else code
            if not (text := unquoted(code)):
                continue
            # An expression such as np.exp(2) counts as what the cell said that it came to.
            if code[0] not in QUOTES and not self.question.readings(self.versions[0].version, text):
                values = re.findall(rf"^{name}: {READ} (.*)", cell.printed, re.MULTILINE)
                text = values[-1][:LONGEST_LINE] if values else text
            yield Typed(text, seen_id(cell))

    def _stray_text(self) -> list[str]:
        """Whatever else was typed under the question, which may be an answer in the wrong place."""
        given = self.work.solved.splitlines()
        texts = map(self.work.own_text, self.work.section)
        lines = [line.strip() for text in texts for line in text.splitlines()]
        return [line for line in lines if line not in given and not NO_ANSWER.fullmatch(line)]

    def _version_for(self, student_id: str) -> Drawn:
        return self.versions[own_version(student_id, self.work.name, len(self.versions))]

    def _on_own_version(self, answer: Typed) -> Result:
        entered = entered_id(self.work.cells)
        student_id = answer.seen_id or entered
        if not student_id and len(self.versions) > 1:
            return Result("in doubt", "no id was entered, so the question's version is unknown")
        seen, other = self._version_for(student_id), self._version_for(entered)
        result = self._on_version(seen, answer.text)
        if not entered or other is seen or result.status == "in doubt":
            return result
        if result.status == "wrong" and self._may_be_right(other, answer.text):
            why = f"it is right for the id {entered!r}, but the question showed another"
            return Result("in doubt", why, report=result.report)
        result.notes.append(f"graded on the numbers that were shown, for the id {student_id!r}")
        return result

    def _on_version(self, drawn: Drawn, text: str) -> Result:
        """`report` is Markdown."""
        question, shown = self.question, drawn.version
        values = question.readings(shown, text)
        report = f"{shown.markdown()}\n\n**Your answer:** `{text.replace('`', '')}`"
        if len(values) == 1 and text not in (read_as := question.as_typed(values[0])):
            report += f", read as `{read_as}`"
        now = self._as_it_is_now(drawn)
        verdicts = [question.judge_anew(value, shown, now) for value in values]
        if why := self._doubt(text, verdicts, shown, now):
            right = f"the right answer is {now.right_answers()}"
            return Result("in doubt", why, notes=[right], report=report)
        hint = verdicts[0].hint if len(verdicts) == 1 else None
        return Result(verdicts[0].status, hint=hint, report=report)

    def _doubt(self, text: str, verdicts: list[Verdict], shown: Version, now: Version) -> str:
        """Text that can be read in two ways counts if both earn the same."""
        question, statuses = self.question, {verdict.status for verdict in verdicts}
        if len(statuses) != 1:
            return f"{text!r} is not one clear answer. {question.doubt(shown, text)}".rstrip(".")
        if statuses == {"unclear"}:
            return verdicts[0].report
        if statuses == {"wrong"}:
            for value in question.near_readings(shown, text):
                if question.judge_anew(value, shown, now).status == "correct":
                    return f"{text!r} would be right if it meant {question.as_typed(value)}"
        return ""

    def _may_be_right(self, drawn: Drawn, text: str) -> bool:
        question, shown, now = self.question, drawn.version, self._as_it_is_now(drawn)
        values = question.readings(shown, text)
        return any(question.judge_anew(value, shown, now).status == "correct" for value in values)

    def _as_it_is_now(self, drawn: Drawn) -> Version:
        """The exercise may have been mended since it was handed out."""
        try:
            return self.question.pose(decode(drawn.numbers), 0)
        except Exception as error:
            raise ValueError(
                f"{self.work.name} fails on the numbers that were handed out: "
                f"{type(error).__name__}: {error}"
            ) from error
