"""Fetches files below one base URL: patiently, politely, and from nowhere else."""

import logging
import netrc
import posixpath
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Self
from urllib.parse import quote

import httpx
import tenacity

from doxymap.errors import InputError, UnavailableError
from doxymap.sources.locations import Credentials
from doxymap.sources.members import is_too_large
from doxymap.sources.site.cache import Copy, SiteCache, digest_of
from doxymap.version import __version__

CONNECTIONS = 6
SILENCE_SECONDS = 30.0
FILE_SECONDS = 600.0
FIRST_PAUSE_SECONDS = 0.25
MAX_PAUSE_SECONDS = 8.0
MAX_RETRY_AFTER_SECONDS = 300.0
TRIES_WHEN_BUSY = 8
TRIES_WHEN_SILENT = 5

_MAX_REDIRECTS = 5
_BATCH = 256
_ABSENT = {404, 410}
_BUSY = {408, 429, 500, 502, 503, 504}

_log = logging.getLogger(__name__)


class NotFetched(Enum):
    ABSENT = auto()
    TOO_LARGE = auto()


class _BusyError(Exception):
    def __init__(self, response: httpx.Response) -> None:
        super().__init__(f"the server answers {response.status_code}")
        self.retry_after = _retry_after(response)


class _SilenceError(Exception):
    """A lost connection, or a timeout."""


def _has_tried_enough(state: tenacity.RetryCallState) -> bool:
    busy = state.outcome is not None and isinstance(state.outcome.exception(), _BusyError)
    return state.attempt_number >= (TRIES_WHEN_BUSY if busy else TRIES_WHEN_SILENT)


class SiteClient:
    """Lives for one round of requests."""

    def __init__(self, base: str, credentials: Credentials | None, cache: SiteCache) -> None:
        self._base = httpx.URL(base)
        self._cache = cache
        try:
            self._http = httpx.Client(
                auth=credentials or _from_netrc(self._base.host),
                headers={"User-Agent": f"doxymap/{__version__}"},
                timeout=SILENCE_SECONDS,
            )
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            raise InputError(
                f"Cannot set up requests to {base} ({type(error).__name__}). "
                "Check SSL_CERT_FILE, HTTPS_PROXY and ALL_PROXY."
            ) from error
        self._threads = ThreadPoolExecutor(CONNECTIONS)
        self._stopped = threading.Event()
        self._quiet_until = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._threads.shutdown(cancel_futures=True)
        self._http.close()

    def get_all(self, paths: Sequence[str]) -> Iterator[Copy | NotFetched]:
        for start in range(0, len(paths), _BATCH):
            yield from self._threads.map(self.get, paths[start : start + _BATCH])

    def get(self, path: str) -> Copy | NotFetched:
        old = self._cache.get(path)
        response, content = self._request("GET", path, old.conditions if old else {})
        if response.status_code in _ABSENT:
            return NotFetched.ABSENT
        if response.status_code == 304 and old and old.conditions:
            return old
        if response.status_code != 200:
            hint = "Put credentials in ~/.netrc." if response.status_code in (401, 403) else "Check the address."
            raise UnavailableError(f"Cannot fetch {self._url(path)}: the server answers {response.status_code}. {hint}")
        if content is None:
            return NotFetched.TOO_LARGE
        new = Copy(content, _conditions(response), old.first_digest if old else digest_of(content))
        if new != old:
            self._cache.put(path, new)
        return new

    def is_absent(self, path: str) -> bool:
        return self._request("HEAD", path, {})[0].status_code in _ABSENT

    def _request(self, method: str, path: str, headers: dict[str, str]) -> tuple[httpx.Response, bytes | None]:
        url = self._url(path)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type((_BusyError, _SilenceError)),
            stop=_has_tried_enough,
            wait=tenacity.wait_exponential(multiplier=FIRST_PAUSE_SECONDS, max=MAX_PAUSE_SECONDS),
            sleep=self._pause,
            before_sleep=lambda state: _log.info("Try %d for %s failed.", state.attempt_number, url),
            reraise=True,
        )
        try:
            return retrying(self._try, method, url, headers)
        except _BusyError as busy:
            raise _failure(url, f"{busy} after {TRIES_WHEN_BUSY} tries") from busy
        except _SilenceError as silence:
            raise _failure(url, str(silence)) from silence

    def _pause(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise _failure(self._base, "the run has stopped")

    def _try(self, method: str, url: httpx.URL, headers: dict[str, str]) -> tuple[httpx.Response, bytes | None]:
        self._pause(max(0, self._quiet_until - time.monotonic()))
        try:
            return self._follow(method, url, headers)
        except _BusyError as busy:
            if busy.retry_after > MAX_RETRY_AFTER_SECONDS:
                raise _failure(url, f"{busy}, and asks to wait {busy.retry_after:.0f} s") from busy
            # The request to wait is about the server, so it holds for every connection.
            self._quiet_until = max(self._quiet_until, time.monotonic() + busy.retry_after)
            raise
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise UnavailableError(
                    f"Cannot trust {url}: {error}. For a private authority, set SSL_CERT_FILE to its certificate."
                ) from error
            raise _SilenceError(str(error).rstrip(".") or type(error).__name__) from error

    def _follow(self, method: str, first: httpx.URL, headers: dict[str, str]) -> tuple[httpx.Response, bytes | None]:
        url = first
        for _ in range(_MAX_REDIRECTS + 1):
            with self._http.stream(method, url, headers=headers) as response:
                content = _content(response)  # Even of an error, so that the connection can be used again.
            _log.debug("%s %s: %d", method, url.copy_with(userinfo=b"", query=None), response.status_code)
            if response.status_code in _BUSY:
                raise _BusyError(response)
            if response.next_request is None:
                return response, content
            url = response.next_request.url
            if not self._is_inside(url):
                raise UnavailableError(
                    f"{first} redirects to {url.copy_with(userinfo=b'', query=None, fragment=None)}, which is outside "
                    f"{self._base}. If the site has moved, name its new address; if that is a login, use an archive."
                )
        raise _failure(first, "it redirects in a circle")

    def _is_inside(self, url: httpx.URL) -> bool:
        same_server = (url.scheme, url.host, url.port) == (self._base.scheme, self._base.host, self._base.port)
        return same_server and f"{posixpath.normpath(url.path.replace(chr(92), '/'))}/".startswith(self._base.path)

    def _url(self, path: str) -> httpx.URL:
        return self._base.join(quote(path))


def _failure(url: httpx.URL, cause: str) -> UnavailableError:
    return UnavailableError(f"Cannot fetch {url}: {cause}. Check the address, or try later.")


def _content(response: httpx.Response) -> bytes | None:
    deadline = time.monotonic() + FILE_SECONDS
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if is_too_large(len(content)):
            return None
        if time.monotonic() > deadline:
            raise _failure(response.url, f"it takes over {FILE_SECONDS:.0f} s")
    return bytes(content)


def _conditions(response: httpx.Response) -> dict[str, str]:
    modified, now = (_seconds(response.headers.get(name, "")) for name in ("Last-Modified", "Date"))
    if modified and now and abs(now - modified) < 1:
        return {}  # It may change again within the second. Many servers make the ETag from that time too.
    if (tag := response.headers.get("ETag")) and tag.isascii():
        return {"If-None-Match": tag}
    return {"If-Modified-Since": response.headers["Last-Modified"]} if modified else {}


def _retry_after(response: httpx.Response) -> float:
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    until = _seconds(value)
    return until - (_seconds(response.headers.get("Date", "")) or time.time()) if until else 0.0


def _seconds(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _from_netrc(host: str) -> Credentials | None:
    try:
        entry = netrc.netrc().hosts.get(host)  # Not the `default` entry, which would go to any site.
    except OSError:
        return None
    except (netrc.NetrcParseError, UnicodeDecodeError):
        # The parser's message may quote a password.
        raise InputError("~/.netrc is malformed, or others can read it. Mend it, and run chmod 600 on it.") from None
    return entry and Credentials(entry[0], entry[2] or "")
