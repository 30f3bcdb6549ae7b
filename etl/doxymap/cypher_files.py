"""Finds the project's `cypher/` folder: inside the package in a wheel, beside `etl/` in a checkout."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
CYPHER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parents[1] / "cypher"


@cache
def read_cypher(name: str) -> str:
    """The text of one file, named like "load/merge_files"."""
    return (CYPHER / f"{name}.cypher").read_text(encoding="utf-8")
