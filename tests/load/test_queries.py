"""Cypher gives the same answers and the same kinds of failure on both stores."""

import json
from contextlib import closing

import pytest

from doxymap.errors import InputError, UnavailableError
from doxymap.load.opening import open_store
from doxymap.load.values import RelationshipValue, plain
from tests.graphs import graph_of
from tests.load.contents import OLD, chain, contents, contents_of
from tests.store_fixtures import put

# These choose the pinned version of LadybugDB. From 0.19.1 to 0.22.0 it ignores the order in the first.
SHAPES = [
    "MATCH (f:File) WITH f.dependents AS n ORDER BY n DESC LIMIT 3 RETURN sum(n)",
    "MATCH (a:File)-[:INCLUDES]->(b) WITH b, count(a) AS n ORDER BY n DESC, b.id LIMIT 3 RETURN sum(n), min(b.path)",
    "MATCH (f:File) WITH f ORDER BY f.path DESC SKIP 2 LIMIT 3 MATCH (f)<-[:INCLUDES]-(g) RETURN f.id, g.id ORDER BY f.id, g.id",  # noqa: E501
    "MATCH (f:File {tree: $tree}) RETURN f.path ORDER BY f.dependencies DESC, f.path LIMIT $limit",
    "MATCH (f:File) OPTIONAL MATCH (f)-[:INCLUDES]->(g) RETURN f.id, count(g) ORDER BY f.id",
    "MATCH (f:File {name: 'vector'}) OPTIONAL MATCH (f)-[r:INCLUDES]->(g) RETURN r, g",
    "MATCH (f:File) WHERE NOT EXISTS { MATCH (f)<-[:INCLUDES]-(:File) } RETURN f.id ORDER BY f.id",
    "MATCH (f:File) RETURN f.id, COUNT { MATCH (f)-[:INCLUDES]->(:File) } AS n ORDER BY f.id",
    "MATCH (a:File {name: 'f0.h'})-[:INCLUDES*1..3]->(b) RETURN DISTINCT b.path ORDER BY b.path",
    "MATCH (a:File)-[:INCLUDES|ALSO_REACHES]->(b:File {tree: 'demo'}) RETURN a.id, b.id ORDER BY a.id, b.id",
    "MATCH (a:File)-[:INCLUDES]->(b)-[:INCLUDES]->(a) RETURN a.id, b.id ORDER BY a.id",
    "MATCH (d:Directory)-[:CONTAINS*]->(f:File) RETURN d.id, max(f.fan_in), count(DISTINCT f) ORDER BY d.id",
    "MATCH (f:File) RETURN count(DISTINCT f.kind), count(*), max(f.fan_in)",
    "MATCH (f:File) WITH f.tree AS t, count(DISTINCT f.kind) AS n, count(DISTINCT f.name) AS m RETURN sum(n + m)",
    "MATCH (f:File) RETURN f.tree, count(DISTINCT f.kind), 1 + count(DISTINCT f) ORDER BY f.tree",
    "MATCH (a:Directory)-[r:DEPENDS_ON]->(b) WHERE r.direct > 0 RETURN a.id, b.id, r ORDER BY a.id, b.id",
    "MATCH (f:File) WHERE f.cycle IS NOT NULL RETURN f.cycle, count(*), avg(f.fan_out)",
    "MATCH (f:File) RETURN CASE WHEN f.external THEN 'out' ELSE f.kind END AS k, count(*) ORDER BY k",
    "MATCH (f:File) WHERE f.name IN $names AND f.path STARTS WITH 'lib' AND f.name =~ '.*[.]h' RETURN f ORDER BY f.id",
    "UNWIND $names AS name MATCH (f:File {name: name}) RETURN name, coalesce(f.page, 'none') ORDER BY name",
    "MATCH p = (:File {name: 'main.cpp'})-[:INCLUDES]->(:File {name: 'a.h'})<-[:CONTAINS]-(:Directory) RETURN p",
    "MATCH (:File {name: 'old.h'})-[r:INCLUDES*2..2]->(:File) RETURN r",
    "MATCH (t:Tree) RETURN t.name, t.partial, t.format, t.state, t.version ORDER BY t.name",
]


def test_the_embedded_engine_answers_as_neo4j_does(neo4j_db, tmp_path):
    answers = []
    for db in (str(tmp_path / "store"), neo4j_db):
        with closing(open_store(db, create=True)) as store:
            put(store, OLD)
            put(store, chain(60, name="long"))
            parameters = {"tree": "long", "limit": 5, "names": ["a.h", "b.h"]}
            answers.append({shape: store.query(shape, parameters, 60).rows for shape in SHAPES})
    assert all(answers[1].values())
    assert answers[0] == answers[1]


def test_a_path_keeps_its_directions(store):
    put(store, OLD)
    cypher = "MATCH p = (:File {name: 'main.cpp'})-[r:INCLUDES]->(:File {name: 'a.h'})<-[:CONTAINS]-() RETURN p, r"
    table = store.query(cypher, {}, 30)
    ((path, edge),) = table.rows
    assert table.columns == ("p", "r")
    assert str(path) == "(:File demo:app/main.cpp)-[:INCLUDES]->(:File demo:lib/a.h)<-[:CONTAINS]-(:Directory demo:lib)"
    assert edge == RelationshipValue("INCLUDES", {"evidence": "page"})


def test_cells_hold_only_json_types(store):
    put(store, OLD)
    cypher = "MATCH (f:File) RETURN sum(f.fan_out), avg(1), date('2026-01-31'), {days: [date('2026-02-01')]}"
    assert json.dumps(plain(store.query(cypher, {}, 30).rows)) == '[[5, 1.0, "2026-01-31", {"days": ["2026-02-01"]}]]'


def test_a_variable_length_pattern_goes_beyond_thirty_hops(store):
    put(store, graph_of({f"f{number}.h": [f"f{number + 1}.h"] for number in range(80)}))
    assert store.query("MATCH (:File {name: 'f0.h'})-[:INCLUDES*]->(f) RETURN count(f)", {}, 30).rows == [(80,)]


@pytest.mark.parametrize(
    ("cypher", "value", "answer"),
    [
        ("RETURN $x * $x", 100, 10_000),
        ("RETURN 1-$x", -3, 4),
        ("RETURN $x IS NULL OR false", None, True),
        ("RETURN 'a' IN $x", [], False),
        ("RETURN $x", "' RETURN 1 //", "' RETURN 1 //"),
        ("RETURN NOT $x", True, False),
        ("RETURN '$y;' /* $z; */ AS text; // $w", 0, "$y;"),
    ],
)
def test_parameters_keep_their_values_and_unused_ones_do_no_harm(store, cypher, value, answer):
    assert store.query(cypher, {"x": value, "unused": [1, "a", {}]}, 30).rows == [(answer,)]


@pytest.mark.parametrize(
    ("cypher", "parameters", "message"),
    [
        ("MATCH (f:File RETURN f", {}, "The query failed"),
        ("RETURN nonsense(1)", {}, "(?i)nonsense"),
        ("RETURN 1 / 0", {}, "zero"),
        ("RETURN $path", {}, "--param path="),
        ("RETURN $n", {"n": 2**70}, "64 bits"),
        ("RETURN $s", {"s": ["\udcff"]}, "UTF-8"),
        (" // nothing\n;", {}, "empty"),
        ("RETURN 1; MATCH (n) DETACH DELETE n", {}, "one at a time"),
    ],
)
def test_a_faulty_query_gets_a_message(store, cypher, parameters, message):
    with pytest.raises(InputError, match=message):
        store.query(cypher, parameters, 30)


def test_writes_are_refused(store):
    put(store, OLD)
    for cypher in (
        "CREATE (:File {id: 'x'})",
        "MERGE (f:File {id: 'x'}) RETURN f",
        "MATCH (f:File) SET f.path = 'x'",
        "MATCH (f:File) DETACH DELETE f",
        "MATCH (f:File {id: 'none'}) DELETE f",
        "DROP CONSTRAINT doxymap_file_id",
        "CREATE INDEX extra FOR (f:File) ON (f.kind)",
        "CREATE USER extra SET PASSWORD 'not-a-secret'",
    ):
        with pytest.raises(InputError, match="read-only"):
            store.query(cypher, {}, 30)
    assert contents(store) == contents_of(OLD)


def test_a_slow_query_ends_at_its_timeout_and_the_store_lives_on(store):
    names = [f"f{number}.h" for number in range(14)]
    put(store, graph_of(dict.fromkeys(names, names)))
    with pytest.raises(UnavailableError, match=r"(?i)more than 0.3 s.*shortest"):
        store.query("MATCH p = (:File)-[:INCLUDES*1..12]->(:File) RETURN max(length(p))", {}, 0.3)
    assert store.query("MATCH (f:File) RETURN count(f)", {}, 30).rows == [(14,)]


@pytest.mark.parametrize(
    ("condition", "value", "refused"),
    [
        ("WHERE $x = 'y'", "n", True),
        ("WHERE (f.kind = 'header' AND ('y' IN $x))", ["n"], True),
        ("WHERE f.kind = 'header' AND lower($x) STARTS WITH 'y'", "n", True),
        ("WHERE $x", False, False),
        ("WHERE $x > 1", 0, False),
        ("WHERE $x = 'y' OR f.name = $x AND f.external", "n", False),
        ("WITH f WHERE $x = 'y'", "n", False),
    ],
)
def test_a_false_condition_on_a_parameter_alone_never_lets_rows_through(store, condition, value, refused):
    put(store, OLD)
    cypher = f"MATCH (f:File) {condition} RETURN f.id"
    if refused and store.engine == "embedded":
        with pytest.raises(InputError, match="after a WITH"):
            store.query(cypher, {"x": value}, 30)
    else:
        assert store.query(cypher, {"x": value}, 30).rows == []
