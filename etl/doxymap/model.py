"""The graph: what the transform makes, a store keeps and the analyses read.

Records refer to one another by `key`, which is a node's `id` without the leading "TREE:".
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

GRAPH_FORMAT = 1
TOP_DIRECTORY = "."

Evidence = Literal["page", "map-edge", "dot", "svg", "map-order"]
FileKind = Literal["header", "source", "other"]


class File(NamedTuple):
    key: str
    path: str
    name: str
    kind: FileKind
    external: bool
    resolved: bool
    page: str | None
    fan_in: int = 0
    fan_out: int = 0
    dependencies: int = 0
    dependents: int = 0
    cycle: str | None = None

    @property
    def directory(self) -> str | None:
        """The key of the directory that holds this file. External and unresolved files are in none."""
        return parent_of(self.path) if self.resolved else None


class Directory(NamedTuple):
    key: str
    path: str
    name: str
    resolved: bool

    @property
    def parent(self) -> str | None:
        """The key of the directory that holds this one. The top and unresolved directories are in none."""
        return parent_of(self.path) if self.resolved and self.path != TOP_DIRECTORY else None


class Include(NamedTuple):
    source: str
    target: str
    evidence: Evidence


class AlsoReaches(NamedTuple):
    source: str
    target: str
    maybe_direct: bool


class DependsOn(NamedTuple):
    source: str
    target: str
    weight: int
    direct: int
    drawn: bool


@dataclass(frozen=True, slots=True)
class Tree:
    """What a documentation tree says of itself."""

    name: str
    source: str
    project: str | None = None
    version: str | None = None
    doxygen: str | None = None
    prefix: str | None = None
    partial: bool = False


@dataclass(frozen=True, slots=True)
class Graph:
    """One tree's nodes and edges. Every tuple is sorted, so equal graphs compare equal.

    CONTAINS is not listed: it follows from `File.directory` and `Directory.parent`.
    """

    tree: Tree
    files: tuple[File, ...]
    directories: tuple[Directory, ...]
    includes: tuple[Include, ...]
    also_reaches: tuple[AlsoReaches, ...]
    depends_on: tuple[DependsOn, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """An answer, as every output format prints it."""

    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]
    notes: tuple[str, ...] = ()
    """Caveats for standard error, such as that the answer rests on a partial tree."""


def parent_of(path: str) -> str:
    return path.rpartition("/")[0] or TOP_DIRECTORY


def ancestors_of(path: str) -> list[str]:
    """The directories above a path, nearest first, ending with the top one."""
    found = []
    while path != TOP_DIRECTORY:
        path = parent_of(path)
        found.append(path)
    return found
