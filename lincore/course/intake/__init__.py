"""Files in, facts out: downloads, class lists and files of marks."""

from lincore.course.intake._answers import digests_of, questions_of
from lincore.course.intake._downloads import hand_in_code, read_download, reread, upload_name
from lincore.course.intake._edition import edition_of
from lincore.course.intake._instructor import COLUMNS, INSTRUCTOR
from lincore.course.intake._marks import MarkFiles, marker_of
from lincore.course.intake._roster import read_roster

__all__ = [
    "COLUMNS",
    "INSTRUCTOR",
    "MarkFiles",
    "digests_of",
    "edition_of",
    "hand_in_code",
    "marker_of",
    "questions_of",
    "read_download",
    "read_roster",
    "reread",
    "upload_name",
]
