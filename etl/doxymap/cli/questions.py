"""The commands that answer a question about a tree with no Cypher: impact, why, cycles, cost and diff."""

from dataclasses import replace
from itertools import zip_longest
from typing import Annotated, Literal, cast

import typer

from doxymap.cli.options import AsBuiltOption, ConfigOption, DbOption, FormatOption, TreeOption, opened, read_graph
from doxymap.cli.output import Format, show, warn
from doxymap.errors import FINDINGS
from doxymap.graph.records import FileKind
from doxymap.stage_files import STANDARD_STREAM, read_bytes
from doxymap.table import Table

_COST_ROWS_IN_A_TABLE = 25


def impact(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Changed files; - reads them from standard input.")
    ],
    kind: Annotated[
        FileKind | None, typer.Option("--kind", help="Only files of this kind; `source` gives what rebuilds.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if a path is not in the tree.")] = False,
    as_built: AsBuiltOption = False,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List these files and all that include them, directly or not.

    \b
    Examples:
      doxymap impact Tensor.hpp
      git diff --name-only main | doxymap impact - --kind source
    """
    from doxymap.analysis import answers
    from doxymap.analysis.changed import find_changed, listed_paths

    graph = read_graph(db, config, tree)
    piped = listed_paths(read_bytes(STANDARD_STREAM)) if "-" in files else None
    changed = find_changed(graph, [name for name in files if name != "-"], piped)
    show(answers.impact(graph, changed.keys, kind=kind, as_built=as_built), form)
    for message in (*changed.guesses, *changed.misses):
        warn(message)
    if strict and changed.misses:
        raise typer.Exit(FINDINGS)


def why(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A file or a directory.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="A file or a directory.")],
    as_built: AsBuiltOption = False,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show a shortest chain of includes, or the includes between two directories.

    \b
    Examples:
      doxymap why main.cpp Tensor.hpp
      doxymap why main.cpp '<regex>'
      doxymap why src/core src/ui
    """
    from doxymap.analysis import answers

    show(answers.why(read_graph(db, config, tree), source, target, as_built=as_built), form)


def cycles(
    directories: Annotated[bool, typer.Option("--directories", help="Cycles among directories, not files.")] = False,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List groups of files that include each other, and a few edges that break each.

    \b
    Examples:
      doxymap cycles
      doxymap cycles --directories --format json
    """
    from doxymap.analysis import answers

    table = answers.cycles(read_graph(db, config, tree), directories=directories)
    show(_stacked(table) if form is Format.TABLE else table, form)


def _stacked(table: Table) -> Table:
    """One member and one edge a line. On a single line, a real group is hundreds of characters wide."""
    lines: list[tuple[object, ...]] = []
    for size, members, cut in cast(list[tuple[int, list[str], list[list[str]]]], table.rows):
        lines += zip_longest([size], members, map(" -> ".join, cut))
    return replace(table, rows=lines)


def cost(
    kind: Annotated[
        Literal["header", "include"] | None, typer.Option("--kind", help="Only whole headers, or only single includes.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            min=0,
            metavar="ROWS",
            help="How many rows; 0 is all.",
            show_default=f"{_COST_ROWS_IN_A_TABLE} in a table, else all",
        ),
    ] = None,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rank headers and single includes by what they pull into source files.

    `pairs` counts the (source file, header) pairs that would go without the header, or without the one include.

    \b
    Examples:
      doxymap cost
      doxymap cost --kind include --limit 10
    """
    from doxymap.analysis import answers

    if limit is None and form is Format.TABLE:
        limit = _COST_ROWS_IN_A_TABLE
    show(answers.cost(read_graph(db, config, tree), kind=kind, limit=limit), form)


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A stored tree.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Another stored tree.")],
    exit_code: Annotated[bool, typer.Option("--exit-code", help="Exit 1 if the trees differ.")] = False,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Compare two stored trees: files, includes, directory dependencies and cycles.

    \b
    Examples:
      doxymap diff v1 v2
      doxymap diff main proposed --format markdown --exit-code
    """
    from doxymap.analysis import answers

    with opened(db, config) as store:
        graphs = store.read(old), store.read(new)
    table = answers.diff(*graphs)
    show(table, form)
    if exit_code and table.rows:
        raise typer.Exit(FINDINGS)
