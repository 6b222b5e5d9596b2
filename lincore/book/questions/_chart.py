"""A small plot for a question, as SVG, which a page, a notebook and a sheet of paper all show."""

from html import escape
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lincore.book.questions._version import one_line

WIDTH, HEIGHT = 380, 280
LEFT, RIGHT, BOTTOM = 58, 14, 44
LEGEND_ROW = 18
LETTER_WIDTH = 7
MOST_TICKS = 8
# Each series differs in shape or dashes too, so that it can be told apart in black and white.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#000")
DASHES = ("none", "7 4", "2 3", "9 3 2 3")
MARKERS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m0-5l5 9h-10z",
    "m-4-4h8v8h-8z",
    "m0-5l5 5-5 5-5-5z",
)


class Chart:
    """A plot with a grid to read values from. Each method adds one series and returns the chart.

    Parameters
    ----------
    x, y : str or (str, float, float)
        Each axis's label, alone or with its two limits.
    alt : str
        What the plot shows, for a reader who cannot see it. It should let them answer too.

    Examples
    --------
    >>> chart = Chart("Step", ("Loss", 0, 1), alt="The loss falls from 0.9 to 0.2.")
    >>> chart.line([0, 1, 2], [0.9, 0.4, 0.2], label="training").svg()[:4]
    '<svg'
    """

    def __init__(
        self, x: str | tuple[str, float, float], y: str | tuple[str, float, float], *, alt: str
    ) -> None:
        self.axes, self.alt = (x, y), one_line(alt)
        self.series: list[tuple[str, Any, str]] = []

    def points(self, x: ArrayLike, y: ArrayLike, label: str = "") -> Self:
        return self._add("points", x, y, label)

    def line(self, x: ArrayLike, y: ArrayLike, label: str = "") -> Self:
        return self._add("line", x, y, label)

    def bars(self, x: ArrayLike, heights: ArrayLike, label: str = "") -> Self:
        return self._add("bars", x, heights, label)

    def _add(self, style: str, x: ArrayLike, y: ArrayLike, label: str) -> Self:
        xy = np.column_stack(np.broadcast_arrays(x, y)).astype(float)
        if not np.isfinite(xy).all() or len(self.series) == len(COLORS):
            raise ValueError(f"A chart takes up to {len(COLORS)} series of finite numbers.")
        if style == "bars":
            half = 0.4 * min(np.diff(np.unique(xy[:, 0])), default=1)
            corners = [[(a - half, 0), (a - half, b), (a + half, b), (a + half, 0)] for a, b in xy]
            xy = np.concatenate(corners)
        self.series.append((style, xy, label))
        return self

    def svg(self) -> str:
        everything = np.concatenate([xy for _, xy, _ in self.series])
        (x_label, x_ticks, x_ends), (y_label, y_ticks, y_ends) = map(_axis, self.axes, everything.T)
        labelled = [place for place, (_, _, label) in enumerate(self.series) if label]
        top = 12 + LEGEND_ROW * ((len(labelled) + 1) // 2)
        right, bottom = WIDTH - RIGHT, HEIGHT - BOTTOM

        def across(x: Any) -> Any:
            return LEFT + (x - x_ends[0]) / (x_ends[1] - x_ends[0]) * (right - LEFT)

        def up(y: Any) -> Any:
            return bottom + (y - y_ends[0]) / (y_ends[1] - y_ends[0]) * (top - bottom)

        grid = [f"M{across(x):.1f} {top}V{bottom}" for x in x_ticks]
        grid += [f"M{LEFT} {up(y):.1f}H{right}" for y in y_ticks]
        # The inner image cuts off whatever lies beyond the limits.
        box = LEFT - 5, top - 5, right - LEFT + 10, bottom - top + 10
        parts = [
            f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
            f'<path d="{"".join(grid)}" stroke="#ccc"/>',
            f'<path d="M{LEFT} {top}V{bottom}H{right}" stroke="#000" fill="none"/>',
            *(_text(_inside(across(x), _tick(x)), bottom + 18, _tick(x)) for x in x_ticks),
            *(_text(LEFT - 7, up(y) + 4, _tick(y), "end") for y in y_ticks),
            _text((LEFT + right) / 2, HEIGHT - 7, x_label),
            f'<g transform="rotate(-90)">{_text(-(top + bottom) / 2, 15, y_label)}</g>',
            '<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">'.format(*box),
        ]
        for place, (style, xy, _) in enumerate(self.series):
            parts.append(self._marks(style, place, across(xy[:, 0]), up(xy[:, 1])))
        parts.append("</svg>")
        for slot, place in enumerate(labelled):
            style, _, label = self.series[place]
            x, y = LEFT + slot % 2 * 160, 12 + slot // 2 * LEGEND_ROW
            if style == "line":
                parts.append(self._marks("line", place, [x, x + 24], [y, y]))
            else:
                parts.append(self._marks("points", place, [x + 16], [y]))
            parts.append(_text(x + 29, y + 4, label, "start"))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">'
            f"{''.join(parts)}</svg>"
        )

    def _marks(self, style: str, place: int, x: Any, y: Any) -> str:
        spots = [f"{a:.1f} {b:.1f}" for a, b in zip(x, y, strict=True)]
        color = COLORS[place]
        if style == "line":
            # The last line is solid. So training and then test look as they do in the chapters.
            dashes = DASHES[sum(later == "line" for later, _, _ in self.series[place + 1 :])]
            stroke = f'stroke="{color}" stroke-width="2" stroke-dasharray="{dashes}"'
            return f'<path d="M{" ".join(spots)}" fill="none" {stroke}/>'
        if style == "points":
            shapes = [f"M{spot}{MARKERS[place]}" for spot in spots]
        else:
            shapes = [f"M{' '.join(spots[k : k + 4])}z" for k in range(0, len(spots), 4)]
        return f'<path d="{"".join(shapes)}" fill="{color}" fill-opacity=".8"/>'


def _axis(axis: str | tuple[str, float, float], values: Any) -> tuple[str, Any, Any]:
    """The label, the round numbers to mark, and the limits."""
    label, low, high = (axis, values.min(), values.max()) if isinstance(axis, str) else axis
    if low == high:
        low, high = low - 1, high + 1
    steps = 10 ** np.floor(np.log10((high - low) / MOST_TICKS)) * np.array([1, 2, 5, 10])
    step = steps[steps * MOST_TICKS >= (high - low) * (1 - 1e-9)][0]
    if isinstance(axis, str):
        low, high = step * np.floor(low / step + 1e-9), step * np.ceil(high / step - 1e-9)
    ticks = step * np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
    return label, ticks, (low, high)


def _tick(value: float) -> str:
    return f"{value + 0.0:.6g}".replace("-", "−")


def _inside(centre: float, words: str) -> float:
    """Move a long label in from the right edge."""
    return min(centre, WIDTH - LETTER_WIDTH * len(words) / 2)


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'
