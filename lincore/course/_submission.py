"""Hold a student's notebook against the handout, and give each question its part of it."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from lincore.book.questions import (
    TEXT_STUB,
    Cell,
    Drawn,
    Question,
    Result,
    Version,
    Work,
    defines,
    lies_in,
)
from lincore.book.stored import unpack
from lincore.course._folder import Course
from lincore.course._notebook_file import Notebook, read_notebook

CODE_CHARACTERS = 1_000_000
UNPACKED_BYTES = 100_000_000
# A payload ends in a checksum, by which it is still known after a stray key has damaged it.
CHECKSUM_CHARACTERS = 16
PAYLOAD = re.compile(r"""^check = checker\(\s*["']([\w+/=]+)["'][\s,]*\)""", re.MULTILINE)
ANOTHER_HANDOUT = "the notebook comes from another handout, which asks this question differently"


class Layout:
    """What the assignment looked like when it was handed out."""

    def __init__(self, course: Course) -> None:
        self.course = course
        path = course.notebook("source")
        self.key = path.read_bytes()
        try:
            cells = read_notebook(self.key).cells
        except ValueError as error:
            raise ValueError(f"{path} {error}.") from error
        self.code_characters = sum(len(cell.source) for cell in cells if cell.kind == "code")
        # Those of the handout, which may hold a question that the course has since dropped.
        self.prompts = {
            cell.name.removesuffix("-prompt"): cell.source
            for cell in cells
            if cell.name.endswith("-prompt")
        }
        self.answer_cells = {f"{name}-answer" for name in self.prompts}
        self.code_answers = {cell.name for cell in cells if cell.kind == "code"} & self.answer_cells
        self.given = {cell.source.strip() for cell in cells if cell.name not in self.answer_cells}
        self.solved = {cell.name: cell.source for cell in cells}
        self.payloads = _payloads(self.solved.values())

    def read(self, content: bytes) -> Notebook:
        """Read a submission. An answer that a stray key turned into Markdown is code again."""
        notebook = read_notebook(content)
        cells = [
            cell._replace(kind="code") if cell.name in self.code_answers else cell
            for cell in notebook.cells
        ]
        code = [cell.source for cell in cells if cell.kind == "code"]
        if sum(map(len, code)) > CODE_CHARACTERS + self.code_characters:
            raise ValueError(f"holds more than {CODE_CHARACTERS:,} characters of code")
        functions = [test.function for test in self.course.code_tests.values()]
        if not any(self._section(cell) for cell in cells) and not any(
            defines(source, function) for source in code for function in functions
        ):
            raise ValueError("is not this assignment: it holds none of its exercises")
        return notebook._replace(cells=cells)

    def answers(self, notebook: Notebook) -> dict[str, list[Cell]]:
        return {work.name: question.answer_in(work) for question, work in self._parts(notebook, {})}

    def results(self, notebook: Notebook, tested: Mapping[str, Result]) -> dict[str, Result]:
        """`tested` is what the sandbox found."""
        with self.course.beside_data():
            results = {
                work.name: result
                for question, work in self._parts(notebook, tested)
                if (result := question.grade(work))
            }
        for name in self._asked_differently(notebook):
            if name in results and results[name].status != "not attempted":
                results[name] = Result("in doubt", ANOTHER_HANDOUT)
        return results

    def _asked_differently(self, notebook: Notebook) -> list[str]:
        """The questions that differ, if the notebook began as another handout than this one."""
        theirs = _payloads(cell.source for cell in notebook.cells)
        ending = tuple(packed[-CHECKSUM_CHARACTERS:] for packed in self.payloads)
        if not ending or not theirs or any(packed.endswith(ending) for packed in theirs):
            return []
        handout = self._handout
        try:
            other = unpack(theirs[0], UNPACKED_BYTES)
            asked = {name: one["versions"] for name, one in other["questions"].items()}
            data = [
                name for name, one in handout["files"].items() if other["files"].get(name) != one
            ]
        except (AttributeError, LookupError, TypeError, ValueError, zlib.error):
            return self.course.ids  # It is not this handout's, and what it asked cannot be read.
        return [
            name
            for name, question in self.course.exercises.items()
            if asked.get(name) != handout["questions"][name]["versions"]
            or any(lies_in(file, question.files) for file in data)
        ]

    def _parts(
        self, notebook: Notebook, tested: Mapping[str, Result]
    ) -> Iterator[tuple[Question, Work]]:
        sections = self._sections(notebook.cells)
        code = [
            cell.source
            for cell in notebook.cells
            if cell.kind == "code" and cell.name != "setup" and not PAYLOAD.search(cell.source)
        ]
        for name, question in self.course.exercises.items():
            work = Work(
                name=name,
                cells=notebook.cells,
                code=code,
                section=sections.get(name, []),
                own_text=partial(self._own_text, name),
                solved=self.solved.get(f"{name}-answer", ""),
                handed_out=partial(self._handed_out, name),
                tested=tested.get(name),
            )
            yield question, work

    def _sections(self, cells: Sequence[Cell]) -> dict[str, list[Cell]]:
        """Each exercise's cells, from its question up to the next."""
        sections: dict[str, list[Cell]] = {}
        current = None
        for cell in cells:
            if current := self._section(cell) or current:
                sections.setdefault(current, []).append(cell)
        return sections

    def _section(self, cell: Cell) -> str | None:
        """The exercise that a cell is known to belong to, by its id or else by its heading."""
        name, _, role = cell.name.rpartition("-")
        if name in self.prompts and role in ("prompt", "answer", "check"):
            return name
        heading = cell.source.lstrip().partition("\n")[0].strip()
        return next(
            (name for name, text in self.prompts.items() if text.partition("\n")[0] == heading),
            None,
        )

    def _own_text(self, exercise: str, cell: Cell) -> str:
        text = cell.source.strip()
        if text in self.given:
            return ""
        if cell.name not in self.answer_cells and self._section(cell) == exercise:
            question = {line.strip() for line in self.prompts.get(exercise, "").splitlines()}
            text = "\n".join(line for line in text.splitlines() if line.strip() not in question)
        return text.replace(TEXT_STUB, "").strip()

    def _handed_out(self, exercise: str) -> list[Drawn]:
        try:
            return self._versions[exercise]
        except (LookupError, ValueError, zlib.error) as error:
            raise ValueError(
                f"{self.course.notebook('source')} no longer holds the numbers that students were "
                "given. Put back the file that `lincore assign` wrote."
            ) from error

    @cached_property
    def _handout(self) -> dict[str, Any]:
        (packed,) = self.payloads
        return unpack(packed)

    @cached_property
    def _versions(self) -> dict[str, list[Drawn]]:
        numbers = unpack(json.loads(self.key)["metadata"]["lincore_numbers"])
        return {
            name: [
                Drawn(own, Version(**shown))
                for own, shown in zip(numbers[name], question["versions"], strict=True)
            ]
            for name, question in self._handout["questions"].items()
        }


def _payloads(sources: Iterable[str]) -> list[str]:
    """What a handout's first code cell carries. That cell may be gone, or pasted in twice."""
    return [packed for source in sources for packed in PAYLOAD.findall(source)]
