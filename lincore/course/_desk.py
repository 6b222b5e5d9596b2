"""A course folder that is open for work: its ledger, and the scores that follow from it."""

from functools import cached_property
from pathlib import Path

from lincore.book.questions import Cell
from lincore.course import _words as words
from lincore.course._folder import Course, shown
from lincore.course._notebook_file import Notebook
from lincore.course._submission import Layout
from lincore.course.intake import MarkFiles, questions_of
from lincore.course.ledger import LEDGER, Decision, Fact, Facts, Ledger, Mark
from lincore.course.ledger.migration import migrate
from lincore.course.scoring import Score, scores_of


class Desk:
    """The caller holds the folder's lock. `problems` are the marks that could not be placed."""

    def __init__(self, root: Path) -> None:
        self.course = course = Course.open(root)
        self.layout, self.questions = Layout(course), questions_of(course)
        self.ledger = migrate(self.layout) or self._open_ledger()
        self.facts = self.ledger.facts
        self.problems: list[str] = []
        self._answers: dict[str, dict[str, list[Cell]]] = {}

    def _open_ledger(self) -> Ledger:
        root = self.course.root
        if (root / "grades.csv").exists() and not (root / LEDGER).exists():
            raise ValueError(
                f"{shown(root / LEDGER)} is missing, and it held the marks. Put it back. To "
                "start again without it, move grades.csv out of the folder too."
            )
        return Ledger(root)

    @cached_property
    def title(self) -> str:
        return str(shown(self.course.root))

    def scores(self, *supposed: Fact) -> list[Score]:
        """The scores as they stand, or as they would if some more facts were taken in."""
        facts = Facts([*self.facts.all, *self.facts.numbered(supposed)])
        return scores_of(facts, self.questions)

    def notebook(self, digest: str) -> Notebook:
        return self.layout.read(self.ledger.content(digest))

    def answers(self, score: Score) -> dict[str, list[Cell]]:
        if score.hand_in is None or score.problem:
            return {}
        if (digest := score.hand_in.digest) not in self._answers:
            self._answers[digest] = self.layout.answers(self.notebook(digest))
        return self._answers[digest]

    def take_marks_for_earlier_work(self) -> None:
        """A mark that was typed before a download is about the answer that was here then."""
        scores = self.scores()
        graded = {
            (item.key[1:9], name)
            for score in scores
            for name, item in score.items.items()
            if score.hand_in and item.status != "not graded"
        }

        def is_ready(fact: Fact) -> bool:
            if isinstance(fact, Decision):
                return (fact.who, fact.topic) in graded and fact.topic in self.questions
            return isinstance(fact, Mark) and (fact.who, fact.exercise) in graded

        files = MarkFiles(self.course.root, self.questions)
        self.ledger.add(filter(is_ready, files.new_facts(self.facts, scores)))

    def take_marks(self) -> list[Score]:
        """Take in whatever is new in the files of marks, and return the scores."""
        files, scores = MarkFiles(self.course.root, self.questions), self.scores()
        new = files.new_facts(self.facts, scores)
        # Other rows may be about the student whom a file turns out to belong to.
        if owners := [one for one in new if isinstance(one, Decision) and one.topic == words.OWNER]:
            self.ledger.add(owners)
            new = files.new_facts(self.facts, scores := self.scores())
        if new:
            self.ledger.add(new)
            scores = self.scores()
        files.write_back(self.facts, scores)
        copies = sorted(set(self.ledger.path.parent.glob("*ledger*.sqlite")) - {self.ledger.path})
        self.problems = files.problems + [
            f"{shown(copy)} is a second ledger, as a sync tool makes when two computers graded. "
            "Give `lincore grade` the downloads and marks of both, and then delete it."
            for copy in copies
        ]
        return scores
