import numpy as np

from lincore.book.exercises import Chart, MultipleChoice

PREDICTED = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
OBSERVED = {
    "It is overconfident.": [0.3, 0.4, 0.5, 0.6, 0.7],
    "It is underconfident.": [0.02, 0.15, 0.5, 0.85, 0.98],
    "All its probabilities are too high.": [0.04, 0.13, 0.25, 0.44, 0.75],
    "All its probabilities are too low.": [0.25, 0.56, 0.75, 0.87, 0.96],
}
SHAPES = {
    "It is overconfident.": "be flatter than the diagonal, and cross it",
    "It is underconfident.": "be steeper than the diagonal in the middle, and cross it",
    "All its probabilities are too high.": "lie below the diagonal everywhere",
    "All its probabilities are too low.": "lie above the diagonal everywhere",
}


def diagram(fault: str) -> Chart:
    alt = f"At predictions of {PREDICTED.tolist()}, the fractions positive are {OBSERVED[fault]}."
    chart = Chart(("Mean predicted probability", 0, 1), ("Fraction positive", 0, 1), alt=alt)
    return chart.line([0, 1], [0, 1], "diagonal").line(PREDICTED, OBSERVED[fault], "model")


exercise = MultipleChoice(
    title="Read a reliability diagram",
    level="warm-up",
    points=1,
    minutes=3,
    draw=lambda rng: {"fault": str(rng.choice(list(OBSERVED)))},
    prompt="This reliability diagram comes from a very large test set. What is wrong with the "
    "model?",
    figure=diagram,
    right=lambda fault: fault,
    wrong=lambda fault: {
        other: f"Then the curve would {shape}." for other, shape in SHAPES.items() if other != fault
    },
    reasoning=lambda fault: (
        f"""
    Compare each point with the diagonal. Where the model predicts 0.1, the fraction of
    positives is {OBSERVED[fault][0]}. Where it predicts 0.9, the fraction is {OBSERVED[fault][-1]}.
    """
    ),
)
