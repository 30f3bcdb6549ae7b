"""Feeds a source's files to a reader, and notes each file that is set aside."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from doxymap.errors import UnreadableFileError
from doxymap.extract.records import Extraction
from doxymap.extract.text import decode
from doxymap.skipped import SkippedFile
from doxymap.sources.source import Source

Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]
"""Told the step, how many of its files are done, and how many it has."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TreeReader:
    source: Source
    found: Extraction
    progress: Progress | None = None

    def each(
        self, step: str, files: Mapping[str, str], read: Callable[[str, str, str], Result]
    ) -> Iterator[tuple[str, Result]]:
        """Calls `read(name, path, text)` for each readable file, and yields the name with the result."""
        if files:
            _log.info("%s: %d of %s", step, len(files), self.source.location)
        self.source.prefetch(list(files.values()))
        for done, (name, path) in enumerate(files.items(), start=1):
            try:
                yield name, read(name, path, decode(self.source.read(path)))
            except UnreadableFileError as error:
                self.damaged(path, str(error))
            if self.progress and len(files) > 1:
                self.progress(step, done, len(files))

    def damaged(self, path: str, cause: str) -> None:
        self.found.skipped.append(SkippedFile(path, cause, damaged=True))

    def stale(self, path: str, reason: str) -> None:
        self.found.skipped.append(SkippedFile(path, f"stale: {reason}", damaged=False))
