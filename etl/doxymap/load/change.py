"""The difference between a stored graph and a new one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from doxymap.model import AlsoReaches, DependsOn, Directory, File, Graph, Include

Record = TypeVar("Record", File, Directory, Include, AlsoReaches, DependsOn)


@dataclass(frozen=True, slots=True)
class Delta(Generic[Record]):
    added: Sequence[Record]
    updated: Sequence[Record]
    """The new records of nodes or edges that stay, with other properties."""
    removed: Sequence[Record]

    def __bool__(self) -> bool:
        return bool(self.added or self.updated or self.removed)


@dataclass(frozen=True, slots=True)
class Change:
    old: Graph | None
    """None on a first load."""
    new: Graph
    files: Delta[File]
    directories: Delta[Directory]
    includes: Delta[Include]
    also_reaches: Delta[AlsoReaches]
    depends_on: Delta[DependsOn]
    old_changed_at: str | None = None
    """Which revision `old` is."""

    def __bool__(self) -> bool:
        return self.old != self.new


def compare(old: Graph | None, new: Graph, old_changed_at: str | None = None) -> Change:
    return Change(
        old,
        new,
        _delta(old.files if old else (), new.files, key_fields=1),
        _delta(old.directories if old else (), new.directories, key_fields=1),
        _delta(old.includes if old else (), new.includes, key_fields=2),
        _delta(old.also_reaches if old else (), new.also_reaches, key_fields=2),
        _delta(old.depends_on if old else (), new.depends_on, key_fields=2),
        old_changed_at,
    )


def _delta(old: Sequence[Record], new: Sequence[Record], key_fields: int) -> Delta[Record]:
    if not old:
        return Delta(new, (), ())
    gone, come = set(old), set(new)
    gone, come = gone - come, come - gone
    # Someone may have doubled an edge in Neo4j. All its copies go, and it is added again.
    if doubled := {a[:2] for a, b in pairwise(old) if a[1] == b[1] and a[0] == b[0]}:
        gone.update(record for record in old if record[:2] in doubled)
        come.update(record for record in new if record[:2] in doubled)
    before, after = (dict(sorted({record[:key_fields]: record for record in each}.items())) for each in (gone, come))
    staying = (before.keys() & after.keys()) - doubled
    return Delta(
        added=[record for key, record in after.items() if key not in staying],
        updated=[record for key, record in after.items() if key in staying],
        removed=[record for key, record in before.items() if key not in staying],
    )
