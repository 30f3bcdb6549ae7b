"""Where the report's links to Doxygen pages lead."""

import re
from pathlib import Path
from urllib.parse import quote, urlsplit

from doxymap.errors import InputError
from doxymap.model import Tree

_PAGE = re.compile(r"/[^/]*\.x?html?$", re.IGNORECASE)


def docs_address(tree: Tree, given: str | None) -> str | None:
    """What goes before a file's page. Only the web and local folders are linked: a stored source could be anything."""
    if given is None:
        folder = Path(tree.source)
        return _web_address(tree.source) or (_with_slash(folder.as_uri()) if _is_folder(folder) else None)
    if address := _web_address(given):
        return address
    raise InputError(
        "--docs-url must be an http:// or https:// address with no credentials and no query,"
        " such as https://example.org/docs/."
    )


def page_address(page: str | None) -> str | None:
    return quote(page) if page else None


def _web_address(text: str) -> str | None:
    try:
        parts = urlsplit(text.strip())
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc or parts.query:
        return None
    return _with_slash(f"{parts.scheme}://{parts.netloc}{_PAGE.sub('/', parts.path)}")


def _is_folder(path: Path) -> bool:
    try:
        return path.is_absolute() and path.is_dir()
    except OSError:
        return False


def _with_slash(address: str) -> str:
    return address if address.endswith("/") else f"{address}/"
