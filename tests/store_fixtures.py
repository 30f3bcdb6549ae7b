"""Empty stores on both engines. `-k "not neo4j"` leaves out the tests that need a server."""

from contextlib import closing

import pytest

from doxymap.load.opening import open_store
from tests.neo4j_server import NoServerError, choose_server
from tests.tools import missing


@pytest.fixture(scope="session")
def neo4j_server():
    try:
        server = choose_server(quick_start=True)
    except NoServerError as error:
        missing(str(error))
    with server:
        yield server


@pytest.fixture
def neo4j_db(neo4j_server, monkeypatch):
    """The URI of an empty Neo4j, whose credentials are in the environment."""
    neo4j_server.clear()
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    return neo4j_server.uri


@pytest.fixture(params=["embedded", "neo4j"])
def db(request, tmp_path):
    """A value for `--db`. The embedded store's folder does not exist yet."""
    return request.getfixturevalue("neo4j_db") if request.param == "neo4j" else str(tmp_path / "store")


@pytest.fixture
def store(db):
    with closing(open_store(db, create=True)) as opened:
        yield opened


def put(store, graph, fingerprint=None):
    """Makes the stored tree equal to the graph, and returns the change. `store` may be a value for `--db`."""
    if isinstance(store, str):
        with closing(open_store(store, create=True)) as opened:
            return put(opened, graph, fingerprint)
    with store.lock(graph.tree.name, wait=0):
        change = store.plan(graph)
        store.write(change, fingerprint)
    return change
