"""The standard streams, made safe for any name and any reader."""

import io
import sys
from typing import Any

from doxymap.errors import UnavailableError


class _Output(io.FileIO):
    """A reader that leaves early, as `head` does, must not cost the command its exit code."""

    _given_up = False

    def write(self, data: Any) -> int:
        if not self._given_up:
            try:
                return super().write(data)
            except OSError as error:
                self._given_up = True
                if not isinstance(error, BrokenPipeError):
                    raise UnavailableError(f"Cannot write to standard output: {error.strerror}.") from error
        return len(data)


def set_up_streams() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.stdout is None:  # Started with `>&-`.
        sys.stdout = io.TextIOWrapper(io.BytesIO(), errors="backslashreplace")
    elif sys.stdout.isatty() and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    else:
        output = io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(output, encoding="utf-8", errors="backslashreplace")
