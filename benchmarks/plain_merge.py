"""The usual way into Neo4j: constraints, then batched UNWIND and MERGE of the rows that `doxymap load` writes.

Usage: python -m benchmarks.plain_merge GRAPH_FILE URI
"""

import os
import sys
from pathlib import Path

import neo4j

from benchmarks.graph_files import read_graph
from doxymap.graph.model import Graph
from doxymap.load.elements import id_prefix
from doxymap.load.neo4j.statements import constraints_and_indexes

BATCH = 10_000

_NODES = "UNWIND $rows AS row MERGE (n:{} {{id: row.id}}) SET n += row"
_EDGES = """
UNWIND $rows AS row MATCH (a:{} {{id: row.source}}) MATCH (b:{} {{id: row.target}})
MERGE (a)-[r:{}]->(b) SET r += row.properties
"""


def statements(graph: Graph) -> list[tuple[str, list[dict[str, object]]]]:
    prefix = id_prefix(graph.tree.name)

    def nodes(kind):
        return [
            {"id": prefix + each.key, "tree": graph.tree.name} | kind.properties_of(each)
            for each in kind.records(graph)
        ]

    def edges(kind):
        return [
            {"source": prefix + each.source, "target": prefix + each.target, "properties": kind.properties_of(each)}
            for each in kind.records(graph)
        ]

    return [
        *((_NODES.format(kind.name), nodes(kind)) for kind in graph.schema().nodes),
        *((_EDGES.format(kind.source, kind.target, kind.name), edges(kind)) for kind in graph.schema().edges),
    ]


def main(file: str, uri: str) -> None:
    auth = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(uri, auth=auth, telemetry_disabled=True) as driver:
        for statement in constraints_and_indexes(Graph.schema().nodes).values():
            driver.execute_query(statement, database_="neo4j")
        for statement, rows in statements(read_graph(Path(file))):
            for start in range(0, len(rows), BATCH):
                driver.execute_query(statement, rows=rows[start : start + BATCH], database_="neo4j")


if __name__ == "__main__":
    main(*sys.argv[1:])
