"""What every exercise must do, whichever chapter it is in."""

import json
from dataclasses import replace

import numpy as np
import pytest

from lincore.book.checking import (
    Outcome,
    assess,
    attempt,
    draw_cases,
    evaluate,
    solution_code,
    stub_code,
)
from lincore.book.checking._trial import Trial, failures
from lincore.book.exercises import Exercise, Written
from lincore.book.questions import chapter_folders, exercise_files, read_folder

MOST_DIGITS_BY_HAND = 150
BY_CHAPTER = {slug: read_folder(folder) for slug, folder in chapter_folders().items()}
every_exercise = pytest.mark.parametrize(
    "exercise",
    [
        pytest.param(exercise, id=f"{slug}/{name}")
        for slug, exercises in BY_CHAPTER.items()
        for name, exercise in exercises.items()
        if isinstance(exercise, Exercise)
    ],
)


@pytest.fixture
def without_hints(monkeypatch):
    """Looking for the cause of a nonsensical answer is slow, and decides nothing."""
    monkeypatch.setattr("lincore.book.checking._verdict.diagnose", lambda *_: None)


def as_typed_in_a_notebook(code, exercise):
    namespace = {"np": np}
    exec(code, namespace)
    return namespace[exercise.solution.__name__]


@every_exercise
def test_the_printed_solution_and_another_right_answer_pass(exercise):
    printed = as_typed_in_a_notebook(solution_code(exercise), exercise)
    assert exercise.alternative not in (None, exercise.solution)
    for seed in range(10):
        for answer in (printed, exercise.alternative):
            verdict = evaluate(exercise, answer, seed)
            assert (verdict.status, verdict.report) == ("correct", ""), f"seed {seed}"


@every_exercise
def test_the_stub_is_not_attempted(exercise):
    stub = as_typed_in_a_notebook(stub_code(exercise), exercise)
    assert evaluate(exercise, stub, 0).status == "not attempted"


@every_exercise
def test_constant_answers_fail(exercise, without_hints):
    right_once = [attempt(exercise.solution, case.inputs).value for case in draw_cases(exercise, 0)]
    for constant in [0, None, np.nan, *right_once]:
        assert evaluate(exercise, lambda *_, value=constant: value, 0).status == "wrong", constant


@every_exercise
def test_memorized_answers_fail_on_other_data(exercise, without_hints):
    memorized = [attempt(exercise.solution, case.inputs) for case in draw_cases(exercise, 0)]
    for seed in range(1, 4):
        assert assess(exercise, draw_cases(exercise, seed), memorized).status == "wrong"


@every_exercise
def test_each_named_mistake_gets_its_own_hint(exercise):
    assert len({mistake.hint for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    for seed in range(4):
        for mistake in exercise.mistakes:
            verdict = evaluate(exercise, mistake.answer, seed)
            assert (verdict.status, verdict.hint) == ("wrong", mistake.hint), f"seed {seed}"


@every_exercise
def test_each_named_mistake_is_shown_on_a_case_to_work_by_hand(exercise):
    cases = draw_cases(exercise, 0)
    assert len({case.about for case in cases}) == len(cases)
    for mistake in exercise.mistakes:
        trials = [Trial(exercise, case, attempt(mistake.answer, case.inputs)) for case in cases]
        shown = failures(trials)[0]
        assert shown.size <= MOST_DIGITS_BY_HAND, f"Add a small case for: {mistake.hint}"
        assert evaluate(exercise, mistake.answer, 0).report.startswith(f"On {shown.case.about}:")


@every_exercise
def test_a_hint_is_about_the_case_shown(exercise):
    """The answer gives nonsense on the smallest case, and divides by zero on the others."""
    cases = draw_cases(exercise, 0)
    sizes = [Trial(exercise, case, Outcome()).size for case in cases]
    smallest = cases[np.argmin(sizes)]
    outcomes = [Outcome(error="ZeroDivisionError: division by zero")] * len(cases)
    outcomes[np.argmin(sizes)] = Outcome("nonsense")
    verdict = assess(replace(exercise, mistakes=()), cases, outcomes)
    assert verdict.report.startswith(f"On {smallest.about}:")
    assert verdict.hint is None or verdict.hint.startswith(("Go through", "The result should"))


@pytest.mark.parametrize("slug", BY_CHAPTER)
def test_a_chapter_has_enough_exercises_from_warm_up_to_hard(slug):
    exercises = BY_CHAPTER[slug].values()
    assert sum(isinstance(exercise, Exercise) for exercise in exercises) >= 4
    assert sum(isinstance(exercise, Written) for exercise in exercises) >= 2
    routine = [(exercise.level, exercise.kind) for exercise in exercises][:3]
    assert set(routine) <= {("warm-up", "number"), ("warm-up", "choice")}
    assert {exercise.level for exercise in exercises} == {"warm-up", "standard", "hard"}


@pytest.mark.parametrize("slug", BY_CHAPTER)
def test_an_optional_section_is_a_heading_of_the_chapter(slug):
    folder = chapter_folders()[slug]
    cells = json.loads((folder.parents[1] / f"{folder.name}.ipynb").read_bytes())["cells"]
    headings = [line for cell in cells for line in cell["source"] if line.startswith("##")]
    for name, exercise in BY_CHAPTER[slug].items():
        assert any(exercise.optional_section in heading for heading in headings), name


def test_ids_and_function_names_are_unique():
    ids = [name for folder in chapter_folders().values() for name in exercise_files(folder)]
    functions = [
        exercise.solution.__name__
        for exercises in BY_CHAPTER.values()
        for exercise in exercises.values()
        if isinstance(exercise, Exercise)
    ]
    for names in ([*ids, *BY_CHAPTER], functions):
        assert [name for name in names if names.count(name) > 1] == []
