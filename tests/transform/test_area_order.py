"""Each order rule on the least input that needs it. Rows are given only where a rule may use them."""

from tests.small_trees import area, causes, image_map, pairs, read_tree


def proven(files):
    """Includes and open edges, each as two letters: "ab" says that a.h includes b.h."""
    graph, _ = read_tree(files)
    edges = (graph.includes, [edge for edge in graph.also_reaches if edge.maybe_direct])
    return tuple({a.lstrip("?")[0] + b.lstrip("?")[0] for a, b in pairs(each)} for each in edges)


def includes(name, *areas, **options):
    return {f"{name}_8h__incl.map": image_map(f"{name}.h", *areas, **options)}


def includers(name, *areas):
    return {f"{name}_8h__dep__incl.map": image_map(f"{name}.h", *areas)}


CHAIN = includes("a", area(2, "b", row=1), area(3, "c"))


def test_an_area_that_may_be_a_neighbour_stays_open():
    assert proven(CHAIN) == ({"ab"}, {"ac"})


def test_every_area_before_a_proven_neighbour_is_one():
    assert proven(includes("a", area(2, "b"), area(3, "c"), area(4, "d", row=1))) == ({"ab", "ac", "ad"}, set())


def test_every_area_before_node_3_is_a_neighbour():
    assert proven(includes("a", area(2, "b", row=1), area(4, "d"), area(3, "c"))) == ({"ab", "ad"}, set())


def test_what_holds_for_node_3_does_not_hold_for_node_4():
    files = includes("a", area(2, "b", row=1), area(3, "c"), area(5, "e"), area(4, "d", row=3))

    assert proven(files) == ({"ab"}, {"ac", "ae"})


def test_the_top_row_proves_nothing_where_the_root_has_no_area():
    assert proven(includes("a", area(3, "b", row=2), area(4, "c", row=2), rooted=False)) == (set(), {"ab", "ac"})


def test_an_area_that_another_map_excludes_ends_the_run():
    assert proven(CHAIN | includers("c", area(2, "b", row=1))) == ({"ab", "bc"}, set())


def test_an_area_that_no_earlier_node_can_lead_to_is_a_neighbour():
    assert proven(CHAIN | includes("b", area(2, row=1))) == ({"ab", "ac"}, set())


def test_an_unlinked_area_can_lead_to_any_other():
    assert proven(includes("a", area(2, row=1), area(3, "c"))) == (set(), {"ac"})


def test_a_damaged_map_excludes_nothing():
    cut_off = image_map("b.h", area(2, row=1), area(3, "c", row=1)).partition('<area shape="rect" id="node3"')[0]

    assert proven(CHAIN | {"b_8h__incl.map": cut_off}) == ({"ab"}, {"ac"})


def test_a_map_whose_end_is_not_marked_excludes_nothing():
    assert proven(CHAIN | {"b_8h__incl.map": area(2, "x", row=1)}) == ({"ab", "bx"}, {"ac"})


def test_what_one_map_proves_narrows_the_next():
    files = CHAIN | includes("b", area(2, row=1)) | includers("c", area(2, "x", row=1), area(3, "y"), area(4, "a"))

    assert proven(files) == ({"ab", "ac", "xc", "yc"}, set())


def test_two_maps_that_differ_on_an_edge_prove_nothing_and_exclude_nothing():
    files = CHAIN | includes("b", area(2, row=1)) | includers("c", area(2, "b", row=1), area(3, "a"))

    assert proven(files) == ({"ab"}, {"ac"})
    assert causes(read_tree(files)[1]) == {
        "b_8h__incl.map": "stale: it lacks that b.h includes c.h",
        "c_8h__dep__incl.map": "stale: it shows that b.h includes c.h, which the rest of the tree rules out",
    }
