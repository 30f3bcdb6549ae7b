"""Gathers the commands, and turns failures into one message and an exit code."""

import atexit
import gc
import sys
import traceback
from typing import Annotated

import typer

from doxymap.cli.check import check
from doxymap.cli.command import Command
from doxymap.cli.cost import cost
from doxymap.cli.diff import diff
from doxymap.cli.doxyfile import doxyfile
from doxymap.cli.loading import refresh, run
from doxymap.cli.log import log
from doxymap.cli.output import print_stderr
from doxymap.cli.query import query
from doxymap.cli.questions import cycles, impact, why
from doxymap.cli.stages import extract, load, transform
from doxymap.cli.streams import set_up_streams
from doxymap.cli.symbols import callees, callers, hierarchy
from doxymap.cli.trees import drop, trees
from doxymap.cli.views import export, report
from doxymap.errors import BUG, OUT_OF_MEMORY, DoxymapError, UnavailableError
from doxymap.version import __version__

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"doxymap {__version__}")
        raise typer.Exit


@app.callback()
def doxymap(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Turn a Doxygen documentation tree into an include graph, and ask it questions."""


for _command in (
    *(run, refresh, extract, transform, load, trees, drop, doxyfile),
    *(query, impact, why, cycles, cost, callers, callees, hierarchy, diff, log, check, export, report),
):
    app.command(cls=Command)(_command)


def main() -> None:
    # Records hold no reference cycles, and collecting among millions of them takes a third of a large load.
    gc.set_threshold(1_000_000, 100, 100)
    atexit.register(gc.freeze)  # Spares the last collection too.
    set_up_streams()
    execute()


def execute(words: list[str] | None = None) -> None:
    """Runs one command line, by default the process's own, and ends with SystemExit."""
    try:
        try:
            # On Windows, Typer would turn `$path` in a query into the PATH.
            app(words, prog_name="doxymap", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except DoxymapError as error:
        print_stderr(f"error: {error}")
        sys.exit(error.exit_code)
    except MemoryError:
        print_stderr(f"error: {OUT_OF_MEMORY}")
        sys.exit(UnavailableError.exit_code)
    except Exception:
        traceback.print_exc()
        print_stderr("error: this is a bug in doxymap. Please report it with the lines above.")
        sys.exit(BUG)
