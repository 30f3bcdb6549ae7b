"""Exports for programs to read: JSON and GraphML."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

import msgspec
from lxml import etree

from doxymap.report.selection import Selection, ShownEdge, Value
from doxymap.report.text import visible

JSON_FORMAT = 1

_GRAPHML = "http://graphml.graphdrawing.org/xmlns"
_GRAPHML_TYPES = {bool: "boolean", int: "long", str: "string"}


def to_json(selection: Selection) -> bytes:
    """The node-link form, which NetworkX and D3 read."""
    document = {
        "doxymap": "export",
        "format": JSON_FORMAT,
        "directed": True,
        "multigraph": len({edge[:2] for edge in selection.edges}) < len(selection.edges),  # A base may be a member too.
        "graph": _about(selection),
        "nodes": [{"id": selection.id_of(node.key), **node.properties} for node in selection.nodes],
        "edges": [{**_ends(selection, edge), "type": edge.type, **edge.properties} for edge in selection.edges],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def to_graphml(selection: Selection) -> bytes:
    about = _about(selection)
    nodes = [{"label": node.caption, **node.properties} for node in selection.nodes]  # Gephi shows `label`.
    edges = [{"type": edge.type, **edge.properties} for edge in selection.edges]
    root = etree.Element(_tag("graphml"), nsmap={None: _GRAPHML})
    _declare(root, "graph", [about])
    _declare(root, "node", nodes)
    _declare(root, "edge", edges)
    graph = etree.SubElement(root, _tag("graph"), id=selection.tree.name, edgedefault="directed")
    _fill(graph, "graph", about)
    for node, properties in zip(selection.nodes, nodes, strict=True):
        _fill(etree.SubElement(graph, _tag("node"), id=visible(selection.id_of(node.key))), "node", properties)
    for edge, properties in zip(selection.edges, edges, strict=True):
        ends = {end: visible(node_id) for end, node_id in _ends(selection, edge).items()}
        _fill(etree.SubElement(graph, _tag("edge"), ends), "edge", properties)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _about(selection: Selection) -> dict[str, Value]:
    return {**asdict(selection.tree), "level": selection.level}


def _ends(selection: Selection, edge: ShownEdge) -> dict[str, str]:
    return {"source": selection.id_of(edge.source), "target": selection.id_of(edge.target)}


def _tag(name: str) -> str:
    return f"{{{_GRAPHML}}}{name}"


def _declare(root: etree._Element, owner: str, records: Iterable[Mapping[str, Value]]) -> None:
    types = {name: type(value) for record in records for name, value in record.items() if value is not None}
    for name, kind in types.items():
        attributes = {"id": f"{owner}_{name}", "for": owner, "attr.name": name, "attr.type": _GRAPHML_TYPES[kind]}
        etree.SubElement(root, _tag("key"), attributes)


def _fill(element: etree._Element, owner: str, properties: Mapping[str, Value]) -> None:
    for name, value in properties.items():
        if value is not None:
            text = visible(value) if isinstance(value, str) else str(value).lower()
            etree.SubElement(element, _tag("data"), key=f"{owner}_{name}").text = text
