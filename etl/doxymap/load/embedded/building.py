"""Graphs to a new LadybugDB file, through CSV: `COPY` is a hundred times as fast as `MERGE` there."""

import csv
import errno
import glob
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path

import ladybug

from doxymap.errors import UnavailableError
from doxymap.graph.model import Graph
from doxymap.graph.records import Tree
from doxymap.graph.schema import Schema
from doxymap.load.elements import id_prefix, tree_properties
from doxymap.load.embedded.folder import Entry

_TYPES = {str: "STRING", int: "INT64", bool: "BOOLEAN"}
_TREE: dict[str, type] = {each.name: bool if each.type is bool else str for each in fields(Tree)[1:]}
_TREE |= {"state": str, "changed_at": str, "format": int}
_MEMORY = 1 << 30
_THREADS = 4  # Each takes buffers of its own, and the CSV is read by one anyway.
_SPARE_DISK = 16 << 20
# In a column of text, an empty field would make null of "" too.
_NULL = f"null-{secrets.token_hex(6)}"
# Detection misreads odd paths, and the parallel reader refuses a line break within quotes.
_CSV = (
    f"""header=false, auto_detect=false, parallel=false, delim=',', quote='"', escape='"', null_strings=['{_NULL}']"""
)

Target = tuple[str, str]
"""A table, and the options that choose among its pairs of ends."""


def build(schema: Schema, trees: Iterable[tuple[Entry, Graph]], scratch: Path) -> Path:
    """Returns the database file, which is in `scratch`."""
    sheets: dict[Target, Path] = {}
    for entry, graph in trees:
        for target, types, rows in _rows(graph, entry):
            nulls = [_NULL if kind is str else "" for kind in types]
            sheet = sheets.setdefault(target, scratch / f"{len(sheets)}.csv")
            with sheet.open("a", encoding="utf-8", newline="") as stream:
                csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
                    [null if value is None else value for null, value in zip(nulls, row, strict=True)] for row in rows
                )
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
            connection.execute(tables(schema))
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


def tables(schema: Schema) -> str:
    """The statements that make the engine's tables."""

    def columns(properties: Mapping[str, type]) -> str:
        return "".join(f", `{name}` {_TYPES[kind]}" for name, kind in properties.items())

    statements = [f"CREATE NODE TABLE Tree (name STRING PRIMARY KEY{columns(_TREE)})"]
    statements += [
        f"CREATE NODE TABLE {each.name} (id STRING PRIMARY KEY, tree STRING{columns(each.properties)})"
        for each in schema.nodes
    ]
    for name, kind in {each.name: each for each in schema.edges}.items():
        ends = ", ".join(f"FROM {each.source} TO {each.target}" for each in schema.edges if each.name == name)
        statements.append(f"CREATE REL TABLE {name} ({ends}{columns(kind.properties)})")
    return ";\n".join(statements)


def _rows(graph: Graph, entry: Entry) -> Iterator[tuple[Target, list[type], Iterable[Iterable[object]]]]:
    """Nodes come before edges, as `COPY` needs."""
    tree, prefix = graph.tree.name, id_prefix(graph.tree.name)
    yield (
        ("Tree", ""),
        [str, *_TREE.values()],
        [tree_properties(graph.tree, "ready", entry.changed_at, entry.format).values()],
    )
    for nodes in graph.schema().nodes:
        yield (
            (nodes.name, ""),
            [str, str, *nodes.properties.values()],
            ((prefix + node[0], tree, *node[1:]) for node in nodes.records(graph)),
        )
    for edges in graph.schema().edges:
        rows = ((prefix + edge[0], prefix + edge[1], *edge[2:]) for edge in edges.records(graph))
        yield (
            (edges.name, f", from='{edges.source}', to='{edges.target}'"),
            [str, str, *edges.properties.values()],
            rows,
        )


def _literal(path: Path) -> str:
    """`COPY` takes a pattern, and the store's path may hold a bracket."""
    return "'" + glob.escape(path.as_posix()).replace("\\", "\\\\").replace("'", "\\'") + "'"
