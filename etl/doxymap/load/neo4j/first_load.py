"""A new tree, in many transactions. Readers keep away while its state is `loading`."""

from functools import partial

from doxymap.errors import InputError
from doxymap.load.elements import ready_properties, tree_properties
from doxymap.load.neo4j.batches import batches, contains_rows, create_edges, edge_rows, write_nodes
from doxymap.load.neo4j.lease import Lease
from doxymap.load.neo4j.removal import delete_in_steps, owned_nodes
from doxymap.model import Directory, File, Graph


def load_first(lease: Lease, graph: Graph, fingerprint: str | None, *, interrupted: bool) -> int:
    """Returns how many of the users' relationships went with what an interrupted load had left."""
    leftovers = owned_nodes(lease)
    if leftovers and not interrupted:
        raise InputError(
            f"{lease.connection.uri} has File or Directory nodes whose `tree` is {lease.tree}, but no such Tree, "
            "so they are not doxymap's to replace. Delete them, or choose another --tree."
        )
    lease.set(tree_properties(graph.tree, "loading", None) | {"_dropped": None, "_files": 0, "_includes": 0})
    lost = delete_in_steps(lease, leftovers)

    files = _create_nodes(lease, "create_files", graph.files)
    directories = _create_nodes(lease, "create_directories", graph.directories)
    for statement, rows in (
        ("create_contains", contains_rows(graph, files, directories)),
        ("create_includes", edge_rows(graph.includes, files)),
        ("create_also_reaches", edge_rows(graph.also_reaches, files)),
        ("create_depends_on", edge_rows(graph.depends_on, directories)),
    ):
        for batch in batches(rows):
            lease.write(partial(create_edges, statement=statement, rows=batch))
    lease.set(ready_properties(graph, fingerprint))
    return lost


def _create_nodes(lease: Lease, statement: str, nodes: tuple[File | Directory, ...]) -> dict[str, int]:
    internal_ids: dict[str, int] = {}
    for batch in batches(map(list, nodes)):
        internal_ids |= lease.write(partial(write_nodes, statement=statement, tree=lease.tree, rows=batch))
    return internal_ids
