"""The `log` command."""

from typing import Annotated

import typer

from doxymap.cli.options import (
    ConfigOption,
    DbOption,
    FormatOption,
    KindOption,
    SourceRootOption,
    TreeOption,
    opened,
    scopes_of,
    split_kinds,
)
from doxymap.cli.output import Format, show


def log(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Only the changes to this file, directory or symbol.")
    ] = None,
    since: Annotated[
        str | None,
        typer.Option("--since", metavar="WHEN", help="A revision's label or number, a date, or an age such as 7d."),
    ] = None,
    kinds: KindOption = None,
    summary: Annotated[bool, typer.Option("--summary", help="One row a revision.")] = False,
    source_root: SourceRootOption = None,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List what each load changed in a tree, the newest first.

    \b
    Examples:
      doxymap log core/history.h
      doxymap log --kind cycle --since 30d
      doxymap log --summary
    """
    from dataclasses import replace

    from doxymap.analysis.history import log as answer

    with opened(db, config) as store:
        scopes = scopes_of(config, source_root)
        table = answer.log(store, tree, scopes, file, since=since, kinds=split_kinds(kinds), summary=summary)
    if form is Format.TABLE:
        table = replace(table, rows=[(number, f"{str(at)[:19]}Z", *rest) for number, at, *rest in table.rows])
    show(table, form)
