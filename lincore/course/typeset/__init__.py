"""Markdown with maths and pictures, as HTML that needs no script and no network."""

from lincore.course.typeset._markdown import (
    Images,
    as_typed,
    formulas_in,
    inline,
    markdown,
    picture,
    split_comment,
    without_image_tags,
)
from lincore.course.typeset._mathjax import with_glyphs

__all__ = [
    "Images",
    "as_typed",
    "formulas_in",
    "inline",
    "markdown",
    "picture",
    "split_comment",
    "with_glyphs",
    "without_image_tags",
]
