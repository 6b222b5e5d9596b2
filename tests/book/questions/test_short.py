"""Numeric and multiple-choice questions: the kinds themselves, then each one in the book."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from lincore.book import check
from lincore.book.exercises import Chart, Mistake, MultipleChoice, Numeric
from lincore.book.questions import chapter_cells, chapter_folders, read_folder
from lincore.book.questions._numbers import read_number
from lincore.book.questions._numeric import _number
from lincore.book.questions._short import ShortAnswer

COMMON = {"title": "A title", "level": "warm-up", "points": 1, "minutes": 2, "reasoning": "So."}
PROBABILITY = Numeric(
    **COMMON,
    draw=lambda rng: {"s": round(rng.uniform(-3, 3), 1), "unused": 1},
    prompt=lambda s: f"The score is {s}. What is the predicted probability?",
    answer=lambda s: 1 / (1 + np.exp(-s)),
    mistakes=[
        Mistake(lambda s: np.exp(s), "Those are the odds."),
        Mistake(lambda s: 1 / (1 + np.exp(s)), "That is the other class."),
    ],
    figure=lambda s: Chart("s < t", "p", alt='A "dot".').points(s, 1, "a").bars([0, 1], [1, 2]),
)
CHOICE = MultipleChoice(
    **COMMON, prompt="Which?", right="This", wrong={"That": "No.", "So": "Nor."}
)
IN_THE_BOOK = {
    name: exercise
    for folder in chapter_folders().values()
    for name, exercise in read_folder(folder).items()
    if isinstance(exercise, ShortAnswer)
}
QUESTIONS = {"a-number": PROBABILITY, "a-choice": CHOICE} | IN_THE_BOOK
SEEDS = range(40)


def each(kind):
    found = {name: item for name, item in QUESTIONS.items() if isinstance(item, kind)}
    return pytest.mark.parametrize("question", found.values(), ids=found)


# The page's script is held to the same table.
@pytest.mark.parametrize(
    ("text", "unit", "values"),
    json.loads(Path(__file__).with_name("typed_numbers.json").read_text("utf-8")),
)
def test_numbers_are_read_as_people_type_them(text, unit, values):
    assert read_number(text, unit) == values


@pytest.mark.parametrize(
    ("answer", "precision", "right", "wrong"),
    [
        (0.76852, {}, ["0.769", "0.768", "0.76852", "76.9%"], ["0.77", "0.767", "76.9"]),
        (0.00123456, {}, ["0.00123", "1.23e-3"], ["0", "0.001"]),
        (0.25, {"decimals": 2}, ["0.25", "1/4", "0,25"], ["0.24", "0.26", "-0.25"]),
        (0.1 + 0.2 - 0.3, {}, ["0", "-0.0"], ["0.01"]),
        (7, {"decimals": 0}, ["7", "7.0", "14/2"], ["6", "8", "7.4"]),
        (7.3, {"decimals": 0}, ["7", "7.3"], ["8"]),
        (12.5, {"decimals": 1, "unit": "%"}, ["12.5", "12,5 %"], ["0.125"]),
    ],
)
def test_an_answer_is_right_to_the_stated_precision(answer, precision, right, wrong):
    question = Numeric(**COMMON, prompt="?", answer=answer, **precision)
    assert [text for text in right + wrong if question.check(text).status == "correct"] == right


def test_what_is_unclear_is_said_and_is_not_called_wrong():
    assert PROBABILITY.check("1,250")[:2] == (
        "unclear",
        "That could mean 1.25 or 1250. Type the one that you mean.",
    )
    assert "one number in cm." in replace(PROBABILITY, unit="cm").check("12 kg").report
    assert PROBABILITY.check("about half").status == "unclear"
    assert CHOICE.check("a, b")[:2] == ("unclear", "Type one letter, from a to c.")
    assert {q.check(blank).status for q in (PROBABILITY, CHOICE) for blank in (" ", None)} == {
        "not attempted"
    }


def test_a_mistake_that_cannot_be_told_from_the_answer_is_refused():
    with pytest.raises(ValueError, match=r"'Same\.' gives the same number as the right answer"):
        replace(PROBABILITY, mistakes=[Mistake(PROBABILITY.answer, "Same.")]).version()


@pytest.mark.parametrize(
    "slip",
    [
        {"draw": lambda rng: {"s": rng.uniform(-3, 3)}, "prompt": lambda s: f"At {s:.1f}?"},
        {"prompt": "The score is {s}."},
        # Too many versions for two of them to look the same.
        {
            "draw": lambda rng: {"x": rng.uniform(1, 9, 8)},
            "prompt": lambda x: f"Multiply {np.round(x, 1)}.",
            "answer": lambda x: x.prod(),
        },
        {
            "draw": lambda rng: {"d": pd.DataFrame({"x": rng.uniform(1, 9, 8), "kind": "a"})},
            "prompt": lambda d: f"Multiply x:\n{d.round(1)}",
            "answer": lambda d: d.x.prod(),
        },
        {
            "draw": lambda rng: {"p": rng.uniform(), "n": rng.integers(10**8)},
            "prompt": lambda p, n: f"What is {p:.0%} of {n:,}?",
            "answer": lambda p, n: p * n,
        },
    ],
)
def test_an_answer_that_the_question_does_not_settle_is_not_handed_out(slip):
    with pytest.raises(ValueError, match="depends on more than the question shows"):
        replace(PROBABILITY, figure=None, mistakes=[], **slip).handout_versions(0)


@pytest.mark.parametrize(
    "fair",
    [
        {"draw": lambda rng: {"s": rng.uniform(-3, 3)}, "prompt": lambda s: f"At {s:.6f}?"},
        {
            "draw": lambda rng: {"w": (w := round(rng.uniform(1, 9), 2)), "twice": 2 * w},
            "prompt": lambda twice: f"Halve {twice}.",
            "answer": lambda w: w,
        },
        {
            "draw": lambda rng: {"sd": np.sqrt(rng.integers(5, 500))},
            "prompt": lambda sd: f"The variance is {sd**2:.0f}.",
            "answer": lambda sd: sd,
        },
        {
            "draw": lambda rng: {"x": rng.integers(99, size=5).tolist()},
            "prompt": lambda x: f"Where is the largest of {', '.join(map(str, x))}?",
            "answer": lambda x: x.index(max(x)),
        },
    ],
)
def test_digits_that_do_not_matter_may_stay_unshown(fair):
    assert len(replace(PROBABILITY, figure=None, mistakes=[], **fair).handout_versions(0)) > 100


def test_a_huge_whole_number_can_be_handed_out():
    assert Numeric(**COMMON, prompt="?", answer=10**13 + 49, decimals=0).handout_versions(0)


def test_numbers_serve_as_options_and_numpys_print_plainly():
    choice = replace(CHOICE, right=0.5, wrong={2: "No.", True: "Nor."})
    assert sorted(choice.version().options) == ["0.5", "2", "True"]
    assert choice.check("0.5").status == "correct"
    listed = Numeric(
        **COMMON,
        draw=lambda rng: {"x": np.array([4, 7])},
        prompt=lambda x: f"Add {list(x)}.",
        answer=lambda x: x.sum(keepdims=True),
        unit="$",
    )
    assert listed.version().prompt.startswith("Add [4, 7].\n\nGive your answer in \\$,")
    assert listed.check("$11").status == "correct"


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (replace(CHOICE, wrong=["That", "So"]), "`wrong` must be a dict"),
        (replace(PROBABILITY, draw=lambda rng: (1, 2)), "`draw` must return a dict"),
        (replace(PROBABILITY, answer=lambda t: t), "missing 1 required positional argument: 't'"),
    ],
)
def test_an_authors_slip_is_named(question, cause):
    with pytest.raises(ValueError, match=f"'A title' cannot be drawn.*{cause}"):
        question.version()


def test_a_point_between_thousands_gets_a_hint():
    assert "marks the thousands" in Numeric(**COMMON, prompt="?", answer=7350).check("7.350").hint


def test_the_order_of_options_does_not_depend_on_which_is_right():
    other = replace(CHOICE, right="So", wrong={"This": "No.", "That": "Nor."})
    orders = [CHOICE.version(seed).options for seed in SEEDS]
    assert orders == [other.version(seed).options for seed in SEEDS]
    assert len(set(map(tuple, orders))) == 6


def test_a_handout_leaves_out_the_numbers_that_a_page_can_check():
    question = replace(PROBABILITY, figure=None)
    handed_out = {drawn.version.prompt for drawn in question.handout_versions(0)}
    assert len(handed_out) > 30
    assert handed_out.isdisjoint(version.prompt for version in question.practice_versions())
    assert len(CHOICE.handout_versions(0)) == 6  # It has no other numbers.


def test_a_chapters_cell_checks_and_another_seed_shows_new_numbers(monkeypatch, capsys):
    monkeypatch.setattr("lincore.book.questions._check.find_file", Path)
    monkeypatch.setattr("lincore.book.questions._check.read_exercise", lambda path: PROBABILITY)
    monkeypatch.delitem(sys.modules, "IPython.display", raising=False)
    *_, prompt, cell, _ = chapter_cells({"a-number": PROBABILITY})
    assert "to 3 significant digits" in prompt["source"] and "<img alt=" in prompt["source"]
    exec(cell["source"], {"check": check})
    assert capsys.readouterr().out == "a-number: not attempted yet.\n"
    s = PROBABILITY.drawn(1)["s"]
    check("a-number", np.exp(s), seed=1)
    said = capsys.readouterr().out
    assert f"The score is {s}." in said and "Hint: Those are the odds." in said


@each(Numeric)
def test_the_answer_and_each_mistake_are_known_when_typed_as_asked(question):
    style = f".{question.digits}g" if question.decimals is None else f".{question.decimals}f"
    hinted = set()
    for seed in SEEDS:
        numbers = question.drawn(seed)
        version = question.pose(numbers, seed)
        printed = re.match(r"\*\*Answer: (.*?)\*\*", version.solution)[1]
        for text in (printed, format(_number(question.answer, numbers), style)):
            assert question.judge_text(version, text).status == "correct", f"seed {seed}"
        for mistake in question.mistakes:
            value = _number(mistake.answer, numbers)
            if np.isfinite(value):
                verdict = question.judge_text(version, format(value, style))
                assert verdict == ("wrong", "", " ".join(mistake.hint.split())), f"seed {seed}"
                hinted.add(mistake.hint)
    assert len(hinted) == len(question.mistakes) >= 2


@each(MultipleChoice)
def test_one_option_is_right_and_each_other_has_its_own_hint(question):
    for seed in SEEDS:
        version = question.version(seed)
        verdicts = [
            question.judge_text(version, letter) for letter in "abcdefgh"[: len(version.options)]
        ]
        hints = {verdict.hint for verdict in verdicts if verdict.status == "wrong"}
        assert len(hints - {None}) == len(verdicts) - 1 >= 2
        printed = re.match(r"\*\*Answer: (.*?)\*\*", version.solution)[1]
        assert question.judge_text(version, printed).status == "correct"


@each(ShortAnswer)
def test_drawn_numbers_vary_and_are_shown_tidily(question):
    versions = [question.version(seed) for seed in SEEDS]
    for version in versions:
        text = "\n".join([version.prompt, *version.options, version.alt, version.solution])
        assert not re.search(r"np\.(float|int)\d|\.\d{10}|\+ -\d|- -\d", text), text
        assert not re.search(r"^ {4}", version.prompt), "Indent every line of a prompt alike."
        if version.figure:
            assert version.alt and ElementTree.fromstring(version.figure).tag.endswith("svg")
    if question.kind == "number":
        assert len({version.rules[0] for version in versions}) >= 5, "Draw more varied numbers."
