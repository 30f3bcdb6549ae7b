from itertools import permutations
from pathlib import Path
from unittest.mock import ANY

from hypothesis import given
from hypothesis import strategies as st

from doxymap.analysis import answers
from doxymap.analysis.cycles import directory_cycles, file_cycles
from doxymap.analysis.view import View
from tests.analysis.brute_force import edges_of, graphs, groups, includes_of
from tests.doxygen.builds import document
from tests.graphs import graph_of
from tests.tools import doxymap, rows


def assert_groups_and_minimal_cuts(found, edges):
    assert {frozenset(cycle.members) for cycle in found} == groups(edges)
    cut = {pair for cycle in found for pair in cycle.cut}
    assert cut <= edges
    assert not groups(edges - cut)
    assert all(groups(edges - cut | {pair}) for pair in cut)


@given(graphs())
def test_file_groups_agree_with_brute_force_and_no_cycle_survives_the_cut(graph):
    assert_groups_and_minimal_cuts(file_cycles(graph), edges_of(graph))


@given(graphs())
def test_directory_groups_agree_with_brute_force_and_no_cycle_survives_the_cut(graph):
    directory = {file.key: file.directory for file in graph.files}
    pairs = {(directory[source], directory[target]) for source, target, *_ in graph.includes}
    assert_groups_and_minimal_cuts(directory_cycles(graph), {(a, b) for a, b in pairs if a and b and a != b})


def test_a_ring_of_200_files_is_one_group_cut_at_one_edge():
    [cycle] = file_cycles(graph_of({f"{number}.h": [f"{(number + 1) % 200}.h"] for number in range(200)}))
    assert (len(cycle.members), len(cycle.cut)) == (200, 1)


def test_files_that_all_include_each_other_are_one_row():
    names = [f"{number}.h" for number in range(30)]
    [cycle] = file_cycles(graph_of(dict.fromkeys(names, names)))
    assert len(cycle.cut) == len(list(permutations(names, 2))) // 2


def test_the_cut_takes_the_one_edge_that_many_cycles_share():
    graph = graph_of({"top.h": ["a.h", "b.h", "c.h"], "a.h": ["z.h"], "b.h": ["z.h"], "c.h": ["z.h"], "z.h": ["top.h"]})
    assert answers.cycles(View(graph)).rows == [(5, ["a.h", "b.h", "c.h", "top.h", "z.h"], [["z.h", "top.h"]], ANY)]


def test_a_directory_cut_takes_the_dependency_with_the_fewest_includes():
    graph = graph_of({"app/a.h": ["lib/x.h", "lib/y.h", "lib/z.h"], "lib/x.h": ["app/b.h"]})
    assert answers.cycles(View(graph), directories=True).rows == [(2, ["app", "lib"], [["lib", "app"]], ANY)]
    assert answers.cycles(View(graph)).rows == []


def test_a_group_that_rests_on_also_reaches_says_so_and_is_cut_at_an_include():
    table = answers.cycles(View(graph_of({"a.h": ["b.h"]}, also_reaches=[("b.h", "a.h", False)])))
    assert table.rows == [(2, ["a.h", "b.h"], [["a.h", "b.h"]], ANY)]
    assert "1 group rests on ALSO_REACHES" in table.notes[0]
    assert "demo is partial" in table.notes[1]


@given(graphs(), st.data())
def test_a_permitted_edge_is_cut_only_for_a_cycle_of_permitted_ones(graph, data):
    breaches = {pair for pair in sorted(includes_of(graph)) if data.draw(st.booleans())}
    found, permitted = file_cycles(graph, breaches), edges_of(graph) - breaches
    assert_groups_and_minimal_cuts(found, edges_of(graph))
    cut = {pair for cycle in found for pair in cycle.cut}
    assert all(groups(permitted - cut | {pair}) for pair in cut - breaches)


def test_a_cut_takes_the_includes_that_break_a_rule_and_gives_their_lines():
    files = {"ui/a.h": '#include "../core/x.h"', "ui/b.h": "", "core/x.h": '\n#include "../ui/b.h"'}
    doxymap("run", document(files | {"core/y.h": '#include "../ui/b.h"'}, EXTRACT_ALL="YES"))
    assert rows("cycles", "--directories")[0]["cut"] == [["ui", "core"]]
    layers = "[[rules]]\nname = 'Layers'\ntype = 'layers'\nlayers = ['ui/', 'core/']\n"
    Path("doxymap.toml").write_text(layers + layers.replace("Layers", "Other").replace("ui/", "gui/"))

    (row,) = rows("cycles", "--directories")

    assert row["cut"] == [["core", "ui"]]
    assert row["includes"] == [
        {"file": "core/x.h", "line": 2, "target": "ui/b.h", "rule": "Layers"},
        {"file": "core/y.h", "line": 1, "target": "ui/b.h", "rule": "Layers"},
    ]
    done = doxymap("cycles", "--directories")
    assert "core -> ui  core/x.h:2 -> ui/b.h  Layers" in done.stdout
    assert "The cuts go without one rule. Rule `Other`" in done.stderr
