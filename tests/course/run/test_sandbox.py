"""What students' code can reach, tried on this test's own files and its own loopback server."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from lincore.book.questions import chapter_folders
from lincore.course._folder import Course
from lincore.course.run import Sandbox, _webassembly, try_solutions

pytestmark = pytest.mark.slow
# A notebook's only way to answer the test: an error whose name the notes repeat.
PROBE = """\
import os, socket, sys
def reaches(action, place):
    try:
        action(place)
    except Exception:
        return "n"
    return "y"
def read(place):
    open(place).close()
def write(place):
    open(place, "w").close()
def connect(port):
    socket.create_connection(("127.0.0.1", port), 5).close()
def variable(name):
    os.environ[name]
def javascript(source):
    import pyodide.code, pyodide.ffi
    pyodide.ffi.run_sync(pyodide.code.run_js("(async () => " + source + ")()"))
raise type("Saw_" + "".join(reaches(globals()[a], b) for a, b in {}), (Exception,), {{}})
"""
SERIES_AS_INPUTS = """
def Case(about, Case=Case, **inputs):
    import pandas
    return Case(about, **{name: pandas.Series(value) for name, value in inputs.items()})
"""


def probe(*trials):
    return PROBE.format(json.dumps([(action, place) for action, place in trials], default=str))


def was_called(server):
    server.setblocking(False)
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


@pytest.mark.parametrize("mode", ["bubblewrap", "webassembly", "off"])
def test_a_sandbox_hides_what_is_plain_without_it(run_notebooks, statuses, desk, monkeypatch, mode):
    home = desk.hand_in({"diary.txt": b"private"}, desk.folder / "home")
    monkeypatch.setenv("INSTRUCTORS_SETTING", "private")
    solution = next(chapter_folders()["cross-entropy"].glob("[!_]*.py"))
    files = [home / "diary.txt", desk.root / "course.json", solution]
    with socket.create_server(("127.0.0.1", 0)) as server:
        reads = [("read", file) for file in files]
        others = [("connect", server.getsockname()[1]), ("write", home / "left")]
        notebook = desk.right().add(probe(("variable", "INSTRUCTORS_SETTING"), *reads, *others))
        run = run_notebooks(desk, {"ann": notebook}, mode)["ann"]
        assert was_called(server) == (home / "left").exists() == (mode == "off")
    assert statuses(run) == ["correct"] * 3
    assert f"raised Saw_{'nyyy' if mode == 'off' else 'nnnn'}" in run.notes[0]


def test_javascript_reaches_no_more_than_python_does(run_notebooks, desk):
    settings, left = desk.root / "course.json", desk.folder / "left"
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.js"
        sources = [
            "Deno.readFileSync.length",  # works, which shows that the others were tried
            f"Deno.readFileSync({str(settings)!r})",
            f"Deno.writeTextFileSync({str(left)!r}, '')",
            f"fetch({settings.as_uri()!r})",
            f"import({settings.as_uri()!r}, {{with: {{type: 'json'}}}})",
            f"fetch({address!r}, {{signal: AbortSignal.timeout(5000)}})",
            f"import({address!r})",
            "Deno.env.toObject()",
        ]
        notebook = desk.right().add(probe(*(("javascript", source) for source in sources)))
        run = run_notebooks(desk, {"ann": notebook}, "webassembly")["ann"]
        assert not was_called(server) and not left.exists()
    assert run.notes == ["cell 3 raised Saw_ynnnnnnn"]


def test_a_notebook_has_the_data_and_leaves_nothing_for_the_next(run_notebooks, desk, sandbox):
    (desk.root / "exercises/table.csv").write_text("1,2")
    desk.settings(files=["table.csv"])
    places = ["left", "/tmp/left-by-a-notebook", "/dev/shm/left-by-a-notebook"]
    reads = [("read", place) for place in ["table.csv", *places]]
    look = "from lincore.book.questions import chapter_folders\nassert not chapter_folders()\n"
    look += f"np.maximum(0, 1)\n{probe(*reads)}"
    notebooks = {}
    # Each place has its own way of being cleared in bubblewrap. WebAssembly starts afresh.
    for place in places if sandbox == "bubblewrap" else places[:1]:
        leave = f"import os; np.maximum = None; os.remove('table.csv'); open({place!r}, 'w')"
        notebooks[f"leaves {place}"] = desk.blank().add(leave)
        notebooks[f"after {place}"] = desk.blank().add(look)
    for name, run in run_notebooks(desk, notebooks, sandbox).items():
        assert run.notes == (["cell 3 raised Saw_ynnn"] if name.startswith("after") else [])


def test_without_bubblewrap_only_off_runs_code_as_the_user(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    kinds = [Sandbox.choose(mode, []).kind for mode in ("auto", "required", "off")]
    assert kinds == ["webassembly", "webassembly", "off"]
    with pytest.raises(ValueError, match="bubblewrap, which needs Linux, is not installed"):
        Sandbox.choose("bubblewrap", [])
    (forbidden := tmp_path / "bwrap").write_text("#!/bin/sh\necho not permitted >&2; exit 1")
    forbidden.chmod(0o755)
    assert Sandbox.choose("auto", []).kind == "webassembly"


@pytest.mark.parametrize(
    ("old", "new", "need"),
    [
        ("solution=", 'needs="a solver", solution=', "a solver"),
        ("    return ", "    import scipy.special\n    return ", "scipy"),
        ("exercise = ", f"{SERIES_AS_INPUTS}\nexercise = ", "pandas"),
    ],
)
def test_webassembly_refuses_an_assignment_that_needs_more(run_notebooks, desk, old, new, need):
    path = desk.root / "exercises/mean_hinge.py"
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(
        ValueError, match=f"(?s)mean-hinge: it needs {need}.*bubblewrap.*sandbox off"
    ):
        run_notebooks(desk, {"ann": desk.right()}, "webassembly")


def test_a_python_that_cannot_be_fetched_stops_the_run(desk, monkeypatch):
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(desk.root / "course.json"))
    _webassembly.webassembly_command.cache_clear()
    with pytest.raises(OSError, match=r"(?s)could not be had.*cannot be filled.*The ways on"):
        try_solutions(Course.open(desk.root), Sandbox.choose("webassembly", []))


def until(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.1)
    pytest.fail("It never happened.")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


GRADER = """
import sys, pathlib
from lincore.course import _folder, _submission, run
from lincore.course.run._process import StudentProcess

def run_and_tell(self, code, last, plain=StudentProcess.run):
    if code.strip().startswith("while"):
        print("looping", flush=True)
    return plain(self, code, last=last)

StudentProcess.run = run_and_tell
root, notebook = map(pathlib.Path, sys.argv[1:3])
layout = _submission.Layout(_folder.Course.open(root))
run.run_class(layout, {"": notebook.read_bytes}, print, run.Sandbox.choose(sys.argv[3], []), 1)
"""


@pytest.mark.parametrize("mode", ["bubblewrap", "webassembly", "off"])
def test_nothing_outlives_a_killed_grader(run_notebooks, desk, mode):
    if mode == "bubblewrap" and Sandbox.choose("auto", []).kind != mode:
        pytest.skip("bubblewrap does not work here")
    child = [sys.executable, "-c", "import time; time.sleep(200)"]
    stay = f"import subprocess\nsubprocess.Popen({child}, start_new_session=True)\nwhile 1: pass"
    desk.hand_in({"ann.ipynb": desk.right().add(stay)})
    command = [sys.executable, "-c", GRADER, desk.root, desk.inbox / "ann.ipynb", mode]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as grader:
        try:
            assert grader.stdout.readline() == b"looping\n"
            time.sleep(0.3)
            family = psutil.Process(grader.pid).children(recursive=True)
        finally:
            grader.kill()
    assert family
    until(lambda: all(map(has_ended, family)))


def test_unsandboxed_code_has_a_scratch_folder_and_leaves_no_process(run_notebooks, desk):
    report = desk.folder / "report.json"
    code = (
        "import json, os, pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
        "seen = [os.getcwd(), os.listdir(), os.environ['HOME'], os.getpid(), child.pid]\n"
        f"pathlib.Path({str(report)!r}).write_text(json.dumps(seen))"
    )
    run_notebooks(desk, {"ann": desk.right().add(code)}, "off")
    folder, contents, home, *processes = json.loads(report.read_text())
    assert contents == [] and not Path(folder).exists() and not folder.startswith(str(desk.folder))
    assert Path(home).name == Path(folder).name
    assert os.getpid() not in processes
    until(lambda: not any(map(psutil.pid_exists, processes)))
