"""What a broken network looks like to a user."""

import select
import socket
import threading
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

import pytest

from doxymap.errors import UnavailableError
from doxymap.load.neo4j.connection import Connection
from doxymap.load.opening import open_store

BOLT_COMMIT = b"\x00\x02\xb0\x12\x00\x00"


@contextmanager
def serving(talk):
    """Yields the URI of a loopback port, where `talk` is given each client in turn."""

    def accept():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as client:
                    talk(client)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"SSH-2.0-OpenSSH\r\n"], ids=repr)
def test_a_port_that_speaks_no_bolt_is_unreachable(answer):
    def talk(client):
        client.recv(100)
        client.sendall(answer)

    with serving(talk) as uri, closing(open_store(uri)) as store, pytest.raises(UnavailableError, match="Cannot reach"):
        store.trees()


def test_a_commit_whose_answer_is_lost_is_reported_and_not_repeated(neo4j_db, neo4j_server):
    address = urlsplit(neo4j_db)

    def relay_until_a_commit(client):
        with socket.create_connection((address.hostname, address.port)) as server:
            while True:
                speaker = select.select([client, server], [], [])[0][0]
                data = speaker.recv(65536)
                (server if speaker is client else client).sendall(data)
                if data.endswith(BOLT_COMMIT):
                    server.recv(65536)
                if data.endswith(BOLT_COMMIT) or not data:
                    return

    with (
        serving(relay_until_a_commit) as uri,
        closing(Connection(uri, neo4j_server.username, neo4j_server.password, neo4j_server.database)) as connection,
        pytest.raises(UnavailableError, match="during a commit"),
    ):
        connection.write(lambda transaction: transaction.run("CREATE (:Once)").consume())
    assert neo4j_server.run("MATCH (n:Once) RETURN count(n)") == [[1]]
