"""Graphs to a new LadybugDB file, through CSV: `COPY` is a hundred times as fast as `MERGE` there."""

import errno
import glob
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import ladybug

from doxymap.cypher_files import read_cypher
from doxymap.errors import UnavailableError
from doxymap.load.elements import contained_directories, contained_files, id_prefix, tree_properties
from doxymap.load.embedded.folder import Entry
from doxymap.model import Graph

_MEMORY = 1 << 30
_THREADS = 4  # Each takes buffers of its own, and the CSV is read by one anyway.
_SPARE_DISK = 16 << 20
# An empty field would make null of "" too.
_NULL = f"null-{secrets.token_hex(6)}"
# Detection misreads odd paths, and the parallel reader refuses a line break within quotes.
_CSV = (
    f"""header=false, auto_detect=false, parallel=false, delim=',', quote='"', escape='"', null_strings=['{_NULL}']"""
)

Target = tuple[str, str]
"""A table, and the options that choose among its pairs of ends."""


def build(trees: Iterable[tuple[Entry, Graph]], scratch: Path) -> Path:
    """Returns the database file, which is in `scratch`."""
    sheets: dict[Target, Path] = {}
    for entry, graph in trees:
        for target, lines in _lines(graph, entry.changed_at):
            sheet = sheets.setdefault(target, scratch / f"{len(sheets)}.csv")
            with sheet.open("a", encoding="utf-8", newline="") as stream:
                stream.writelines(lines)
    sizes = {target: sheet.stat().st_size for target, sheet in sheets.items()}
    room = 1 << max(sum(sizes.values()).bit_length() + 3, 28)
    memory = affordable(max(_MEMORY, room // 2))
    _check_space(scratch, 2 * sum(sizes.values()) + _SPARE_DISK)
    path = scratch / "graph.lbug"
    try:
        with (
            ladybug.Database(path, max_db_size=room, buffer_pool_size=memory, max_num_threads=_THREADS) as database,
            ladybug.Connection(database) as connection,
        ):
            connection.execute("BEGIN TRANSACTION")  # Each COPY would otherwise end in a checkpoint of its own.
            connection.execute(read_cypher("schema/embedded"))
            for (table, ends), sheet in sheets.items():
                if sizes[table, ends]:
                    connection.execute(f"COPY {table} FROM {_literal(sheet)} ({_CSV}{ends})")
            connection.execute("COMMIT")
            connection.execute("CHECKPOINT")
    except RuntimeError as error:
        raise UnavailableError(f"Cannot build the database in {scratch.parent}: {error}") from error
    return path


def affordable(memory: int) -> int:
    """The engine maps its whole buffer pool at once, which must fit under `ulimit -v`."""
    if sys.platform != "win32":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_AS)[0]
        if limit != resource.RLIM_INFINITY:
            return min(memory, limit // 4)
    return memory


def _check_space(folder: Path, size: int) -> None:
    """LadybugDB aborts the whole process if the disk fills during a checkpoint."""
    usage = shutil.disk_usage(folder)
    if usage.total and usage.free < size:  # Some network file systems report no size at all.
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if sys.platform == "linux":  # Only a real allocation meets a quota.
        with tempfile.TemporaryFile(dir=folder) as trial:
            try:
                os.posix_fallocate(trial.fileno(), 0, size)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                    raise


def _lines(graph: Graph, changed_at: str) -> Iterator[tuple[Target, Iterable[str]]]:
    """Nodes come before edges, as `COPY` needs."""
    tree, prefix = _field(graph.tree.name), id_prefix(graph.tree.name)
    ids = {node.key: _field(prefix + node.key) for nodes in (graph.files, graph.directories) for node in nodes}

    yield ("Tree", ""), [_fields(tree_properties(graph.tree, "ready", changed_at).values())]
    yield ("File", ""), (f"{ids[file.key]},{tree},{_fields(file[1:])}" for file in graph.files)
    yield ("Directory", ""), (f"{ids[each.key]},{tree},{_fields(each[1:])}" for each in graph.directories)
    yield ("INCLUDES", ""), (f"{ids[a]},{ids[b]},{evidence}\n" for a, b, evidence in graph.includes)
    yield ("ALSO_REACHES", ""), (f"{ids[a]},{ids[b]},{maybe_direct}\n" for a, b, maybe_direct in graph.also_reaches)
    yield (
        ("DEPENDS_ON", ""),
        (f"{ids[each.source]},{ids[each.target]},{_fields(each[2:])}" for each in graph.depends_on),
    )
    for label, pairs in (("Directory", contained_directories(graph)), ("File", contained_files(graph))):
        yield ("CONTAINS", f", from='Directory', to='{label}'"), (f"{ids[a]},{ids[b]}\n" for a, b in pairs)


def _field(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return _NULL if value is None else str(value)


def _fields(values: Iterable[object]) -> str:
    return ",".join(map(_field, values)) + "\n"


def _literal(path: Path) -> str:
    """`COPY` takes a pattern, and the store's path may hold a bracket."""
    return "'" + glob.escape(path.as_posix()).replace("\\", "\\\\").replace("'", "\\'") + "'"
