"""Run the instructor's solutions, and a whole class of notebooks side by side."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from tqdm import tqdm

from lincore.book.checking import attempt, solution_code
from lincore.book.questions import Cell
from lincore.course._folder import Course, shown
from lincore.course._notebook_file import Notebook
from lincore.course._result import Run
from lincore.course._submission import Layout
from lincore.course.run._autograde import autograde
from lincore.course.run._judge import Judge
from lincore.course.run._launcher import Launcher, MachineFailure
from lincore.course.run._sandbox import Sandbox
from lincore.course.run._webassembly import refusal, refuse_declared_needs

MOST_JOBS = 8  # by default: each may take the whole memory limit


def try_solutions(course: Course, sandbox: Sandbox) -> None:
    """Grade the solutions as a student's notebook, and raise unless they earn full marks."""
    with contextlib.closing(Launcher(course, sandbox)) as launcher:
        _try_solutions(*_judges(course), launcher)


def run_class(
    layout: Layout,
    pending: Mapping[str, Callable[[], bytes]],
    keep: Callable[[str, Run], None],
    sandbox: Sandbox,
    jobs: int | None,
) -> None:
    """Grade the notebooks that `pending` loads, and give each run to `keep`, in this thread."""
    course, cancel = layout.course, threading.Event()
    hidden, public = _judges(course)
    launchers = [Launcher(course, sandbox) for _ in range(jobs or min(_cores(), MOST_JOBS))]
    idle: queue.LifoQueue[Launcher] = queue.LifoQueue()
    for launcher in launchers:
        idle.put(launcher)

    def run(key: str) -> tuple[str, Run]:
        notebook, launcher = layout.read(pending[key]()), idle.get()
        try:
            return key, Run(*autograde(notebook, hidden, public, launcher, cancel))
        except OSError:
            raise  # the machine's trouble, which would hit every student
        except Exception as error:
            cause = str(error) if isinstance(error, MachineFailure) else type(error).__name__
            return key, Run(failure=cause)
        finally:
            idle.put(launcher)

    with contextlib.ExitStack() as stack:
        for launcher in launchers:
            stack.callback(launcher.close)
        # A broken exercise must stop the run, or the whole class would be marked wrong.
        _try_solutions(hidden, public, launchers[-1])
        stack.enter_context(course.beside_data())
        pool = ThreadPoolExecutor(len(launchers))
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(cancel.set)
        bar = stack.enter_context(
            tqdm(desc="Grading", total=len(pending), unit="notebook", disable=None)
        )
        running = {pool.submit(run, key) for key in pending}
        while running:
            # Short waits, because Windows delivers Ctrl-C only between them.
            done, running = wait(running, timeout=0.2)
            for future in done:
                keep(*future.result())
                bar.update()


def _judges(course: Course) -> tuple[dict[str, Judge], dict[str, Judge]]:
    return Judge.of_course(course, course.grading_seed), Judge.of_course(course, course.seed)


def _try_solutions(hidden: dict[str, Judge], public: dict[str, Judge], launcher: Launcher) -> None:
    course = launcher.course
    if launcher.in_webassembly:
        refuse_declared_needs(course)
    paths = {name: shown(course.exercise_file(name)) for name in hidden}
    notebook = Notebook([Cell("code", solution_code(test)) for test in course.code_tests.values()])
    with course.beside_data():
        for name, judge in [*hidden.items(), *public.items()]:
            for case in judge.cases:
                if error := attempt(judge.test.solution, case.inputs).error:
                    raise ValueError(f"The solution in {paths[name]} raised {error}")
        try:
            # Its report is for the instructor, so it may show the grading data.
            results, _ = autograde(notebook, hidden, hidden, launcher, threading.Event())
        except MachineFailure as failure:
            raise OSError(f"The solutions could not be run: {failure}.") from failure
    doubted = [name for name, result in results.items() if result.status == "in doubt"]
    if doubted and launcher.in_webassembly:
        raise refusal({name: results[name].problem for name in doubted})
    for name, result in results.items():
        if result.status != "correct":
            place = "on its own" if launcher.sandbox.kind == "off" else "in the sandbox"
            raise ValueError(
                f"The solution of {name} would score zero as a student's answer: "
                f"{result.problem or 'its results differ from one run to the next'}.\n"
                f"{result.report}\nIt runs {place}, with `np`, the installed packages and the "
                f"files that are handed out ({', '.join(course.files) or 'none'})."
            )


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
