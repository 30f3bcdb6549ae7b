"""A stored tree to its new graph: only the difference, in one transaction."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import neo4j

from doxymap.load.change import Change, Delta
from doxymap.load.elements import id_prefix, ready_properties
from doxymap.load.neo4j.batches import (
    InternalIds,
    batches,
    contains_rows,
    create_edges,
    delete_nodes,
    edge_rows,
    nodes_vanished,
    write_nodes,
)
from doxymap.load.neo4j.connection import collected, run
from doxymap.load.neo4j.lease import Lease
from doxymap.load.neo4j.reading import Node
from doxymap.load.store import now
from doxymap.model import Directory, File, Graph


class _Nodes(NamedTuple):
    """Internal ids: of files and directories by key, and of all that the tree owns."""

    files: dict[str, int]
    directories: dict[str, int]
    owned: set[int]


def load_difference(lease: Lease, old: Graph, change: Change, fingerprint: str | None) -> int:
    """Returns how many of the users' relationships went with removed nodes."""

    def apply(transaction: neo4j.Transaction) -> int:
        nodes = _find_nodes(transaction, lease.tree)
        nodes.files.update(_add_nodes(transaction, "merge_files", lease.tree, change.files.added))
        nodes.directories.update(_add_nodes(transaction, "merge_directories", lease.tree, change.directories.added))
        try:
            staying = {nodes.files[file.key] for file in change.new.files}
            staying.update(nodes.directories[directory.key] for directory in change.new.directories)
            _update_nodes(transaction, old.files, change.files.updated, nodes.files)
            _update_nodes(transaction, old.directories, change.directories.updated, nodes.directories)
            rows = _change_edges(transaction, change, nodes)
        except KeyError:
            raise nodes_vanished() from None
        leaving = nodes.owned - staying
        lost = sum(delete_nodes(transaction, lease.tree, batch) for batch in batches(leaving))
        if change or rows or leaving:
            lease.announce_commit(rows + len(leaving) + len(change.files.added) + len(change.files.updated))
            lease.fence(transaction, ready_properties(change.new, fingerprint))
        else:
            lease.fence(transaction, {"_checked_at": now(), "_fingerprint": fingerprint})
        return lost

    try:
        return lease.write(apply)
    finally:
        lease.end_commit()


def _find_nodes(transaction: neo4j.Transaction, tree: str) -> _Nodes:
    nodes, prefix = _Nodes({}, {}, set()), id_prefix(tree)
    for internal_id, is_file, node_id in collected(transaction, "find_nodes", tree=tree):
        nodes.owned.add(internal_id)
        if isinstance(node_id, str) and node_id.startswith(prefix):
            (nodes.files if is_file else nodes.directories)[node_id[len(prefix) :]] = internal_id
    return nodes


def _add_nodes(
    transaction: neo4j.Transaction, statement: str, tree: str, added: Sequence[File | Directory]
) -> dict[str, int]:
    internal_ids: dict[str, int] = {}
    for batch in batches([node.key, dict(zip(node._fields[1:], node[1:], strict=True))] for node in added):
        internal_ids |= write_nodes(transaction, statement, tree, batch)
    return internal_ids


def _update_nodes(
    transaction: neo4j.Transaction, old: Sequence[Node], updated: Sequence[Node], ids: InternalIds
) -> None:
    """One new include can move a metric of most files, so each is sent only what differs."""
    before = {node.key: node for node in old} if updated else {}

    def differences(node: Node) -> dict[str, object]:
        compared = zip(node._fields, node, before[node.key], strict=True)
        return {field: value for field, value, was in compared if value != was}

    for batch in batches([ids[node.key], differences(node)] for node in updated):
        run(transaction, "update_nodes", rows=batch).consume()


def _change_edges(transaction: neo4j.Transaction, change: Change, nodes: _Nodes) -> int:
    """Returns how many edges changed."""
    surplus, lacking = _contains_difference(transaction, change.new, nodes)
    removed = [[parent, child, "CONTAINS"] for parent, child in surplus]
    updated: list[list[object]] = []
    added: dict[str, Sequence[Any]] = {"create_contains": lacking}
    deltas: Iterable[tuple[str, Delta[Any], dict[str, int]]] = (
        ("INCLUDES", change.includes, nodes.files),
        ("ALSO_REACHES", change.also_reaches, nodes.files),
        ("DEPENDS_ON", change.depends_on, nodes.directories),
    )
    for kind, delta, ids in deltas:
        removed += ([ids[edge.source], ids[edge.target], kind] for edge in delta.removed)
        updated += (
            [ids[edge.source], ids[edge.target], kind, dict(zip(edge._fields[2:], edge[2:], strict=True))]
            for edge in delta.updated
        )
        added[f"create_{kind.lower()}"] = list(edge_rows(delta.added, ids))

    for statement, rows in (("delete_edges", removed), ("update_edges", updated)):
        for batch in batches(rows):
            run(transaction, statement, rows=batch).consume()
    for statement, new_rows in added.items():
        for batch in batches(new_rows):
            create_edges(transaction, statement, batch)
    return len(removed) + len(updated) + sum(map(len, added.values()))


def _contains_difference(
    transaction: neo4j.Transaction, graph: Graph, nodes: _Nodes
) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """A graph does not list CONTAINS, so it is compared here. Returns the pairs to delete, then those to create."""
    tree = graph.tree.name
    ((parents, children),) = run(transaction, "read_contains", tree=tree, prefix=id_prefix(tree))
    stored = Counter(pair for pair in zip(parents, children, strict=True) if pair[1] in nodes.owned)
    wanted = set(contains_rows(graph, nodes.files, nodes.directories))
    surplus = [pair for pair, copies in stored.items() if copies > 1 or pair not in wanted]
    return surplus, [pair for pair in wanted if stored.get(pair) != 1]
