"""Undoes what hosts such as Netlify do to a page: `href="a.html"` is served as `href='/docs/a'`."""

import posixpath
import re

_ANCHOR = re.compile(rb"<(?:a|area) [^<>]*>")
_IN_SINGLE_QUOTES = re.compile(rb"""("[^"]*")|'([^']*)'""")
_HREF = re.compile(rb'(?<= href=")([^"#?:]+)(?=["#])')


def as_written(page: bytes, path: str, base: str) -> bytes:
    """`path` is the page's from `base`, which is the site's from the server's top, with its slashes."""
    top, folder = base.encode(), posixpath.dirname(base + path).encode()

    def href(found: re.Match[bytes]) -> bytes:
        target = found[1]
        if target.endswith((b"/", b".")) or (target.startswith(b"/") and not target.lower().startswith(top.lower())):
            return target
        if target.startswith(b"/"):  # Doxygen links by way of the tree's top, which is two folders up if any.
            climb = b"../../" if re.search(rb"/d[0-9a-f]/d[0-9a-f]{2}$", folder) else b""
            home = posixpath.normpath(folder + b"/" + climb)
            target = climb + posixpath.relpath(top + target[len(top) :], home)
        return target if b"." in posixpath.basename(target) else target + b".html"

    def anchor(found: re.Match[bytes]) -> bytes:
        tag = _IN_SINGLE_QUOTES.sub(lambda each: each[1] or b'"%s"' % each[2].replace(b'"', b"&quot;"), found[0])
        return _HREF.sub(href, tag)

    return _ANCHOR.sub(anchor, page)
