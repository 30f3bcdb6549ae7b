"""A site's files from earlier runs, with what a conditional request needs.

A general HTTP cache does not fit. hishel 2.1 writes each request's Authorization header to disk, and the crawler must
know which pictures earlier runs read, and what they first held.
"""

import hashlib
import secrets
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from doxymap.sources.cache import cache_failure, cache_folder, file_name_for


class Copy(NamedTuple):
    content: bytes
    conditions: dict[str, str]
    """Headers that ask the server whether this copy is still current."""
    first_digest: str
    """Of the content that this file had when it was first fetched."""

    @property
    def digest(self) -> str:
        return digest_of(self.content)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class SiteCache:
    """One file a URL, replaced whole, so runs can share it without a lock."""

    def __init__(self, base: str) -> None:
        self._folder = cache_folder("site", base)

    def __contains__(self, path: str) -> bool:
        return (self._folder / file_name_for(path)).exists()

    def get(self, path: str) -> Copy | None:
        """A damaged copy fails zlib's checksum, and counts as absent."""
        try:
            return msgspec.msgpack.decode(zlib.decompress((self._folder / file_name_for(path)).read_bytes()), type=Copy)
        except (OSError, zlib.error, msgspec.DecodeError):
            return None

    def put(self, path: str, copy: Copy) -> None:
        scratch = self._folder / f"{secrets.token_hex(8)}.tmp"
        try:
            scratch.write_bytes(zlib.compress(msgspec.msgpack.encode(copy), level=1))
            scratch.replace(self._folder / file_name_for(path))
        except FileNotFoundError:
            pass  # Another run cleared it away, and the next one fetches the file again.
        except OSError as error:
            raise cache_failure(self._folder, error) from error

    def keep_only(self, paths: Iterable[str]) -> None:
        kept = set(map(file_name_for, paths))
        try:
            for file in self._folder.iterdir():
                if file.name not in kept:
                    file.unlink(missing_ok=True)
        except OSError as error:
            raise cache_failure(self._folder, error) from error
