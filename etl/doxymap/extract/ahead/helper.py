"""Starts the second process, gathers what it has read, and ends it.

It works from the last file backwards, and nothing waits for it. The main process reads whatever is not ready when its
turn comes, damaged files too. So the result and every message are the same whether the helper is fast, slow or dead.
"""

import logging
import os
import pickle
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from doxymap.children import child_environment, command_of
from doxymap.extract.reader import Read, Result, TreeReader
from doxymap.extract.records import Extraction, Project
from doxymap.sources.local.folder import Folder

_WORTHWHILE_BYTES = 8 << 20  # Less is read before a process has started.

_log = logging.getLogger(__name__)


@contextmanager
def read_ahead(reader: TreeReader, files: Mapping[str, str], read: Read[Result]) -> Iterator[dict[str, Result]]:
    """The results so far, by name. `read` must be a function of a module, and have no other effect."""
    ready: dict[str, Result] = {}
    with ExitStack() as stack:
        source = reader.source
        if isinstance(source, Folder) and _cores() > 1 and source.size_of(files.values()) >= _WORTHWHILE_BYTES:
            blank = Extraction("", "", Project())
            its_reader = replace(reader, source=source.part(files.values()), found=blank, progress=None)
            try:
                _start(pickle.dumps((its_reader, dict(reversed([*files.items()])), read)), ready, stack)
            except (OSError, RuntimeError) as error:
                _log.info("Reading with one process, as a second cannot start: %s", error)
        yield ready


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(job: bytes, ready: dict[str, Result], stack: ExitStack) -> None:
    process = subprocess.Popen(
        command_of("doxymap.extract.ahead.worker"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=child_environment(),
    )
    stack.callback(process.kill)
    threading.Thread(target=_gather, args=(process, job, ready), daemon=True).start()


def _gather(process: "subprocess.Popen[bytes]", job: bytes, ready: dict[str, Result]) -> None:
    assert process.stdin
    assert process.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError, MemoryError), process:
        process.stdin.write(job)
        process.stdin.close()
        batches = pickle.Unpickler(process.stdout)
        while True:
            ready.update(batches.load())
