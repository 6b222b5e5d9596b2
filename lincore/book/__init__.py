"""What the chapters import: data, figures, source listings and exercise checks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lincore.book._extras import how_to_install as how_to_install

if TYPE_CHECKING:
    from lincore.book._claim import claim
    from lincore.book._source import show_source
    from lincore.book.data import load, load_columns
    from lincore.book.figures import (
        Challenge,
        Choice,
        Plot,
        Points,
        Slider,
        Text,
        explore,
        panels,
        playground,
        plot_boundary,
        plot_classes,
    )
    from lincore.book.questions import check

__all__ = [
    "Challenge",
    "Choice",
    "Plot",
    "Points",
    "Slider",
    "Text",
    "check",
    "claim",
    "explore",
    "load",
    "load_columns",
    "panels",
    "playground",
    "plot_boundary",
    "plot_classes",
    "show_source",
]

# Imported on first use, so that checking an exercise needs neither matplotlib nor pandas.
_MODULE_OF = dict.fromkeys(__all__, "figures") | {
    "check": "questions",
    "claim": "_claim",
    "load": "data",
    "load_columns": "data",
    "show_source": "_source",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{name} needs {error.name}.{how_to_install('book')}", name=error.name
        ) from None


def __dir__() -> list[str]:
    return __all__
