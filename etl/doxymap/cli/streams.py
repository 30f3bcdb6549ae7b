"""The standard streams, made safe for any name and any reader."""

import errno
import io
import os
import sys
from typing import Any

from doxymap.errors import UnavailableError


class _Output(io.FileIO):
    """A reader that leaves early, as `head` does, must not cost the command its exit code."""

    given_up = False

    def write(self, data: Any) -> int:
        if not self.given_up:
            try:
                return super().write(data)
            except OSError as error:
                self.given_up = True
                if not _is_closed_pipe(error):
                    raise UnavailableError(f"Cannot write to standard output: {error.strerror}.") from error
        return len(data)


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def reader_has_left() -> bool:
    raw = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return isinstance(raw, _Output) and raw.given_up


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
