"""Doubt is a hold, and each row that `status` offers settles it."""

import re

import pytest

from lincore.course._cli import main

pytestmark = pytest.mark.slow
SHEET = (
    'Student,ID,Section,week1 (881)\nPoints Possible,,,6\n"Oak, Ann",70101,A,\n"Li, Bo",70102,A,\n'
)
FIRST, SECOND, LATE = (
    f"oakann_{n}_a.ipynb" for n in ("70101_5001", "70101_6001", "LATE_70101_6001")
)


@pytest.fixture
def desk(open_desk):
    """mean-hinge is worth 2 and why-convex 4, which is left blank unless a test writes it."""
    open_desk.settings(exercises=["mean-hinge", "why-convex"])
    return open_desk


def work(desk, right=True, essay=""):
    return (desk.right() if right else desk.summed()).answer("why-convex", essay)


def sent(desk, *options):
    (sheet := desk.folder / "sheet.csv").write_text(SHEET)
    assert desk.command("export", "--to", "canvas", "--sheet", sheet, *options) == 0
    return desk.table("export/canvas.csv")[1]["week1 (881)"]


def ways(desk, capsys):
    """The rows that `status` offers, by what it says that they do."""
    capsys.readouterr()
    assert desk.command("status") == 0
    found = re.findall(r"^ {6}(\S+,\S+,.*?) +\((.*)\)$", capsys.readouterr().out, re.MULTILINE)
    return {meaning: row for row, meaning in found}


def mend(desk, old, new):
    path = desk.root / "exercises/mean_hinge.py"
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("order", [[FIRST, SECOND], [SECOND, FIRST, SECOND]])
def test_the_later_upload_counts_in_whatever_order_they_are_graded(desk, order):
    for name in order:
        desk.grade(desk.zip({name: work(desk, right=name == SECOND)}))
    assert sent(desk) == "2"


@pytest.mark.parametrize("replacement", ["wrong", "broken", "a PDF", "no essay", "late"])
def test_a_hand_in_that_scores_less_is_held_until_one_is_chosen(desk, capsys, replacement):
    desk.grade(desk.zip({FIRST: work(desk, essay="Mine.")}), "--late", 50)
    name, content = {
        "wrong": (SECOND, work(desk, False, "Mine.")),
        "broken": (SECOND, b"{"),
        "a PDF": (SECOND.replace("ipynb", "pdf"), b"%PDF"),
        "no essay": (SECOND, work(desk)),
        "late": (LATE, work(desk, essay="Mine.").add("x = 1")),
    }[replacement]
    (row,) = desk.grade(desk.zip({name: content})).values()
    assert row["held"] and sent(desk) == ""
    offered = ways(desk, capsys)
    desk.decide(next(row for meaning, row in offered.items() if FIRST in meaning))
    assert desk.grade()["Oak, Ann"]["held"] == ""
    desk.decide("70101,why-convex,3,")
    assert sent(desk) == "5"
    desk.grade(desk.zip({"oakann_70101_7001_a.ipynb": desk.blank()}))
    assert sent(desk) == ""


@pytest.mark.parametrize(("rule", "points"), [("best", "2"), ("latest", "0")])
def test_one_row_chooses_for_everyone(desk, rule, points):
    desk.grade(desk.zip({FIRST: work(desk), SECOND: work(desk, False)}))
    desk.decide(f"everyone,hand-in,{rule},")
    assert sent(desk) == points


def test_a_mark_for_code_that_has_changed_is_held_even_if_its_row_is_seen_again(desk, capsys):
    desk.grade(desk.zip({FIRST: work(desk, False)}))
    typed = desk.write("marks.csv", "student,exercise,mark\n70101,mean-hinge,0.5\n").read_text()
    # The mark and the resubmission arrive in one run.
    assert "after it was marked" in desk.grade(desk.zip({SECOND: work(desk)}))["oakann"]["held"]
    desk.write("marks.csv", typed)
    assert sent(desk) == ""
    desk.decide(ways(desk, capsys)["take the grader's result"])
    assert sent(desk) == "2"


def test_a_changed_picture_is_a_changed_answer_and_the_same_mark_can_be_given_again(essays):
    for name, picture in [(FIRST, "AAAA"), (SECOND, "BBBB")]:
        notebook = essays.essay("See the plot.").add("plot()", "why-convex-answer")
        notebook.cells[-1]["outputs"] = [{"data": {"image/png": picture}}]
        (row,) = essays.grade(essays.zip({name: notebook})).values()
        assert ("the answer changed" in row["held"]) == (name == SECOND)
        essays.decide("70101,why-convex,3,")
        (row,) = essays.grade().values()
        assert (row["score"], row["held"]) == ("3", "")


def test_a_mark_is_held_when_its_exercise_is_given_other_points(essays):
    essays.grade(essays.zip({FIRST: essays.essay("Mine.")}))
    essays.decide("70101,why-convex,4,")
    essays.grade()
    path = essays.root / "exercises/why_convex.py"
    path.write_text(path.read_text().replace("points=4", "points=10").replace("(2,", "(5,"))
    assert "points changed" in essays.grade()["oakann"]["held"]


def test_an_answer_that_the_grader_cannot_run_is_held_until_it_is_marked(desk, capsys):
    notebook = work(desk).hinge("import not_installed_here\n    return 0")
    assert "not_installed_here" in desk.grade(desk.zip({FIRST: notebook}))["oakann"]["held"]
    assert sent(desk) == ""
    desk.decide(ways(desk, capsys)["mark it yourself"].replace("POINTS", "1.5"))
    assert sent(desk) == "1.5"


def test_a_file_that_could_be_either_namesakes_holds_both(essays, capsys):
    roster = essays.write("list.csv", "id,name\n77,Wei Li\n78,Wei Li\n79,Cy Ng\n")
    essays.grade(essays.zip({"liwei_77_5001_a.ipynb": essays.essay("A")}), "--roster", roster)
    rows = essays.grade(essays.zip({"liwei.ipynb": essays.essay("B")}))
    assert {row["id"] for row in rows.values() if not row["held"]} == {"79"}
    essays.decide(ways(essays, capsys)["it is Wei Li (78)'s"], "78,why-convex,3,")
    rows = essays.grade()
    assert [(row["id"], row["score"], row["held"]) for row in rows.values()] == [
        ("79", "", ""),
        ("77", "0", ""),
        ("78", "3", ""),
    ]


@pytest.mark.parametrize(("word", "points"), [("better", "2"), ("new", "0")])
@pytest.mark.parametrize("handed_in", ["before", "after"])
def test_a_regrade_lowers_no_mark_unasked(desk, capsys, word, points, handed_in):
    files = {"libo_70102_5002_a.ipynb": work(desk, False)}
    ann = {FIRST: work(desk)}
    desk.grade(desk.zip(files | ann if handed_in == "before" else files))
    mend(desk, "shortfall.mean()", "shortfall.sum()")
    rows = desk.grade(desk.zip(ann))
    printed = capsys.readouterr().out
    assert "right to wrong (1): oakann" in printed and "wrong to right (1): libo" in printed
    assert (bool(rows["oakann"]["held"]), rows["libo"]["held"]) == (True, "")
    desk.decide(f"everyone,regrade,{word},")
    assert sent(desk) == points and desk.table("export/canvas.csv")[2]["week1 (881)"] == "2"


def test_a_second_regrade_asks_again(desk):
    desk.grade(desk.zip({FIRST: work(desk), "libo_70102_5002_a.ipynb": work(desk, False)}))
    mend(desk, "shortfall.mean()", "shortfall.sum()")
    desk.decide("everyone,regrade,better,")
    assert [row["held"] for row in desk.grade().values()] == ["", ""]
    mend(desk, "shortfall.sum()", "shortfall.mean()")
    assert "regrade" in desk.grade()["libo"]["held"]
    desk.decide("everyone,regrade,better,")
    assert [(row["score"], row["held"]) for row in desk.grade().values()] == [("2", "")] * 2


def test_everyone_gets_a_questions_points_until_that_is_withdrawn(desk):
    desk.grade(desk.zip({FIRST: work(desk, False, "Mine.")}))
    desk.decide("everyone,mean-hinge,full,", "everyone,why-convex,4,")
    assert sent(desk) == "6" and "Names both pieces" not in desk.feedback("Oak, Ann")
    desk.decide("everyone,mean-hinge,withdraw,")
    assert sent(desk) == "4"


def test_status_shows_the_pass_rate_and_the_commonest_mistake(desk, capsys):
    desk.grade(desk.zip({f"{n}.ipynb": work(desk, False).add(f"# {n}") for n in "abc"}))
    capsys.readouterr()
    desk.command("status")
    printed = capsys.readouterr().out
    assert "mean-hinge: 0 of 3 right (0%)" in printed and "the solution or the prompt" in printed
    assert re.search(r" 3  That is the sum\.", printed)


@pytest.mark.parametrize(
    ("name", "options", "late"),
    [
        ("hw_aoak_attempt_2027-01-10-23-59-30_a.ipynb", ["--due", "2027-01-10 23:59"], False),
        ("hw_aoak_attempt_2027-01-11-00-00-00_a.ipynb", ["--due", "2027-01-10 23:59"], True),
        ("hw_aoak_attempt_2027-01-11-00-00-00_a.ipynb", ["--due", "2027-01-10T23:59Z"], None),
        ("hw_aoak_attempt_2027-01-11-00-00-00_a.ipynb", [], None),
        ("51-7 - Ann Oak - Jan 10, 2027 1230 AM - a.ipynb", ["--due", "2027-01-10 09:00"], False),
        ("51-7 - Ann Oak - Jan 10, 2027 1230 PM/a.ipynb", ["--due", "2027-01-10 09:00"], True),
        ("51-7 - Ann Oak - 10 janv. 2027 1230 - a.ipynb", ["--due", "2027-01-10 09:00"], None),
        ("Ann Oak_11_assignsubmission_file/a.ipynb", [], None),
        ("ann.ipynb", [], False),
        ("Late/ann.ipynb", [], True),
    ],
)
def test_lateness_is_read_or_held(essays, name, options, late):
    essays.decide("everyone,why-convex,full,")
    (row,) = essays.grade(essays.zip({name: essays.essay("A")}), "--late", 25, *options).values()
    assert (row["score"], bool(row["held"])) == ("3" if late else "4", late is None)
    essays.decide("everyone,late,on time,")
    assert [row["held"] for row in essays.grade().values()] == [""]


def test_a_worksheet_says_nothing_of_work_that_came_after_it(essays):
    def worksheet(status):
        text = f"Identifier,Full name,Status,Grade\nParticipant 11,Ann Oak,{status},\n"
        return "--roster", essays.write("sheet.csv", text)

    name = "Ann Oak_11_assignsubmission_file/a.ipynb"
    essays.grade(essays.zip({name: essays.blank()}), "--late", 25, *worksheet("Submitted"))
    essays.decide("everyone,why-convex,full,")
    assert "late" in essays.grade(essays.zip({name: essays.essay("A")}))["Ann Oak"]["held"]
    essays.decide("11,hand-in,latest,")
    row = essays.grade(*worksheet("Submitted for grading - 2 hours late -  - "))["Ann Oak"]
    assert (row["score"], row["held"]) == ("3", "")


def test_the_term_leaves_out_an_excused_week_and_totals_nobody_who_is_held(essays):
    names = ["ann", "bo", "cy"]
    essays.grade(essays.zip({f"{name}.ipynb": essays.essay(name) for name in names}))
    essays.decide("ann,excused,yes,Ill", "bo,why-convex,3,", "cy,why-convex,2,")
    essays.grade(essays.zip({"bo.ipynb": essays.essay("Changed.")}))
    assert main(["gradebook", str(essays.root), "--out", str(essays.root / "term.csv")]) == 0
    assert [list(row.values())[2:5] for row in essays.table("term.csv")] == [
        ["excused", "0", "0"],
        ["held", "", "4"],
        ["2", "2", "4"],
    ]


@pytest.mark.parametrize(
    ("file", "row"),
    [
        ("marks.csv", "70110,adjustment,1,Talk"),
        ("marks.csv", "file-00000000,owner,70101,"),
        ("marks.csv", "70101,why-convex,1,\n70101,why-convex,2,"),
        ("marks (conflicted copy 2027-01-05).csv", "70101,adjustment,1,Talk"),
        ("Copy of marks.csv", "70101,why-convex,1,"),
        ("marks-kim.csv", "70101,adjustment,1,Talk"),
        ("marks-kim.csv", "70110,why-convex,1,"),
        ("marks-kim.numbers", None),
    ],
)
def test_what_cannot_be_placed_is_named_and_stops_the_export(essays, capsys, file, row):
    essays.grade(essays.zip({FIRST: essays.blank()}))
    essays.write(file, f"student,exercise,mark,comment\n{row}\n" if row else "\0")
    for _ in range(2):
        essays.grade()
        assert file in capsys.readouterr().out
    assert essays.command("export", "--to", "canvas", "--out-of", 4) == 1
    assert file in capsys.readouterr().err and not (essays.root / "export").exists()


def test_the_instructor_can_change_their_mind_but_an_older_copy_cannot(essays, capsys):
    essays.grade(essays.zip({FIRST: essays.essay("A")}))
    copies = []
    for points in "131":
        essays.write("marks.csv", f"student,exercise,mark\n70101,why-convex,{points}\n")
        assert essays.grade()["oakann"]["score"] == points
        copies.append((essays.root / "marks.csv").read_bytes())
    (essays.root / "marks.csv").write_bytes(copies[1])
    assert essays.grade()["oakann"]["score"] == "1"
    assert "may be an older copy" in capsys.readouterr().out


def test_a_lost_ledger_is_not_taken_for_a_new_start(essays, capsys):
    essays.grade(essays.zip({FIRST: essays.essay("A")}))
    (essays.root / "graded/ledger.sqlite").unlink()
    assert essays.run(essays.zip({SECOND: essays.blank()})) == 1
    assert "ledger.sqlite is missing" in capsys.readouterr().err


def test_a_later_attempt_without_a_notebook_is_held_in_the_same_download_too(essays):
    name = "hw_aoak_attempt_2027-01-{}-12-00-01_a.{}"
    files = {name.format(10, "ipynb"): essays.essay("A"), name.format(11, "pdf"): b"%PDF"}
    assert "the latest hand-in failed" in essays.grade(essays.zip(files))["aoak"]["held"]


def test_an_earlier_edition_that_the_sandbox_cannot_run_is_not_taken_for_broken(desk, capsys):
    mend(desk, "cases=cases,", "cases=cases, needs='SciPy',")
    desk.grade(desk.zip({"libo_70102_5002_a.ipynb": desk.blank()}))
    mend(desk, " needs='SciPy',", "")
    mend(desk, "shortfall.mean()", "shortfall.sum()")
    assert desk.run(desk.zip({FIRST: work(desk)}), "--sandbox", "webassembly") == 1
    assert "it needs SciPy" in capsys.readouterr().err and sent(desk) == ""
    assert "regrade" in desk.grade()["Oak, Ann"]["held"]
