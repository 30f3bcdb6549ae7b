import pytest

from doxymap.analysis.naming import AmbiguousNameError, Names, UnknownNameError
from doxymap.analysis.view import View
from doxymap.graph.records import File
from tests.graphs import graph_of

GRAPH = graph_of(
    {
        "src/net/util.h": ["<vector>", "<string.h>", "<time.h>", "<sys/time.h>", "<memory>", "?Types.hpp"],
        "src/io/util.h": ["src/compat/string.h", "config.h", "src/config.h", "src/memory/pool.h"],
    }
)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("src/net/util.h", "src/net/util.h"),
        ("net/util.h", "src/net/util.h"),
        ("./src/net//util.h", "src/net/util.h"),
        ("src\\net\\util.h", "src/net/util.h"),
        ("demo:src/net/util.h", "src/net/util.h"),
        ("/home/me/project/src/net/util.h", "src/net/util.h"),
        ("config.h", "config.h"),
        ("project/src/config.h", "src/config.h"),
        ("vector", "<vector>"),
        ("<string.h>", "<string.h>"),
        ("time.h", "<time.h>"),
        ("include/Types.hpp", "?Types.hpp"),
    ],
)
def test_a_file_goes_by_its_path_an_ending_of_it_or_a_longer_path(name, key):
    assert View(GRAPH).files.find(name).key == key


@pytest.mark.parametrize("name", ["til.h", "other/util.h", "third_party/vector", "", "."])
def test_a_part_of_a_name_or_a_namesake_elsewhere_is_no_match(name):
    with pytest.raises(UnknownNameError):
        View(GRAPH).files.find(name)


@pytest.mark.parametrize(
    ("name", "candidates"),
    [("util.h", ["src/io/util.h", "src/net/util.h"]), ("string.h", ["<string.h>", "src/compat/string.h"])],
)
def test_an_ambiguous_name_gets_the_candidates(name, candidates):
    with pytest.raises(AmbiguousNameError) as caught:
        View(GRAPH).files.find(name)
    assert str(caught.value).split("\n  ")[1:] == candidates


def test_a_misspelt_name_gets_the_near_ones():
    with pytest.raises(UnknownNameError, match=r"Did you mean:\n  src/memory/pool\.h"):
        View(GRAPH).files.find("Pools.h")


def test_two_files_that_display_one_path_are_told_apart_by_their_keys():
    names = Names("demo", "file", [File(f"u.h#{stem}", "u.h", "u.h", "header", False, True, None) for stem in "ab"])
    assert names.find("u.h#b").key == "u.h#b"
    with pytest.raises(AmbiguousNameError, match=r"u\.h#a\n  u\.h#b"):
        names.find("u.h")


def test_a_trailing_slash_picks_the_directory_over_a_header_of_its_name():
    assert View(GRAPH).find("memory/").key == "src/memory"
    with pytest.raises(AmbiguousNameError, match="<memory>\n  src/memory/"):
        View(GRAPH).find("memory")
