"""Run each notebook that still needs it, and add what it earned to the ledger."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from lincore.course._desk import Desk
from lincore.course._folder import replace_file
from lincore.course._result import Run
from lincore.course._submission import Layout
from lincore.course.ledger import Edition, Graded
from lincore.course.run import Sandbox, SandboxError, run_class
from lincore.course.scoring import runs_needed


def judge(desk: Desk, sandbox: Callable[[], Sandbox], jobs: int | None) -> bool:
    """Return whether anything was run. Today's edition comes first, and then the earlier ones."""
    editions = desk.facts.of(Edition)
    ran = False
    for edition in reversed(editions):
        if not (digests := runs_needed(desk.facts).get(edition.number)):
            continue
        ran, run = True, partial(_run, desk, edition, digests, sandbox, jobs)
        if edition is editions[-1]:
            run(desk.layout)
            continue
        try:
            with _as_it_was(desk, edition) as layout:
                run(layout)
        except SandboxError:
            raise
        except ValueError:  # Its own solutions fail, so no answer passed it.
            desk.ledger.add(
                Graded(digest=digest, edition=edition.number, results={}, notes=[])
                for digest in runs_needed(desk.facts).get(edition.number, [])
            )
    return ran


def _run(
    desk: Desk,
    edition: Edition,
    digests: list[str],
    sandbox: Callable[[], Sandbox],
    jobs: int | None,
    layout: Layout,
) -> None:
    def keep(digest: str, run: Run) -> None:
        results = layout.results(desk.notebook(digest), run.results)
        graded = Graded(digest=digest, edition=edition.number, results=results, notes=run.notes)
        desk.ledger.add([replace(graded, failure=run.failure)])

    if layout.course.code_tests:
        notebooks = {digest: partial(desk.ledger.content, digest) for digest in digests}
        run_class(layout, notebooks, keep, sandbox(), jobs)
    else:
        for digest in digests:
            keep(digest, Run())


@contextlib.contextmanager
def _as_it_was(desk: Desk, edition: Edition) -> Iterator[Layout]:
    with tempfile.TemporaryDirectory(prefix="lincore-", ignore_cleanup_errors=True) as scratch:
        root = Path(scratch).resolve()
        for part in ("source", "release"):
            shutil.copytree(desk.course.root / part, root / part)
        for name, digest in edition.files.items():
            replace_file(root / "exercises" / name, desk.ledger.content(digest))
        yield Layout(replace(desk.course, root=root, ids=edition.settings["ids"]))
