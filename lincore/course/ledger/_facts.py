"""Each kind of fact. The names of these classes and their fields are the course folder's format."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from lincore.book.questions import Result


@dataclass(kw_only=True)
class Fact:
    """`number` orders all facts. Those that were taken in together share an `arrival`."""

    number: int = field(default=0, compare=False)
    arrival: int = field(default=0, compare=False)


@dataclass(kw_only=True)
class HandIn(Fact):
    """A notebook or, if `problem` is set, the reason why a file is none.

    `lms`, `id` and `name` are what the download says of its owner. `order` is the LMS's upload
    number or time, as text that sorts. `late` is None if the download does not say. `answers`
    holds a digest of each exercise's answer, and "" for one that was left blank.
    """

    code: str
    file: str
    digest: str
    lms: str
    id: str = ""
    name: str = ""
    other_names: list[str] = field(default_factory=list)
    order: str = ""
    time: str = ""
    late: bool | None = None
    problem: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    reader_was_named: bool = False


class Person(NamedTuple):
    """A row of a class list. `aliases` are its other ids, and `late` is Moodle's word."""

    id: str
    name: str
    email: str = ""
    group: str = ""
    aliases: list[str] = []  # noqa: RUF012
    late: bool | None = None
    row: int = 0


@dataclass(kw_only=True)
class Roster(Fact):
    """A class list. One that came `for_export` serves only where no other was given."""

    lms: str
    people: list[Person]
    digest: str
    suffix: str = ".csv"
    for_export: bool = False

    def __post_init__(self) -> None:
        self.people = [Person(*person) for person in self.people]


@dataclass(kw_only=True)
class Policy(Fact):
    """The percentage that late work loses, and the deadline."""

    late: float = 0
    due: str = ""


@dataclass(kw_only=True)
class Edition(Fact):
    """The exercises at one time: each file's digest, and the settings that they are run with."""

    files: dict[str, str]
    settings: dict[str, Any]


@dataclass(kw_only=True)
class Graded(Fact):
    """What one notebook earned on one edition, or else the machine's `failure`."""

    digest: str
    edition: int
    results: dict[str, Result]
    notes: list[str]
    failure: str = ""

    def __post_init__(self) -> None:
        stored: dict[str, Any] = self.results
        self.results = {
            name: Result(**result) if isinstance(result, dict) else result
            for name, result in stored.items()
        }


@dataclass(kw_only=True)
class Mark(Fact):
    """A marker's word on the answer `version` in the hand-in `who`. No `points` clears a mark.

    A marker's page writes the time that it was `changed`. A mark without one has instead the
    digest and the row of its `file`, and the number that a browser gave that `copy`.
    """

    who: str
    exercise: str
    version: str
    marker: str
    points: float | None
    out_of: float
    comment: str = ""
    ticks: str = ""
    changed: str = ""
    file: str = ""
    copy: int = 0
    round: str = ""


@dataclass(kw_only=True)
class Decision(Fact):
    """A row of marks.csv. Its `topic` is an exercise, or a word such as "late" or "excused"."""

    who: str
    topic: str
    value: str
    version: str = ""
    comment: str = ""
    out_of: float = 0


@dataclass(kw_only=True)
class Deal(Fact):
    """Each marker's answers, as "EXERCISE/KEY"."""

    answers: dict[str, list[str]]


@dataclass(kw_only=True)
class FormerKey(Fact):
    """What a folder of format 1 called an answer, in files and pages that are still about."""

    exercise: str
    old: str
    new: str


Kind = TypeVar("Kind", bound=Fact)


class Facts:
    """Everything that is known, in the order in which it was taken in."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.all: list[Fact] = []
        self._by_kind: dict[type, list[Any]] = defaultdict(list)
        self.extend(facts)

    def of(self, kind: type[Kind]) -> list[Kind]:
        return self._by_kind[kind]

    def last(self, kind: type[Kind]) -> Kind | None:
        return next(reversed(self.of(kind)), None)

    def numbered(self, new: Iterable[Fact]) -> list[Fact]:
        """The new facts as they would be if they were taken in now."""
        first = len(self.all) + 1
        return [replace(fact, number=n, arrival=first) for n, fact in enumerate(new, first)]

    def extend(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.all.append(fact)
            self._by_kind[type(fact)].append(fact)
