import numpy as np

from lincore.book.exercises import Chart, MultipleChoice

POWERS = np.arange(-4, 3)


def curves(best: int) -> Chart:
    training = 20 + 0.9 * (POWERS + 4) ** 2
    gap = np.where(best >= POWERS, 4 * (best - POWERS), 8 * (POWERS - best))
    validation = 52 + gap
    values = ", ".join(f"{error} at {k}" for k, error in zip(POWERS, validation, strict=True))
    alt = f"The training MSE rises steadily from 20. The cross-validation MSE is {values}."
    chart = Chart("log₁₀ λ", ("MSE", 0, 100), alt=alt)
    return chart.line(POWERS, training, "training").line(POWERS, validation, "cross-validation")


exercise = MultipleChoice(
    title="Reading a cross-validation curve",
    level="warm-up",
    points=1,
    minutes=2,
    draw=lambda rng: {"best": int(rng.integers(-2, 1))},
    prompt=r"The plot shows two errors of ridge regression for seven values of $\lambda$. "
    r"Which value should you choose?",
    figure=curves,
    right=lambda best: rf"$\lambda = 10^{{{best}}}$",
    wrong={
        r"$\lambda = 10^{-4}$": (
            "That has the lowest training error, as the smallest penalty always does. The "
            "model overfits there."
        ),
        r"$\lambda = 10^{2}$": (
            "The strongest penalty gives the smallest weights, but both errors are high there. "
            "The model underfits."
        ),
    },
    reasoning=r"""
    The cross-validation error estimates the error on new data, so choose the $\lambda$ at which
    that curve is lowest. To its left the model overfits, and to its right the model underfits.
    """,
)
