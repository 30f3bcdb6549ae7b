"""The committed output of the example is that of its sources."""

from tests.example_tree import includes_of, true_includes
from tests.tools import EXAMPLE, build_graph


def test_the_example_tree_holds_exactly_the_includes_in_the_example_sources():
    graph, audit = build_graph([str(EXAMPLE)])

    assert includes_of(graph) == true_includes()
    assert (graph.tree.partial, audit.skipped, audit.weight_mismatches) == (False, [], [])
