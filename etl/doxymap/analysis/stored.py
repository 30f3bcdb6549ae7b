"""What a store holds."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from doxymap.load.store import StoredTree
from doxymap.table import Table

_OF_ENTRY = ("state", "files", "includes", "changed_at", "checked_at")
_OF_TREE = ("partial", "project", "version", "doxygen", "prefix", "source")


def trees_table(entries: Iterable[StoredTree]) -> Table:
    rows = [
        (each.tree.name, *(getattr(each, key) for key in _OF_ENTRY), *(getattr(each.tree, key) for key in _OF_TREE))
        for each in entries
    ]
    return Table(("name", *_OF_ENTRY, *_OF_TREE), rows)


def is_fresh(entry: StoredTree, max_age: timedelta) -> bool:
    """Whether a run has lately found the stored graph equal to its source, or made it so."""
    checked = entry.checked_at or entry.changed_at
    return (
        entry.state == "ready"
        and checked is not None
        and datetime.now(UTC) - datetime.fromisoformat(checked) <= max_age
    )
