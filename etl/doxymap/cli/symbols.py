"""The commands that answer a question about classes and functions: callers, callees and hierarchy."""

from typing import Annotated

import typer

from doxymap.cli.options import (
    AlsoOption,
    ConfigOption,
    DbOption,
    ExcludeOption,
    FormatOption,
    SourceRootOption,
    TreeOption,
    read_view,
    read_views,
)
from doxymap.cli.output import Format, show

FunctionName = Annotated[str, typer.Argument(metavar="NAME", help="A function's name, or a unique ending of it.")]
Depth = Annotated[
    int | None,
    typer.Option("--depth", min=1, metavar="N", help="How many calls away; 1 is direct.", show_default="all"),
]


def callers(
    name: FunctionName,
    depth: Depth = None,
    exclude: ExcludeOption = None,
    source_root: SourceRootOption = None,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the functions that call this one, directly or not.

    \b
    Examples:
      doxymap callers Parser::fail
      doxymap callers 'put(int)' --depth 1
    """
    from doxymap.analysis.symbols.calls import calls

    show(calls(read_view(db, config, tree, source_root, exclude), name, callers=True, depth=depth), form)


def callees(
    name: FunctionName,
    depth: Depth = None,
    exclude: ExcludeOption = None,
    source_root: SourceRootOption = None,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the functions that this one calls, directly or not.

    \b
    Example:
      doxymap callees main --depth 2
    """
    from doxymap.analysis.symbols.calls import calls

    show(calls(read_view(db, config, tree, source_root, exclude), name, callers=False, depth=depth), form)


def hierarchy(
    name: Annotated[str, typer.Argument(metavar="CLASS", help="A class's name, or a unique ending of it.")],
    also: AlsoOption = None,
    exclude: ExcludeOption = None,
    tree: TreeOption = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List a class's bases, and the classes that derive from it.

    \b
    Examples:
      doxymap hierarchy Shape
      doxymap hierarchy Glib::Object --tree glibmm --also pangomm
    """
    from doxymap.analysis.symbols import hierarchy as answer

    view, *others = read_views(db, config, tree, also, None, exclude)
    show(answer.hierarchy(view, name, others), form)
