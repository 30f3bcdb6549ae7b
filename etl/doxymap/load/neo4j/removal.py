"""Takes a tree out of Neo4j: in one transaction, or in steps if that could outgrow the server's heap."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import neo4j

from doxymap.graph.schema import Schema
from doxymap.load.neo4j import batches
from doxymap.load.neo4j.connection import collected
from doxymap.load.neo4j.lease import Lease
from doxymap.load.neo4j.statements import for_all, statement

ONE_TRANSACTION_ELEMENTS = 50_000

OwnedNodes = Mapping[int, int]
"""How many relationships leave each node, by internal id."""


def owned_nodes(lease: Lease, owned: Schema) -> OwnedNodes:
    # On the writer, which in a cluster is the one member sure to have all that a dead job committed.
    cypher = for_all("weigh_nodes", owned)
    return dict(
        lease.connection.write(lambda transaction: collected(transaction, cypher, tree=lease.tree), repeatable=True)
    )


def drop_tree(lease: Lease, owned: Schema) -> int:
    """Returns how many of the users' relationships went with it."""
    nodes = owned_nodes(lease, owned)
    elements = len(nodes) + sum(nodes.values())
    if elements > ONE_TRANSACTION_ELEMENTS:
        lease.set({"state": "loading", "_dropped": True, "_fingerprint": None, "_checked_at": None})
        return delete_in_steps(lease, owned, nodes) + lease.write(partial(_detach_tree, tree=lease.tree))

    def drop_at_once(transaction: neo4j.Transaction) -> int:
        _delete_own_edges(transaction, lease.tree, owned, list(nodes))
        lost = batches.delete_nodes(transaction, lease.tree, list(nodes))
        lease.announce_commit(elements)
        return lost + _detach_tree(transaction, lease.tree)

    try:
        return lease.write(drop_at_once)
    finally:
        lease.end_commit()


def delete_in_steps(lease: Lease, owned: Schema, nodes: OwnedNodes) -> int:
    """Returns how many of the users' relationships went with the nodes."""
    for batch in _by_edges(nodes):
        lease.write(partial(_delete_own_edges, tree=lease.tree, owned=owned, internal_ids=batch))
    return sum(
        lease.write(partial(batches.delete_nodes, tree=lease.tree, internal_ids=batch))
        for batch in batches.batches(nodes)
    )


def _by_edges(nodes: OwnedNodes) -> Iterator[list[int]]:
    batch, edges = [], 0
    for internal_id, leaving in nodes.items():
        batch.append(internal_id)
        edges += leaving
        if edges >= batches.BATCH_ROWS:
            yield batch
            batch, edges = [], 0
    if edges:
        yield batch


def _delete_own_edges(transaction: neo4j.Transaction, tree: str, owned: Schema, internal_ids: Sequence[int]) -> None:
    transaction.run(for_all("delete_own_edges", owned), tree=tree, rows=internal_ids).consume()


def _detach_tree(transaction: neo4j.Transaction, tree: str) -> int:
    return transaction.run(statement("detach_tree"), tree=tree).consume().counters.relationships_deleted
