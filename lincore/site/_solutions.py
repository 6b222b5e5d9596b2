"""Leave solutions out of the pages, and so of the search, and out of the downloads."""

import json
import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from lincore.book.questions import chapter_folders
from lincore.site._contents import slug

SOLUTION = re.compile(
    r"^ *(?P<fence>`{3,}|:{3,}|~{3,}) *\{solution\}.*?(^ *(?P=fence)[`:~]*\s*$|\Z)",
    re.MULTILINE | re.DOTALL,
)
# A solution with code cells in it runs from one directive to another.
GATED = re.compile(
    r"[`:~]{3,} *\{solution-start\}.*?((?P<end>\{solution-end\})\s*[`:~]{3,}|\Z)", re.DOTALL
)
INVITATION = re.compile(r" ?(Unfold a solution[^.]*|Read a solution once you have tried)\.")


def shows_solutions(config: Config, page: str) -> bool:
    chosen = config.lincore_solutions
    return chosen if isinstance(chosen, bool) else slug(page) in map(slug, chosen)


def without_solutions(source: str, suffix: str) -> str:
    if suffix != ".ipynb":
        return GATED.sub("", SOLUTION.sub("", source))
    notebook, kept, is_inside = json.loads(source), [], False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            text = "```{solution-start}\n" * is_inside + "".join(cell["source"])
            is_inside = any(not found["end"] for found in GATED.finditer(text))
            cell["source"] = INVITATION.sub("", without_solutions(text, ".md"))
            kept += [cell] if cell["source"].strip() else []
        elif not is_inside:
            kept.append(cell)
    return json.dumps(notebook | {"cells": kept}, indent=1, ensure_ascii=False)


def check_setting(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    chosen = app.config.lincore_solutions
    if isinstance(chosen, bool):
        return
    if not isinstance(chosen, list):
        raise ConfigError(
            f"lincore_solutions is {chosen!r}. It must be true, false, "
            "or a list of chapters such as [accuracy-cost, cross-entropy]."
        )
    known = {*chapter_folders(), *map(slug, env.found_docs)}
    if unknown := [name for name in chosen if slug(str(name)) not in known]:
        names = ", ".join(slug(page) for page in sorted(env.found_docs))
        raise ConfigError(f"lincore_solutions names {unknown[0]!r}, which is not one of: {names}.")


def strip_page(app: Sphinx, page: str, source: list[str]) -> None:
    if not shows_solutions(app.config, page):
        source[0] = without_solutions(source[0], Path(app.env.doc2path(page)).suffix)


def strip_downloads(app: Sphinx, error: Exception | None) -> None:
    for page in app.env.found_docs:
        for suffix in [".ipynb", ".md"]:
            path = Path(app.outdir) / "_sources" / (page + suffix)
            if path.exists() and not shows_solutions(app.config, page):
                stripped = without_solutions(path.read_text(encoding="utf-8-sig"), suffix)
                path.write_text(stripped, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_config_value("lincore_solutions", True, "env", types=[bool, list, str])
    app.connect("env-before-read-docs", check_setting, priority=100)
    app.connect("source-read", strip_page, priority=100)
    app.connect("build-finished", strip_downloads, priority=100)
