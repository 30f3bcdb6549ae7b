"""The first pass over a tree: the file list, the pages of files, and those of directories."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from doxymap.extract.inventory import Inventory
from doxymap.extract.names import DIRECTORY, SHORT, graph_owner, is_hashed, listed_stem
from doxymap.extract.pages import file_page as pages
from doxymap.extract.pages import lists
from doxymap.extract.pages.file_page import Picture
from doxymap.extract.reader import TreeReader
from doxymap.extract.records import FilePage, IncludeLine, Placement, Project

_FILE_STEM = re.compile(r"(?!md_|group__).*_8[\w+]+")
# "_1_1" is the "::" in a nested name, which in Doxygen 1.18 can have dots like a file's.
_NOT_A_FILE = re.compile(r"dir_|md_|group__|.*_1_1|(?:class|struct|union|namespace|interface|concept)(?!.*_8[a-z]+$)")
_PROSE = re.compile(r".*_8(?:md|markdown|dox|doc|txt)")
UNLISTED = "the file list does not have its file"


@dataclass(slots=True)
class Pages:
    """What the pages say of the graphs beside them."""

    project: Project = field(default_factory=Project)
    listed: dict[str, str] | None = None
    """The path of each link in the file list, or None if there is no complete list."""
    pictures: dict[str, list[Picture]] = field(default_factory=dict)
    """What each file page and directory page embeds, by stem."""
    paths: dict[str, str] = field(default_factory=dict)
    unlisted_directories: set[str] = field(default_factory=set)
    """Current ones, which the file list omits."""

    def is_unlisted(self, stem: str) -> bool:
        return self.listed is not None and stem not in self.listed and stem not in self.unlisted_directories

    def staleness(self, graph_name: str, owner: str) -> str | None:
        """Why a graph must be left from an earlier run: Doxygen never cleans its output."""
        if owner and self.is_unlisted(owner):
            return UNLISTED
        if owner in self.pictures and all(picture.name != graph_name for picture in self.pictures[owner]):
            return "its page does not show it"
        return None


class _Read(NamedTuple):
    page: FilePage | None
    placements: list[Placement]
    pictures: list[Picture]


def read_pages(reader: TreeReader, inventory: Inventory) -> Pages:
    known = Pages()
    _read_front(reader, inventory, known)
    wanted = _file_pages(reader, inventory, known)

    def read(link: str, path: str, text: str) -> _Read:
        page = pages.as_doxygen_wrote_it(text)
        if not known.project.doxygen:
            known.project = pages.read_project(page)
        return _read_file_page(known, link, path.removeprefix(inventory.root), page, inventory)

    for link, (page, placements, pictures) in reader.each("Reading pages", wanted, read):
        if page:
            reader.found.pages.append(page)
            reader.found.placements.extend(placements)
            if page.lines is not None:
                known.pictures[link], known.paths[link] = pictures, page.path
    _read_directories(reader, inventory, known)
    return known


def _read_front(reader: TreeReader, inventory: Inventory, known: Pages) -> None:
    def read(_name: str, _path: str, text: str) -> tuple[Project, list[Placement]]:
        page = pages.as_doxygen_wrote_it(text)
        return pages.read_project(page), lists.read_file_list(page)

    front = {name: path for name, path in inventory.pages.items() if name == "files"}
    for _, (known.project, placements) in reader.each("Reading the file list", front, read):
        if placements:
            known.listed = dict(placements)
            reader.found.placements.extend(placements)


def _file_pages(reader: TreeReader, inventory: Inventory, known: Pages) -> dict[str, str]:
    """The pages that may be a file's. A listing is read only for a file that has no page."""
    wanted = {}
    for link, path in inventory.pages.items():
        stem = listed_stem(link)
        if known.listed is None:
            if stem not in inventory.pages and (stem or not _NOT_A_FILE.match(link)) and _may_be_file(link, inventory):
                wanted[link] = path
        elif link in known.listed:
            if not DIRECTORY.fullmatch(link):
                wanted[link] = path
        elif not stem and _FILE_STEM.fullmatch(link) and not (_NOT_A_FILE.match(link) or _PROSE.fullmatch(link)):
            reader.stale(path, UNLISTED)
    return wanted


def _may_be_file(link: str, inventory: Inventory) -> bool:
    return bool(
        _FILE_STEM.fullmatch(link)
        or SHORT.fullmatch(link)
        or is_hashed(link)
        or not link.isascii()
        or listed_stem(link)
        or f"{link}_source" in inventory.pages
        or f"{link}__incl" in inventory.maps
    ) and not _PROSE.fullmatch(listed_stem(link) or link)


def _read_file_page(known: Pages, link: str, file: str, page: str, inventory: Inventory) -> _Read:
    lines: tuple[IncludeLine, ...] | None
    stem, lines, pictures = link, pages.read_include_lines(page), pages.read_pictures(page)
    # With CASE_SENSE_NAMES=NO the page of "fooSource" has the name of a listing. No listing has lines or graphs.
    listed = None if lines or pictures or f"{link}_source" in inventory.pages else listed_stem(link)
    if listed and (known.listed is None or listed not in known.listed):
        stem, lines = listed, None
    if known.listed is not None:
        name, placements = known.listed[link].rpartition("/")[2], []
    else:
        name = pages.read_name(page, stem, listing=lines is None)
        placements = pages.read_trail(page, link, name)
        has_graph = any(graph_owner(picture.name) for picture in pictures)
        if not (lines != () or has_graph or f"{link}_source." in page or (_FILE_STEM.fullmatch(link) and name)):
            return _Read(None, [], [])
    path = pages.read_path(page, name, known.project.name, listing=lines is None)
    return _Read(FilePage(file, stem, path, lines), placements, pictures)


def _read_directories(reader: TreeReader, inventory: Inventory, known: Pages) -> None:
    members: dict[str, set[str]] = {}

    def read_directory(link: str, _path: str, text: str) -> _Read:
        page = pages.as_doxygen_wrote_it(text)
        if known.is_unlisted(link):
            members[link] = {each.link for each in lists.read_directory_members(page, "")}
        trail = pages.read_trail(page, link, name="") if known.listed is None else []
        placed = lists.read_directory_members(page, trail[-1].path) if trail else []
        return _Read(None, trail + placed, pages.read_pictures(page))

    directories = {link: path for link, path in inventory.pages.items() if DIRECTORY.fullmatch(link)}
    for link, (_, placements, pictures) in reader.each("Reading directories", directories, read_directory):
        known.pictures[link] = pictures
        reader.found.placements.extend(placements)
    known.unlisted_directories = _current_directories(members, known.listed or {})
    for link in members.keys() - known.unlisted_directories:
        del known.pictures[link]


def _current_directories(members: dict[str, set[str]], listed: dict[str, str]) -> set[str]:
    """Those that the file list omits although they are not left from an earlier run.

    It omits a directory in which no file has a page or a listing, and all of them where it is flat: with
    FULL_PATH_NAMES=NO, and up to Doxygen 1.8.0. A directory of an earlier run links what has since gone or moved.
    """
    flat = not any(map(DIRECTORY.fullmatch, listed))
    holders = Counter(link for links in members.values() for link in links)
    files = {link for link in listed if holders[link] == 1} if flat else set()
    current: set[str] = set()
    while more := {link for link, links in members.items() if link not in current and links - files <= current}:
        current |= more
    return current
