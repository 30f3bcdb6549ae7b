"""A stored tree to its new graph: only the difference, in one transaction."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import neo4j

from doxymap.load.change import Change, Delta
from doxymap.load.elements import id_prefix
from doxymap.load.neo4j.batches import (
    batches,
    contains_rows,
    create_edges,
    delete_nodes,
    edge_rows,
    nodes_vanished,
    ready_properties,
    write_nodes,
)
from doxymap.load.neo4j.connection import collected, run
from doxymap.load.neo4j.lease import Lease
from doxymap.load.store import now
from doxymap.model import Directory, File, Graph


class _Nodes(NamedTuple):
    """Element ids: of files and directories by key, and of all that the tree owns."""

    files: dict[str, str]
    directories: dict[str, str]
    owned: set[str]


def load_difference(lease: Lease, old: Graph, change: Change, fingerprint: str | None) -> int:
    """Returns how many of the users' relationships went with removed nodes."""

    def apply(transaction: neo4j.Transaction) -> int:
        nodes = _find_nodes(transaction, lease.tree)
        nodes.files.update(_merge(transaction, "merge_files", lease.tree, old.files, change.files))
        nodes.directories.update(
            _merge(transaction, "merge_directories", lease.tree, old.directories, change.directories)
        )
        try:
            staying = {nodes.files[file.key] for file in change.new.files}
            staying.update(nodes.directories[directory.key] for directory in change.new.directories)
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
    for element_id, is_file, node_id in collected(transaction, "find_nodes", tree=tree):
        nodes.owned.add(element_id)
        if isinstance(node_id, str) and node_id.startswith(prefix):
            (nodes.files if is_file else nodes.directories)[node_id[len(prefix) :]] = element_id
    return nodes


def _merge(
    transaction: neo4j.Transaction, statement: str, tree: str, old: Sequence[File | Directory], delta: Delta[Any]
) -> dict[str, str]:
    """One new include can move a metric of most files, so a node that stays is sent only what differs."""
    before = {node.key: node for node in old} if delta.updated else {}
    rows = [[node.key, dict(zip(node._fields[1:], node[1:], strict=True))] for node in delta.added]
    for node in delta.updated:
        compared = zip(node._fields, node, before[node.key], strict=True)
        rows.append([node.key, {field: value for field, value, was in compared if value != was}])
    element_ids: dict[str, str] = {}
    for batch in batches(rows):
        element_ids |= write_nodes(transaction, statement, tree, batch)
    return element_ids


def _change_edges(transaction: neo4j.Transaction, change: Change, nodes: _Nodes) -> int:
    """Returns how many edges changed."""
    surplus, lacking = _contains_difference(transaction, change.new, nodes)
    removed = [[parent, child, "CONTAINS"] for parent, child in surplus]
    updated: list[list[object]] = []
    added: dict[str, Sequence[Any]] = {"create_contains": lacking}
    deltas: Iterable[tuple[str, Delta[Any], dict[str, str]]] = (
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
) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """A graph does not list CONTAINS, so it is compared here. Returns the pairs to delete, then those to create."""
    contents = collected(transaction, "read_contents", tree=graph.tree.name, prefix=id_prefix(graph.tree.name))
    stored = Counter((parent, child) for parent, children in contents for child in children if child in nodes.owned)
    wanted = set(contains_rows(graph, nodes.files, nodes.directories))
    surplus = [pair for pair, copies in stored.items() if copies > 1 or pair not in wanted]
    return surplus, [pair for pair in wanted if stored.get(pair) != 1]
