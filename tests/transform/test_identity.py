"""Each file gets one key, and no two files share one."""

import pytest

from doxymap.transform.files.paths import choose_prefix
from tests.small_trees import area, image_map, page, pairs, read_tree


def two_files(first, second):
    return {"a_8h__incl.map": image_map(first, area(2, "b", row=1)), "b_8h__incl.map": image_map(second, area(2))}


@pytest.mark.parametrize(
    ("first", "second", "prefix"),
    [
        ("app/a.h", "lib/b.h", None),
        ("./app/a.h", "lib//b.h", None),
        ("/build/42/app/a.h", "/build/42/lib/b.h", "/build/42"),
        ("/app/a.h", "/lib/b.h", "/"),
        ("C:/My Work/app/a.h", "C:/My Work/lib/b.h", "C:/My Work"),
        ("C:\\Work\\app\\a.h", "C:\\Work\\lib\\b.h", "C:/Work"),
        ("c:/Work/app/a.h", "C:/Work/lib/b.h", "C:/Work"),
        ("//server/share/app/a.h", "//server/share/lib/b.h", "/server/share"),
        ("app/a.h", "/opt/lib/b.h", "/opt"),
    ],
)
def test_paths_have_forward_slashes_and_lose_their_common_absolute_start(first, second, prefix):
    graph, _ = read_tree(two_files(first, second))

    assert (pairs(graph.includes), graph.tree.prefix) == ({("app/a.h", "lib/b.h")}, prefix)
    assert [each.key for each in graph.directories] == [".", "app", "lib"]


def test_files_on_two_drives_keep_their_drives():
    assert pairs(read_tree(two_files("C:/app/a.h", "D:/lib/b.h"))[0].includes) == {("C:/app/a.h", "D:/lib/b.h")}


def test_an_absolute_directory_never_merges_with_a_relative_one():
    graph, _ = read_tree(two_files("lib/a.h", "/opt/lib/b.h"))

    assert pairs(graph.includes) == {("lib/a.h", "opt/lib/b.h")}


def test_a_given_prefix_replaces_the_common_one():
    graph, _ = read_tree(two_files("C:/w/src/a.h", "C:/w/src/b.h"), strip_prefix="C:\\w\\")

    assert pairs(graph.includes) == {("src/a.h", "src/b.h")}


def test_one_stray_path_does_not_change_the_prefix_of_an_earlier_load():
    paths = ["/w/src/a.h", "/w/lib/b.h", "/usr/include/c.h"]

    assert (choose_prefix(paths, previous="/w"), choose_prefix(paths, previous="/gone")) == ("/w", "/")


def test_every_spelling_of_an_href_leads_to_one_file():
    hrefs = ["$x_8h.html", "$d1/d2e/x_8h.xhtml", "$x_8h_source.html", "$x_8h-source.html"]
    files = {f"f{n}_8h__incl.map": image_map(f"f{n}.h", area(2, href, row=1)) for n, href in enumerate(hrefs)}

    assert pairs(read_tree(files)[0].includes) == {(f"f{n}.h", "?x.h") for n in range(len(hrefs))}


def test_two_files_that_display_one_path_stay_two():
    graph, _ = read_tree(
        {
            "net_2u_8h__incl.map": image_map("u.h", area(2, "core_2u", row=1)),
            "core_2u_8h__incl.map": image_map("u.h", area(2, row=1)),
        }
    )

    assert pairs(graph.includes) == {("u.h#net_2u_8h", "u.h#core_2u_8h")}


def test_a_system_or_tag_file_header_is_not_the_project_file_of_its_name():
    graph, _ = read_tree(
        {
            "a_8h.html": page("src/a.h", "<time.h>"),
            "time_8h.html": page("src/time.h", "a"),
            "b_8h__incl.map": image_map("src/b.h", area(2, "other.tag$a_8h.html", row=1)),
        }
    )

    assert pairs(graph.includes) == {("src/a.h", "<time.h>"), ("src/time.h", "src/a.h"), ("src/b.h", "<a.h>")}


def test_a_short_name_that_nothing_explains_is_left_out_with_a_warning():
    graph, audit = read_tree({"a00003.map": image_map("src/a.h", area(2, "$a00005.html", row=1))})

    assert ([file.key for file in graph.files], graph.includes, graph.tree.partial) == (["src/a.h"], (), True)
    assert any("left out" in warning for warning in audit.warnings)


def test_a_link_or_line_that_spells_no_name_makes_no_file():
    files = {"a_8h__incl.map": image_map("a.h", area(2, "$_2.html", row=1), area(3, "t$_2.html", row=1))}

    graph, _ = read_tree(files | {"b_8h.html": page("b.h", "</>")})

    assert [file.key for file in graph.files] == ["a.h", "b.h"]
