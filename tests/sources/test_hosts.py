"""Real trees on hosts that answer in their own ways, and in the archives and clones that people really have."""

import os
import posixpath
import re
import secrets
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.doxygen.builds import document, oldest_and_newest
from tests.doxygen.geometry import GRAPHS, LISTS, PROJECT
from tests.sources.publishing import WebServer, commit, fingerprint_of, git, pack
from tests.sources.real_servers import real_server
from tests.tools import EXAMPLE, build_graph, doxymap, rows


def facts(source):
    """Without the names of pages, and with nothing skipped."""
    graph, audit = build_graph([str(source)])
    assert audit.skipped == []
    kinds = graph.schema().listed
    return {kind.field: [record[: kind.key_length] for record in kind.records(graph)] for kind in kinds}


def stand_in(server, kind):
    def interfere(handler, path):
        if (server.folder / path).is_file():
            return None
        home = (server.folder / "index.html").read_bytes()
        return {
            "home page": (200, {}, home),
            "home page with a token": (200, {}, home + f"<script>{secrets.token_hex()}</script>".encode()),
            "error page": (200, {}, b"<html>Nothing here</html>"),
            "redirect home": (302, {"Location": "/docs/index.html"}),
            "redirect out": (302, {"Location": "/404.html"}),
            "403": (403, {}),
        }[kind]

    server.interfere = interfere


@pytest.mark.parametrize(
    "kind", ["home page", "home page with a token", "error page", "redirect home", "redirect out", "403"]
)
def test_a_hosts_own_answer_for_a_missing_file_counts_as_404(kind):
    site = shutil.copytree(EXAMPLE, Path("site"), ignore=shutil.ignore_patterns("*.map", "*.svg"))
    with WebServer(site) as server:
        stand_in(server, kind)
        doxymap("run", server.url, "--strict")
        assert rows("query", "hubs") == rows("query", "hubs", "--db", loaded(EXAMPLE))
        (site / "main_8cpp.html").unlink()
        assert "although the site lists it" in doxymap("run", server.url, expect=3).stderr


def loaded(source):
    doxymap("run", source, "--db", "other")
    return "other"


def test_a_site_that_forbids_everything_asks_for_credentials():
    with WebServer(EXAMPLE) as server:
        server.interfere = lambda handler, path: (403, {})
        assert "netrc" in doxymap("run", server.url, expect=3).stderr


@pytest.mark.parametrize("other", ["index.html", "main_8cpp.html"])
@pytest.mark.parametrize("page", ["shapes_8cpp.html", "shapes_8cpp_source.html"])
def test_another_page_in_place_of_a_files_is_skipped_in_a_folder_too(page, other):
    html = document(PROJECT, **LISTS)
    shutil.copy(html / other, html / page)
    assert [(each.file, each.damaged) for each in build_graph([str(html)])[1].skipped] == [(page, True)]


@pytest.mark.parametrize("name", ["apache2", "nginx"])
def test_a_real_server_sends_no_unchanged_page_again(name, tmp_path):
    site = shutil.copytree(EXAMPLE, tmp_path / "site")
    for file in site.iterdir():
        os.utime(file, (1e9, 1e9))
    with real_server(name, site, tmp_path / "server") as (url, log):
        before = fingerprint_of(url)
        (site / "units_8h.html").write_bytes((site / "units_8h.html").read_bytes() + b"\n")
        os.utime(site / "units_8h.html", (1.1e9, 1.1e9))
        assert fingerprint_of(url) != before
        lines = log.read_text().splitlines()
    assert [line for line in {*lines} if line.startswith("200 GET") and lines.count(line) > 1] == [
        "200 GET /units_8h.html"
    ]
    assert sum(line.startswith("304") for line in lines) > 40


@pytest.mark.parametrize("extension", [".php", ".shtml", ".en.html"])
@pytest.mark.parametrize("version", oldest_and_newest())
def test_any_extension_of_pages_gives_the_same_graph(version, extension):
    expected = facts(document(PROJECT, version, **LISTS))
    shutil.rmtree("docs")
    html = document(PROJECT, version, HTML_FILE_EXTENSION=extension, **LISTS)
    with WebServer(html) as server:
        assert facts(server.url) == facts(html) == expected


@pytest.mark.parametrize("subdirs", ["NO", "YES"])
@pytest.mark.parametrize("form", ["relative", "from the top", "in lower case"])
def test_a_site_whose_links_lose_their_extension(form, subdirs):
    html = document(PROJECT, CREATE_SUBDIRS=subdirs, **LISTS)
    expected = facts(html)

    def prettily(handler, path):
        files = {file.relative_to(html).as_posix().lower(): file for file in html.rglob("*.html")}
        if path.lower() in files:
            return 301, {"Location": f"/docs/{path.removesuffix('.html')}"}
        if not (file := files.get(f"{path.lower()}.html")):
            return None

        def anchor(found):
            target = posixpath.normpath(f"/docs/{posixpath.dirname(path)}/{found[2]}")
            target = {"relative": found[2], "from the top": target, "in lower case": target.lower()}[form]
            return f"{found[1]}{target}{found[3]}".replace('"', "'")

        return 200, {}, re.sub(r'(<a [^<>]*?href=")([^":]+)\.html([^<>]*>)', anchor, file.read_text()).encode()

    with WebServer(html) as server:
        server.interfere = prettily
        assert facts(server.url) == expected


@pytest.mark.parametrize("settings", [LISTS, GRAPHS], ids=["lists", "graphs"])
def test_separate_member_pages_give_the_same_graph_and_no_warning(settings):
    expected = facts(document(PROJECT, **settings))
    shutil.rmtree("docs")
    html = document(PROJECT, SEPARATE_MEMBER_PAGES="YES", **settings)
    with WebServer(html) as server:
        assert facts(server.url) == facts(html) == expected


def pages_artifact(name):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(pack(EXAMPLE, Path("artifact.tar"), "v1"))
    return Path(name)


@pytest.mark.parametrize(("kind", "name"), [("a.zip", "download"), ("a.tar.xz", "docs.zip"), ("a.tar", "docs.tgz")])
def test_an_archive_is_told_by_its_content(kind, name):
    assert facts(pack(EXAMPLE, Path(kind)).rename(name)) == facts(EXAMPLE)


def test_a_tar_in_a_zip_is_read_and_its_damage_is_told():
    artifact = pages_artifact("github-pages.zip")
    assert facts(artifact) == facts(f"{artifact}#subdirectory=v1") == facts(EXAMPLE)
    data = bytearray(artifact.read_bytes())
    data[len(data) // 2] ^= 1
    artifact.write_bytes(data)
    assert "damaged" in doxymap("run", artifact, expect=2).stderr


@pytest.mark.parametrize("name", ["docs.zip", "zip", "zip?token=hunter2"])
def test_an_archive_by_url_is_fetched_once_and_no_secret_goes_further(name):
    Path("files").mkdir()
    blob = pages_artifact("files/blob" if name == "zip" else "files/get.php").name
    with WebServer(Path("files")) as storage, WebServer(Path("files")) as front:
        front.interfere = lambda handler, path: (302, {"Location": f"{storage.url}{blob}"})
        url = front.url.replace("//", "//me:hunter2@") + name
        Path("doxymap.toml").write_text(f"[trees.t]\nsource = '{url}'")
        said = [doxymap("refresh", "--verbose") for _ in range(2)]
    assert [done.stdout[:6] for done in said] == ["Loaded", "No cha"]
    assert [(each.status, each.headers.get("Authorization")) for each in storage.requests] == [(200, None), (304, None)]
    assert front.requests[0].headers["Authorization"]
    assert rows("trees")[0]["source"] == front.url + name.partition("?")[0]
    kept = b"".join(file.read_bytes() for file in Path(".cache").rglob("*") if file.is_file())
    assert "hunter2" not in f"{kept}{said[0].stderr}"


@pytest.mark.parametrize(
    ("path", "code", "cause"), [("a.zip", 3, "404"), ("index.html?key=hunter2", 2, "no zip or tar")]
)
def test_a_url_that_gives_no_archive_says_why(path, code, cause):
    with WebServer(EXAMPLE) as server:
        said = doxymap("run", server.url + path, expect=code).stderr
    assert (cause in said, "hunter2" in said) == (True, False)


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_a_branch_of_an_ordinary_clone_with_either_hash(algorithm, monkeypatch):
    site = shutil.copytree(EXAMPLE, Path("site"))
    git(site, "init", "--quiet", "--initial-branch=gh-pages", f"--object-format={algorithm}")
    published = commit(site)
    git(site, "checkout", "--quiet", "--orphan", "main")
    git(site, "commit", "--quiet", "--message=Other")
    git(".", "clone", "--quiet", "site", "clone")
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256" if algorithm == "sha1" else "sha1")
    assert facts("git+clone@gh-pages") == facts(f"git+site@{published}") == facts(EXAMPLE)


def test_the_advice_on_lfs_fits_the_source():
    site = shutil.copytree(EXAMPLE, Path("site"))
    (site / "units_8h.html").write_text("version https://git-lfs.github.com/spec/v1\n")
    commit(site)
    assert "clone the repository" in doxymap("run", "git+site@gh-pages").stderr
    assert "pointer; run `git lfs pull`" in doxymap("run", site, "--tree", "folder").stderr
