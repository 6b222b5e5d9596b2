"""Several people mark one class, and none can erase another's work by accident."""

import re

import pytest

NAMES = ["annoak", "boli", "cyng", "diroe", "edfir"]
HEADER = "student,exercise,mark,comment"
TIME = "2027-01-05T10:00:00.000Z"


@pytest.fixture
def desk(essays):
    essays.grade(essays.hand_in({f"{n}.ipynb": essays.essay(f"Proof {n[::-1]}.") for n in NAMES}))
    return essays


def page(desk, marker):
    return (desk.root / "marking" / f"{marker}.html").read_text(encoding="utf-8")


def keys(desk, marker):
    return re.findall(r'data-key="([\w-]+)"', page(desk, marker))


def give(desk, file, **marks):
    rows = [f"{student},why-convex,{mark}," for student, mark in marks.items()]
    desk.write(file, "\n".join([HEADER, *rows]))


def marks(desk):
    return {name: row["why-convex"] for name, row in desk.grade().items() if row["score"] != "0"}


def test_each_answer_goes_to_one_marker_without_its_name(desk):
    assert desk.command("mark", "--markers", "kim", "lee") == 0
    kim, lee = keys(desk, "kim"), keys(desk, "lee")
    assert (len(kim), len(lee)) == (3, 2)
    assert sorted(kim + lee) == sorted(row["key"] for row in desk.table("marks.csv"))
    assert not [name for name in NAMES if name in page(desk, "kim") + page(desk, "lee")]
    for marker, own, mark in [("kim", kim, 3), ("lee", lee, 2)]:
        rows = [f",why-convex,{mark},,{key}" for key in own]
        desk.write(f"marks-{marker}.csv", "\n".join([f"{HEADER},key", *rows]))
    assert sorted(marks(desk).values()) == ["2", "2", "3", "3", "3"]


def test_late_work_is_dealt_without_moving_what_was_dealt(desk):
    desk.command("mark", "--markers", "kim", "lee")
    kim, lee = keys(desk, "kim"), keys(desk, "lee")
    desk.grade(desk.zip({"flo.ipynb": desk.essay("Late.")}))
    assert desk.command("mark") == 0
    assert keys(desk, "kim") == kim and set(keys(desk, "lee")) > set(lee)


@pytest.mark.parametrize("file", ["marks.csv", "marks-kim.csv", "marking/marks-kim.csv"])
def test_a_blank_row_a_missing_row_or_a_lost_file_erases_nothing(desk, file):
    (desk.root / "marking").mkdir()
    give(desk, file, annoak=3, boli=2)
    desk.grade()
    give(desk, file, annoak="", cyng=1)
    assert marks(desk) == {"annoak": "3", "boli": "2", "cyng": "1"}
    (desk.root / file).unlink()
    assert marks(desk) == {"annoak": "3", "boli": "2", "cyng": "1"}


def test_a_file_without_times_replaces_only_an_earlier_copy(desk):
    give(desk, "marks-kim.csv", annoak=3)
    desk.grade()
    give(desk, "marks-kim (2).csv", annoak=4)
    assert marks(desk) == {"annoak": "4"}
    (desk.root / "marks-kim.csv").rename(desk.root / "marks-kim (3).csv")
    assert marks(desk) == {"annoak": "4"}
    give(desk, "marks-kim (1).csv", annoak=2)
    assert "kim gives 2, kim gives 4" in desk.grade()["annoak"]["held"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("mark", "held"), [(1, "kim gives 1"), ("", "kim gives no mark")])
def test_a_mark_that_is_edited_by_hand_in_a_saved_file_is_a_hold(desk, order, mark, held):
    for one in [3, mark][::order]:
        desk.write("marks-kim.csv", f"{HEADER},changed\nannoak,why-convex,{one},,{TIME}")
        row = desk.grade()["annoak"]
    assert held in row["held"] and "kim gives 3" in row["held"]


def test_a_comment_that_is_edited_by_hand_in_a_saved_file_is_taken(desk):
    for comment in ("Slopy", "Sloppy"):
        desk.write("marks-kim.csv", f"{HEADER},changed\nannoak,why-convex,3,{comment},{TIME}")
        assert desk.grade()["annoak"]["score"] == "3"
    assert "Sloppy" in desk.feedback("annoak")


def test_a_row_that_a_marker_repeats_is_still_about_the_earlier_answer(desk):
    give(desk, "marks-kim.csv", annoak=3)
    desk.grade(desk.zip({"annoak.ipynb": desk.essay("Changed.")}))
    give(desk, "marks-kim.csv", annoak=3, boli=1)
    assert "changed after it was marked" in desk.grade()["annoak"]["held"]


def test_markers_who_differ_hold_the_student_until_the_instructor_settles_it(desk):
    give(desk, "marks-kim.csv", annoak=3)
    give(desk, "marks-lee.csv", annoak=1)
    assert marks(desk) == {} and "kim gives 3, lee gives 1" in desk.grade()["annoak"]["held"]
    give(desk, "marks.csv", annoak=2)
    assert marks(desk) == {"annoak": "2"} and desk.grade()["annoak"]["held"] == ""


def test_a_withdrawn_mark_stays_withdrawn_and_the_answer_is_dealt_again(desk):
    give(desk, "marks-kim.csv", **dict.fromkeys(NAMES, 3))
    desk.grade()
    give(desk, "marks.csv", annoak="withdraw")
    assert marks(desk) == marks(desk) == dict.fromkeys(NAMES[1:], "3")
    desk.command("mark", "--markers", "lee")
    assert len(keys(desk, "lee")) == 1 and "kaonna" in page(desk, "lee")
    give(desk, "marks-kim.csv", annoak=4)
    assert marks(desk)["annoak"] == "4"


def test_an_answer_that_changed_is_dealt_again_and_takes_the_new_mark(desk):
    give(desk, "marks-kim.csv", **dict.fromkeys(NAMES, 1))
    desk.grade()
    desk.grade(desk.zip({"annoak.ipynb": desk.essay("A better proof.")}))
    desk.command("mark", "--markers", "lee")
    (key,) = keys(desk, "lee")
    desk.write("marks-lee.csv", f"{HEADER},key\n,why-convex,4,,{key}")
    row = desk.grade()["annoak"]
    assert (row["score"], row["held"]) == ("4", "")


def test_what_is_identical_is_noted_for_the_instructor_alone(essays):
    long, short = "The loss is the larger of two affine functions. " * 3, "It is a maximum."
    texts = {"a": long, "b": long.upper(), "c": short, "d": short}
    rows = essays.grade(essays.hand_in({f"{n}.ipynb": essays.essay(t) for n, t in texts.items()}))
    assert [row["notes"].partition("written")[0] for row in rows.values()] == [
        "why-convex: the answer is identical (b); ",
        "why-convex: the answer is identical (a); ",
        "",
        "",
    ]
    assert "identical" not in essays.feedback("a")


def test_the_rubric_reaches_only_those_who_were_marked_by_it(essays):
    texts = {"blank": "", "waiting": "A", "marked": "B", "changed": "C"}
    essays.decide(*(f"{name},why-convex,1," for name in ["blank", "marked", "changed"]))
    essays.grade(essays.hand_in({f"{n}.ipynb": essays.essay(t) for n, t in texts.items()}))
    essays.grade(essays.zip({"changed.ipynb": essays.essay("D")}))
    assert [name for name in texts if "Names both pieces" in essays.feedback(name)] == ["marked"]
