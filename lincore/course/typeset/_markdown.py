"""As in JupyterLab, formulas are lifted out before the Markdown is read, and put back after."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from lincore.course.typeset._mathjax import Formula, typeset

Images = dict[str, dict[str, str]]
# What opens or closes a formula, and the code, escapes and braces that must be stepped over.
SIGN = re.compile(
    r"(?P<code>^(?P<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?^(?P=fence)|(?P<ticks>`+)[^\n]+?(?P=ticks))"
    r"|\$\$?|\\(?:begin|end)\{[A-Za-z]+\*?\}|\\\\[()\[\]]|\\[\\{}$]|[{}]|(?P<gap>\n[ \t]*\n)",
    re.MULTILINE,
)
CLOSES = {"$": "$", "$$": "$$", r"\\(": r"\\)", r"\\[": r"\\]"}
# In "$5 or $6" and in "$5 if $x > 0$", the first sign opens no formula.
PRICE_AND_NEXT_SIGN = re.compile(r"\$\d[^$]*\s\$[A-Za-z0-9\\]")
# In a comment, "$5 or $6" is no formula.
COMMENT_MATHS = re.compile(r"(\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$(?!\d))")
# A character that no text uses stands on each side of a formula's number.
FENCE = "\uf8f0"
PLACE = re.compile(rf"{FENCE}(\d+){FENCE}")
EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,")
IMAGE_TAG = re.compile(r"<img\s[^<>]*?src=[\"']([^\"'\s()]+)[\"'][^<>]*>", re.IGNORECASE)


def markdown(text: str, images: Images | None = None) -> Markup:
    """HTML in the text is shown as text, and only pictures that travel with it are shown."""
    rest, formulas = _lift(without_image_tags(text))
    return _put_back(_MARKDOWN.render(rest, {"images": images or {}}), formulas)


def without_image_tags(text: str) -> str:
    return IMAGE_TAG.sub(r"![](\1)", text)


def inline(text: str) -> Markup:
    rest, formulas = _lift(text)
    return _put_back(_MARKDOWN.renderInline(rest, {"images": {}}), formulas)


def formulas_in(text: str) -> list[str]:
    """Each as it was typed, with its dollar signs."""
    return [typed for typed, _ in _lift(text)[1]]


def split_comment(text: str) -> list[str]:
    """Plain text and formulas in turn, starting with text."""
    return COMMENT_MATHS.split(text)


def as_typed(text: str) -> Markup:
    """A comment is no Markdown: every sign in it stays, and only its formulas are typeset."""
    parts = split_comment(text)
    formulas = tuple((part.strip("$"), part.startswith("$$")) for part in parts[1::2])
    parts[1::2] = map(Markup, typeset(formulas))
    return Markup("").join(parts)


def picture(bundle: dict[str, str]) -> str:
    """An address that holds the picture. In an `img`, even SVG runs no script."""
    kind, data = next(iter(bundle.items()))
    if kind == "image/svg+xml" and "<" in data:
        data = base64.b64encode(data.encode(errors="replace")).decode()
    return f"data:{kind};base64,{''.join(data.split())}"


def _lift(text: str) -> tuple[str, list[tuple[str, Formula]]]:
    """Return the text with a number for each formula, and each formula as typed and as TeX."""
    text = re.sub(f"(?i){FENCE}|&#(x0*f8f0|0*63728);", "\ufffd", text)
    formulas: list[tuple[str, Formula]] = []
    parts, done = [], 0
    for opening, closing in _delimiters(text):
        typed = text[opening.start() : closing.end()]
        tex = text[opening.end() : closing.start()] if opening[0] in CLOSES else typed
        parts += [text[done : opening.start()], f"{FENCE}{len(formulas)}{FENCE}"]
        formulas.append((typed, (tex, opening[0] not in ("$", r"\\("))))
        done = closing.end()
    return "".join([*parts, text[done:]]), formulas


def _delimiters(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """A formula ends at its closing sign outside braces, and never runs past an empty line."""
    opening, closer, depth = None, "", 0
    for sign in SIGN.finditer(text):
        if sign["gap"]:
            opening = None
        elif opening is None:
            if sign[0] in CLOSES or sign[0].startswith(r"\begin"):
                opening, depth = sign, 0
                closer = CLOSES.get(sign[0]) or sign[0].replace("begin", "end", 1)
        elif sign[0] == closer and depth == 0:
            if PRICE_AND_NEXT_SIGN.fullmatch(text, opening.start(), sign.end() + 1):
                opening = sign
            else:
                yield opening, sign
                opening = None
        elif sign[0] == "{":
            depth += 1
        elif sign[0] == "}":
            depth = max(0, depth - 1)


def _put_back(html: str, formulas: list[tuple[str, Formula]]) -> Markup:
    shown = typeset(tuple(formula for _, formula in formulas))

    def restore(match: re.Match[str]) -> str:
        if match[1] is not None:
            return shown[int(match[1])]
        return PLACE.sub(lambda place: escape(formulas[int(place[1])][0]), match[0])

    # In a tag or in code, a formula goes back as it was typed.
    return Markup(re.sub(rf"{PLACE.pattern}|<code[\s\S]*?</code>|<[^>]*>", restore, html))


def _image(renderer: Any, tokens: list[Any], place: int, options: Any, env: Any) -> str:
    address, words = str(tokens[place].attrs["src"]), tokens[place].content
    name = _MARKDOWN.normalizeLinkText(address).removeprefix("attachment:")
    if bundle := env["images"].get(name) or env["images"].get(address.removeprefix("attachment:")):
        address = picture(bundle)
    if not EMBEDDED.match(address):
        name = name[:100].replace(FENCE, "")
        return f"<em>[A picture that is not in the notebook: {escape(name)}]</em>"
    return f'<img src="{escape(address)}" alt="{escape(words or "A picture")}">'


def _heading(renderer: Any, tokens: list[Any], place: int, options: Any, env: Any) -> str:
    """An answer's headings are no headings of the page."""
    return "<p><strong>" if tokens[place].nesting > 0 else "</strong></p>"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True  # Links are off, and `_image` decides which pictures are shown.


_MARKDOWN = _Markdown("js-default").disable(["link", "autolink"])  # It escapes HTML.
_MARKDOWN.add_render_rule("image", _image)
_MARKDOWN.add_render_rule("heading_open", _heading)
_MARKDOWN.add_render_rule("heading_close", _heading)
