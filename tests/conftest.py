import os

import pytest
from hypothesis import HealthCheck, settings

from tests.store_fixtures import db, neo4j_db, neo4j_server, store  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder_and_settings(tmp_path, monkeypatch):
    """No test sees the developer's store, settings or cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DOXYMAP_DB", raising=False)
    monkeypatch.setenv("DOXYMAP_CACHE", os.fspath(tmp_path / ".cache"))
