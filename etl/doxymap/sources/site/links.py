"""How the crawler learns what to fetch. Servers list no folders, so links are all there is."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Link(NamedTuple):
    path: str
    """Relative to the base URL."""
    role: str
    """What the finder takes the file for. The crawler only hands it back."""
    root: str = ""
    """The tree's folder below the base URL, with its slash, or empty."""
    required: bool = False
    """The site is not whole without this file."""
    lazy: bool = False
    """Large and seldom needed, so it is listed, and fetched only if it is read."""


class LinkFinder(Protocol):
    def find_start(self, fetch: Callable[[str], bytes | None]) -> Link | None:
        """The page from which links lead to all of the tree. `fetch` gives None for a path that is not there."""

    def find_links(self, link: Link, content: bytes) -> list[Link]: ...
