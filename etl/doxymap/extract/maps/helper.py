"""A second process that reads the maps of a large folder, while the first reads its pages.

It works from the last map backwards, and nothing waits for it. The first process reads whatever is not ready when its
turn comes, damaged maps too. So the result and every message are the same whether the helper is fast, slow or dead.
"""

import logging
import os
import pickle
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from doxymap.children import child_environment, command_of
from doxymap.extract.reader import TreeReader
from doxymap.sources.local.folder import Folder
from doxymap.sources.source import Source

_WORTHWHILE_BYTES = 4 << 20

_log = logging.getLogger(__name__)


class Helper:
    def __init__(self) -> None:
        self._idle: subprocess.Popen[bytes] | None = None

    def start_for(self, source: Source) -> None:
        """Starting takes as long as listing a large folder, so it is best done before."""
        if self._idle or not isinstance(source, Folder) or _cores() < 2:
            return
        try:
            self._idle = subprocess.Popen(
                command_of("doxymap.extract.maps.worker"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=child_environment(),
            )
        except OSError as error:
            _log.info("Reading with one process, as a second cannot start: %s", error)

    @contextmanager
    def reading(self, reader: TreeReader, maps: Mapping[str, str]) -> Iterator[dict[str, Any]]:
        """What `read_any_map` has given so far, by name."""
        ready: dict[str, Any] = {}
        process = self._give(reader, maps, ready)
        self.close()
        try:
            yield ready
        finally:
            if process:
                process.kill()

    def close(self) -> None:
        if process := self._idle:
            self._idle = None
            with process:
                process.kill()

    def _give(
        self, reader: TreeReader, maps: Mapping[str, str], ready: dict[str, Any]
    ) -> "subprocess.Popen[bytes] | None":
        source = reader.source
        if not isinstance(source, Folder) or source.size_of(maps.values()) < _WORTHWHILE_BYTES:
            return None
        self.start_for(source)
        if process := self._idle:
            job = pickle.dumps((source.part(maps.values()), reader.home_page, dict(reversed([*maps.items()]))))
            with suppress(RuntimeError):  # No thread is to be had.
                threading.Thread(target=_gather, args=(process, job, ready), daemon=True).start()
                self._idle = None
        return process


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _gather(process: "subprocess.Popen[bytes]", job: bytes, ready: dict[str, Any]) -> None:
    assert process.stdin
    assert process.stdout
    with suppress(Exception), process:  # The end of its output, or whatever a broken pickle raises.
        process.stdin.write(job)
        process.stdin.close()
        batches = pickle.Unpickler(process.stdout)
        while True:
            ready.update(batches.load())
