"""However a tree is published, it gives the same graph."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from doxymap.load.opening import open_store
from tests.doxygen.builds import find_doxygen, versions_to_test
from tests.doxygen.matrix import SETTINGS, build_tricky
from tests.sources.publishing import WebServer, commit, pack
from tests.tools import EXAMPLE, build_graph, doxymap, rows


def anonymous(graph):
    return replace(graph, tree=replace(graph.tree, name="", source=""))


def stored_graphs(db):
    with closing(open_store(db, create=False)) as store:
        return {each.tree.name: anonymous(store.read(each.tree.name)) for each in store.trees()}


def refresh(db, expect=0):
    return {row["tree"]: row["status"] for row in rows("refresh", "--db", db, expect=expect)}


@pytest.fixture
def published(tmp_path):
    """The example as a folder, two archives, a git branch and a busy site, all named in doxymap.toml."""
    html = shutil.copytree(EXAMPLE, tmp_path / "project" / "html")
    commit(html.parent)
    with WebServer(html) as server:
        server.be_busy_now_and_then()
        sources = {
            "folder": html,
            "zip": pack(html, tmp_path / "docs.zip", "docs/html"),
            "tar": pack(html, tmp_path / "docs.tar.gz"),
            "git": "git+project@gh-pages#subdirectory=html",
            "site": server.url,
        }
        tables = (f"[trees.{name}]\nsource = {json.dumps(str(source))}\n" for name, source in sources.items())
        (tmp_path / "doxymap.toml").write_text("".join(tables))
        yield server


KINDS = ("folder", "zip", "tar", "git", "site")


def test_every_kind_of_source_stores_the_same_graph_and_then_counts_as_unchanged(published, db):
    assert refresh(db) == dict.fromkeys(KINDS, "loaded")
    assert {429, 503} <= {request.status for request in published.requests}
    expected = anonymous(build_graph([str(EXAMPLE)])[0])
    assert expected.includes
    assert stored_graphs(db) == dict.fromkeys(KINDS, expected)

    again = rows("refresh", "--db", db)
    assert {(row["status"], row["audit"]) for row in again} == {("unchanged", None)}


def test_a_failing_site_leaves_its_graph_as_it_was(published, db):
    doxymap("refresh", "site", "--db", db)
    before = stored_graphs(db)
    published.interfere = lambda handler, path: (403, {}) if path == "main_8cpp.html" else None
    assert refresh(db, expect=3) == dict.fromkeys(KINDS, "loaded") | {"site": "failed"}
    assert stored_graphs(db)["site"] == before["site"]


@pytest.mark.parametrize(
    ("version", "settings"),
    [
        (versions_to_test()[0], "undocumented-absolute-xhtml-svg"),
        (versions_to_test()[-1], "short-names-german-interactive-svg"),
    ],
)
def test_links_lead_to_all_that_a_real_doxygen_says_about_includes(tmp_path, version, settings):
    html = build_tricky(find_doxygen(version), SETTINGS[settings], tmp_path).html
    for file in html.rglob("*.dot"):
        file.unlink()
    with WebServer(html) as server:
        assert anonymous(build_graph([server.url])[0]) == anonymous(build_graph([str(html)])[0])
