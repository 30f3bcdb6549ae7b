"""The embedded store's durable files.

    store.json                        marks the folder as a store
    trees/NAME/tree.json              the tree's entry, which names its graph
    trees/NAME/graph-REVISION.json    never changed once written

Renaming an entry into place is the one step that changes a tree, so a kill leaves the old graph or the new one.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from doxymap.errors import InputError, UnavailableError
from doxymap.graph.formats import GRAPH, STORE, TREE_ENTRY, StoredFormat
from doxymap.graph.model import Graph
from doxymap.graph.records import Tree
from doxymap.load.store import TREE_NAME, now
from doxymap.stage_files import read_versioned, write_atomically, write_versioned

_MARKER = "store.json"
_ENTRY = "tree.json"

Content = TypeVar("Content")


@dataclass(frozen=True, slots=True)
class Entry:
    tree: Tree
    revision: str
    files: int
    includes: int
    changed_at: str
    checked_at: str
    fingerprint: str | None
    format: int = 1
    """That of the graph, which stays as it was written until the tree changes."""


@contextmanager
def disk_errors(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (NotADirectoryError, FileExistsError) as error:
        raise InputError(f"Cannot {verb} the store {path}: a file is in the way. Give --db a folder.") from error
    except OSError as error:
        raise UnavailableError(f"Cannot {verb} the store {path}: {error.strerror or error}.") from error


class StoreFolder:
    def __init__(self, path: Path, model: type[Graph]) -> None:
        self.path, self.model = path, model

    def exists(self) -> bool:
        """Raises InputError if the path holds anything but a store."""
        with disk_errors("read", self.path):
            try:
                names = {each.name for each in self.path.iterdir()}
            except FileNotFoundError:
                return False
            # The marker is written first, so it is there by now if another job made those names.
            if (self.path / _MARKER).exists():
                read_versioned(self.path / _MARKER, STORE, dict[str, object])
                return True
        if any(not name.startswith(f".{_MARKER}.") for name in names - {"lost+found", ".DS_Store"}):
            raise InputError(f"{self.path} is not a doxymap store, and holds other files. Give --db another folder.")
        return False

    def create(self) -> None:
        if not self.exists():
            with disk_errors("create", self.path):
                self.path.mkdir(parents=True, exist_ok=True)
            write_versioned(self.path / _MARKER, STORE, {})
            write_atomically(self.path / ".gitignore", b"*\n")

    def names(self) -> list[str]:
        with disk_errors("read", self.path):
            try:
                folders = list((self.path / "trees").iterdir())
            except FileNotFoundError:
                return []
            return sorted(each.name for each in folders if TREE_NAME.fullmatch(each.name) and (each / _ENTRY).exists())

    def entries(self) -> list[Entry]:
        return [entry for name in self.names() if (entry := self.entry(name))]

    def entry(self, name: str) -> Entry | None:
        entry = self._read(name, _ENTRY, TREE_ENTRY, Entry) if TREE_NAME.fullmatch(name) else None
        if entry and entry.tree.name != name:
            raise InputError(f"{self._folder(name)} holds the tree {entry.tree.name}. Move it out of the store.")
        return entry

    def revision(self, name: str) -> str | None:
        """None if the tree is gone, or its entry cannot be read."""
        with suppress(InputError):
            if entry := self.entry(name):
                return entry.revision
        return None

    def graph(self, name: str) -> tuple[Entry, Graph] | None:
        entry = self.entry(name)
        while entry:
            if graph := self._read(name, _graph_file(entry), GRAPH, self.model):
                return entry, graph
            replaced, entry = entry, self.entry(name)  # A writer came between the two reads.
            if entry == replaced:
                raise InputError(f"{self._folder(name) / _graph_file(replaced)} is missing. {self._mend(name)}")
        return None

    def save_graph(self, graph: Graph, fingerprint: str | None) -> Entry:
        time = now()
        counts = len(graph.files), len(graph.includes)
        entry = Entry(graph.tree, secrets.token_hex(8), *counts, time, time, fingerprint, GRAPH.version)
        folder = self._folder(graph.tree.name)
        with disk_errors("write to", self.path):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                write_versioned(folder / _graph_file(entry), GRAPH, graph)
                _flush(folder)
                self.save_entry(entry)
                _flush(folder)
                _flush(folder.parent)
            finally:
                self.sweep(graph.tree.name)
        return entry

    def save_entry(self, entry: Entry) -> None:
        write_versioned(self._folder(entry.tree.name) / _ENTRY, TREE_ENTRY, entry)

    def remove(self, name: str) -> None:
        with disk_errors("write to", self.path):
            (self._folder(name) / _ENTRY).unlink()
            _flush(self._folder(name))
        self.sweep(name)

    def sweep(self, name: str) -> None:
        """Under the tree's lock: removes replaced graphs, and whatever a dead job left."""
        folder = self._folder(name)
        with suppress(OSError, InputError):
            if entry := self.entry(name):
                for path in {*folder.glob("graph-*.json"), *folder.glob(".*.tmp")} - {folder / _graph_file(entry)}:
                    path.unlink()
            else:
                shutil.rmtree(folder)

    def remove_ladybug_files(self) -> None:
        """The first release's derived database, which no query may ever come to clear away."""
        for path in self.path.glob("derived/*.lbug"):
            with suppress(OSError):
                path.unlink()

    def _folder(self, name: str) -> Path:
        return self.path / "trees" / name

    def _mend(self, name: str) -> str:
        return f"Restore it from a backup, or delete {self._folder(name)} and load the tree again."

    def _read(self, name: str, file: str, form: StoredFormat, content: type[Content]) -> Content | None:
        try:
            return read_versioned(self._folder(name) / file, form, content)
        except InputError as error:
            if isinstance(error.__cause__, FileNotFoundError):
                return None
            if isinstance(error.__cause__, OSError):
                raise UnavailableError(str(error)) from error
            if error.__cause__ is None:  # Sound, but of another kind or a newer format.
                raise
            raise InputError(f"{error} {self._mend(name)}") from error


def _graph_file(entry: Entry) -> str:
    return f"graph-{entry.revision}.json"


def _flush(folder: Path) -> None:
    """Makes renames outlast a power cut, in order. Windows and some network file systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
