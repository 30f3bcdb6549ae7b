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

Node = TypeVar("Node", File, Directory)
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
    tree = node["name"]
    files = _nodes(transaction, "read_files", tree, File)
    directories = _nodes(transaction, "read_directories", tree, Directory)
    return Graph(
        _tree(node),
        tuple(files.values()),
        tuple(directories.values()),
        _edges(transaction, "read_includes", tree, Include, files),
        _edges(transaction, "read_also_reaches", tree, AlsoReaches, files),
        _edges(transaction, "read_depends_on", tree, DependsOn, directories),
    )


def _nodes(transaction: neo4j.Transaction, statement: str, tree: str, record: type[Node]) -> dict[int, Node]:
    """By internal id, in the order of their keys."""
    prefix = id_prefix(tree)
    rows = sorted(collected(transaction, statement, tree=tree, prefix=prefix), key=itemgetter(1))
    return {row[0]: record(row[1].removeprefix(prefix), *row[2:]) for row in rows}


def _edges(
    transaction: neo4j.Transaction, statement: str, tree: str, record: type[Edge], nodes: Mapping[int, Node]
) -> tuple[Edge, ...]:
    """An edge to any other node is a user's."""
    ((sources, targets, *properties),) = run(transaction, statement, tree=tree, prefix=id_prefix(tree))
    keys = {internal_id: node.key for internal_id, node in nodes.items()}
    rows = zip(map(keys.get, sources), map(keys.get, targets), *properties, strict=True)
    edges = [tuple.__new__(record, row) for row in rows if row[0] and row[1]]  # Twice as fast as `_make`.
    edges.sort(key=itemgetter(0, 1))
    return tuple(edges)


def _tree(node: TreeNode) -> Tree:
    stored: dict[str, Any] = {field.name: node[field.name] for field in fields(Tree) if field.name in node}
    stored.setdefault("source", "")
    return Tree(**stored)


def _revisions(nodes: Mapping[str, TreeNode]) -> dict[str, list[object]]:
    return {name: [node.get(key) for key in _REVISION] for name, node in nodes.items()}
