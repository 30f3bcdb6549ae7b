"""The second pass over a tree: every map is read, and found to be a file's, a directory's, or neither."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from doxymap.errors import UnreadableFileError
from doxymap.extract.graphs import Direction, FileGraph
from doxymap.extract.inventory import Inventory, other_map_kind
from doxymap.extract.maps import directory_graphs, file_graphs
from doxymap.extract.maps.image_map import ImageMap, holds_map, read_map
from doxymap.extract.names import DIRECTORY, SHORT, graph_owner, link_of, listed_stem
from doxymap.extract.pages.page_pass import Pages
from doxymap.extract.reader import TreeReader
from doxymap.extract.records import DirectoryGraph
from doxymap.extract.text import decode
from doxymap.extract.versions import numbers_graphs_after_their_page

_PATH = re.compile(r"[^<>(/]*/[^<>(]*|[^<>:(]*\.(?:[ch](?:[chp]|pp|xx|\+\+)?|[it]pp|in[cl]|txx|tcc|cuh?|mm?|idl)", re.I)
_NOT_A_FILE = re.compile(r"/?(?:(?:class|struct|union|interface)(?!.*_8[a-z]+(?:_source)?$)|group__)")
# What a browser or file manager adds to a name. Doxygen escapes spaces and brackets.
_COPY_MARK = re.compile(r"(?<=__incl)(?:[ (].*|[-_]\d{1,3})$")
_OFFSETS: dict[int, Direction] = {1: "includes", 2: "included-by"}


class Maps(NamedTuple):
    """The graphs by name, which a map shares with the DOT, SVG and picture of the same graph."""

    files: dict[str, FileGraph]
    directories: dict[str, DirectoryGraph]


def read_maps(reader: TreeReader, inventory: Inventory, known: Pages) -> Maps:
    wanted = {}
    for name, path in inventory.maps.items():
        if kind := other_map_kind(name):
            reader.found.left_out.append((path, kind))
        else:
            wanted[name] = path
    wanted |= {path: path for path in _disguised_maps(reader, inventory)}

    maps = Maps({}, {})
    unowned = {}
    owners = short_name_owners(known)
    for name, graph in reader.each("Reading maps", wanted, _read):
        if isinstance(graph, DirectoryGraph):
            maps.directories[name] = graph
        elif isinstance(graph, str):
            reader.found.left_out.append((wanted[name], graph))
        elif graph.root or name in owners:
            maps.files[name] = graph if graph.root else graph._replace(root=owners[name][0], direction=owners[name][1])
        elif is_file_title(graph.title) or not (graph.title or SHORT.fullmatch(name)):
            unowned[name] = graph
        else:
            reader.found.left_out.append((graph.file, "class" if SHORT.fullmatch(name) else "other"))
    maps.files.update(owned_by_number(unowned, known))
    named = {
        page.stem: {listed_stem(line.link) or line.link for line in page.lines}
        for page in reader.found.pages
        if page.lines
    }
    for graphs in (maps.files, maps.directories):
        for name in list(graphs):
            if (reason := known.staleness(name, graphs[name].root)) and not _repeats_its_page(graphs[name], named):
                reader.stale(graphs.pop(name).file, reason)
    return maps


def _repeats_its_page(graph: FileGraph | DirectoryGraph, named: Mapping[str, set[str]]) -> bool:
    """A map from before 1.8.15 that links just the files which its page names is sound, whichever run wrote it."""
    if isinstance(graph, DirectoryGraph) or graph.direction != "includes" or graph.edges or graph.root not in named:
        return False
    return {listed_stem(link) or link for link in graph.links[1:]} == named[graph.root] and not graph.rooted


def is_file_title(title: str) -> bool:
    """Whether a graph's title is a path, as against the name of a class, function or group."""
    return _PATH.fullmatch(title) is not None


def directory_of(name: str) -> str:
    """The directory whose graph has this name, or ""."""
    link = name.removesuffix("_dep")
    return link if link != name and DIRECTORY.fullmatch(link) else ""


def short_name_owners(known: Pages) -> dict[str, tuple[str, Direction | None]]:
    """With SHORT_NAMES, the page that embeds a graph is the proof of whose it is."""
    owners: dict[str, tuple[str, Direction | None]] = {}
    by_number = numbers_graphs_after_their_page(known.project.doxygen)
    for stem, pictures in known.pictures.items():
        graphs = [picture for picture in pictures if SHORT.fullmatch(picture.name)] if SHORT.fullmatch(stem) else []
        for place, picture in enumerate(graphs, start=1):
            direction: Direction | None = None
            if by_number:
                direction = _OFFSETS.get(int(picture.name[1:]) - int(stem[1:]))
            elif picture.map_name:
                backwards = re.search(r"(?<!_8)dep(?:_map)?$", picture.map_name)
                direction = "included-by" if backwards else "includes"
            elif len(graphs) == 2:
                direction = _OFFSETS[place]
            owners[picture.name] = (stem, direction)
    return owners


def owned_by_number(graphs: dict[str, FileGraph], known: Pages) -> dict[str, FileGraph]:
    """From Doxygen 1.8.12 the page aN owns the graphs N+1 and N+2, so the pages of files lie three apart."""
    links = {link for graph in graphs.values() for link in graph.links}.union(known.listed or ())
    pages = {int(stem[1:]) for link in links if SHORT.fullmatch(stem := listed_stem(link) or link)}
    remainders = {page % 3 for page in pages}
    owned = dict(graphs)
    for name, graph in graphs.items():
        if SHORT.fullmatch(name) and graph.rooted and len(remainders) == 1:
            offset = (int(name[1:]) - min(remainders)) % 3
            if offset:
                owned[name] = graph._replace(root=f"a{int(name[1:]) - offset:05}", direction=_OFFSETS[offset])
    return owned


def _disguised_maps(reader: TreeReader, inventory: Inventory) -> list[str]:
    """Maps that people have saved under names of their own. Whatever else lies around is none of our business."""
    paths = list(inventory.others)
    if not inventory.is_doxygen_output():
        paths += inventory.pages.values()
    reader.source.prefetch(paths)
    found = []
    for path in paths:
        try:
            text = decode(reader.source.read(path))
        except UnreadableFileError:
            continue
        if holds_map(text) and '<div class="contents">' not in text:
            found.append(path)
    return found


def _read(name: str, path: str, text: str) -> FileGraph | DirectoryGraph | str:
    """A map of neither kind gives the kind that it is of."""
    name = _COPY_MARK.sub("", name.rpartition("/")[2].partition(".")[0])
    if text.lstrip().startswith(("{", ")]}'")) and not (holds_map(text) or graph_owner(name) or directory_of(name)):
        return "source-map"
    image_map = read_map(text)
    if directory_of(name) or directory_graphs.shows_directories(image_map):
        return directory_graphs.from_map(path, directory_of(name), image_map)
    if owner := graph_owner(name, image_map.title):
        return file_graphs.from_map(path, "map", image_map)._replace(root=owner[0], direction=owner[1])
    return _kind_by_content(name, image_map) or file_graphs.from_map(path, "map", image_map)


def _kind_by_content(name: str, image_map: ImageMap) -> str | None:
    if any("#" in href.rpartition("$")[2] for href in image_map.hrefs):
        return "call"
    if any(_NOT_A_FILE.match(link := link_of(href)) for href in image_map.hrefs):
        return "group" if "group__" in link else "class"
    if image_map.title and not is_file_title(image_map.title) and not re.search(r"\.\w+$", image_map.title):
        return "other" if not SHORT.fullmatch(name) and "::" not in image_map.title else "class"
    return None
