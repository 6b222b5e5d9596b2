"""Random terms, played against a plain model of what each student has earned."""

import errno
import os
import random
import shutil
from pathlib import Path

import pytest

from lincore.book.questions import Result
from lincore.course import _judging
from lincore.course._result import Run
from lincore.course.ledger import Ledger

STUDENTS = ["70101", "70102", "70103"]
SHEET = "Student,ID,Section,week1 (881)\nPoints Possible,,,6\n" + "".join(
    f"Student {n},{n},A,\n" for n in STUDENTS
)


def run_by_reading(layout, pending, keep, sandbox, jobs):
    """Stands in for the sandbox, which has its own tests."""
    for digest, load in pending.items():
        keep(digest, Run({"mean-hinge": Result("correct" if b"clip(" in load() else "wrong")}))


class Term:
    """`uploads` are all that Canvas has. `seen`, `marks` and `own` are what was taken in."""

    def __init__(self, desk, rng, monkeypatch):
        self.desk, self.rng, self.monkeypatch = desk, rng, monkeypatch
        self.uploads, self.downloads, self.seen = [], [], set()
        self.pages = {"kim": {}, "lee": {}}
        self.unsent, self.marks, self.own, self.adjustments = [], {}, {}, {}
        self.clock = 0
        self.sheet = desk.folder / "sheet.csv"
        self.sheet.write_text(SHEET)

    def earned(self, student):
        uploads = sorted(upload for upload in self.seen if upload[1] == student)
        if not uploads:
            return self.adjustments.get(student)
        *_, right, essay, _ = last = uploads[-1]
        late = all(upload[4] for upload in uploads if upload[2:4] == last[2:4])
        given = {self.marks.get((name, student, essay), (0, None))[1] for name in self.pages}
        given -= {None}
        if (student, essay) in self.own or not essay:
            given = {self.own.get((student, essay), 0)}
        if len(given) != 1:
            return None
        points = (2 if right else 0) + given.pop()
        return points * (0.5 if late else 1) + self.adjustments.get(student, 0)

    def model(self):
        return {student: self.earned(student) for student in STUDENTS}

    def upload(self):
        rng, number = self.rng, 5000 + len(self.uploads)
        student, essay = rng.choice(STUDENTS), rng.choice(["", "First.", "First.", "Second."])
        self.uploads.append((number, student, rng.random() < 0.7, essay, rng.random() < 0.2))
        self.downloads.append(list({upload[1]: upload for upload in self.uploads}.values()))

    def grade_a_download(self):
        download, files = self.rng.choice(self.downloads), {}
        for number, student, right, essay, late in download:
            notebook = self.desk.right() if right else self.desk.summed()
            notebook.answer("why-convex", essay and f"{student}: {essay}").add(f"# {student}")
            files[f"s_{'LATE_' if late else ''}{student}_{number}_a.ipynb"] = notebook
        before = self.model()
        self.seen.update(download)
        self.grade(before, self.desk.zip(files), "--late", 50, "--roster", self.sheet)

    def current_answer(self):
        rows = [row for row in self.desk.table("marks.csv") if row["exercise"] == "why-convex"]
        answers = {}
        for student in STUDENTS:
            uploads = sorted(upload for upload in self.seen if upload[1] == student)
            own = [row for row in rows if row["student"].endswith(student) and not row["mark"]]
            if uploads and uploads[-1][3] and own:
                answers[student, uploads[-1][3]] = own[-1]["key"]
        return self.rng.choice(list(answers.items())) if answers else None

    def mark_and_save(self):
        marker = self.rng.choice(["kim", "kim", "kim", "lee"])
        if (self.desk.root / "marks.csv").exists() and (found := self.current_answer()):
            for points in self.rng.sample([None, 0, 1, 2, 3, 4], 2):  # They think again.
                self.clock += 1
                self.pages[marker][found[0]] = self.clock, points, found[1]
                self.unsent.append((marker, dict(self.pages[marker])))

    def take_markers_files(self):
        for marker, page in self.rng.sample(self.unsent, min(2, len(self.unsent))):
            self.take(marker, page)

    def take(self, marker, page):
        lines, before = ["student,exercise,mark,key,marker,changed"], self.model()
        for answer, (clock, points, key) in page.items():
            time = f"2027-01-05T10:{clock // 60:02}:{clock % 60:02}.000Z"
            lines.append(f",why-convex,{'' if points is None else points},{key},{marker},{time}")
            if clock > self.marks.get((marker, *answer), (0, None))[0]:
                self.marks[marker, *answer] = clock, points
        name = self.rng.choice([f"marks-{marker}", f"marks-{marker} (1)", "from email"])
        self.desk.write(f"{name}.csv", "\n".join(lines))
        self.grade(before)

    def decide(self):
        student, points = self.rng.choice(STUDENTS), self.rng.randrange(4)
        uploads, before = sorted(one for one in self.seen if one[1] == student), self.model()
        if uploads and uploads[-1][3] and self.rng.random() < 0.6:
            self.own[student, uploads[-1][3]] = points
            self.desk.decide(f"{student},why-convex,{points},")
        else:
            self.adjustments[student] = points
            self.desk.decide(f"{student},adjustment,{points},A talk")
        self.grade(before)

    def meddle(self):
        root = self.desk.root
        for path in root.glob("*.csv"):
            os.utime(path, (self.rng.randrange(2 * 10**9),) * 2)
            if path.name != "grades.csv" and self.rng.random() < 0.3:
                path.unlink()
            elif path.name.startswith("marks-") and self.rng.random() < 0.3:
                path.rename(root / f"marks-renamed{self.rng.randrange(99)}.csv")
        copy = root.with_name(f"{root.name}c")
        self.desk.root = shutil.copytree(root, copy, copy_function=shutil.copyfile)

    def grade(self, before, *arguments):
        """Half of the runs are stopped at a random write, and given again."""
        if self.rng.random() < 0.5:
            with self.monkeypatch.context() as patch:
                self.fail_a_write(patch)
                self.desk.run(*arguments)
            self.check(before)
        assert self.desk.run(*arguments) == 0
        self.check()

    def fail_a_write(self, patch):
        left = self.rng.randrange(14)
        error = self.rng.choice([KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])

        def failing(write):
            def counted(*arguments):
                nonlocal left
                if (left := left - 1) < 0:
                    raise error
                return write(*arguments)

            return counted

        for owner, name in [(Ledger, "add"), (Ledger, "keep"), (Path, "write_bytes")]:
            patch.setattr(owner, name, failing(getattr(owner, name)))

    def exported(self):
        options = ["--to", "canvas", "--sheet", self.sheet, "--no-canvas-late-policy"]
        if self.desk.command("export", *options):
            return {}
        rows = self.desk.table("export/canvas.csv")[1:]
        return {row["ID"]: float(row["week1 (881)"]) for row in rows if row["week1 (881)"]}

    def check(self, before=None):
        for student, points in self.exported().items():
            assert points in (self.earned(student), (before or {}).get(student))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("LINCORE_TERMS", 8))))
def test_no_wrong_mark_is_exported_and_every_hold_can_be_settled(desk, monkeypatch, seed):
    monkeypatch.setattr(_judging, "run_class", run_by_reading)
    desk.settings(exercises=["mean-hinge", "why-convex"])
    desk.options += ["--sandbox", "off"]
    rng = random.Random(seed)
    term = Term(desk, rng, monkeypatch)
    for _ in range(4):
        term.upload()
    term.grade_a_download()
    steps = [term.upload, term.grade_a_download, term.mark_and_save, term.take_markers_files] * 3
    for step in rng.choices([*steps, term.decide, term.meddle], k=28):
        step()
    # With the one doubt that the model has not got settled, all that it knows must go out.
    desk.decide("everyone,hand-in,latest,")
    assert desk.run() == 0
    stale = {row["id"] for row in desk.table("grades.csv") if "was marked" in row["held"]}
    known = {student: points for student, points in term.model().items() if points is not None}
    assert term.exported() == {student: known[student] for student in known.keys() - stale}
