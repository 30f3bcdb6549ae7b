"""How one host says that a file is not there. Many do not say 404."""

import re
from typing import NamedTuple

from doxymap.sources.site.cache import digest_of

PROBE = "doxymap-asks-for-no-such-page.html"
NOT_FOUND = (404, 410)

_SCRIPT = re.compile(rb"<script\b.*?</script>|<!--.*?-->", re.DOTALL | re.IGNORECASE)
_HTML = re.compile(rb"\s*(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.IGNORECASE)
_NO_PAGE = (".map", ".svg", ".js")
_LENGTH_SLACK = 4096


class Missing(NamedTuple):
    """The answer to a request for `PROBE`: S3's is 403, and that of Cloudflare Pages is the home page."""

    status: int = 404
    length: int = 0
    digest: str = ""
    elsewhere: str = ""
    """Where it redirects, if that is outside the site."""

    @classmethod
    def of(cls, status: int, content: bytes) -> "Missing":
        return cls(status, len(content), _lasting_digest(content))

    def fits(self, path: str, status: int, content: bytes | None) -> bool:
        if status in NOT_FOUND or status == self.status == 403:
            return True
        if not (status == self.status == 200 and content) or path.rpartition("/")[2].partition(".")[0] in ("", "index"):
            return False
        if path.endswith(_NO_PAGE) and _HTML.match(content):
            return True
        return abs(len(content) - self.length) < _LENGTH_SLACK and _lasting_digest(content) == self.digest


def _lasting_digest(page: bytes) -> str:
    """A host may add a script or a comment that differs each time."""
    return digest_of(_SCRIPT.sub(b"", page))
