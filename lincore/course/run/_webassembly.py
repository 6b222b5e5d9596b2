"""The sandbox for every system: the site's own Python, under a Deno that may touch nothing."""

from functools import cache

from lincore.course._folder import Course
from lincore.course.run._bubblewrap import PACKAGE
from lincore.course.run._sandbox import SandboxError
from lincore.runtime import UnavailableError, deno_command, packed_library, packed_python

PROGRAM = "from lincore.course._worker._shell import Shell; Shell().reply"
LEFT_OUT = ("content", "course", "runtime", "site")
WORKER = ("course/__init__.py", "course/_worker/*.py")
WAYS_ON = """\
The ways on:
  - Work on Linux with bubblewrap (`sudo apt install bubblewrap`). On Windows, that means WSL 2.
  - Add `--sandbox off`, best in a virtual machine: the code then runs as you, with your files."""


@cache
def webassembly_command() -> list[str]:
    """The first call on a machine downloads Python. The book's exercises are not in its lincore."""
    library = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".csv")]
    paths = [path for path in library if path.relative_to(PACKAGE).parts[0] not in LEFT_OUT]
    paths += [path for pattern in WORKER for path in PACKAGE.glob(pattern)]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    try:
        return deno_command(packed_python(), packed_library(files), PROGRAM)
    except UnavailableError as cause:
        raise OSError(
            f"Nothing was run, since the sandbox's Python could not be had: {cause}\n"
            f"It is downloaded once, so try again when you are online. {WAYS_ON}"
        ) from None


def refuse_declared_needs(course: Course) -> None:
    needs = {name: course.exercises[name].needs for name in course.code_tests}
    if problems := {name: f"it needs {what}" for name, what in needs.items() if what}:
        raise refusal(problems)


def refusal(problems: dict[str, str]) -> SandboxError:
    listed = "".join(f"  {name}: {problem}\n" for name, problem in problems.items())
    return SandboxError(
        "Nothing was graded. The sandbox in use is WebAssembly, which has NumPy alone:\n"
        f"{listed}{WAYS_ON}\n  - Assign the week without {' and '.join(problems)}."
    )
