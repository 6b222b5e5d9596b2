"""What the grader found in each notebook, on today's exercises and on earlier editions of them."""

from lincore.book.questions import Result
from lincore.course.ledger import Edition, Facts, Graded, HandIn


class Results:
    def __init__(self, facts: Facts) -> None:
        self.editions = facts.of(Edition)
        self._runs = {(run.digest, run.edition): run for run in facts.of(Graded)}

    def on(self, edition: Edition, digest: str) -> Graded | None:
        return self._runs.get((digest, edition.number))

    def current(self, digest: str) -> Graded | None:
        return self.on(self.editions[-1], digest) if self.editions else None

    def needed(self, digest: str) -> list[Edition]:
        """The editions that a notebook must still be run on, today's first.

        A wrong answer may pass the exercises as they were handed out, whenever it came in.
        """
        run = self.current(digest)
        if run is None or run.failure:
            return self.editions[-1:]
        if all(result.status in ("correct", "not attempted") for result in run.results.values()):
            return []
        runs = [(edition, self.on(edition, digest)) for edition in self.editions]
        tried = [edition.files for edition, run in runs if run and not run.failure]
        return [one for one in self.editions if one.files and one.files not in tried][-1:]

    def before(self, digest: str, exercise: str) -> Result | None:
        """The answer's result before the last regrade."""
        runs = (self.on(edition, digest) for edition in reversed(self.editions[:-1]))
        return next(
            (run.results[exercise] for run in runs if run and exercise in run.results), None
        )

    def last_passed(self, digest: str, exercise: str) -> list[int]:
        """For each earlier edition on which the answer was right, the number of the next one."""
        return [
            following.number
            for edition, following in zip(self.editions, self.editions[1:], strict=False)
            if (run := self.on(edition, digest))
            and exercise in run.results
            and run.results[exercise].status == "correct"
        ]


def runs_needed(facts: Facts) -> dict[int, list[str]]:
    """The digests of the notebooks that are next to be run, by the number of the edition."""
    results = Results(facts)
    needed: dict[int, list[str]] = {}
    for digest in dict.fromkeys(one.digest for one in facts.of(HandIn) if not one.problem):
        for edition in results.needed(digest):
            needed.setdefault(edition.number, []).append(digest)
    return needed
