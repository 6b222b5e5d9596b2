from lincore.book.checking import solution_code
from lincore.book.questions import chapter_folders, read_folder
from lincore.course._likeness import alike_code

LONG = """
def loss(scores, t):
    total = 0.0
    for i in range(len(t)):
        margin = scores[i] if t[i] == 1 else -scores[i]
        if margin > 0:
            total += np.log(1 + np.exp(-margin))
        else:
            total += -margin + np.log(1 + np.exp(margin))
    return total / len(t)
"""
DISGUISED = (
    LONG.replace("total", "acc")
    .replace("margin", "m")
    .replace("    acc = 0.0", '    """Mine."""\n    acc = (0.0)  # start\n    print(t)')
)
SHORT = "def loss(scores, t):\n    return np.mean(np.logaddexp(0, scores) - t * scores)"
OTHERS = {
    name: solution_code(exercise)
    for folder in chapter_folders().values()
    for name, exercise in read_folder(folder).items()
    if exercise.code_test
}


def test_a_copy_is_seen_through_new_names_comments_and_a_small_change():
    changed = LONG.replace("return total / len(t)", "return float(total / len(t))")
    answers = OTHERS | {"ann": LONG, "bo": DISGUISED, "cy": changed, "di": "def loss(:"}
    assert alike_code(answers) == [["ann", "bo", "cy"]]
    assert alike_code({"ann": LONG, "bo": DISGUISED}) == [["ann", "bo"]]


def test_a_short_answer_or_a_common_one_is_not_pointed_out():
    assert alike_code(OTHERS | {"ann": SHORT, "bo": SHORT, "cy": "", "di": ""}) == []
    assert alike_code(OTHERS | {f"student {number}": LONG for number in range(40)}) == []
