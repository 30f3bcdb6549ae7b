"""Tells from a map's name and content whether it is a file's, a directory's, or neither."""

import re

from doxymap.extract.graphs import FileGraph
from doxymap.extract.maps import directory_graphs, file_graphs
from doxymap.extract.maps.image_map import ImageMap, holds_map, read_map
from doxymap.extract.names import DIRECTORY, SHORT, graph_owner, link_of
from doxymap.extract.records import DirectoryGraph

_PATH = re.compile(r"[^<>(/]*/[^<>(]*|[^<>:(]*\.(?:[ch](?:[chp]|pp|xx|\+\+)?|[it]pp|in[cl]|txx|tcc|cuh?|mm?|idl)", re.I)
_NOT_A_FILE = re.compile(r"/?(?:(?:class|struct|union|interface)(?!.*_8[a-z]+(?:_source)?$)|group__)")
# What a browser or file manager adds to a name. Doxygen escapes spaces and brackets.
_COPY_MARK = re.compile(r"(?<=__incl)(?:[ (].*|[-_]\d{1,3})$")

AnyGraph = FileGraph | DirectoryGraph | str
"""A map of neither kind gives the kind that it is of."""


def is_file_title(title: str) -> bool:
    """Whether a graph's title is a path, as against the name of a class, function or group."""
    return _PATH.fullmatch(title) is not None


def directory_of(name: str) -> str:
    """The directory whose graph has this name, or ""."""
    link = name.removesuffix("_dep")
    return link if link != name and DIRECTORY.fullmatch(link) else ""


def read_any_map(name: str, path: str, text: str) -> AnyGraph:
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
