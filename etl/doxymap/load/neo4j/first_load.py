"""A new tree, in many transactions. Readers keep away while its state is `loading`."""

from functools import partial

from doxymap.graph.model import Graph
from doxymap.load.elements import ownership, ready_properties, tree_properties
from doxymap.load.neo4j.batches import batches, create_edges, edge_rows, write_nodes
from doxymap.load.neo4j.lease import Lease
from doxymap.load.neo4j.removal import delete_in_steps, owned_nodes
from doxymap.load.neo4j.statements import for_nodes


def load_first(lease: Lease, graph: Graph, fingerprint: str | None) -> int:
    """No one else's data is in the way. Returns how many of the users' relationships went with a dead job's nodes."""
    schema = graph.schema()
    loading = tree_properties(graph.tree, "loading", None) | ownership(schema)
    lease.set(loading | {"_dropped": None, "_files": 0, "_includes": 0})
    lost = delete_in_steps(lease, schema, owned_nodes(lease, schema))

    ids: dict[str, dict[str, int]] = {each.name: {} for each in schema.nodes}
    for node_type in schema.nodes:
        cypher = for_nodes("create_nodes", node_type)
        for nodes in batches(node_type.records(graph)):
            ids[node_type.name] |= lease.write(partial(write_nodes, cypher=cypher, tree=lease.tree, nodes=nodes))
    for edge_type in schema.edges:
        for rows in batches(edge_rows(edge_type, edge_type.records(graph), ids)):
            lease.write(partial(create_edges, kind=edge_type, rows=rows))
    lease.set(ready_properties(graph, fingerprint, schema))
    return lost
