"""The engine's files follow from the trees: built late, checked, and never the only copy of anything."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from doxymap.analysis.queries import run_query
from doxymap.load.opening import open_store
from tests.graphs import graph_of
from tests.load.contents import NEW, OLD, OTHER, chain, contents, contents_of
from tests.load.embedded.programs import python
from tests.store_fixtures import put
from tests.tools import EXAMPLE, doxymap, doxymap_process


def engine_files():
    return sorted(path for path in Path("store/derived").glob("*/graph/*") if path.stat().st_size)


def trees_prepared(question):
    """How many trees a newly opened store has to give to the engine, by what its progress bar is told."""
    starts = []

    @contextmanager
    def bar():
        yield lambda step, done, total: starts.append(done == 0)

    with closing(open_store("store", progress_bar=bar)) as store:
        question(store)
    return sum(starts)


def test_only_cypher_starts_the_engine():
    Path("doxymap.toml").write_text('[[rules]]\nname = "flat"\ntype = "acyclic"\n')
    doxymap("run", EXAMPLE, "--db", "store")
    for words in (["impact", "history.h"], ["why", "main.cpp", "history.h"], ["cost"], ["trees"], ["cycles"]):
        doxymap(*words, "--db", "store")
    doxymap("check", "--db", "store", expect=1)
    assert not Path("store/derived").exists()
    doxymap("query", "hubs", "--db", "store")
    assert engine_files()


def test_a_query_prepares_only_the_trees_that_it_needs_and_that_changed():
    big = chain(50, name="big")
    for graph in (OLD, OTHER, big):
        put("store", graph)
    assert trees_prepared(lambda store: run_query(store, "hubs", tree="big")) == 1
    assert trees_prepared(contents) == 2
    put("store", OLD)
    assert trees_prepared(contents) == 0
    put("store", NEW)
    assert trees_prepared(lambda store: run_query(store, "hubs", tree="big")) == 0
    assert trees_prepared(contents) == 1
    with closing(open_store("store")) as store:
        assert contents(store) == contents_of(NEW, OTHER, big)
        store.drop("demo")
        assert contents(store) == contents_of(OTHER, big)


def test_an_open_store_sees_another_job_s_change(store):
    assert contents(store) == contents_of(OLD)
    put("store", NEW)
    assert contents(store) == contents_of(NEW)


def zero_a_page(path):
    with path.open("r+b") as stream:
        stream.seek(max(0, path.stat().st_size - 4096))
        stream.write(bytes(4096))


@pytest.mark.parametrize(
    "damage", [zero_a_page, Path.unlink, lambda path: os.truncate(path, 10), lambda path: shutil.rmtree(path.parent)]
)
def test_a_damaged_file_is_noticed_and_rebuilt(store, damage):
    contents(store)
    path = next(path for path in engine_files() if b"lib/gone/old.h" in path.read_bytes()[-4096:])
    damage(path)
    assert trees_prepared(contents) == 1
    assert contents(store) == contents_of(OLD)


@pytest.mark.parametrize("action", [contents, lambda store: put(store, NEW)])
def test_the_first_release_s_database_is_cleared_away(store, action):
    Path("store/derived").mkdir()
    Path("store/derived/0123abcd-4096.lbug").write_bytes(bytes(4096))
    action(store)
    assert list(Path("store/derived").glob("*.lbug")) == []


def test_jobs_that_ask_at_once_share_one_build(store):
    with ThreadPoolExecutor() as pool:
        count = ["query", "MATCH (f:File) RETURN count(f) AS n", "--db", "store", "--format", "csv"]
        answers = pool.map(lambda _: doxymap_process(*count).stdout, range(3))
    assert set(answers) == {f"n\n{len(OLD.files)}\n"}
    assert len(list(Path("store/derived").glob("*/graph"))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size.")
def test_a_full_disk_fails_the_query_and_harms_no_tree(store):
    done = python(
        "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (20_000,) * 2)\n"
        "open_store('store').query('RETURN 1', {}, 30)"
    )
    assert "UnavailableError: Cannot prepare" in done.stderr
    assert engine_files() == []
    assert contents(store) == contents_of(OLD)


def test_any_name_and_any_text_reach_the_engine_as_they_are(store):
    put(store, graph := graph_of({"a `b`/'c' \"d\".h": ["é€😀\\.h", "#1:0", "(#1:0)", "<$x;>"]}))
    assert contents(store) == contents_of(graph)
