"""Random projects with Doxygen's default settings, against g++. DOXYMAP_TEST_PROJECTS sets how many."""

import os
import shutil
from random import Random

import pytest

from tests.doxygen.builds import document, versions_to_test
from tests.doxygen.compiled_projects import compiled_includes, random_project
from tests.small_trees import pairs
from tests.tools import build_graph, missing


@pytest.mark.parametrize("seed", range(int(os.environ.get("DOXYMAP_TEST_PROJECTS", "20"))))
def test_every_headers_includes_are_found_as_the_compiler_resolves_them_and_none_is_false(seed, tmp_path):
    if not shutil.which("g++"):
        missing("g++ is not installed.")
    project, versions = random_project(Random(seed)), versions_to_test()
    plain, fast = (compiled_includes(project, tmp_path / "empty", *options) for options in ([], ["-DFAST"]))

    graph, _ = build_graph([str(document(project.files, versions[seed % len(versions)]))])

    ambiguous = pairs(edge for edge in graph.may_include if edge.reason == "ambiguous")
    decided = pairs(graph.includes) | (pairs(graph.may_include) - ambiguous)
    assert pairs(graph.includes) <= plain & fast
    assert decided <= plain | fast
    assert plain | fast <= decided | ambiguous
    # A file with one spelling and no namesake leaves no doubt.
    names = [path.rpartition("/")[2] for path in project.files]
    assert all(names.count(target.rpartition("/")[2]) > 1 for _, target in ambiguous)
    assert len(decided) >= 0.8 * len(plain | fast)
