"""Trees that are half uploaded, rebuilt in place, or mixed from two builds."""

import re
import shutil
from pathlib import Path

import pytest

from tests.doxygen.builds import document, oldest_and_newest, versions_to_test, view_of
from tests.example_tree import stored
from tests.small_trees import pairs
from tests.tools import build_graph, doxymap

GRAPHS = {"EXTRACT_ALL": "YES", "HAVE_DOT": "YES"}
SMALL = {
    "app/m.c": '#include "../lib/a.h"\n#include <stdio.h>',
    "lib/a.h": "#ifdef X\n#include <x.h>\n#endif\n#include <a>",
    "lib/b.h": "#include <b>\n#include <c>\n#include <d>\n#include <e>",
}


def refused_without_loss(html):
    before = stored(".doxymap", "t")
    said = doxymap("run", html, "--tree", "t", expect=2).stderr
    assert stored(".doxymap", "t") == before
    doxymap("run", html, "--tree", "t", "--force")
    assert stored(".doxymap", "t") != before
    return said


@pytest.mark.parametrize(
    ("settings", "gone", "named"),
    [
        (GRAPHS, "m_8c*", "m_8c.html"),
        ({}, "a_8h_source*", "a_8h_source.html"),
        (GRAPHS, "a_8h_source*", "lib/a.h"),
        (GRAPHS | {"SHOW_INCLUDE_FILES": "NO", "DOT_IMAGE_FORMAT": "svg"}, "m_8c__incl*", "m_8c__incl.map"),
    ],
    ids=["page", "only-listing", "listing", "graph"],
)
def test_a_missing_file_never_deletes_what_it_gave(settings, gone, named):
    html = document(SMALL, versions_to_test()[0], **settings)
    doxymap("run", html, "--tree", "t")
    for file in html.glob(gone):
        file.unlink()

    assert named in refused_without_loss(html)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda page: re.sub(r'<div class="line">.*\n', "", page), "changed: lib/a.h"),
        (lambda page: page[: page.index("#endif")], "a_8h_source.html: the page is cut off"),
    ],
    ids=["emptied", "cut-off"],
)
def test_an_empty_or_damaged_listing_never_deletes_what_it_gave(spoil, cause):
    html = document(SMALL)
    doxymap("run", html, "--tree", "t")
    listing = html / "a_8h_source.html"
    listing.write_text(spoil(listing.read_text()))

    assert cause in refused_without_loss(html)


def test_an_empty_listing_stops_no_other_change():
    html = document(SMALL, **GRAPHS)
    listing = html / "b_8h_source.html"
    doxymap("run", html, "--tree", "t")
    document(SMALL | {"app/m.c": '#include "../lib/a.h"'}, **GRAPHS)
    listing.write_text(re.sub(r'<div class="line">.*\n', "", listing.read_text()))

    doxymap("run", html, "--tree", "t")

    graph = stored(".doxymap", "t")
    assert {file.key: file.lines for file in graph.files if file.resolved} == {
        "app/m.c": None,
        "lib/a.h": 4,
        "lib/b.h": None,
    }
    assert ("app/m.c", "<stdio.h>") not in pairs(graph.includes)


@pytest.mark.parametrize("version", oldest_and_newest())
@pytest.mark.parametrize("image_format", ["png", "svg"])
def test_short_names_that_were_rebuilt_in_place_give_the_clean_graph(version, image_format):
    settings = GRAPHS | {"SHORT_NAMES": "YES", "FULL_PATH_NAMES": "NO", "DOT_IMAGE_FORMAT": image_format}
    files = {
        "z/q.h": "struct S { int i; };",
        "z/m.c": '#include "k.h"',
        "z/p.h": '#include "q.h"',
        "z/k.h": '#include "p.h"\n#include <stdio.h>',
        "y/m.c": "#include <math.h>",
    }
    later = files | dict.fromkeys(["a/a.h", "a/b.h", "a/c.h"], "")
    document(files, version, **settings)
    rebuilt, _ = build_graph([str(document(later, version, **settings))])
    shutil.rmtree("docs")

    assert rebuilt == build_graph([str(document(later, version, **settings))])[0]
    assert len(rebuilt.includes) == 5


@pytest.mark.parametrize("version", oldest_and_newest())
def test_where_maps_of_two_builds_disagree_neither_is_believed(version):
    settings = GRAPHS | {"DOT_GRAPH_MAX_NODES": "5"}
    document({"b.h": "", "u.h": '#include "b.h"', "r.h": '#include "u.h"'}, version, **settings)
    includers = dict.fromkeys(["w.h", "i0.h", "i1.h", "i2.h", "i3.h"], '#include "b.h"')
    html = document({"b.h": "", "r.h": '#include "w.h"'} | includers, version, **settings)

    graph, audit = build_graph([str(view_of(html, "maps", Path("maps").absolute()))])

    assert not [edge for edge in graph.includes if edge.source == "r.h" and edge.target != "w.h"]
    assert {"r_8h__incl.map", "u_8h__dep__incl.map"} <= {each.file for each in audit.skipped}


@pytest.mark.parametrize("version", oldest_and_newest())
def test_maps_alone_never_claim_to_be_whole(version):
    html = document({"a.h": '#include "b.h"', "b.h": '#include "a.h"', "unseen.h": ""}, version, **GRAPHS)

    graph, _ = build_graph([str(view_of(html, "maps", Path("maps").absolute()))])

    assert (len(graph.includes), graph.tree.partial) == (2, True)
