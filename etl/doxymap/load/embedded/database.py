"""Keeps the one database file that is derived from all trees.

LadybugDB can lose half of a commit to a kill, and fails a reader beside a writer. So the file is built aside, renamed
into place and only ever opened read-only. Its name is a digest of all that it was made from: an outdated file is
simply not found.
"""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import ladybug

from doxymap.errors import UnavailableError
from doxymap.graph.model import Graph
from doxymap.load.embedded.building import affordable, build, tables
from doxymap.load.embedded.folder import Entry, StoreFolder, disk_errors

_QUERY_MEMORY = 2 << 30
_BUILD_WAIT_SECONDS = 600
_ATTEMPTS = 3


@contextmanager
def connected(folder: StoreFolder) -> Iterator[ladybug.Connection]:
    with ExitStack() as stack:
        home = _home(folder)
        if not os.access(home if home.exists() else folder.path, os.W_OK) and not _current(folder, home):
            # A store that this user may only read, or that is not there yet, can still be queried.
            home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="doxymap-")))
        database = stack.enter_context(_open(folder, home))
        yield stack.enter_context(ladybug.Connection(database))


def bring_up_to_date(folder: StoreFolder, at_hand: tuple[Entry, Graph] | None) -> None:
    """`at_hand` is a tree that need not be read back."""
    _up_to_date(folder, _home(folder), at_hand)


def _home(folder: StoreFolder) -> Path:
    return folder.path / "derived"


def _open(folder: StoreFolder, home: Path) -> ladybug.Database:
    for _ in range(_ATTEMPTS):
        path = _up_to_date(folder, home, None)
        try:
            # The default of 8 TB of address space fails under `ulimit -v`.
            room = 1 << max(path.stat().st_size.bit_length() + 1, 26)
            return ladybug.Database(path, read_only=True, max_db_size=room, buffer_pool_size=affordable(_QUERY_MEMORY))
        except (RuntimeError, OSError, IndexError, MemoryError, UnicodeDecodeError) as error:
            failure = error  # The file is damaged, or another job has just replaced it.
            with suppress(OSError):
                path.unlink()
    raise UnavailableError(f"Cannot open the database in {home}: {failure}") from failure


def _up_to_date(folder: StoreFolder, home: Path, at_hand: tuple[Entry, Graph] | None) -> Path:
    if path := _current(folder, home):
        return path

    import filelock

    with disk_errors("build the database of", folder.path):
        if home == _home(folder):
            folder.create()
        home.mkdir(exist_ok=True)
        with filelock.FileLock(home / "build.lock", timeout=_BUILD_WAIT_SECONDS):
            return _current(folder, home) or _rebuild(folder, home, at_hand)


def _rebuild(folder: StoreFolder, home: Path, at_hand: tuple[Entry, Graph] | None) -> Path:
    entries: list[Entry] = []

    def trees() -> Iterator[tuple[Entry, Graph]]:
        """One at a time, so that memory holds no more than that. A writer may replace any of them meanwhile."""
        for entry in folder.entries():
            held = at_hand and at_hand[0].revision == entry.revision
            if stored := at_hand if held else folder.graph(entry.tree.name):
                entries.append(stored[0])
                yield stored

    scratch = home / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)  # A dead job's.
    for outdated in home.glob("*.lbug"):
        with suppress(OSError):  # An open reader keeps its view; on Windows it keeps the file too.
            outdated.unlink()
    scratch.mkdir()
    try:
        built = build(folder.model.schema(), trees(), scratch)
        with built.open("r+b") as stream:
            os.fsync(stream.fileno())
        return built.replace(home / f"{_digest(folder, entries)}-{built.stat().st_size}.lbug")
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _current(folder: StoreFolder, home: Path) -> Path | None:
    """The name ends with the size, since the engine takes a file that was cut to nothing for an empty database."""
    for path in home.glob(f"{_digest(folder, folder.entries())}-*.lbug"):
        with suppress(FileNotFoundError):
            if path.stem.endswith(f"-{path.stat().st_size}"):
                return path
    return None


def _digest(folder: StoreFolder, entries: Iterable[Entry]) -> str:
    makings = [ladybug.Database.get_version(), tables(folder.model.schema()), *(each.revision for each in entries)]
    return hashlib.sha256("\n".join(makings).encode()).hexdigest()[:24]
