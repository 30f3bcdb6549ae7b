"""What every store offers."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, Protocol

from doxymap.load.change import Change
from doxymap.model import Graph, Table, Tree

Engine = Literal["embedded", "neo4j"]


@dataclass(frozen=True, slots=True)
class StoredTree:
    """A tree's entry in a store. Times are ISO 8601 in UTC."""

    tree: Tree
    state: Literal["loading", "ready"]
    files: int
    includes: int
    changed_at: str | None
    checked_at: str | None
    fingerprint: str | None
    """Of the source, options and doxymap version that gave this graph."""


class Store(Protocol):
    """Readers see a tree's old graph or its new one, never a mix."""

    @property
    def engine(self) -> Engine: ...

    @property
    def location(self) -> str:
        """The folder or URI, without credentials."""

    def trees(self) -> list[StoredTree]:
        """By name, those that are still loading too."""

    def read(self, name: str) -> Graph:
        """Raises InputError if there is no such tree, and UnavailableError while it is loading."""

    def query(self, cypher: str, parameters: Mapping[str, object], timeout: float) -> Table:
        """Read-only. Cells hold JSON's types and those of `load.values`."""

    def lock(self, name: str, wait: float) -> AbstractContextManager[None]:
        """Keeps other jobs from this tree; `write`, `mark_checked` and `drop` are called inside it.

        Raises UnavailableError if another job still holds the tree after `wait` seconds.
        """

    def plan(self, graph: Graph) -> Change:
        """What writing this graph would change. Changes nothing, and needs no lock."""

    def write(self, change: Change, fingerprint: str | None) -> int:
        """Makes the stored tree equal to the planned graph, and records the check.

        Returns how many of the users' own relationships went with removed nodes.
        """

    def mark_checked(self, name: str) -> None: ...

    def drop(self, name: str) -> int:
        """Removes a tree. Returns how many of the users' own relationships went with it."""

    def close(self) -> None:
        """Finishes any work that was put off to the end of the command."""
