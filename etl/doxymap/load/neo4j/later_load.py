"""A stored tree to its new graph: only the difference, in one transaction."""

from collections.abc import Mapping, Sequence

import neo4j

from doxymap.graph.difference import Change, Delta, delta
from doxymap.graph.model import Graph
from doxymap.graph.schema import EdgeType, Record, Schema
from doxymap.load.elements import id_prefix, ready_properties
from doxymap.load.neo4j.batches import (
    InternalIds,
    batches,
    create_edges,
    delete_nodes,
    edge_rows,
    nodes_vanished,
    write_nodes,
)
from doxymap.load.neo4j.connection import collected
from doxymap.load.neo4j.lease import Lease
from doxymap.load.neo4j.snapshot import read_edges
from doxymap.load.neo4j.statements import for_edges, for_nodes, statement
from doxymap.load.store import now


def load_difference(lease: Lease, old: Graph, change: Change, owned: Schema, fingerprint: str | None) -> int:
    """Returns how many of the users' relationships went with removed nodes."""

    def apply(transaction: neo4j.Transaction) -> int:
        ids, leaving = _find_nodes(transaction, lease.tree, owned)
        rows = 0
        try:
            for node_type in owned.nodes:
                nodes, known = change.deltas[node_type.field], ids[node_type.name]
                # Without a constraint, a user's node may have the same id, and MERGE would adopt it.
                adding = for_nodes("merge_nodes" if node_type.constrained else "create_nodes", node_type)
                for batch in batches(nodes.added):
                    known |= write_nodes(transaction, adding, lease.tree, batch)
                leaving.difference_update(known[node.key] for node in node_type.records(change.new))
                _update_nodes(transaction, node_type.records(old), nodes.updated, known)
                rows += len(nodes.added) + len(nodes.updated)
            for edge_type in owned.edges:
                edges = change.deltas.get(edge_type.field) or _derived_delta(transaction, edge_type, change.new, ids)
                rows += _change_edges(transaction, edge_type, edges, ids)
        except KeyError:
            raise nodes_vanished() from None
        lost = sum(delete_nodes(transaction, lease.tree, batch) for batch in batches(leaving))
        if change or rows or leaving:
            lease.announce_commit(rows + len(leaving))
            lease.fence(transaction, ready_properties(change.new, fingerprint, owned))
        else:
            lease.fence(transaction, {"_checked_at": now(), "_fingerprint": fingerprint})
        return lost

    try:
        return lease.write(apply)
    finally:
        lease.end_commit()


def _find_nodes(transaction: neo4j.Transaction, tree: str, owned: Schema) -> tuple[InternalIds, set[int]]:
    """Those that have a key, and all that the tree owns."""
    ids, every, prefix = {}, set[int](), id_prefix(tree)
    for kind in owned.nodes:
        found = collected(transaction, for_nodes("find_nodes", kind), tree=tree)
        every.update(internal_id for internal_id, _ in found)
        ids[kind.name] = {
            node_id[len(prefix) :]: internal_id
            for internal_id, node_id in found
            if isinstance(node_id, str) and node_id.startswith(prefix)
        }
    return ids, every


def _update_nodes(
    transaction: neo4j.Transaction, old: Sequence[Record], updated: Sequence[Record], ids: Mapping[str, int]
) -> None:
    """One new include can move a metric of most files, so each is sent only what differs."""
    before = {node.key: node for node in old} if updated else {}

    def differences(node: Record) -> dict[str, object]:
        compared = zip(node._fields, node, before[node.key], strict=True)
        return {field: value for field, value, was in compared if value != was}

    for batch in batches([ids[node.key], differences(node)] for node in updated):
        transaction.run(statement("update_nodes"), rows=batch).consume()


def _derived_delta(transaction: neo4j.Transaction, kind: EdgeType, graph: Graph, ids: InternalIds) -> Delta:
    """A graph does not list these edges, so the plan has not compared them."""
    keys = {
        label: {internal_id: key for key, internal_id in ids[label].items()} for label in {kind.source, kind.target}
    }
    return delta(kind, read_edges(transaction, graph.tree.name, kind, keys), kind.records(graph))


def _change_edges(transaction: neo4j.Transaction, kind: EdgeType, edges: Delta, ids: InternalIds) -> int:
    """Returns how many changed."""
    for name, records in (("delete_edges", edges.removed), ("update_edges", edges.updated)):
        for batch in batches(edge_rows(kind, records, ids)):
            transaction.run(for_edges(name, kind), rows=batch).consume()
    for batch in batches(edge_rows(kind, edges.added, ids)):
        create_edges(transaction, kind, batch)
    return len(edges.removed) + len(edges.updated) + len(edges.added)
