"""The Python API. `doxymap.__all__` lists what is public."""

import os
import warnings
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from types import TracebackType
from typing import Any, Literal, Self

from doxymap import pipeline
from doxymap.analysis import answers
from doxymap.analysis.queries import run_query
from doxymap.analysis.rules.baseline import read_baseline
from doxymap.analysis.rules.definitions import required_rules
from doxymap.analysis.rules.verdict import check_store
from doxymap.analysis.stored import trees_table
from doxymap.config import DEFAULT_CONFIG, choose_db, read_config
from doxymap.errors import DoxymapWarning, InputError
from doxymap.graph.model import Graph
from doxymap.limits import DEFAULT_TIMEOUT
from doxymap.load import opening
from doxymap.load.values import plain
from doxymap.pipeline import Outcome
from doxymap.table import Table

Location = str | os.PathLike[str]
Rows = list[dict[str, Any]]


def load_tree(
    *sources: Location,
    db: Location | None = None,
    tree: str | None = None,
    direction: Literal["includes", "included-by"] | None = None,
    strip_prefix: str | None = None,
    strict: bool = False,
    force: bool = False,
    dry_run: bool = False,
    wait: float = 0,
    paths: Literal["full", "displayed"] | None = None,
) -> Outcome:
    """Does what `doxymap run` does, and returns its summary."""
    if not sources:
        raise InputError("Give at least one source.")
    options = pipeline.Options(tree, direction, strip_prefix, strict, force, dry_run, wait, paths)
    with closing(opening.open_store(_chosen(db), create=True)) as store:
        return pipeline.run([os.fspath(source) for source in sources], store, options, skip_unchanged=False)


def open_store(db: Location | None = None) -> "Store":
    """Opens a folder or a Neo4j URI, with the same default as `--db`. It never creates a store."""
    return Store(db)


class Store:
    """Each method returns the rows that the command of its name prints as JSON, and issues its notes as warnings."""

    def __init__(self, db: Location | None = None) -> None:
        self._store = opening.open_store(_chosen(db))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def trees(self) -> Rows:
        return _rows(trees_table(self._store.trees()))

    def drop(self, name: str, *, wait: float = 0) -> None:
        with self._store.lock(name, wait):
            self._store.drop(name)

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, object] | None = None,
        *,
        tree: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        as_built: bool = False,
    ) -> Rows:
        """`cypher` is a read-only query, or the name of one from the library."""
        return _rows(run_query(self._store, cypher, parameters or {}, tree, timeout, as_built=as_built))

    def impact(
        self,
        *files: Location,
        kind: Literal["header", "source", "other"] | None = None,
        tree: str | None = None,
        as_built: bool = False,
    ) -> Rows:
        return _rows(
            answers.impact(self._graph(tree), [os.fspath(file) for file in files], kind=kind, as_built=as_built)
        )

    def why(self, source: Location, target: Location, *, tree: str | None = None, as_built: bool = False) -> Rows:
        return _rows(answers.why(self._graph(tree), os.fspath(source), os.fspath(target), as_built=as_built))

    def cycles(self, *, directories: bool = False, tree: str | None = None) -> Rows:
        return _rows(answers.cycles(self._graph(tree), directories=directories))

    def cost(
        self, *, kind: Literal["header", "include"] | None = None, limit: int | None = None, tree: str | None = None
    ) -> Rows:
        return _rows(answers.cost(self._graph(tree), kind=kind, limit=limit))

    def diff(self, old: str, new: str) -> Rows:
        return _rows(answers.diff(self._graph(old), self._graph(new)))

    def check(
        self,
        *,
        config: Location | None = None,
        baseline: Location | None = None,
        tree: str | None = None,
        as_built: bool = False,
    ) -> Rows:
        file = None if config is None else Path(config)
        rules = required_rules(read_config(file).rules, file or DEFAULT_CONFIG)
        known = set() if baseline is None else read_baseline(Path(baseline))
        return _rows(check_store(self._store, rules, tree, known, as_built=as_built).table())

    def _graph(self, tree: str | None) -> Graph:
        return self._store.read(opening.choose_tree(self._store, tree))


def _chosen(db: Location | None) -> str:
    return choose_db(None if db is None else os.fspath(db))


def _rows(table: Table) -> Rows:
    for note in table.notes:
        warnings.warn(note, DoxymapWarning, stacklevel=3)
    return [dict(zip(table.columns, map(plain, row), strict=True)) for row in table.rows]
