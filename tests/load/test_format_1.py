"""Stores as the first release wrote them. Every later one must read and refresh them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from doxymap.load.opening import open_store
from tests.load.contents import NEW, OLD, contents, contents_of
from tests.store_fixtures import put

SAMPLES = Path(__file__).parent / "format-1"


@pytest.fixture
def sample(db, request):
    if "://" in db:
        request.getfixturevalue("neo4j_server").run((SAMPLES / "neo4j.cypher").read_text())
    else:
        shutil.copytree(SAMPLES / "store", db)
    with closing(open_store(db)) as store:
        yield store


def test_a_version_1_store_is_listed_read_queried_and_refreshed(sample):
    (stored,) = sample.trees()
    assert (stored.tree, stored.state, stored.files, stored.includes) == (OLD.tree, "ready", 6, 6)
    assert (stored.fingerprint, stored.checked_at) == ("sample", stored.changed_at)
    assert sample.read("demo") == OLD
    assert contents(sample) == contents_of(OLD, version=1)
    assert not put(sample, OLD)
    assert contents(sample) == contents_of(OLD, version=1)
    put(sample, NEW)
    assert sample.read("demo") == NEW
    assert contents(sample) == contents_of(NEW)
