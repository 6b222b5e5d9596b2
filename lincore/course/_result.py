"""What grading found in one notebook."""

from dataclasses import dataclass, field

from lincore.book.questions import Result


@dataclass
class Run:
    """Each exercise's result and notes on the other cells, or else the machine's `failure`."""

    results: dict[str, Result] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    failure: str = ""
