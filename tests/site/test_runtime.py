"""What the build does about Python for the pages when it cannot, or should not, ship it."""

import os
import subprocess
import sys

import nbformat
import pytest

from lincore.book.questions import chapter_cells, find
from lincore.site.python._publish import library_files

CONFIG = """
execute: {execute_notebooks: "off"}
sphinx: {extra_extensions: [lincore.site, sphinx_exercise]}
"""


def test_the_archive_holds_no_exercise_no_data_and_no_grader():
    names = library_files()
    assert "lincore/site/python/browser/bridge.py" in names
    assert not [name for name in names if "exercises/" in name or name.endswith(".csv")]
    assert not [name for name in names if name.startswith("lincore/course")]


@pytest.mark.slow
def test_when_nothing_can_be_fetched_the_build_says_so_and_links_to_the_notebook(tmp_path):
    (book := tmp_path / "book").mkdir()
    (book / "_config.yml").write_text(CONFIG)
    (book / "_toc.yml").write_text("format: jb-book\nroot: one")
    new = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    cells = [new[c["cell_type"]](c["source"]) for c in chapter_cells({"pocket": find("pocket")})]
    notebook = nbformat.v4.new_notebook(cells=[new["markdown"]("# One"), *cells])
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, book / "one.ipynb")

    def build(required):
        no_cache = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(book / "_toc.yml"))
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
        variables = os.environ | no_cache | {"LINCORE_REQUIRE_RUNTIME": required}
        arguments = [*command, "build", "-W", book]
        return subprocess.run(arguments, env=variables, capture_output=True, text=True)

    refused = build(required="1")
    assert refused.returncode and "cannot be filled" in refused.stderr
    done = build(required="")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("cannot be filled") == 1
    page = (book / "_build/html/one.html").read_text(encoding="utf-8")
    assert 'Check your answer in <a href="_sources/one.ipynb"' in page
    assert "answer-check" not in page
