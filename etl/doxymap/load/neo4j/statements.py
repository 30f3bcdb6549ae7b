"""The files of `cypher/load/` and `cypher/schema/`, filled in for the declared types."""

from collections.abc import Iterable

from doxymap.cypher_files import read_cypher
from doxymap.graph.schema import EdgeType, NodeType, Schema


def statement(name: str, /, **blanks: str) -> str:
    """In Cypher 5, whatever the server's default. That has `id()`, which is three times as fast as `elementId()`."""
    return "CYPHER 5\n" + read_cypher(f"load/{name}", **blanks)


def for_nodes(name: str, kind: NodeType) -> str:
    """A row is a record."""
    columns = ", ".join(f"node.`{each}`" for each in kind.properties)
    return statement(name, label=kind.name, values=_from_row(kind.properties, start=1), columns=columns)


def for_edges(name: str, kind: EdgeType) -> str:
    """A row is a record, with internal ids for its ends."""
    columns = ["id(source)", "id(target)", *(f"coalesce(edge.`{each}`, NaN)" for each in kind.properties)]
    return statement(
        name,
        type=kind.name,
        source=kind.source,
        target=kind.target,
        key=_from_row(kind.key, start=2),
        values=_from_row(kind.properties, start=2),
        columns=", ".join(f"collect({each})" for each in columns),
    )


def for_all(name: str, schema: Schema) -> str:
    types = dict.fromkeys(each.name for each in schema.edges)
    return statement(name, labels="|".join(each.name for each in schema.nodes), types="|".join(types))


def constraints_and_indexes(nodes: Iterable[NodeType]) -> dict[str, str]:
    """The statement that makes each, by its name. That of `Tree` is always among them."""
    wanted: list[tuple[str, str, tuple[str, ...]]] = [("constraint", "Tree", ("name",))]
    for kind in nodes:
        wanted += [("constraint" if kind.constrained else "index", kind.name, ("id",))]
        wanted += [("index", kind.name, each) for each in kind.indexes]
    statements = {}
    for template, label, properties in wanted:
        name = "_".join(["doxymap", label.lower(), *properties])
        listed = ", ".join(f"node.`{each}`" for each in properties)
        statements[name] = read_cypher(f"schema/{template}", name=name, label=label, properties=listed)
    return statements


def _from_row(properties: Iterable[str], start: int) -> str:
    return ", ".join(f"`{name}`: row[{place}]" for place, name in enumerate(properties, start))
