"""Maths is found and typeset as JupyterLab does it, and everything else stays text."""

import pytest
from bs4 import BeautifulSoup

from lincore.course.typeset import _mathjax, as_typed, markdown, with_glyphs


def parsed(html):
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("By hand:\n$$\nr = 100\n- 3a^2\n$$", ["r = 100\n- 3a^2"]),
        ("$$\na\n=\nb\n+ c\n# d\n$$", ["a\n=\nb\n+ c\n# d"]),
        ("$a*b$ and $ c*d $", ["a*b", "c*d"]),
        (r"$\text{if $x$}$", [r"\text{if $x$}"]),
        (r"\begin{align}a&=1\\{b}&=2\end{align}", [r"\begin{align}a&=1\\{b}&=2\end{align}"]),
        (r"\\(x\\) and \\[y\\]", ["x", "y"]),
        ("| a |\n| - |\n| $|x|$ |", ["|x|"]),
        (r"\$5 and \$6", []),
        ("$5 or $10", []),
        (r"$5 or $6 if $\beta > 0$, and $2 + x $.", [r"\beta > 0", "2 + x"]),
        (r"$2 \text{ if $x$}$", [r"2 \text{ if $x$}"]),
        ("`$x$`\n\n```\n$y$\n```\n\n    $z$", []),
        ("$a\n\nb$", []),
        ("![$a$]($b$) &#xF8F0;7&#xF8F0;", []),
    ],
)
def test_formulas_are_found_before_the_markdown_is_read(text, formulas):
    page = parsed(markdown(text))
    assert [formula["aria-label"] for formula in page.select(".math")] == formulas
    assert not page.select("li, strong")


def test_a_cancelled_term_keeps_its_stroke():
    assert parsed(markdown(r"$\require{cancel}\cancel{x}$")).select("[data-mml-node=menclose] line")


def test_one_students_macros_change_nobody_elses_formula():
    assert parsed(markdown(r"$\def\beta{7}$ $\beta$")).select("[data-c='37']")
    assert parsed(markdown(r"$\beta$")).select("[data-c='1D6FD']")


def test_a_formula_brings_no_link_style_or_markup():
    text = r"$\href{https://example.org}{a}\style{position:fixed}{b}\text{<b>}\oops<i>$ <u>"
    html = markdown(text)
    assert not parsed(html).select("a, b, i, u, [style*=fixed]") and "&lt;u&gt;" in html


def test_a_page_holds_the_outline_of_each_letter_that_it_uses():
    page = parsed(with_glyphs(f"<head></head><body>{markdown('$x + x$')}</body>"))
    used = {use["xlink:href"][1:] for use in page.select("use")}
    assert sorted(path["id"] for path in page.select("path[id]")) == sorted(used) != []


def test_a_formula_that_never_ends_is_shown_as_typed(monkeypatch):
    markdown("$1$")
    endless = r"\begin{alignat}{999999999}a\end{alignat}"
    with monkeypatch.context() as patch:
        patch.setattr(_mathjax, "SECONDS", 0.2)
        assert parsed(markdown(endless)).code.text == endless
    assert parsed(markdown("$2$")).select(".math")


def test_a_comment_keeps_every_sign():
    comment = "2*c*0.9, _a_ <b> `x` costs $5 or $6\n- so"
    assert parsed(as_typed(comment)).text == comment
    assert parsed(as_typed("Use $c^2$.")).select_one(".math")["aria-label"] == "c^2"
