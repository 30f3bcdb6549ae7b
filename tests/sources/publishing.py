"""The ways to publish a tree: archives, a git branch, and a web server on loopback."""

import hashlib
import os
import shutil
import subprocess
import tarfile
import threading
import zipfile
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from doxymap.extract.pages.site_links import Finder
from doxymap.sources.opening import open_sources
from tests.tools import missing


@contextmanager
def opened(location):
    (source,) = open_sources([str(location)], lambda: Finder(with_symbols=True))
    with closing(source):
        yield source


def content_of(location):
    with opened(location) as source:
        source.prefetch(source.paths())
        return {path: source.read(path) for path in source.paths()}


def fingerprint_of(location):
    with opened(location) as source:
        return source.fingerprint()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def pack(folder, archive, top="."):
    """The archive's name decides its kind."""
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            for file in sorted(folder.rglob("*")):
                packed.write(file, Path(top, file.relative_to(folder)))
    else:
        with tarfile.open(archive, "w:" + archive.suffix.removeprefix(".").replace("tar", "")) as packed:
            packed.add(folder, top)
    return archive


def git(repository, *words):
    if not shutil.which("git"):
        missing("git is not installed")
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    alone = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run(["git", *settings, *words], cwd=repository, env=alone, check=True, capture_output=True)
    return done.stdout.decode().strip()


def commit(repository):
    """Commits the whole folder to gh-pages."""
    git(repository, "init", "--quiet", "--initial-branch=gh-pages")
    git(repository, "add", "--all")
    git(repository, "commit", "--quiet", "--message=Publish")
    return git(repository, "rev-parse", "HEAD")


class Request(NamedTuple):
    method: str
    path: str
    status: int
    headers: dict


class WebServer(ThreadingHTTPServer):
    """Serves a folder at /docs/. `interfere(handler, path)` may return a status and headers to send instead."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.requests = folder, []
        self.interfere = lambda handler, path: None
        self.validators = lambda content: {"ETag": f'"{hashlib.sha256(content).hexdigest()}"'}
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/docs/"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that gives up breaks the pipe, which is no news."""

    def be_busy_now_and_then(self):
        refused = set()

        def interfere(handler, path):
            luck = hashlib.sha256(path.encode()).digest()[0] % 16
            if luck < 2 and path not in refused:
                refused.add(path)
                return (429, {"Retry-After": "0"}) if luck else (503, {})
            return None

        self.interfere = interfere


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = unquote(self.path).partition("?")[0].removeprefix("/docs/")
        status, headers, content = (*(self.server.interfere(self, path) or self._look_up(path)), b"")[:3]
        self.server.requests.append(Request(self.command, path, status, dict(self.headers)))
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass

    def _look_up(self, path):
        file = self.server.folder / path
        if path.startswith("/") or not file.is_file():
            return 404, {}
        content = file.read_bytes()
        validators = self.server.validators(content)
        conditions = {self.headers["If-None-Match"], self.headers["If-Modified-Since"]}
        return (304, validators) if conditions & set(validators.values()) else (200, validators, content)
