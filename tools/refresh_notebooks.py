"""Regenerate chapters' exercise cells, run the chapters, and store their text outputs only."""

import argparse
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from lincore.book.questions import exercises_of, write_exercise_cells
from lincore.site._runs import ENCRYPTED

CHAPTERS = Path(__file__).parents[1] / "chapters"
TEXT_TYPES = {"text/plain", "text/markdown", "text/html"}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3", "file_extension": ".py"},
}
notebooks: Any = nbformat  # it has no annotations


def keep_text_only(notebook: Any) -> None:
    notebook.metadata = notebooks.from_dict(METADATA)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        metadata: dict[str, Any] = {"tags": tags} if tags else {}
        if "hide-input" in tags:
            metadata["jupyter"] = {"source_hidden": True}  # folds it in JupyterLab too
        cell.metadata = notebooks.from_dict(metadata)
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {
                    kind: text for kind, text in output.data.items() if kind in TEXT_TYPES
                }
                output.metadata = {}


def refresh(path: Path) -> None:
    if exercises_of(path):
        write_exercise_cells(path)
    notebook = notebooks.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        coalesce_streams=True,
        config=ENCRYPTED,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    keep_text_only(notebook)
    notebooks.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="all chapters if left out")
    for path in parser.parse_args().notebooks or sorted(CHAPTERS.glob("*.ipynb")):
        refresh(path)
        print(f"refreshed {path.name}")


if __name__ == "__main__":
    main()
