"""The records of a tree's history. They follow the rules of `graph.records`."""

from typing import NamedTuple


class Revision(NamedTuple):
    key: str
    number: int
    at: str
    label: str | None
    files: int
    includes: int
    cycles: int
    gap: bool = False
    """It replaced a damaged graph, so what it changed is unknown."""


class Changed(NamedTuple):
    """A row of `diff`. Its key is its revision's, a dot and a number."""

    key: str
    change: str
    kind: str
    source: str
    target: str | None

    @property
    def revision(self) -> str:
        return self.key.partition(".")[0]


class History(NamedTuple):
    revisions: tuple[Revision, ...] = ()
    changes: tuple[Changed, ...] = ()
