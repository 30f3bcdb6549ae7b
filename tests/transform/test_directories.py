"""Directory maps alone name the ends of an edge by numbers that no area has."""

import hashlib

from tests.small_trees import area, image_map, read_tree


def link(path):
    return "dir_" + hashlib.md5(f"{path}/".encode()).hexdigest()


def box(kind, path, coords, title=None):
    title = path.rpartition("/")[2] if title is None else title
    return f'<area shape="rect" id="{kind}" href="{link(path)}.html" title="{title}" alt="" coords="{coords}"/>'


def label(source, target, weight, coords):
    href = f"dir_{source:06}_{target:06}.html"
    return f'<area shape="rect" id="edge{target}-headlabel" href="{href}" title="{weight}" alt="" coords="{coords}"/>'


def directory_map(path, *areas):
    return {f"{link(path)}_dep.map": image_map(path, *areas, rooted=False)}


def drawn(files):
    graph, audit = read_tree(files)
    return {(edge.source, edge.target, edge.weight) for edge in graph.depends_on if edge.drawn}, audit


def app_map(weight=3):
    return directory_map(
        "src/app",
        box("node1", "src/app", "100,50,170,98"),
        box("node2", "src/lib", "20,200,90,248"),
        label(7, 4, weight, "60,175,70,190"),
        box("node3", "src/net", "200,200,270,248"),
        label(7, 2, 5, "220,175,230,190"),
        box("clust1", "src", "10,10,280,260"),
    )


def test_order_and_position_tie_each_label_and_the_hashes_give_the_paths():
    edges, audit = drawn(app_map())

    assert edges == {("src/app", "src/lib", 3), ("src/app", "src/net", 5)}
    assert audit.untied_relations == []


def test_a_directory_whose_hash_fits_no_path_is_unresolved():
    graph, _ = read_tree({name: text.replace(link("src/net"), link("far/net")) for name, text in app_map().items()})

    assert [(each.key, each.path) for each in graph.directories if not each.resolved] == [("?net", "net")]


EITHER = directory_map(
    "src",
    box("node3", "lib", "400,300,470,348"),
    label(1, 2, 2, "420,275,430,290"),
    box("clust2", "src/app", "30,100,200,360", title=""),
    box("clust1", "src", "10,10,250,380", title=""),
)


def test_a_label_that_may_start_at_two_directories_is_reported_and_not_guessed():
    edges, audit = drawn(EITHER)

    assert (edges, audit.untied_relations) == (set(), ["dir_000001_000002"])


def test_a_weight_that_equals_the_includes_known_so_far_ties_nothing():
    # With two more includes from src/app, unknown here, src -> lib would weigh 4 and src/app -> lib 2.
    known = {
        "a_8h__incl.map": image_map("src/a.h", area(2, "x", row=1)),
        "b_8h__incl.map": image_map("src/b.h", area(2, "x", row=1)),
        "c_8h__incl.map": image_map("src/app/c.h", area(2, row=1)),
        "x_8h__incl.map": image_map("lib/x.h", area(2, row=1)),
    }

    assert drawn(EITHER | known)[0] == set()


def test_a_weight_that_two_maps_differ_on_is_reported_and_not_stored():
    edges, audit = drawn(app_map() | {"earlier.txt": next(iter(app_map(weight=4).values()))})

    assert edges == {("src/app", "src/net", 5)}
    assert audit.disagreements == ["directory maps weigh src/app -> src/lib as 3 and 4"]


def test_a_drawn_weight_is_checked_against_the_proven_includes():
    includes = {
        "a_8h__incl.map": image_map("src/app/a.h", area(2, "x", row=1)),
        "x_8h__incl.map": image_map("src/lib/x.h", area(2, row=1)),
    }

    _, audit = drawn(app_map(weight=1) | includes)

    assert audit.weights_confirmed == 1
    assert [(each.target, each.drawn, each.computed) for each in audit.weight_mismatches] == [("src/net", 5, 0)]


def test_labels_among_hundreds_of_overlapping_boxes_stay_untied():
    boxes = [box(f"node{number}", f"d{number}", "0,0,70,48") for number in range(1, 301)]
    labels = [label(0, number, 1, "30,20,40,35") for number in range(1, 300)]

    edges, audit = drawn(directory_map("d1", *boxes, *labels))

    assert (edges, len(audit.untied_relations)) == (set(), 299)
