"""Read one row of a file of marks: whom and what it is about, and what it says."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from lincore.course import _words as words
from lincore.course._text import clean, number, some, unformatted
from lincore.course.ledger import Facts, FormerKey, HandIn
from lincore.course.scoring import Directory, Score, ScoredQuestion, answer_version, roster_of

Row = dict[str, str]
# A spreadsheet turns the student 00123 into 123 and may lose accents, but leaves such a key alone.
KEY = re.compile(r"(?P<key>s(?P<who>[0-9a-f]{8})-(?P<version>[0-9a-f]{6}))(?:-(?P<receipt>\d+))?")
NO_VERSION = "000000"
CHOICES = {
    words.EXCUSED: (words.YES,),
    words.HAND_IN: (words.BEST, words.LATEST),
    words.REGRADE: (words.BETTER, words.NEW),
}
FOR_EVERYONE = {**CHOICES, words.EXCUSED: (), words.ADJUSTMENT: (), words.LATE: (words.ON_TIME,)}


class UnplacedError(Exception):
    """A row that is well formed, but about nobody who is known so far."""


@dataclass
class Subject:
    """What a row is about. `keys` are all that earlier facts about it may be filed under."""

    label: str
    who: str
    topic: str
    version: str
    keys: list[str]
    score: Score | None = None
    is_keyed: bool = False
    receipt: int = 0


class RowReader:
    def __init__(
        self, facts: Facts, scores: Sequence[Score], questions: dict[str, ScoredQuestion]
    ) -> None:
        self.questions, self.has_roster = questions, roster_of(facts) is not None
        self.topics = {name.lower(): name for name in [*words.TOPICS, *questions]}
        self.directory = Directory(score.student for score in scores)
        self.scores = {score.student: score for score in scores}
        self.by_label = {score.student.label: score for score in scores}
        self.by_key: dict[str, list[Score]] = defaultdict(list)
        self.by_former_name: dict[str, list[Score]] = defaultdict(list)
        for score in scores:
            for key in set(score.student.all_keys):
                self.by_key[key].append(score)
            for name in {hand_in.name for hand_in in score.student.hand_ins}:
                self.by_former_name[name].append(score)
        self.files = {hand_in.code: hand_in for hand_in in facts.of(HandIn)}
        self.former = {(one.exercise, one.old): one.new for one in facts.of(FormerKey)}

    def topic(self, row: Row) -> str:
        if (topic := self.topics.get(clean(row["exercise"]).lower())) is None:
            raise ValueError(f"this assignment has no exercise {row['exercise']!r}.")
        return topic

    def value(self, row: Row) -> str:
        """The column `mark` in one spelling. Raise ValueError if it does not suit the topic."""
        topic, text = self.topic(row), clean(row["mark"])
        word, most = text.lower(), self.questions[topic].points if topic in self.questions else 100
        if word in ("", words.WITHDRAW):
            return word
        if topic in self.questions:
            topic = ""  # Its id may be one of the words below.
        if topic == words.OWNER:
            return word if word == words.NOBODY else text
        choices = CHOICES.get(topic)
        if self._is_everyone(row):
            choices = FOR_EVERYONE.get(topic, (words.FULL,))
            if not topic and word == number(most):
                return words.FULL
        elif topic == words.HAND_IN and word.startswith(words.FILE_PREFIX):
            return word
        if choices is not None:
            if word not in choices:
                allowed = " or ".join(f"`{choice}`" for choice in [*choices, words.WITHDRAW])
                raise ValueError(f"the mark is {text!r}. Such a row takes {allowed}.")
            return word
        points = most if word == words.FULL and not topic else _number(text, topic)
        if topic == words.ADJUSTMENT:
            if not row.get("comment"):
                raise ValueError("an adjustment needs its reason, in the column comment.")
        elif points < 0:
            raise ValueError(f"the mark is {text!r}. Write a number from 0 up, such as 2 or 1.5.")
        elif points > most:
            raise ValueError(f"the mark is {text}, but {self.topic(row)} is out of {most:g}.")
        return number(points)

    def subject(self, row: Row) -> Subject:
        topic, name = self.topic(row), clean(row["student"])
        key = KEY.fullmatch(row.get("key", "").lower())
        receipt = int(key["receipt"] or 0) if key else 0
        if key and (topic, key["key"]) in self.former:
            key = KEY.fullmatch(self.former[topic, key["key"]])
        if topic == words.OWNER and topic not in self.questions:
            subject = self._file(name, self.value(row))
        elif self._is_everyone(row):
            subject = Subject(words.EVERYONE, words.EVERYONE, topic, "", [words.EVERYONE])
        else:
            subject = self._of_student(self._score(name, key), topic, key)
            chosen = self.value(row).removeprefix(words.FILE_PREFIX)
            if topic == words.HAND_IN and chosen in self.files and subject.score:
                if chosen not in subject.score.student.all_keys:
                    raise UnplacedError(f"that file is not {subject.label}'s")
            elif self.value(row).startswith(words.FILE_PREFIX):
                raise UnplacedError(f"there is no {row['mark']}")
        subject.is_keyed, subject.receipt = key is not None, receipt
        return subject

    def is_about_a_dropped_file(self, row: Row) -> bool:
        key = KEY.fullmatch(row.get("key", "").lower())
        is_dropped = key and key["who"] in self.files and key["who"] not in self.by_key
        return bool(is_dropped) and row["exercise"].lower() != words.OWNER

    def _is_everyone(self, row: Row) -> bool:
        return clean(row["student"]).lower() == words.EVERYONE

    def _file(self, name: str, owner: str) -> Subject:
        code = name.lower().removeprefix(words.FILE_PREFIX)
        if code not in self.files:
            raise UnplacedError(f"{name!r} is no file's code. `lincore status` shows the row")
        if owner not in ("", words.WITHDRAW, words.NOBODY, self.files[code].name):
            found = [one for one in self.directory.called(owner) if one.person or one.accounts]
            if len(found) > 1 or (self.has_roster and not found):
                raise UnplacedError(f"{owner!r} is not the id of one student")
        return Subject(words.FILE_PREFIX + code, code, words.OWNER, "", [code])

    def _of_student(self, score: Score, topic: str, key: re.Match[str] | None) -> Subject:
        student = score.student
        if topic not in self.questions:
            return Subject(student.label, student.keys[0], topic, "", student.keys, score)
        current = KEY.fullmatch(score.items[topic].key)
        assert current is not None
        if key and key["who"] in score.student.all_keys:
            answers = ["", *(hand_in.answers.get(topic, "") for hand_in in student.hand_ins)]
            known = {answer_version(one, correct) for one in answers for correct in (False, True)}
            if key["version"] not in known:
                raise UnplacedError(f"its key names no answer of {student.label}'s to {topic}")
            current = key
        who, version = current["who"], current["version"]
        return Subject(student.label, who, topic, version, score.student.all_keys, score)

    def _score(self, name: str, key: re.Match[str] | None) -> Score:
        keyed = self.by_key.get(key["who"], []) if key else []
        students = self.directory.called(name) or self.directory.called(unformatted(name))
        named = [self.scores[student] for student in students] or self.by_former_name.get(name, [])
        if name in self.by_label:
            named = [self.by_label[name]]
        if both := [score for score in named if score in keyed]:
            return both[0]
        if keyed and (named or name.isdigit()):
            whose = keyed[0].student.label
            raise UnplacedError(f"the student is {name}, but the key is {whose}'s. Clear one")
        if keyed or (name and len(named) == 1):
            return (keyed or named)[0]
        if name and named:
            choices = some([score.student.label for score in named])
            raise UnplacedError(f"{name!r} could be any of {choices}. Write the student's id")
        raise UnplacedError(f"{name or (key and key[0])!r} is no student or answer of this class")


def _number(text: str, topic: str) -> float:
    plain = normalize("NFKC", text).replace("−", "-").replace(",", ".").removeprefix("'")
    if topic == words.LATE:
        plain = plain.removesuffix("%").strip()
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(E[-+]\d\d)?", plain):
        raise ValueError(f"the mark is {text!r}. Write a number, such as 2 or 1.5, or `withdraw`.")
    return float(plain)
