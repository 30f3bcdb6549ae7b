"""The committed output of the example is that of its sources."""

import re

from doxymap.pipeline import build_graph
from tests.tools import EXAMPLE

SOURCES = EXAMPLE.parent


def test_the_example_tree_holds_exactly_the_includes_in_the_example_sources():
    written = set()
    for file in [*SOURCES.rglob("*.h"), *SOURCES.rglob("*.cpp")]:
        for quoted, external in re.findall(r'^#include (?:"(.+?)"|(<.+?>))', file.read_text(), re.MULTILINE):
            target = external or (quoted if (SOURCES / quoted).exists() else f"include/{quoted}")
            written.add((file.relative_to(SOURCES).as_posix(), target))

    graph, _ = build_graph([str(EXAMPLE)])

    assert len(written) > 40
    assert {(edge.source, edge.target) for edge in graph.includes} == written
    assert not graph.tree.partial
