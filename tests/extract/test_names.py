import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxymap.extract.names import escape, graph_owner, link_of, listed_stem, shorten, unescape

NAMES = st.text(st.sampled_from("xXC3A9_08./ ") | st.characters(codec="utf-8"), max_size=9).map(
    lambda name: name + ".h"
)


@given(NAMES, st.booleans())
def test_a_name_survives_escaping_in_either_case_mode(name, mark_capitals):
    assert unescape(escape(name, mark_capitals=mark_capitals)) == name


@given(
    NAMES, st.integers(0, 130), st.booleans(), st.sampled_from([("_incl", "includes"), ("_dep_incl", "included-by")])
)
def test_a_graph_name_gives_its_page_and_direction_even_when_hashed(name, padding, mark_capitals, kind):
    name, (suffix, direction) = "n" * padding + name.replace("/", ""), kind
    page, graph = (shorten(escape(each, mark_capitals=mark_capitals)) for each in (name, name + suffix))

    assert graph_owner(graph, f"src/{name}") == (page, direction)


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("_i_tensor_handle_8hpp", "ITensorHandle.hpp"),
        ("core_2Util_8h", "core/Util.h"),
        ("snake__case_8h", "snake_case.h"),
        ("_x86_8h", "X86.h"),
        ("_xC3_xA9t_xC3_xA9_8h", "été.h"),
        ("a_0Ab_8h", "a=b.h"),
        ("a_0ab_8h", "a=b.h"),
        ("c_09_09_01_07old_08-x_8h", "c++ (old)-x.h"),
        ("a00029", None),
        ("ééh", None),
        ("n" * 96 + "0" * 32, None),
        ("ends_", None),
        ("no_0z_8h", None),
    ],
)
def test_a_stem_spells_its_name_or_nothing(stem, name):
    assert unescape(stem) == name


@pytest.mark.parametrize(
    "href",
    [
        "$x_8h.html",
        "$x_8h.xhtml",
        "$x_8h",
        "$d6/d7a/x_8h.html",
        "x_8h.html#a0123",
        "../../d6/d7a/x_8h.html",
        "./x_8h.HTML",
        "x%5F8h.html?lang=en",
    ],
)
def test_every_spelling_of_a_local_href_is_one_link(href):
    assert link_of(href) == "x_8h"


@pytest.mark.parametrize(
    "href",
    [
        "other.tag$x_8h.html",
        "C:\\tags\\o$ther.tag$x_8h.html.html",
        "https://docs.example/x_8h.html",
        "../other/html/x_8h.html",
        "/srv/x_8h.html",
    ],
)
def test_an_href_into_another_project_is_not_a_local_link(href):
    assert link_of(href) == "/x_8h"


@pytest.mark.parametrize(
    ("link", "stem"),
    [("x_8h_source", "x_8h"), ("x_8h-source", "x_8h"), ("x___source", "x__"), ("open__source", None), ("x_8h", None)],
)
def test_a_listing_is_told_from_a_name_that_ends_in_source(link, stem):
    assert listed_stem(link) == stem
