import pytest

from doxymap.graph.records import Include, Tree, directory_at
from doxymap.report.selection import Narrowing, select
from doxymap.transform.assembly import assemble
from tests.graphs import graph_of
from tests.report.trees import LAYERED


def files(**narrowing):
    selection = select(graph_of(LAYERED), "file", Narrowing(**narrowing))
    keys = {node.key for node in selection.nodes}
    among = {(source, target) for source in keys for target in LAYERED.get(source, ()) if target in keys}
    assert {edge[:2] for edge in selection.edges} == among
    return keys


def dependencies(graph, **narrowing):
    return {edge[:2]: edge.figure for edge in select(graph, "directory", Narrowing(**narrowing)).edges}


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ({"around": ("ui/parts/button.h",)}, "ui/parts/button.h ui/window.h core/model.cpp core/types.h"),
        ({"around": ("ui/window.cpp",), "depth": 2}, "ui/window.cpp ui/window.h ui/parts/button.h core/model.h"),
        ({"around": ("ui/window.cpp", "<vector>")}, "ui/window.cpp ui/window.h <vector> app/main.cpp"),
        ({"around": ("app/main.cpp",), "external": False}, "app/main.cpp ui/window.h core/model.h"),
        ({"under": "ui"}, "ui/window.cpp ui/window.h ui/parts/button.h"),
        ({"under": "core", "around": ("ui/parts/button.h",)}, "core/model.cpp core/types.h"),
    ],
)
def test_narrowing_keeps_these_files_and_every_edge_among_them(narrowing, expected):
    assert files(**narrowing) == set(expected.split())


def test_under_a_directory_does_not_take_one_whose_name_only_starts_alike():
    graph = graph_of({"ui/a.h": ["uikit/b.h"]})
    assert [node.key for node in select(graph, "file", Narrowing(under="ui")).nodes] == ["ui/a.h"]


def test_depth_folds_directories_and_adds_up_their_includes():
    assert dependencies(graph_of(LAYERED), depth=1) == {
        ("app", "core"): 1,
        ("app", "ui"): 1,
        ("core", "ui"): 1,
        ("ui", "core"): 2,
    }


def test_depth_counts_from_the_directory_given_with_under():
    graph = graph_of({"s/a/x/1.h": ["s/b/y/2.h", "s/b/3.h", "t/4.h"]})
    assert dependencies(graph, under="s", depth=1) == {("s/a", "s/b"): 2}


def test_directories_around_a_file_count_only_the_includes_near_it():
    assert dependencies(graph_of(LAYERED), around=("ui/parts/button.h",)) == {
        ("core", "ui/parts"): 1,
        ("ui", "ui/parts"): 1,
        ("ui/parts", "core"): 1,
    }


def test_rolled_up_edges_of_directory_maps_serve_only_where_no_include_is_known():
    drawn = {(directory_at("a"), directory_at("b")): 5}
    known = graph_of({"a/x/1.h": ["b/2.h"]}).files
    tree = Tree("demo", "/docs")
    assert dependencies(assemble(tree, known, [Include("a/x/1.h", "b/2.h", "page")], (), drawn)) == {("a/x", "b"): 1}
    assert dependencies(assemble(tree, [], [], (), drawn)) == {("a", "b"): 5}
