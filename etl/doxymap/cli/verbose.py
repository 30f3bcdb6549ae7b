"""`--verbose`, which every command takes."""

import logging
import time
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from doxymap.cli.output import print_stderr

# doxymap's own logger alone: the HTTP and Neo4j libraries log addresses and parameters as they are.
_LOGGER = logging.getLogger("doxymap")


class VerboseCommand(TyperCommand):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.params.append(
            TyperOption(
                param_decls=["--verbose"],
                is_flag=True,
                expose_value=False,
                callback=_log_until_the_end,
                help="Say what is being done, on standard error.",
            )
        )


class _Handler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._start = time.time()

    def emit(self, record: logging.LogRecord) -> None:
        print_stderr(f"[{record.created - self._start:7.2f} s] {record.getMessage()}")


def _log_until_the_end(context: typer.Context, _option: object, wanted: bool) -> None:
    if wanted:
        handler, level = _Handler(), _LOGGER.level
        _LOGGER.addHandler(handler)
        _LOGGER.setLevel(logging.DEBUG)
        context.call_on_close(lambda: _LOGGER.removeHandler(handler))
        context.call_on_close(lambda: _LOGGER.setLevel(level))
