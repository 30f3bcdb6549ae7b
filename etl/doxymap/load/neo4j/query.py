"""A user's Cypher on Neo4j: which trees it may touch, and what its results and errors mean."""

import re
from collections.abc import Mapping
from typing import Any

import neo4j
from neo4j import exceptions, graph, spatial, time

from doxymap.errors import InputError
from doxymap.load.cypher_text import READ_ONLY, check_query, syntax_only, too_slow
from doxymap.load.neo4j.connection import Connection
from doxymap.load.neo4j.failures import TimedOutError
from doxymap.load.neo4j.snapshot import TreeNode, check_ready, read_steadily
from doxymap.load.values import NodeValue, PathValue, RelationshipValue, scalar
from doxymap.table import Table

# The server refuses writes in read mode. These it would run, or refuse in words about transactions.
_NOT_READING = re.compile(r"\bTERMINATE\s+TRANSACTIONS?\b|\bIN\s+(\w+\s+){0,2}TRANSACTIONS\b", re.IGNORECASE)
_WRITES = ("AccessMode", "Forbidden", "ForbiddenOnReadOnlyDatabase", "NotALeader", "ForbiddenDueToTransactionType")


def run_query(connection: Connection, cypher: str, parameters: Mapping[str, object], timeout: float) -> Table:
    """A query that uses $tree is taken to read only the trees that its parameters name. Any other may read all."""
    used = check_query(cypher, parameters)
    if _NOT_READING.search(syntax_only(cypher)):
        raise InputError(READ_ONLY)
    scope = {value for value in used.values() if isinstance(value, str)} if isinstance(used.get("tree"), str) else None

    def answer(transaction: neo4j.Transaction, trees: Mapping[str, TreeNode]) -> Table:
        for tree in trees.values():
            check_ready(tree)
        try:
            result = transaction.run(cypher, used)
            table = Table(tuple(result.keys()), [tuple(map(_value, record)) for record in result])
            if result.consume().query_type in ("w", "rw"):  # Read mode lets through a write that matches nothing.
                raise InputError(READ_ONLY)
            return table
        except exceptions.Neo4jError as error:
            code = error.code or ""
            if code.endswith(_WRITES):
                raise InputError(READ_ONLY) from error
            if code.split(".")[2:3] in (["Statement"], ["Procedure"], ["Schema"]) and not code.endswith(
                "EntityNotFound"
            ):
                raise InputError(f"The query failed: {error.message}") from error
            raise

    try:
        return read_steadily(connection, scope, answer, timeout=min(max(timeout, 0.001), 1e6))
    except TimedOutError as error:
        raise too_slow(timeout) from error


def _value(value: Any) -> object:
    match value:
        case str() | int() | None:
            return value
        case graph.Node():
            return _node(value)
        case graph.Relationship():
            return _relationship(value)
        case graph.Path():
            steps = zip(value.nodes, value.relationships, strict=False)
            forward = tuple(edge.start_node == node for node, edge in steps)
            return PathValue(tuple(map(_node, value.nodes)), tuple(map(_relationship, value.relationships)), forward)
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case list() | spatial.Point():
            return [_value(item) for item in value]
        case dict():
            return {key: _value(item) for key, item in value.items()}
    return scalar(value)


def _node(node: graph.Node) -> NodeValue:
    is_tree = "Tree" in node.labels
    properties = {key: _value(item) for key, item in node.items() if not (is_tree and key.startswith("_"))}
    return NodeValue(":".join(sorted(node.labels)), properties)


def _relationship(edge: graph.Relationship) -> RelationshipValue:
    return RelationshipValue(edge.type, {key: _value(item) for key, item in edge.items()})
