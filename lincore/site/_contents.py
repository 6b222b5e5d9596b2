"""Which of the book's chapters a copy holds, and what it calls them."""

import re
from pathlib import PurePosixPath

from sphinx.environment import BuildEnvironment

from lincore.book.questions import chapter_folders

LOOK_UP_PAGES = {
    "bibliography",
    "data",
    "glossary",
    "instructors",
    "notation",
    "reference",
    "background",
    "grading",
    "writing-exercises",
}


def slug(page: str) -> str:
    """`chapters/03-cross-entropy` is "cross-entropy", as for `lincore assign`."""
    return re.sub(r"^\d+-", "", PurePosixPath(page).name)


class Contents:
    """A chapter is known by its number in the full book, which its file name starts with."""

    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.stems = {folder.name: int(folder.name[:2]) for folder in chapter_folders().values()}
        self.pages = {number: page for page in env.found_docs if (number := self.original(page))}

    def original(self, page: str) -> int | None:
        return self.stems.get(PurePosixPath(page).name)

    def number(self, page: str) -> str | None:
        """The number that this copy shows in the page's title."""
        return ".".join(map(str, self.env.toc_secnumbers.get(page, {}).get("") or ())) or None

    def keeps(self, original: int) -> bool:
        """Whether this copy holds the chapter, under the same number."""
        return original in self.pages and self.number(self.pages[original]) == str(original)

    def is_from_the_book(self, page: str) -> bool:
        return PurePosixPath(page).name in {*self.stems, *LOOK_UP_PAGES}

    def in_order(self) -> list[str]:
        """The chapters, an instructor's own among them."""
        pages = self.env.collect_relations()
        return [page for page in pages if self.original(page) or self.number(page)]
