"""Options that several commands share, and the store and tree that they select."""

import getpass
import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from doxymap.cli.output import Format
from doxymap.cli.progress import progress_bar
from doxymap.config import choose_db
from doxymap.graph.model import Graph
from doxymap.load.opening import choose_tree, open_store
from doxymap.load.store import Store

_log = logging.getLogger(__name__)

DbOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="FOLDER|URI",
        help="An embedded store's folder, or a neo4j:// or bolt:// URI.",
        show_default="DOXYMAP_DB, then doxymap.toml, then .doxymap",
    ),
]
TreeOption = Annotated[
    str | None, typer.Option("--tree", metavar="NAME", help="The tree to read.", show_default="the only one")
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
TimeoutOption = Annotated[float, typer.Option("--timeout", metavar="SECONDS", help="When to give up on a query.")]
AsBuiltOption = Annotated[
    bool, typer.Option("--as-built", help="Leave out conditional and ambiguous includes (MAY_INCLUDE).")
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The settings file.", show_default="doxymap.toml")
]


@contextmanager
def opened(db: str | None, config: Path | None, *, create: bool = False) -> Iterator[Store]:
    ask_password = getpass.getpass if sys.stdin is not None and sys.stdin.isatty() else None
    store = open_store(choose_db(db, config), create=create, ask_password=ask_password, progress_bar=progress_bar)
    with closing(store):
        _log.info("Using the %s store %s", store.engine, store.location)
        yield store


def read_graph(db: str | None, config: Path | None, tree: str | None) -> Graph:
    with opened(db, config) as store:
        return store.read(choose_tree(store, tree))
