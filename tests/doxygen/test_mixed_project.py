"""Other languages and prose beside the headers, and headers named like Doxygen's own pages."""

import pytest

from tests.doxygen.builds import find_doxygen, versions_to_test, view_of, write_project
from tests.doxygen.tricky import source
from tests.doxygen.truth import Comparison, read_truth
from tests.tools import build_graph

LOOKALIKES = [
    "classic.h",
    "structure.hpp",
    "dir_entry.h",
    "md_util.h",
    "a00001.h",
    "files.h",
    "fooSource",
    "x_cgraph.h",
]
FILES = {
    "README.md": '# Mixed\n`#include "src/a.h"`\n',
    "notes.dox": '/** \\page notes Notes\n\\dot\ndigraph { a -> b; b [URL="\\ref a.h"] }\n\\enddot\n*/\n',
    "Tool.java": "/** @file */\nimport java.util.List;\nclass Tool {}\n",
    "view.m": '/** \\file */\n#import "src/a.h"\n#import <Kit/Kit.h>\n',
    "service.idl": '/** \\file */\nimport "src/a.h";\n',
    "src/a.h": source(*LOOKALIKES, body="/** E. */ struct Event { /** U. */ union { struct { int x; } key; } u; };\n"),
    "src/b.h": source("<vector>"),
    **{f"src/{name}": source("b.h") for name in LOOKALIKES},
    "impl/a.cpp": source("../src/a.h", documented=False),
}

pytestmark = pytest.mark.parametrize("version", versions_to_test())


def compare(version, home, **settings):
    sources = write_project(home / "sources", FILES)
    output = find_doxygen(version).run(sources, home / "docs", **settings)
    graph, audit = build_graph([str(view_of(output / "html", "whole", home / "html"))])
    return Comparison(graph, read_truth(sources, output), exact_paths=True), audit


@pytest.mark.parametrize("image_format", ["png", "png:cairo:gd"])
def test_a_fresh_tree_gives_every_include_and_import_and_nothing_is_skipped(version, image_format, tmp_path):
    found, audit = compare(version, tmp_path, DOT_IMAGE_FORMAT=image_format, CASE_SENSE_NAMES="NO")

    assert (found.includes, found.drawn) == (found.truth.includes, found.truth.drawn)
    assert (audit.skipped, audit.warnings, found.graph.tree.partial) == ([], [], False)


def test_a_directory_of_undocumented_sources_keeps_its_drawn_edge_and_makes_the_tree_partial(version, tmp_path):
    found, audit = compare(version, tmp_path, EXTRACT_ALL="NO")

    assert found.truth.includes - found.includes == {("impl/a.cpp", "src/a.h")}
    assert found.drawn == {("impl", "src"): 1}
    assert (audit.skipped, found.graph.tree.partial) == ([], True)
    assert any("doxymap doxyfile" in warning for warning in audit.warnings)
