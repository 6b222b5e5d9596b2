"""Take in a download: a fact for each notebook, or else one that says why a student has none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lincore.course import _words as words
from lincore.course._folder import Course, digest
from lincore.course._submission import Layout
from lincore.course._text import some
from lincore.course.intake import _blackboard, _brightspace, _canvas, _gradescope, _moodle
from lincore.course.intake._answers import digests_of
from lincore.course.intake._files import File, Owner, Owners, inside, listed
from lincore.course.intake._plain import PlainFiles
from lincore.course.ledger import HandIn, Ledger

MOST_NOTEBOOKS = 20
TITLES = {words.ANONYMOUS: "anonymous Canvas", words.FILES: "plain files"}


def read_download(
    layout: Layout, ledger: Ledger, path: Path, reader: str | None
) -> tuple[list[HandIn], list[str]]:
    """Store the notebooks. Return the new hand-ins, and what the instructor should know."""
    course = layout.course
    if path.resolve() == course.root:
        raise ValueError(f"{path} is the course folder: name the submissions after it.")
    with listed(path, skip=course.root) as everything:
        files = [file for file in everything if file.open and not file.is_backup]
        owners = _owners(files, course.assignment, reader, zipped=path.is_file())
        if not owners:
            named = f" that are named as {_title(reader)} names them" if reader else ""
            raise ValueError(f"{path} holds no notebooks{named}.")
        # What lies around a single notebook was named too.
        around = path.resolve().parent.name if path.suffix == ".ipynb" else path.resolve().stem
        uploads: dict[tuple[object, str], list[tuple[Owner, File]]] = defaultdict(list)
        for file, own in owners.items():
            in_late_folder = words.LATE in (part.casefold() for part in [around, *file.parts[:-1]])
            for owner in own:
                if in_late_folder and owner.lms not in (words.CANVAS, words.ANONYMOUS):
                    owner = owner._replace(late=True)
                student = owner.lms, owner.id or owner.name.casefold() or file
                uploads[student, owner.time].append((owner, file))
        hand_ins = [one for own in uploads.values() for one in _hand_ins(layout, ledger, own)]
        students = {student: own[0][0] for (student, _), own in uploads.items()}
        remarks = list(_account(list(students.values()), everything, owners))
    last_reading = {one.code: one.lms for one in ledger.facts.of(HandIn)}
    seen, new = {_identity(one) for one in ledger.facts.of(HandIn)}, []
    for hand_in in hand_ins:
        corrects = reader and last_reading.get(hand_in.code, hand_in.lms) != hand_in.lms
        if corrects or _identity(hand_in) not in seen:
            hand_in.reader_was_named = reader is not None
            seen.add(_identity(hand_in))
            new.append(hand_in)
    return new, remarks


def hand_in_code(course: Course, file: str, content: str) -> str:
    """Short enough to type, and it tells a marker nothing of the student."""
    return digest(f"{course.grading_seed}/{file}/{content}")[:8]


def reread(file: str) -> Owner | None:
    """What Canvas or Moodle says in a stored file's name."""
    readers = _moodle.owner_of, _canvas.owner_of
    return next(filter(None, (read(part) for read in readers for part in file.split("/"))), None)


def upload_name(hand_in: HandIn) -> str:
    """The part of a path that the LMS named, in the form that it takes feedback back."""
    for part in hand_in.file.split("/"):
        if hand_in.lms == words.MOODLE and (match := _moodle.NAME.match(part)):
            return match[0]
        if (hand_in.order and _canvas.owner_of(part)) or _brightspace.owner_of(part):
            return part
    return ""


def _identity(hand_in: HandIn) -> tuple[object, ...]:
    """A file that is seen again, wherever it now lies, adds nothing."""
    names = hand_in.name.casefold(), hand_in.id
    return hand_in.lms, names, hand_in.order, hand_in.digest, hand_in.late


def _owners(files: list[File], assignment: str, reader: str | None, *, zipped: bool) -> Owners:
    """Each reader in turn takes the files that are named its way, unless one is chosen."""
    plain = PlainFiles(files, assignment, zipped=zipped)
    owners: Owners = {}

    def by_name(owner_of: Callable[[str], Owner | None]) -> Callable[[list[File]], Owners]:
        return lambda rest: {
            file: [owner]
            for file in rest
            if (owner := next(filter(None, map(owner_of, file.parts)), None))
        }

    def unclaimed(rest: list[File]) -> Owners:
        exports = {file.parts[:end] for file in owners for end in range(len(file.parts))}
        return plain.owners(rest, exports)

    readers: dict[str, Callable[[list[File]], Owners]] = {
        words.GRADESCOPE: _gradescope.owners,
        words.MOODLE: by_name(_moodle.owner_of),
        words.BRIGHTSPACE: by_name(_brightspace.owner_of),
        words.BLACKBOARD: _blackboard.owners,
        words.CANVAS: lambda rest: _canvas.owners(rest, None if reader else plain.level),
        words.FILES: unclaimed,
    }
    if not reader and not any(file.parts[-1] == _gradescope.METADATA for file in files):
        del readers[words.GRADESCOPE]
    for name in [reader] if reader else readers:
        owners |= readers[name]([file for file in files if file not in owners])
    return owners


def _hand_ins(layout: Layout, ledger: Ledger, uploads: list[tuple[Owner, File]]) -> list[HandIn]:
    """One attempt's. Other files count only where no notebook came with them."""

    def fact(owner: Owner, file: str, content: str, problem: str = "") -> HandIn:
        said: dict[str, Any] = owner._asdict() | {"other_names": list(owner.other_names)}
        code = hand_in_code(layout.course, file, content)
        return HandIn(code=code, file=file, digest=content, problem=problem, **said)

    def failure(owner: Owner, file: File, problem: str) -> HandIn:
        return fact(owner, file.name, digest(f"{file.parts[-1]}/{file.size}"), problem)

    hand_ins, notebooks, contents = [], [], {}
    for owner, file in uploads:
        try:
            members = inside(file) if file.name.lower().endswith(".zip") else [file]
            notebooks += [(owner, one) for one in members if one.is_notebook and not one.is_backup]
        except ValueError as error:
            hand_ins.append(failure(owner, file, f"{file.name} {error}"))
    if len(notebooks) > MOST_NOTEBOOKS:
        return [failure(*uploads[-1], f"more than {MOST_NOTEBOOKS} notebooks were handed in")]
    for owner, file in notebooks:
        try:
            notebook = layout.read(content := file.read())
        except ValueError as error:
            hand_ins.append(failure(owner, file, f"{file.name} {error}"))
        else:
            contents[digest(content)] = content
            hand_ins.append(fact(owner, file.name, digest(content)))
            hand_ins[-1].answers = digests_of(layout.answers(notebook))
    ledger.keep(contents)
    others = some([file.name for _, file in uploads])
    return hand_ins or [failure(*uploads[-1], f"no notebook was handed in, only {others}")]


def _account(students: list[Owner], files: list[File], owners: Owners) -> Iterator[str]:
    count = Counter(_title(owner.lms) for owner in students)
    read = " and ".join(f"{title} ({number})" for title, number in count.items())
    yield f"Read as {read}. If that is wrong, choose with --from."
    left = [file for file in files if file.open and file not in owners]
    strays = [one for one in left if not one.is_backup and one.parts[-1] != _gradescope.METADATA]
    for what, names, most in [
        ("notebooks that are no student's", [f.name for f in strays if f.is_notebook], len(strays)),
        ("other files", [file.name for file in strays if not file.is_notebook], 5),
        ("editors' backups", [file.name for file in left if file.is_backup], 5),
    ]:
        if names:
            yield f"Left out, {what}: {some(names, most)}"


def _title(lms: str) -> str:
    return TITLES.get(lms, lms.capitalize())
