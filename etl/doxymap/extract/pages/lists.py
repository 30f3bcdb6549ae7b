"""Reads the pages that list files: the file list, directory pages and relation pages."""

import re

from doxymap.errors import UnreadableFileError
from doxymap.extract.names import DIRECTORY, link_of, listed_stem
from doxymap.extract.records import Placement, RelationEnd
from doxymap.extract.text import plain_text
from doxymap.limits import MAX_FOLDER_DEPTH

_CELL = r"((?:[^<\n]++|<(?!/?td))*+)</td>"
_ROW = re.compile(rf'<tr id="row_([\d_]+)"[^<>]*><td class="entry">{_CELL}')
_OLD_ROW = re.compile(rf'<td class="indexkey">{_CELL}')
_ENTRY = re.compile(r'<a class="el" href="([^"]*)"[^<>]*>([^<]*)</a>|<b>([^<]*)</b>')
_HREF = re.compile(r'<a [^<>]*?href="([^"]*)"')
_MEMBER = re.compile(r'<tr class="memitem[^\n]*')
_RELATION_ROW = re.compile(rf'<td class="dirtab">{_CELL}<td class="dirtab">{_CELL}')


def read_file_list(page: str) -> list[Placement]:
    """An undocumented file is placed by the link to its listing."""
    placements = []
    paths: dict[str, str] = {}
    for row_id, cell in _ROW.findall(page):
        if row_id.count("_") > MAX_FOLDER_DEPTH:
            raise UnreadableFileError(f"its folders nest more than {MAX_FOLDER_DEPTH} deep")
        link, name = _entry(cell)
        above = paths.get(row_id.rstrip("_").rpartition("_")[0])
        paths[row_id.rstrip("_")] = path = f"{above}/{name}" if above else name
        placements.append(Placement(link, path))
    for cell in _OLD_ROW.findall(page):  # Up to 1.8.0 the list is flat, with the folder as text before the name.
        link, name = _entry(cell)
        placements.append(Placement(link, plain_text(cell.partition("<")[0]) + name))
    return [placement for placement in placements if placement.link and placement.path]


def read_directory_members(page: str, path: str) -> list[Placement]:
    entries = map(_entry, _MEMBER.findall(page))
    return [Placement(link, f"{path}/{name}") for link, name in entries if link and name]


def read_relation(page: str, source: int, target: int) -> list[RelationEnd]:
    """Each cell is the way from one of the two directories down to a file. One linked file a side is enough."""
    ends: dict[int, RelationEnd] = {}
    for row in _RELATION_ROW.finditer(page):
        for number, cell in zip((source, target), row.groups(), strict=True):
            steps = _ENTRY.findall(cell)
            link = link_of(steps[-1][0]) if steps else ""
            if link and not DIRECTORY.fullmatch(link):
                ends.setdefault(number, RelationEnd(number, link, len(steps) - 1))
        if len(ends) == 2:
            break
    return list(ends.values())


def _entry(cell: str) -> tuple[str, str]:
    found = _ENTRY.search(cell)
    if not found:
        return "", ""
    listings = (link for link in map(link_of, _HREF.findall(cell)) if listed_stem(link))
    return link_of(found[1]) if found[1] else next(listings, ""), plain_text(found[2] or found[3] or "")
