"""Joins stored trees where one links to another's files through a tag file. No relationship does so in a store."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from doxymap.analysis.caveats import counted
from doxymap.graph.model import Graph
from doxymap.graph.records import File


class Joined(NamedTuple):
    graph: Graph
    """The files of all, and the edges between them. Each key is an id: it starts with its tree's name."""
    notes: tuple[str, ...]


def page_name(address: str | None) -> str:
    """The same for a file's page and its listing, wherever they are published."""
    return re.sub(r"(?:[_-]source)?\.\w+(?:#.*)?$", "", (address or "").rpartition("/")[2])


def joined(graphs: Sequence[Graph]) -> Joined:
    own = defaultdict(list)
    for graph in graphs:
        for file in (each for each in graph.files if not each.external):
            own[file.name].append((graph.tree.name, file))
    ids, notes = {}, []
    for graph in graphs:
        name, unjoined = graph.tree.name, []
        for file in graph.files:
            namesakes = [each for each in own[file.name] if each[0] != name] if file.external else []
            linked = [(tree, each) for tree, each in namesakes if _is_linked(file, each)]
            ids[name, file.key] = f"{linked[0][0]}:{linked[0][1].key}" if len(linked) == 1 else f"{name}:{file.key}"
            if len(linked) != 1 and any(f"/{each.path}".endswith(f"/{file.path}") for _, each in namesakes):
                unjoined.append(file.key)
        if unjoined:
            notes.append(
                f"{name} names {counted(len(unjoined), 'header')} like another tree's, such as {unjoined[0]}, with no "
                "link to just one page there, so this may be incomplete. Build it with that tree's current tag file."
            )
    edges = {
        field: tuple(
            edge._replace(source=ids[graph.tree.name, edge.source], target=ids[graph.tree.name, edge.target])
            for graph in graphs
            for edge in getattr(graph, field)
        )
        for field in ("includes", "may_include", "also_reaches")
    }
    files = tuple(file._replace(key=f"{graph.tree.name}:{file.key}") for graph in graphs for file in graph.files)
    return Joined(replace(graphs[0], files=files, **edges), tuple(notes))  # type: ignore[arg-type]


def _is_linked(external: File, candidate: File) -> bool:
    return bool(external.remote_page) and page_name(external.remote_page) == page_name(candidate.page)
