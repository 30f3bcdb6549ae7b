"""What both engines store beyond a graph's own records."""

from collections.abc import Iterator
from dataclasses import asdict

from doxymap.load.store import now
from doxymap.model import GRAPH_FORMAT, Graph, Tree


def id_prefix(tree: str) -> str:
    """A node's `id` is this and its key. No tree's name has a colon, so ids of two trees never meet."""
    return f"{tree}:"


def tree_properties(tree: Tree, state: str, changed_at: str | None) -> dict[str, object]:
    return asdict(tree) | {"state": state, "changed_at": changed_at, "format": GRAPH_FORMAT}


def ready_properties(graph: Graph, fingerprint: str | None) -> dict[str, object]:
    """Those of the Tree node in Neo4j once this graph is in."""
    time = now()
    return tree_properties(graph.tree, "ready", time) | {
        "_files": len(graph.files),
        "_includes": len(graph.includes),
        "_checked_at": time,
        "_fingerprint": fingerprint,
    }


def contained_files(graph: Graph) -> Iterator[tuple[str, str]]:
    """The keys of each directory and a file right in it."""
    return ((directory, file.key) for file in graph.files if (directory := file.directory))


def contained_directories(graph: Graph) -> Iterator[tuple[str, str]]:
    return ((parent, directory.key) for directory in graph.directories if (parent := directory.parent))
