"""Time `lincore grade` in each sandbox: beside `nbgrader autograde`, and as the class grows."""

import argparse
import csv
import json
import os
import platform
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook

from lincore.book.checking import solution_code, split_solution, stub_code
from lincore.course._folder import Course

CHAPTER = "cross-entropy"
MOST_COST = 12
IMPORTS = "import matplotlib.pyplot as plt\nimport pandas as pd"
NBGRADER = "nbgrader autograde hw"
LINCORE = "lincore grade . submitted --sandbox bubblewrap"
WEBASSEMBLY = "lincore grade . submitted --sandbox webassembly"
COMMANDS = (NBGRADER, f"{LINCORE} --jobs 1", LINCORE, WEBASSEMBLY)
LEAST_THROUGHPUT = {LINCORE: 10, WEBASSEMBLY: 1}


def execute(command: str, folder: Path) -> None:
    # Without cached bytecode, every kernel that nbgrader starts would compile its imports anew.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(command.split(), cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        sys.exit(f"`{command}` failed:\n{done.stderr.decode()}")


def hand_in(course: Course, students: int) -> dict[str, float]:
    """Write notebooks whose answers are right, wrong or untouched, and return what each earns."""
    rng, earned = random.Random(0), {}
    for student in (f"student{number:04}" for number in range(students)):
        notebook = json.loads(course.notebook("release").read_bytes())
        cells = {cell["id"]: cell for cell in notebook["cells"]}
        # No two notebooks are alike, so each is run.
        imports = new_code_cell(f"{IMPORTS}  # {student}")  # type: ignore[no-untyped-call]
        notebook["cells"].insert(2, imports)
        earned[student] = 0.0
        for name in course.for_markers:
            cells[f"{name}-answer"]["source"] = f"Since $x^2 \\ge {rng.random()}$, it holds."
        for name, test in course.code_tests.items():
            # No two wrong answers are alike, so each is diagnosed afresh.
            wrong = f"{split_solution(test)[0]}\n    return {rng.random()}"
            right = solution_code(test)
            (answer,) = rng.choices([right, wrong, stub_code(test)], weights=[7, 2, 1])
            cells[f"{name}-answer"]["source"] = answer
            earned[student] += course.exercises[name].points * (answer == right)
        path = course.root / "submitted" / student / "hw" / "hw.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook))
    return earned


def measure(command: str, course: Path, students: int) -> float:
    """Time grading a fresh copy of the course, and stop if a score is not the one earned."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(course, Path(scratch, "hw")))
        earned = hand_in(Course.open(root), students)
        start = time.perf_counter()
        execute(command, root)
        seconds, scores = time.perf_counter() - start, read_scores(command, root)
    if scores != earned:
        sys.exit(f"`{command}` gave {scores}, but the answers earn {earned}.")
    return seconds


def read_scores(command: str, root: Path) -> dict[str, float]:
    if command == NBGRADER:
        with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
            return {student.id: student.score for student in gradebook.students}
    with (root / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: float(row["score"]) for row in csv.DictReader(file)}


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return (
        f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}, nbgrader {version('nbgrader')}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=24, help="how many both graders get")
    parser.add_argument("--base", type=int, default=100, help="is compared with ten times as many")
    options = parser.parse_args()
    students, sizes = options.students, (options.base, 10 * options.base)
    with tempfile.TemporaryDirectory() as scratch:
        execute(f"lincore assign {CHAPTER} --out hw", Path(scratch))
        course = Path(scratch, "hw")
        shutil.copytree(course, rivals := Path(scratch, "nbgrader"))
        (rivals / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "hw"\n')
        execute("nbgrader generate_assignment hw --force", rivals)
        folders = dict.fromkeys(COMMANDS, course) | {NBGRADER: rivals}
        for command in (NBGRADER, LINCORE, WEBASSEMBLY):
            measure(command, folders[command], 1)  # warms the caches
        times = {command: measure(command, folders[command], students) for command in COMMANDS}
        growth = {size: measure(LINCORE, course, size) for size in sizes}
    print(f"| Command | Seconds for {students} | Notebooks a minute | Throughput |")
    print("| --- | ---: | ---: | ---: |")
    for command, seconds in times.items():
        rate, ratio = 60 * students / seconds, times[NBGRADER] / seconds
        print(f"| `{command}` | {seconds:.1f} | {rate:.0f} | {ratio:.1f}× |")
    print("\n| Students | Seconds | Notebooks a minute | Cost |\n| ---: | ---: | ---: | ---: |")
    for size, seconds in growth.items():
        cost = seconds / growth[sizes[0]]
        print(f"| {size:,} | {seconds:.1f} | {60 * size / seconds:.0f} | {cost:.1f}× |")
    print(f"\n{hardware()}.")
    for command, least in LEAST_THROUGHPUT.items():
        if times[NBGRADER] / times[command] < least:
            sys.exit(f"`{command}` has under {least} times nbgrader's throughput.")
    if cost > MOST_COST:
        sys.exit(f"Ten times the students cost more than {MOST_COST} times as much.")


if __name__ == "__main__":
    main()
