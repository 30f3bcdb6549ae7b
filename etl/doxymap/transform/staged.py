"""The transform stage's file."""

from dataclasses import dataclass, fields, replace

from doxymap.errors import InputError
from doxymap.model import Graph
from doxymap.transform.audit import Audit


@dataclass(frozen=True, slots=True)
class StagedGraph(Graph):
    """A graph, and what the load stage needs to apply the same guards as `run`."""

    audit: Audit | None = None
    named: bool = False
    """The tree's name was given, and not defaulted."""

    @classmethod
    def of(cls, graph: Graph, audit: Audit, *, named: bool) -> "StagedGraph":
        return cls(**{each.name: getattr(graph, each.name) for each in fields(Graph)}, audit=audit, named=named)

    def as_graph(self, name: str | None = None) -> Graph:
        """People edit and generate these files, so the graph is put in order and held to the model's rules."""
        graph = Graph(
            replace(self.tree, name=name or self.tree.name),
            tuple(sorted(self.files, key=lambda file: file.key)),
            tuple(sorted(self.directories)),
            tuple(sorted(self.includes)),
            tuple(sorted(self.also_reaches)),
            tuple(sorted(self.depends_on)),
        )
        if fault := _fault(graph):
            raise InputError(f"The graph of {graph.tree.name} is unsound: {fault}. Make it again with `transform`.")
        return graph


def _fault(graph: Graph) -> str | None:
    files, directories = {file.key for file in graph.files}, {each.key for each in graph.directories}
    if len(files) < len(graph.files) or len(directories) < len(graph.directories):
        return "two nodes have one key"
    holders = {file.directory for file in graph.files} | {each.parent for each in graph.directories}
    if lacking := {key for key in holders - directories if key}:
        return f"the directory {min(lacking)} is missing"
    for edges, nodes in ((graph.includes, files), (graph.also_reaches, files), (graph.depends_on, directories)):
        previous = None
        for edge in edges:
            ends = source, target = edge.source, edge.target
            if source == target or ends == previous or source not in nodes or target not in nodes:
                return f"the edge {source} -> {target} is a loop, is there twice, or lacks a node"
            previous = ends
    return None
