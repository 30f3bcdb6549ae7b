"""The store protocol over a Neo4j database."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import neo4j

from doxymap.cypher_files import read_cypher
from doxymap.errors import InputError
from doxymap.load.change import Change, compare
from doxymap.load.neo4j.connection import Connection, run
from doxymap.load.neo4j.first_load import load_first
from doxymap.load.neo4j.later_load import load_difference
from doxymap.load.neo4j.lease import Lease
from doxymap.load.neo4j.query import run_query
from doxymap.load.neo4j.reading import (
    TreeNode,
    check_format,
    check_ready,
    is_listed,
    read_graph,
    read_steadily,
    stored_tree,
    tree_nodes,
)
from doxymap.load.neo4j.removal import drop_tree
from doxymap.load.store import Engine, StoredTree, check_plan, check_tree_name, no_such_tree, now
from doxymap.model import Graph, Table


class Neo4jStore:
    engine: Engine = "neo4j"

    def __init__(self, connection: Connection) -> None:
        self.location = connection.uri
        self._connection = connection
        self._leases: dict[str, Lease] = {}
        self._has_schema = False

    def trees(self) -> list[StoredTree]:
        nodes = self._connection.read(tree_nodes)
        return [stored_tree(nodes[name]) for name in sorted(nodes) if is_listed(nodes[name])]

    def read(self, name: str) -> Graph:
        def whole_graph(transaction: neo4j.Transaction, nodes: Mapping[str, TreeNode]) -> Graph:
            if name not in nodes or not is_listed(nodes[name]):
                raise self._no_such_tree(name)
            check_ready(nodes[name])
            return read_graph(transaction, nodes[name])

        return read_steadily(self._connection, [name], whole_graph)

    def query(self, cypher: str, parameters: Mapping[str, object], timeout: float) -> Table:
        return run_query(self._connection, cypher, parameters, timeout)

    @contextmanager
    def lock(self, name: str, wait: float) -> Iterator[None]:
        if name in self._leases:
            yield
            return
        check_tree_name(name)
        self._ensure_schema()
        lease = Lease(self._connection, name)
        with lease.held(wait):
            self._leases[name] = lease
            try:
                yield
            finally:
                del self._leases[name]

    def plan(self, graph: Graph) -> Change:
        """What an interrupted first load left counts for nothing."""

        def ready_graph(
            transaction: neo4j.Transaction, nodes: Mapping[str, TreeNode]
        ) -> tuple[Graph | None, str | None]:
            if node := nodes.get(graph.tree.name):
                check_format(node)
                if node["state"] == "ready":
                    return read_graph(transaction, node), node.get("changed_at")
            return None, None

        old, changed_at = read_steadily(self._connection, [graph.tree.name], ready_graph)
        return compare(old, graph, changed_at)

    def write(self, change: Change, fingerprint: str | None) -> int:
        name = change.new.tree.name
        with self.lock(name, wait=0):
            node = self._tree_node(name)
            check_plan(change, node.get("changed_at") if node and node["state"] == "ready" else None)
            if change.old is None:
                return load_first(self._leases[name], change.new, fingerprint, interrupted=node is not None)
            return load_difference(self._leases[name], change.old, change, fingerprint)

    def mark_checked(self, name: str) -> None:
        with self.lock(name, wait=0):
            if not (node := self._tree_node(name)):
                raise self._no_such_tree(name)
            check_ready(node)
            self._leases[name].set({"_checked_at": now()})

    def drop(self, name: str) -> int:
        with self.lock(name, wait=0):
            if not self._tree_node(name):
                raise self._no_such_tree(name)
            return drop_tree(self._leases[name])

    def close(self) -> None:
        self._connection.close()

    def _tree_node(self, name: str) -> TreeNode | None:
        return self._connection.read(tree_nodes).get(name)

    def _no_such_tree(self, name: str) -> InputError:
        return no_such_tree(name, self.location, [stored.tree.name for stored in self.trees()])

    def _ensure_schema(self) -> None:
        """Asks first, so that later jobs need no right to change the schema."""

        def create_missing(transaction: neo4j.Transaction) -> None:
            for statement in missing:
                transaction.run(statement).consume()

        if not self._has_schema:
            present = self._connection.read(lambda transaction: run(transaction, "read_schema").value())
            statements = re.findall(r"^(CREATE \w+ (\w+) .*);$", read_cypher("schema/neo4j"), re.MULTILINE)
            if missing := [statement for statement, name in statements if name not in present]:
                self._connection.write(create_missing)
            self._has_schema = True
