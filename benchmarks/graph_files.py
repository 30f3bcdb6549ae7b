"""The files that `doxymap load` takes."""

from pathlib import Path

from doxymap.model import GRAPH_FORMAT, Graph
from doxymap.stage_files import read_versioned, write_versioned


def read_graph(path: Path) -> Graph:
    return read_versioned(path, "graph", GRAPH_FORMAT, Graph)


def write_graph(path: Path, graph: Graph) -> None:
    write_versioned(path, "graph", GRAPH_FORMAT, graph)
