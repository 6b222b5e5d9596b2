"""The zip file from which Gradescope builds an autograder: this grader, and one assignment."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import lincore
from lincore.course._folder import SETTINGS, Course, replace_file, shown
from lincore.course.run import Sandbox, notebook_seconds, try_solutions

PACKAGE = Path(lincore.__file__).parent
# Gradescope allows 768 MB and 10 minutes, of which the grader itself needs a part.
MEGABYTES, SECONDS = 384, 540
IMPORTED_AS = {"pandas": "pandas", "sklearn": "scikit-learn", "matplotlib": "matplotlib"}


def gradescope(root: Path) -> Iterator[str]:
    course = Course.open(root)
    _require_fit(course)
    settings = json.loads((course.root / SETTINGS).read_bytes())
    settings["limits"]["megabytes"] = min(course.limits.megabytes, MEGABYTES)
    files = {f"course/{SETTINGS}": json.dumps(settings).encode()}
    for part in ("exercises", "source", "release"):
        files |= _files(course.root / part, f"course/{part}")
    code = b"".join(files[name] for name in files if name.endswith(".py")).decode(errors="replace")
    files["requirements.txt"] = "\n".join(_requirements(code)).encode()
    files["python-version"] = "{}.{}".format(*sys.version_info).encode()
    for name, data in _files(PACKAGE, "lincore").items():
        if not name.startswith(("lincore/content/", "lincore/site/")):
            files[name] = data
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
        for name, data in _files(Path(__file__).with_name("gradescope"), "").items():
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # Unix, executable
            archive.writestr(script, data.replace(b"\r\n", b"\n"))
    replace_file(path := course.root / "export" / "gradescope.zip", content.getvalue())
    by_hand = sum(exercise.points for exercise in course.for_markers.values())
    yield f"Wrote {shown(path)}. It holds the solutions, so give it only to Gradescope."
    yield f"  1. Create a programming assignment with {course.points - by_hand} autograder points."
    if by_hand:
        yield f"     Enable manual grading, for the {by_hand} points of the written answers."
    yield "  2. Under Configure Autograder, upload the zip file."
    yield "  3. After the deadline, mark each submission with a score below 0 yourself: it is held."
    yield "  4. Publish the grades. Until then students see no marks."
    yield "Your own marks and decisions in marks.csv do not go to Gradescope."


def _require_fit(course: Course) -> None:
    if course.for_markers.keys() == course.exercises.keys():
        raise ValueError(f"{course.assignment} has only written exercises, so needs no autograder.")
    if (seconds := notebook_seconds(course.limits.seconds, len(course.code_tests))) > SECONDS:
        most = int(course.limits.seconds * SECONDS / seconds)
        raise ValueError(
            f"A notebook may take {seconds:g} s, and Gradescope stops at 10 minutes. Set "
            f'"seconds" to {most} in {shown(course.root / SETTINGS)}, or assign fewer exercises.'
        )
    try:
        if course.code_tests:
            try_solutions(course, Sandbox.choose("webassembly", []))
    except ValueError as error:
        cause = str(error).partition("The ways on")[0].removeprefix("Nothing was graded. ")
        raise ValueError(f"This assignment cannot run on Gradescope. {cause}".strip()) from None


def _files(folder: Path, prefix: str) -> dict[str, bytes]:
    return {
        (Path(prefix) / path.relative_to(folder)).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }


def _requirements(code: str) -> Iterator[str]:
    """The versions that are installed here, so that the same data is drawn there."""
    wanted = [
        line for line in metadata.requires("lincore") or [] if re.search("teach|^[^;]*$", line)
    ]
    names = {re.split(r"[^\w-]", line)[0] for line in wanted} - {"lincore"}
    names |= {name for module, name in IMPORTED_AS.items() if module in code}
    for name in sorted(names):
        with suppress(metadata.PackageNotFoundError):
            yield f"{name}=={metadata.version(name)}"
