import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from doxymap.report.layers import in_layers, matrix_rows, upward_edges
from tests.graphs import graph_of

KEYS = list("abcdefg")
PAIRS = st.tuples(st.sampled_from(KEYS), st.sampled_from(KEYS)).filter(lambda pair: pair[0] != pair[1])
PATHS = st.lists(st.sampled_from("xyz"), max_size=3).map(lambda parts: "/".join([*parts, "f.h"]))


@given(st.dictionaries(PAIRS, st.integers(1, 9), max_size=14))
def test_only_edges_of_a_cycle_point_up_and_its_members_stay_together(weights):
    order = in_layers(KEYS, weights)
    assert sorted(order) == KEYS
    upward = {(a, b) for a, b in weights if order.index(a) > order.index(b)}
    digraph = networkx.DiGraph(list(weights))
    assert upward == upward_edges(weights)
    assert all(networkx.has_path(digraph, b, a) for a, b in upward)
    for group in networkx.strongly_connected_components(digraph):
        places = [order.index(key) for key in group]
        assert max(places) - min(places) == len(group) - 1


@settings(max_examples=60)
@given(st.dictionaries(PATHS, st.lists(PATHS, max_size=3), min_size=1, max_size=6))
def test_every_file_is_in_one_row_without_children_and_parents_add_up(includes):
    graph = graph_of(includes)
    rows, row_of = matrix_rows(graph)
    assert len({row.id for row in rows}) == len(rows)
    for number, row in enumerate(rows):
        own = sum(row_of[file.directory] == number for file in graph.files)
        below = sum(each.files for each in rows if each.parent == number)
        assert sorted([own, below]) == [0, row.files]


def test_a_run_of_lone_directories_is_one_row_and_namesakes_are_told_apart():
    rows, _ = matrix_rows(graph_of({"a/main.c": ["a/test/t.h", "b/c/d/x.h"], "b/c/d/x.h": ["b/c/d/test/u.h"]}))
    assert [(row.id, row.label, row.short, row.parent) for row in rows] == [
        ("a/", "a", "a", None),
        ("a/*", "a/*", "a/*", 0),
        ("a/test/", "test", "a/test", 0),
        ("b/c/d/", "b/c/d", "b/c/d", None),
        ("b/c/d/*", "d/*", "d/*", 3),
        ("b/c/d/test/", "test", "d/test", 3),
    ]
