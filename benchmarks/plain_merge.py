"""The usual way into Neo4j: constraints, then batched UNWIND and MERGE of the rows that `doxymap load` writes.

Usage: python -m benchmarks.plain_merge GRAPH_FILE URI
"""

import os
import sys
from pathlib import Path

import neo4j

from benchmarks.graph_files import read_graph
from doxymap.cypher_files import read_cypher
from doxymap.load.elements import contained_directories, contained_files, id_prefix
from doxymap.model import Graph

BATCH = 10_000

_NODES = "UNWIND $rows AS row MERGE (n:{} {{id: row.id}}) SET n += row"
_EDGES = """
UNWIND $rows AS row MATCH (a:{} {{id: row.source}}) MATCH (b:{} {{id: row.target}})
MERGE (a)-[r:{}]->(b) SET r += row.properties
"""


def statements(graph: Graph) -> list[tuple[str, list[dict[str, object]]]]:
    prefix = id_prefix(graph.tree.name)

    def node(record):
        properties = record._asdict()
        return {"id": prefix + properties.pop("key"), "tree": graph.tree.name} | properties

    def edge(record):
        properties = dict(zip(getattr(record, "_fields", ())[2:], record[2:], strict=True))
        return {"source": prefix + record[0], "target": prefix + record[1], "properties": properties}

    nodes = {"File": graph.files, "Directory": graph.directories}
    edges = {
        ("File", "File", "INCLUDES"): graph.includes,
        ("File", "File", "ALSO_REACHES"): graph.also_reaches,
        ("Directory", "Directory", "DEPENDS_ON"): graph.depends_on,
        ("Directory", "Directory", "CONTAINS"): contained_directories(graph),
        ("Directory", "File", "CONTAINS"): contained_files(graph),
    }
    return [
        *((_NODES.format(label), list(map(node, records))) for label, records in nodes.items()),
        *((_EDGES.format(*shape), list(map(edge, records))) for shape, records in edges.items()),
    ]


def main(file: str, uri: str) -> None:
    auth = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(uri, auth=auth, telemetry_disabled=True) as driver:
        for statement in filter(str.strip, read_cypher("schema/neo4j").split(";")):
            driver.execute_query(statement, database_="neo4j")
        for statement, rows in statements(read_graph(Path(file))):
            for start in range(0, len(rows), BATCH):
                driver.execute_query(statement, rows=rows[start : start + BATCH], database_="neo4j")


if __name__ == "__main__":
    main(*sys.argv[1:])
