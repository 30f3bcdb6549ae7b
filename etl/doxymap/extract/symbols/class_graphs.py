"""Reads a class's inheritance and collaboration graphs.

Only the root's own edges are taken. Each class has its own graphs, and any other node may be a template's instance.
"""

import re
from collections.abc import Iterator, Sequence

from doxymap.extract.diagrams.diagram import Diagram, DiagramNode
from doxymap.extract.maps.image_map import ImageMap, rectangle
from doxymap.extract.names import anchored_link, remote_address
from doxymap.extract.records import FOREIGN, Rectangle
from doxymap.extract.symbols.records import Named, Relation
from doxymap.graph.symbols import Access, SymbolEvidence

# Graphviz writes into an SVG the numbers of the colours that SVG has no name for.
_ACCESS: dict[str, Access] = {
    **dict.fromkeys(("midnightblue", "#191970", "steelblue1", "#63b8ff"), "public"),
    **dict.fromkeys(("darkgreen", "#006400"), "protected"),
    **dict.fromkeys(("firebrick4", "#8b1a1a"), "private"),
}
_USAGE = {"darkorchid3", "#9a32cd", "grey25", "#404040"}
_MEMBER = re.compile(r"\s*[-+#~]?(\w+)\s*")
_EDGE = re.compile(r"edge\d+_(node\d+)_(node\d+)")
_SAME_RANK = 4


def from_diagram(root: Named | None, diagram: Diagram, evidence: SymbolEvidence) -> Iterator[Relation]:
    """An edge is written from the base, or the member's type, to the class. The graph of all classes has no root."""
    first = next(iter(diagram.nodes))
    for (tail, head, _), (colour, lines) in zip(diagram.edges, diagram.looks, strict=True):
        if root and head != first:
            continue
        source = root._replace(name=diagram.title or root.name) if root else _named(diagram.nodes[head])
        target = source if tail == head else _named(diagram.nodes[tail])
        if colour in _ACCESS and not any(lines):  # With UML_LOOK, Doxygen 1.18 tells a member by its label alone.
            yield Relation(source, target, "inherits", evidence, _ACCESS[colour])
        elif colour in _USAGE or colour in _ACCESS:
            members = tuple(found[1] for line in lines if (found := _MEMBER.fullmatch(line)))
            yield Relation(source, target, "uses", evidence, members=members)


def from_collaboration_map(root: Named, image_map: ImageMap) -> Iterator[Relation]:
    """From Doxygen 1.9.7 a map has edges."""
    nodes = _areas(image_map, root)
    for source, target in _edges(image_map):
        if source == "node000001" and target in nodes:
            yield Relation(root, nodes[target][0], "either", "map-edge")


def from_inheritance_map(root: Named, image_map: ImageMap) -> Iterator[Relation]:
    """All that it shows are the root's ancestors or descendants. Those in the row right above are direct bases."""
    nodes = _areas(image_map, root)
    yield from (Relation(root, each, "related", "map-order") for each, _ in nodes.values() if each != root)
    boxes = [box for _, box in nodes.values()]
    if not nodes or next(iter(nodes.values()))[0] != root:  # Before Doxygen 1.8.15 the root has no area.
        return
    first = next(iter(nodes))
    neighbours = {
        target if source == first else source for source, target in _edges(image_map) if first in (source, target)
    }
    readings = [ranks for axis in (1, 0) if (ranks := _ranks(boxes, axis))]
    for number, (area, (named, _)) in enumerate(nodes.items()):
        if readings and all(ranks[number] == -1 or (ranks[number] < 0 and area in neighbours) for ranks in readings):
            yield Relation(root, named, "inherits", "map-edge" if neighbours else "map-order")


def _ranks(boxes: Sequence[Rectangle], axis: int) -> list[int] | None:
    """Each box's row or column, counted from the root's; None if they do not lie in such, with the root alone in one.

    A graph runs downwards, unless it would be very wide and so runs to the right.
    """
    spans = [(box[axis], box[axis + 2]) for box in boxes]
    rank_of, rank, last = {}, -1, None
    for span in sorted(spans, key=sum):
        if last is None or sum(span) - sum(last) > _SAME_RANK:
            if last and span[0] < last[1]:
                return None
            rank += 1
        rank_of[span], last = rank, span
    ranks = [rank_of[span] - rank_of[spans[0]] for span in spans]
    # A few boxes may fit both readings by chance, and are never laid out to the right.
    return ranks if ranks.count(0) == 1 and (axis or len(boxes) > 4) else None


def _areas(image_map: ImageMap, root: Named) -> dict[str, tuple[Named, Rectangle]]:
    found = {}
    for number, (area_id, href, coords) in enumerate(
        zip(image_map.ids, image_map.hrefs, image_map.coords, strict=True)
    ):
        if box := rectangle(coords):
            is_root = not number and not href
            found[area_id.lower() or str(number)] = (root if is_root else _linked(anchored_link(href), "", href), box)
    return found


def _edges(image_map: ImageMap) -> list[tuple[str, str]]:
    return [(found[1], found[2]) for each in image_map.ids if (found := _EDGE.fullmatch(each.lower()))]


def _named(node: DiagramNode) -> Named:
    anchor = node.href.partition("#")[2]
    return _linked(f"{node.link}#{anchor}" if anchor else node.link, node.label, node.href)


def _linked(link: str, name: str, href: str) -> Named:
    return Named(link, name, remote_address(href) if link.startswith(FOREIGN) else "")
