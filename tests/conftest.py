import os

import pytest
from hypothesis import HealthCheck, settings

from tests.store_fixtures import db, neo4j_db, neo4j_server, store  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share something costly go to one worker. The Neo4j tests must, as each empties the database."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "neo4j_server" in item.fixturenames or parameters.get("db") == "neo4j":
            item.add_marker(pytest.mark.xdist_group("neo4j"))
        elif "browser" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("browser"))
        elif "built" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(f"doxygen-{parameters.get('version', 'random')}"))


@pytest.fixture(autouse=True)
def _own_folder_and_settings(tmp_path, monkeypatch):
    """No test sees the developer's store, settings or cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DOXYMAP_DB", raising=False)
    monkeypatch.setenv("DOXYMAP_CACHE", os.fspath(tmp_path / ".cache"))
