import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import ladybug
import pytest

from doxymap.errors import InputError
from doxymap.load.opening import open_store
from tests.load.contents import NEW, OLD, OTHER, chain, contents, contents_of
from tests.store_fixtures import put
from tests.tools import ROOT


@pytest.fixture
def store():
    put("store", OLD)
    with closing(open_store("store")) as opened:
        yield opened


def databases():
    return list(Path("store/derived").glob("*.lbug"))


def python(code):
    """In a process of its own, with `put`, `chain` and `open_store` at hand."""
    start = "from tests.store_fixtures import put, open_store\nfrom tests.load.contents import chain\n"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run([sys.executable, "-c", start + code], env=environment, capture_output=True, text=True)


def test_the_database_is_built_once_at_the_end_of_a_command():
    with closing(open_store("store", create=True)) as store:
        put(store, OLD)
        put(store, OTHER)
        assert databases() == []
    (built,) = databases()
    before = built.stat().st_mtime_ns
    put("store", OLD)
    assert contents(open_store("store")) == contents_of(OLD, OTHER)
    assert [path.stat().st_mtime_ns for path in databases()] == [before]


def test_only_a_query_or_a_change_loads_the_engine(store):
    databases()[0].unlink()
    done = python(
        "import sys\n"
        "store = open_store('store'); store.trees(); store.read('demo'); store.mark_checked('demo'); store.close()\n"
        "print({'ladybug', 'neo4j'} & sys.modules.keys())"
    )
    assert (done.stdout, databases()) == ("set()\n", [])


@pytest.mark.parametrize("kept", [None, 0, 100, 5000, 0.5])
def test_a_missing_or_cut_database_is_rebuilt(store, kept):
    (path,) = databases()
    if kept is None:
        path.unlink()
    else:
        os.truncate(path, kept if isinstance(kept, int) else int(path.stat().st_size * kept))
    assert contents(store) == contents_of(OLD)


def test_another_engine_version_gets_its_own_database(store, monkeypatch):
    before = databases()
    monkeypatch.setattr(ladybug.Database, "get_version", lambda: "99.0")
    assert contents(store) == contents_of(OLD)
    assert len(databases()) == 1
    assert databases() != before


def test_a_job_that_died_before_the_rebuild_leaves_no_stale_answers(store):
    put(open_store("store"), NEW)
    assert contents(store) == contents_of(NEW)


def test_what_dead_jobs_and_old_revisions_left_is_removed(store):
    count = len(list(Path("store").rglob("*")))
    Path("store/derived/scratch").mkdir()
    for litter in ("derived/scratch/graph.lbug", "trees/demo/graph-00.json", "trees/demo/.tree.json.00.tmp"):
        Path("store", litter).write_text("half")
    put("store", NEW)
    assert len(list(Path("store").rglob("*"))) == count
    assert contents(store) == contents_of(NEW)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size.")
@pytest.mark.parametrize(("room", "stored"), [(100, False), (10_000, False), (150_000, True), (400_000, True)])
def test_a_full_disk_leaves_the_old_graph_or_the_new(store, room, stored):
    done = python(
        f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({room},) * 2)\nput('store', chain(300))"
    )
    assert (done.returncode, "UnavailableError: Cannot write" in done.stderr) == (int(not stored), not stored)
    assert [path for path in Path("store").rglob("*") if path.suffix in (".tmp", ".csv")] == []
    assert contents(store) == contents_of(chain(300) if stored else OLD)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to its address space.")
def test_a_limit_on_address_space_does_not_stop_the_engine():
    done = python(
        "import os, resource\n"
        "resource.setrlimit(resource.RLIMIT_AS, ((1800 + 100 * os.cpu_count()) << 20,) * 2)\n"
        "put('store', chain(30))\n"
        "print(open_store('store').query('MATCH (f:File) RETURN count(f)', {}, 30).rows)"
    )
    assert done.stdout == "[(30,)]\n", done.stderr


@pytest.mark.parametrize("pattern", ["graph-*.json", "tree.json"])
def test_a_damaged_file_is_named_and_the_mend_works(store, pattern):
    (path,) = Path("store/trees/demo").glob(pattern)
    os.truncate(path, 50)
    with pytest.raises(InputError, match=f"{path.name}.*delete .*demo and load"):
        store.read("demo")
    shutil.rmtree(path.parent)
    put(store, NEW)
    assert contents(store) == contents_of(NEW)


def test_a_missing_graph_is_not_taken_for_an_empty_one(store):
    next(Path("store/trees/demo").glob("graph-*.json")).unlink()
    with pytest.raises(InputError, match="is missing"):
        store.plan(NEW)


@pytest.mark.parametrize("pattern", ["store.json", "trees/demo/tree.json", "trees/demo/graph-*.json"])
def test_a_newer_format_is_refused_and_kept(store, pattern):
    (path,) = Path("store").glob(pattern)
    newer = json.dumps(json.loads(path.read_text()) | {"format": 3})
    path.write_text(newer)
    with pytest.raises(InputError, match=r"format 3.*Upgrade"):
        put("store", NEW)
    assert path.read_text() == newer


@pytest.mark.parametrize("folder", ["it's [a] *store?", 'é, "b"', "{a,b}", "back\\slash"])
def test_the_folder_may_have_any_name(folder):
    put(folder, OLD)
    assert contents(open_store(folder)) == contents_of(OLD)


@pytest.mark.parametrize(
    "cypher",
    [
        "COPY (MATCH (f:File) RETURN f.id) TO 'out.csv'",
        "/* first */ profile copy (RETURN 1) TO 'out.csv'",
        "EXPORT DATABASE 'out'",
        "LOAD FROM 'in.csv' RETURN *",
        "UNWIND [1] AS x LOAD FROM 'in.csv' RETURN *",
        "CALL read_csv_serial('in.csv') RETURN *",
        "ATTACH 'out' AS other (dbtype lbug)",
        "CALL timeout=0",
    ],
)
def test_a_query_reaches_no_file_and_no_setting(store, cypher):
    Path("in.csv").write_text("1\n")
    with pytest.raises(InputError, match="read-only"):
        store.query(cypher, {}, 30)
    assert list(Path().glob("out*")) == []


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (f:File) RETURN f.kind, count(DISTINCT f.name), max(f.fan_in)",
        "MATCH (f:File) WITH collect(distinct f.name) AS names, f.kind AS kind, count(*) AS n RETURN n",
        "MATCH (f:File) RETURN f.kind, 100 * count(DISTINCT f.name) / count(*) ORDER BY f.kind",
        "MATCH (f:File) RETURN f.name STARTS WITH 'a', count(DISTINCT f.kind) AS match, COUNT (f)",
    ],
)
def test_a_grouping_that_the_engine_gets_wrong_is_refused(store, cypher):
    with pytest.raises(InputError, match="DISTINCT last"):
        store.query(cypher, {}, 30)


def test_refused_words_are_fine_as_text_and_names(store):
    assert store.query("WITH 'LOAD FROM x; CALL y()' AS load RETURN load", {}, 30).rows == [("LOAD FROM x; CALL y()",)]
    assert len(store.query("CALL show_tables() RETURN name", {}, 30).rows) == 8


@pytest.mark.parametrize(
    ("neo4j_form", "hint", "own_form"),
    [
        (
            "MATCH p = shortestPath((a:File)-[:INCLUDES*]->(b:File)) RETURN p",
            "* SHORTEST",
            "MATCH p = (a:File)-[:INCLUDES* SHORTEST]->(b:File) RETURN p",
        ),
        (
            "MATCH p = (:File)-->(:File) RETURN [n IN nodes(p) | n.path]",
            "properties(nodes(p)",
            "MATCH p = (:File)-->(:File) RETURN properties(nodes(p), 'path')",
        ),
        ("MATCH ()-[r]->() RETURN type(r)", "label(r)", "MATCH ()-[r]->() RETURN label(r)"),
        ("RETURN toString(1)", "CAST(x AS STRING)", "RETURN CAST(1 AS STRING)"),
        ("RETURN split('a/b', '/')", "string_split", "RETURN string_split('a/b', '/')"),
        ("RETURN reduce(s = 0, x IN [1] | s + x)", "list_reduce", "RETURN list_reduce([1, 2], (s, x) -> s + x)"),
    ],
    ids=["shortest", "comprehension", "type", "text", "split", "reduce"],
)
def test_another_dialect_gets_a_hint_that_works(store, neo4j_form, hint, own_form):
    with pytest.raises(InputError) as refusal:
        store.query(neo4j_form, {}, 30)
    assert hint in str(refusal.value).splitlines()[-1]
    assert store.query(own_form, {}, 30).rows
