"""What both engines store beyond a graph's own records."""

from dataclasses import asdict

from doxymap.graph.formats import GRAPH
from doxymap.graph.model import Graph
from doxymap.graph.records import Tree
from doxymap.graph.schema import Schema
from doxymap.load.store import now


def id_prefix(tree: str) -> str:
    """A node's `id` is this and its key. No tree's name has a colon, so ids of two trees never meet."""
    return f"{tree}:"


def tree_properties(tree: Tree, state: str, changed_at: str | None, version: int = GRAPH.version) -> dict[str, object]:
    return asdict(tree) | {"state": state, "changed_at": changed_at, "format": version}


def ownership(owned: Schema) -> dict[str, object]:
    """The property of a Tree node in Neo4j that names the labels and types which are doxymap's in that tree."""
    return {"_owns": " ".join(owned.names)}


def ready_properties(graph: Graph, fingerprint: str | None, owned: Schema) -> dict[str, object]:
    """Those of the Tree node in Neo4j once this graph is in."""
    time = now()
    return {
        **tree_properties(graph.tree, "ready", time),
        **ownership(owned),
        "_files": len(graph.files),
        "_includes": len(graph.includes),
        "_checked_at": time,
        "_fingerprint": fingerprint,
    }
