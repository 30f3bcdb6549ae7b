"""What a first load, a later one and a drop share: rows sent to Neo4j a batch at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

import neo4j

from doxymap.errors import UnavailableError
from doxymap.load.elements import contained_directories, contained_files, id_prefix
from doxymap.load.neo4j.connection import run
from doxymap.model import Graph

BATCH_ROWS = 10_000

Row = TypeVar("Row")
InternalIds = Mapping[str, int]
"""Neo4j's id of each node, by doxymap's key."""


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_ROWS)):
        yield batch


def write_nodes(transaction: neo4j.Transaction, statement: str, tree: str, rows: Sequence[Any]) -> dict[str, int]:
    """Each row starts with a key. Returns the internal ids."""
    ((internal_ids,),) = run(transaction, statement, tree=tree, prefix=id_prefix(tree), rows=rows).values()
    return {row[0]: internal_id for row, internal_id in zip(rows, internal_ids, strict=True)}


def create_edges(transaction: neo4j.Transaction, statement: str, rows: Sequence[Any]) -> None:
    if run(transaction, statement, rows=rows).consume().counters.relationships_created != len(rows):
        raise nodes_vanished()


def delete_nodes(transaction: neo4j.Transaction, tree: str, internal_ids: Sequence[int]) -> int:
    """Returns how many relationships went with them."""
    return run(transaction, "delete_nodes", tree=tree, rows=internal_ids).consume().counters.relationships_deleted


def nodes_vanished() -> UnavailableError:
    return UnavailableError("Something else deleted nodes of the tree while it was being loaded. Run this again.")


def edge_rows(edges: Iterable[Sequence[Any]], ids: InternalIds) -> Iterator[list[object]]:
    return ([ids[edge[0]], ids[edge[1]], *edge[2:]] for edge in edges)


def contains_rows(graph: Graph, files: InternalIds, directories: InternalIds) -> Iterator[tuple[int, int]]:
    yield from ((directories[parent], directories[child]) for parent, child in contained_directories(graph))
    yield from ((directories[parent], files[child]) for parent, child in contained_files(graph))
