from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from doxymap.graph.reshaping import measured, moved, without
from doxymap.graph.validation import first_fault
from tests.analysis.brute_force import PROJECT, graphs
from tests.graphs import graph_of


def rebuilt(graph, rename):
    """From its edges alone. `rename` gives a key's new one, or None."""
    keys = {file.key: rename(file.key) for file in graph.files}
    includes = {
        keys[file.key]: [keys[b] for a, b, *_ in graph.includes if a == file.key and keys[b]]
        for file in graph.files
        if keys[file.key] and not file.external
    }
    reaches = [(keys[a], keys[b], maybe) for a, b, maybe in graph.also_reaches if keys[a] and keys[b]]
    return replace(graph_of(includes, also_reaches=reaches), tree=graph.tree)


@given(graphs(), st.sets(st.sampled_from(PROJECT)))
def test_a_graph_without_some_files_is_the_one_that_never_had_them(graph, keys):
    assert measured(without(graph, keys)) == rebuilt(graph, lambda key: None if key in keys else key)


@given(graphs())
def test_a_moved_graph_is_the_one_built_there_and_can_be_moved_back(graph):
    there = moved(graph, "lib/src")
    assert first_fault(there) is None
    assert measured(there) == rebuilt(graph, lambda key: key if key[0] in "<?" else f"lib/src/{key}")
    assert moved(there, ".", "lib/src") == graph
