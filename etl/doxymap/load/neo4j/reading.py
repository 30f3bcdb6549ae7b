"""Whole trees out of Neo4j, whose isolation is only read-committed."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from operator import itemgetter
from typing import Any, TypeVar

import neo4j

from doxymap.errors import InputError, UnavailableError
from doxymap.load.elements import id_prefix
from doxymap.load.neo4j.connection import Connection, Outcome, collected, run
from doxymap.load.store import StoredTree
from doxymap.model import GRAPH_FORMAT, AlsoReaches, DependsOn, Directory, File, Graph, Include, Tree

TreeNode = Mapping[str, Any]
"""The properties of a Tree node, bookkeeping too."""

Edge = TypeVar("Edge", Include, AlsoReaches, DependsOn)

_ATTEMPTS = 8
_COMMIT_WAIT_SECONDS = 120
_REVISION = ("state", "changed_at", "_committing_until")


def tree_nodes(transaction: neo4j.Transaction) -> dict[str, TreeNode]:
    """By name. Adds `_committing`: whether a job's commit is half shown just now."""
    return {
        node["name"]: node | {"_committing": node.get("_committing_until", 0) > server_time}
        for node, server_time in run(transaction, "read_trees")
        if isinstance(node["format"], int) and "name" in node and "state" in node
    }


def is_listed(node: TreeNode) -> bool:
    """A large tree is dropped in steps, and is gone for doxymap from the first."""
    return not node.get("_dropped")


def check_format(node: TreeNode) -> None:
    if node["format"] > GRAPH_FORMAT:
        raise InputError(
            f"The tree {node['name']} has format {node['format']}, and this doxymap reads up to {GRAPH_FORMAT}. "
            "Upgrade doxymap."
        )


def check_ready(node: TreeNode) -> None:
    check_format(node)
    name = node["name"]
    if not is_listed(node):
        raise UnavailableError(f"The tree {name} is half dropped. If no job is at it, run `doxymap drop {name}` again.")
    if node["state"] != "ready":
        raise UnavailableError(f"The tree {name} is still loading. If that load was interrupted, run it again.")


def stored_tree(node: TreeNode) -> StoredTree:
    return StoredTree(
        _tree(node),
        "ready" if node["state"] == "ready" else "loading",
        node.get("_files", 0),
        node.get("_includes", 0),
        node.get("changed_at"),
        node.get("_checked_at"),
        node.get("_fingerprint"),
    )


def read_steadily(
    connection: Connection,
    names: Collection[str] | None,
    work: Callable[[neo4j.Transaction, Mapping[str, TreeNode]], Outcome],
    **limits: float,
) -> Outcome:
    """Runs `work` until the named trees (None: all) were the same before and after it. It is given their nodes."""

    def watched(transaction: neo4j.Transaction) -> dict[str, TreeNode]:
        return {name: node for name, node in tree_nodes(transaction).items() if names is None or name in names}

    def attempt(transaction: neo4j.Transaction) -> list[Outcome] | None:
        before = watched(transaction)
        if any(node["_committing"] for node in before.values()):
            return None
        outcome = work(transaction, before)
        return [outcome] if _revisions(watched(transaction)) == _revisions(before) else []

    deadline, attempts = time.monotonic() + _COMMIT_WAIT_SECONDS, 0
    while attempts < _ATTEMPTS and time.monotonic() < deadline:
        outcomes = connection.read(attempt, **limits)
        if outcomes:
            return outcomes[0]
        attempts += outcomes is not None
        time.sleep(0.05)
    raise UnavailableError(f"Other jobs kept changing the graph in {connection.uri} while it was read. Try again.")


def read_graph(transaction: neo4j.Transaction, node: TreeNode) -> Graph:
    prefix = id_prefix(node["name"])
    files = collected(transaction, "read_files", tree=node["name"], prefix=prefix)
    directories = collected(transaction, "read_directories", tree=node["name"], prefix=prefix)
    file_keys, directory_keys = ({row[0]: row[1][len(prefix) :] for row in rows} for rows in (files, directories))
    for rows in (files, directories):
        rows.sort(key=itemgetter(1))
    return Graph(
        _tree(node),
        tuple(File(file_keys[row[0]], *row[2]) for row in files),
        tuple(Directory(directory_keys[row[0]], *row[2]) for row in directories),
        _edges(Include, files, 3, file_keys),
        _edges(AlsoReaches, files, 4, file_keys),
        _edges(DependsOn, directories, 3, directory_keys),
    )


def _edges(record: type[Edge], rows: list[Any], column: int, keys: Mapping[str, str]) -> tuple[Edge, ...]:
    """An edge to a node outside `keys` is a user's."""
    edges: list[Edge] = []
    for row in rows:
        source = keys[row[0]]
        leaving = [record(source, keys[edge[0]], *edge[1:]) for edge in row[column] if edge[0] in keys]
        edges += sorted(leaving, key=itemgetter(1))
    return tuple(edges)


def _tree(node: TreeNode) -> Tree:
    stored: dict[str, Any] = {field.name: node[field.name] for field in fields(Tree) if field.name in node}
    stored.setdefault("source", "")
    return Tree(**stored)


def _revisions(nodes: Mapping[str, TreeNode]) -> dict[str, list[object]]:
    return {name: [node.get(key) for key in _REVISION] for name, node in nodes.items()}
