"""Facts in, scores and holds out. Nothing here touches a file or a clock."""

from lincore.course.scoring._holds import Hold
from lincore.course.scoring._items import Item, ScoredQuestion, answer_version
from lincore.course.scoring._marks import Marks
from lincore.course.scoring._results import Results, runs_needed
from lincore.course.scoring._scores import Score, scores_of
from lincore.course.scoring._students import Directory, Student, roster_of

__all__ = [
    "Directory",
    "Hold",
    "Item",
    "Marks",
    "Results",
    "Score",
    "ScoredQuestion",
    "Student",
    "answer_version",
    "roster_of",
    "runs_needed",
    "scores_of",
]
