"""The store protocol over a folder. Only a query starts the engine."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from doxymap.errors import InputError
from doxymap.graph.difference import Change, compare
from doxymap.graph.model import Graph
from doxymap.load.embedded.folder import StoreFolder, disk_errors
from doxymap.load.store import (
    Engine,
    ProgressBar,
    RowStream,
    StoredTree,
    busy,
    check_plan,
    check_tree_name,
    no_such_tree,
    now,
)
from doxymap.table import Table

if TYPE_CHECKING:
    from doxymap.load.embedded.database import Database


class EmbeddedStore:
    engine: Engine = "embedded"

    def __init__(
        self, path: Path, model: type[Graph], *, create: bool, progress_bar: ProgressBar | None = None
    ) -> None:
        self.location = str(path)
        self._folder = StoreFolder(path.absolute(), model)
        self._locked: set[str] = set()
        self._progress_bar = progress_bar
        self._database: Database | None = None
        if not self._folder.exists() and not create:
            raise InputError(f"There is no store at {path}. Load a tree with `doxymap run SOURCE`, or give --db.")

    def trees(self) -> list[StoredTree]:
        return [
            StoredTree(
                each.tree, "ready", each.files, each.includes, each.changed_at, each.checked_at, each.fingerprint
            )
            for each in self._folder.entries()
        ]

    def read(self, name: str) -> Graph:
        if stored := self._folder.graph(name):
            return stored[1]
        raise self._no_such_tree(name)

    def query(
        self, cypher: str, parameters: Mapping[str, object], timeout: float, only_tree: str | None = None
    ) -> Table:
        with self.stream(cypher, parameters, timeout, only_tree) as answer:
            return Table(answer.columns, list(answer.rows), answer.notes)

    def stream(
        self, cypher: str, parameters: Mapping[str, object], timeout: float, only_tree: str | None = None
    ) -> AbstractContextManager[RowStream]:
        from doxymap.load.embedded.database import Database
        from doxymap.load.embedded.query import run_query

        self._database = self._database or Database(self._folder, self._progress_bar)
        return run_query(self._database, cypher, parameters, timeout, only_tree)

    @contextmanager
    def lock(self, name: str, wait: float) -> Iterator[None]:
        """The operating system frees a dead job's lock."""
        import filelock

        if name in self._locked:
            yield
            return
        check_tree_name(name)
        self._folder.create()
        lock = filelock.FileLock(self._folder.path / "locks" / f"{name}.lock")
        with disk_errors("lock", self._folder.path):
            try:
                lock.acquire(timeout=max(wait, 0))
            except filelock.Timeout:
                raise busy(name, self.location) from None
        self._locked.add(name)
        try:
            self._folder.sweep(name)
            yield
        finally:
            self._locked.remove(name)
            lock.release()

    def plan(self, graph: Graph) -> Change:
        stored = self._folder.graph(graph.tree.name)
        return compare(stored[1], graph, stored[0].changed_at) if stored else compare(None, graph)

    def write(self, change: Change, fingerprint: str | None) -> int:
        name = change.new.tree.name
        with self.lock(name, wait=0):
            entry = self._folder.entry(name)
            check_plan(change, entry.changed_at if entry else None)
            if entry and not change:
                self._folder.save_entry(replace(entry, checked_at=now(), fingerprint=fingerprint))
            else:
                self._folder.save_graph(change.new, fingerprint)
                self._folder.remove_ladybug_files()
        return 0

    def mark_checked(self, name: str) -> None:
        with self.lock(name, wait=0):
            if not (entry := self._folder.entry(name)):
                raise self._no_such_tree(name)
            self._folder.save_entry(replace(entry, checked_at=now()))

    def drop(self, name: str) -> int:
        with self.lock(name, wait=0):
            if name not in self._folder.names():
                raise self._no_such_tree(name)
            self._folder.remove(name)
            self._folder.remove_ladybug_files()
        return 0

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _no_such_tree(self, name: str) -> InputError:
        return no_such_tree(name, self.location, self._folder.names())
