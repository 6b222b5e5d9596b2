"""Say what is the same in two students' work, and leave it to the instructor to say why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lincore.book.questions import ID_CELL_NAME, ids_used
from lincore.course._desk import Desk
from lincore.course._likeness import alike_code
from lincore.course._text import some
from lincore.course.scoring import Score

LONG_ANSWER = 100  # characters: shorter written answers are alike by chance


def alike(desk: Desk, scores: Sequence[Score]) -> Iterator[tuple[str, list[Score]]]:
    """What is shared, and by whom. Of the members of a group, one stands for all."""
    teams = {_team(score): score for score in reversed(scores) if not score.problem}
    authors = list(reversed(teams.values()))
    groups: dict[tuple[str, str], list[Score]] = defaultdict(list)
    for score in authors:
        assert score.hand_in is not None
        if ID_CELL_NAME in desk.layout.solved:
            for used in sorted(ids_used(desk.notebook(score.hand_in.digest).cells)):
                groups["the id that chose the numbers is the same", used].append(score)
        for name, cells in desk.answers(score).items():
            texts = [cell.source for cell in cells if cell.kind != "code"]
            text = " ".join(" ".join(texts).casefold().split())
            if len(text) >= LONG_ANSWER:
                groups[f"{name}: the answer is identical", text].append(score)
    shared = {(what, tuple(group)): group for (what, _), group in groups.items() if len(group) > 1}
    yield from ((what, group) for (what, _), group in shared.items())
    by_label = {score.student.label: score for score in authors}
    for name in desk.course.code_tests:
        code = {
            label: "\n".join(cell.source for cell in desk.answers(score).get(name, []))
            for label, score in by_label.items()
        }
        for labels in alike_code(code):
            yield f"{name}: the code is nearly the same", [by_label[label] for label in labels]


def likeness_notes(desk: Desk, scores: Sequence[Score]) -> dict[Score, list[str]]:
    notes: dict[Score, list[str]] = defaultdict(list)
    for what, group in alike(desk, scores):
        for score in group:
            others = [other.student.label for other in group if other is not score]
            notes[score].append(f"{what} ({some(others, 3)})")
    return notes


def _team(score: Score) -> str:
    assert score.hand_in is not None
    group = score.student.person.group if score.student.person else ""
    return group if group and score.hand_in.name.startswith(f"{group}-") else score.hand_in.code
