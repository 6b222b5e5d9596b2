import numpy as np

from lincore.book.exercises import Chart, MultipleChoice


def curves(n: int) -> Chart:
    d = np.arange(10, 101, 10)
    training = 30 * np.clip(1 - d / n, 0, None)
    before = np.where(d == 10, 34, 16 + 0.4 * d)
    test = np.where(d == n, 48, np.where(d < n, before, 12 + 120 / (np.abs(d - n) + 1)))
    alt = (
        f"The test error is lowest early on at 20 features, peaks at {n}, and is lowest of "
        f"all at 100. The training error is 0 from {n} features on."
    )
    chart = Chart(("Features", 0, 100), ("Error", 0, 50), alt=alt)
    return chart.line(d, training, "training").line(d, test, "test")


exercise = MultipleChoice(
    title="Reading a double descent curve",
    level="warm-up",
    points=1,
    minutes=2,
    draw=lambda rng: {"n": int(rng.choice([40, 60]))},
    prompt="The plot shows the squared error of least squares, with no penalty and no "
    "intercept, as features are added. About how many training examples are there?",
    figure=curves,
    right=lambda n: f"About {n}.",
    wrong={
        "About 20.": (
            "That is the first minimum of the test error. The model cannot interpolate there "
            "yet: its training error is above 0."
        ),
        "About 100.": (
            "That is only the largest model shown. Look for where the training error first "
            "reaches 0."
        ),
    },
    reasoning=r"""
    The training error reaches 0, and the test error peaks, at the interpolation threshold. There
    the number of features equals the number of examples.
    """,
)
