"""The `lincore` command."""

import argparse
import contextlib
import io
import math
import os
import re
import shlex
import signal
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from lincore.book import how_to_install
from lincore.course._folder import Course
from lincore.course._words import FILES, GRADESCOPE, LMS

TEACH_MODULES = (
    *("nbformat", "IPython", "psutil", "tqdm", "filelock", "yaml", "jinja2"),
    *("markdown_it", "chardet", "openpyxl", "deno", "platformdirs"),
)
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may be beyond the terminal's encoding
    # nbformat would spend seconds loading this grammar, which is optional and checks no notebook.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # A request to terminate then ends the students' processes too, as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nlincore: interrupted. Run the same command to carry on.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as after `lincore assign --list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError, ModuleNotFoundError) as error:
        missing = error.__cause__ or error
        needs_book = isinstance(missing, ModuleNotFoundError) and missing.name in (
            "matplotlib",
            "pandas",
        )
        advice = how_to_install("book") if needs_book else ""
        print(f"lincore: {str(error).removesuffix(advice)}{advice}", file=sys.stderr)
        return 1
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 0


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lincore", description="Set up, assign and grade the course on linear models."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    init = commands.add_parser("init", help="write the book's chapters and configuration")
    init.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    init.set_defaults(run=_init)

    assign = commands.add_parser("assign", help="make an assignment from chapters or exercises")
    assign.add_argument("names", metavar="CHAPTER", nargs="*", help="a chapter or an exercise id")
    assign.add_argument("--out", metavar="DIR", type=Path, help="a new folder for the assignment")
    assign.add_argument("--list", action="store_true", help="show the chapters and exercises")
    assign.add_argument(
        "--seed", metavar="N", type=int, default=0, help="changes the data of the students' checks"
    )
    assign.add_argument(
        "--exercises", metavar="DIR", type=Path, help="add the private exercises in this folder"
    )
    assign.add_argument(
        "--sandbox", metavar="MODE", default="auto", help="where solutions are tried, as for grade"
    )
    assign.set_defaults(run=_assign)

    paper = commands.add_parser("paper", help="print an assignment as an exam or a worksheet")
    paper.add_argument("folder", metavar="DIR", type=Path, help="the folder that assign wrote")
    paper.add_argument("--versions", metavar="N", type=int, default=1, help="default: 1")
    paper.set_defaults(run=_paper)

    cells = commands.add_parser("exercises", help="write a page's exercise cells from their files")
    cells.add_argument("pages", metavar="PAGE", type=Path, nargs="+", help="a notebook of the book")
    cells.set_defaults(run=_exercises)

    grade = commands.add_parser("grade", help="grade notebooks, and write grades and feedback")
    grade.add_argument("folder", metavar="DIR", type=Path, help="the folder that assign wrote")
    grade.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        nargs="?",
        help="a folder, a zip file or one notebook; leave it out just to take in marks",
    )
    grade.add_argument(
        "--roster", metavar="FILE", type=Path, help="the LMS's gradebook or worksheet, or a list"
    )
    grade.add_argument(
        "--from",
        dest="reader",
        choices=[*LMS, GRADESCOPE, FILES],
        help="how the files are named (default: told from their names)",
    )
    grade.add_argument(
        "--late", metavar="PERCENT", type=_percentage, help="the share to take from late work"
    )
    grade.add_argument(
        "--due", metavar="TIME", type=_deadline, help='the deadline, such as "2027-01-10 23:59"'
    )
    grade.add_argument(
        "--sandbox",
        choices=["auto", "required", "bubblewrap", "webassembly", "off"],
        default="auto",
        help="where students' code runs (default: in bubblewrap where that works, or else in "
        "WebAssembly); off runs it as you",
    )
    grade.add_argument(
        "--jobs", metavar="N", type=int, help="notebooks to run at once (default: one per core)"
    )
    grade.add_argument("--force", action="store_true", help="run graded notebooks again too")
    grade.set_defaults(run=_grade)

    status = commands.add_parser("status", help="show who is held, and how each question went")
    status.add_argument("folder", metavar="DIR", type=Path, help="a graded course folder")
    status.set_defaults(run=_status)

    mark = commands.add_parser("mark", help="deal the written answers out, a page for each marker")
    mark.add_argument("folder", metavar="DIR", type=Path, help="a graded course folder")
    mark.add_argument("--markers", metavar="NAME", nargs="+", help="default: those of last time")
    mark.set_defaults(run=_mark)

    export = commands.add_parser(
        "export", help="write grades and feedback for your LMS, or an autograder"
    )
    export.add_argument("folder", metavar="DIR", type=Path, help="a graded course folder")
    export.add_argument("--to", choices=[*LMS, GRADESCOPE], required=True)
    export.add_argument(
        "--sheet", metavar="FILE", type=Path, help="the LMS's sheet (default: the roster)"
    )
    export.add_argument("--column", metavar="NAME", help="the sheet's column for these grades")
    export.add_argument(
        "--out-of", metavar="N", type=_maximum, help="that column's maximum, if the sheet has none"
    )
    export.add_argument(
        "--no-canvas-late-policy",
        action="store_true",
        help="state that Canvas takes nothing more from late work",
    )
    export.set_defaults(run=_export)

    book = commands.add_parser("gradebook", help="total several assignments, by student id")
    book.add_argument("folders", metavar="DIR", type=Path, nargs="+", help="graded course folders")
    book.add_argument("--out", metavar="FILE", type=Path, required=True, help="a CSV file to write")
    book.set_defaults(run=_gradebook)

    if arguments and arguments[0] in commands.choices:  # so that a flag may stand anywhere
        return commands.choices[arguments[0]].parse_intermixed_args(arguments[1:])
    return parser.parse_args(arguments)


def _percentage(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (share := float(text.removesuffix("%"))) <= 100:
            return share
    raise argparse.ArgumentTypeError(f"{text!r} is not a percentage from 0 to 100")


def _maximum(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < (most := float(text)) < math.inf:
            return most
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")


def _deadline(text: str) -> str:
    """The last second that is on time: "23:59" lasts until midnight."""
    with contextlib.suppress(ValueError):
        if clock := re.search(r"[ T]\d\d:\d\d(:\d\d)?", text):
            due = datetime.fromisoformat(text)
            return (due if clock[1] else due.replace(second=59)).isoformat()
    raise argparse.ArgumentTypeError(f'{text!r} is not a day and a time, like "2027-01-10 23:59"')


def _init(options: argparse.Namespace) -> None:
    from lincore.course._init import init

    init(options.folder)
    folder = shlex.quote(str(options.folder))
    print(f"Wrote the book to {options.folder}. Build it with: jupyter-book build -W {folder}")


def _assign(options: argparse.Namespace) -> None:
    if options.list:
        from lincore.course._choose import listing

        print("\n".join(listing(options.exercises)))
        return
    _require_teach("assign")
    if not options.names and not options.exercises:
        raise ValueError("Name a chapter or an exercise. `lincore assign --list` shows them.")
    if options.out is None:
        raise ValueError("Say where the assignment goes, with --out DIR.")
    if options.seed < 0:
        raise ValueError(f"--seed is {options.seed}; it must not be negative.")
    from lincore.course.assign import assign

    chosen = {"seed": options.seed, "private": options.exercises, "sandbox": options.sandbox}
    assign(options.names, options.out, **chosen)
    with _commands("assign", options.out) as commands:
        commands.start(options.out)


def _paper(options: argparse.Namespace) -> None:
    _require_teach("paper")
    from lincore.course.assign import paper

    paper(Course.open(options.folder), options.versions)


def _exercises(options: argparse.Namespace) -> None:
    from lincore.book.questions import write_exercise_cells

    for page in options.pages:
        print(f"{page}: {', '.join(write_exercise_cells(page))}")


def _grade(options: argparse.Namespace) -> None:
    if options.jobs is not None and options.jobs < 1:
        raise ValueError(f"--jobs is {options.jobs}; it must be at least 1.")
    if options.reader and options.submissions is None:
        raise ValueError("--from says how the submissions are named, so name them too.")
    flags = ("roster", "reader", "late", "due", "sandbox", "jobs", "force")
    chosen = {flag: getattr(options, flag) for flag in flags}
    with _commands("grade", options.folder) as commands:
        commands.grade(options.folder, options.submissions, **chosen)


def _status(options: argparse.Namespace) -> None:
    with _commands("status", options.folder) as commands:
        commands.status(options.folder)


def _mark(options: argparse.Namespace) -> None:
    with _commands("mark", options.folder) as commands:
        commands.mark(options.folder, options.markers)


def _export(options: argparse.Namespace) -> None:
    with _commands("export", options.folder) as commands:
        if options.to == GRADESCOPE:
            from lincore.course.assign import gradescope

            print("\n".join(gradescope(options.folder)))
            return
        column = options.column, options.out_of
        commands.export(
            options.folder, options.to, options.sheet, *column, options.no_canvas_late_policy
        )


def _gradebook(options: argparse.Namespace) -> None:
    if len({folder.resolve() for folder in options.folders}) < len(options.folders):
        raise ValueError("A folder is named twice, and would count twice.")
    with _commands("gradebook", *options.folders) as commands:
        commands.gradebook(options.folders, options.out)


@contextlib.contextmanager
def _commands(command: str, *folders: Path) -> Iterator[ModuleType]:
    """Lock before the slow imports, so that a later command cannot overtake this one."""
    _require_teach(command)
    with contextlib.ExitStack() as locks:
        for folder in folders:
            locks.enter_context(Course.open(folder).locked())
        yield import_module("lincore.course._commands")


def _require_teach(command: str) -> None:
    for module in TEACH_MODULES:
        if find_spec(module) is None:
            raise ModuleNotFoundError(f"{command} needs {module}.{how_to_install('teach')}")
