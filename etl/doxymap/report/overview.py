"""The figures and findings on the report's first view."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from typing import get_args

from doxymap.analysis.cost.dominators import Costs, include_costs
from doxymap.analysis.cycles import Cycle, directory_cycles, file_cycles
from doxymap.graph.model import Graph
from doxymap.graph.pair import Pair
from doxymap.graph.records import Evidence, File

_TOP = 10

_EVIDENCE_MEANINGS: dict[Evidence, str] = {
    "page": "An #include line on the file's page",
    "map-edge": "An edge in an image map",
    "dot": "An edge in a DOT file",
    "svg": "An edge in an SVG picture",
    "map-order": "The order of an image map's areas",
    "listing": "An #include line in the file's source listing",
}


@dataclass(frozen=True, slots=True)
class Overview:
    files: dict[str, File]
    project_files: int
    externals: int
    directories: int
    includes: int
    """Between project files."""
    file_cycles: list[Cycle]
    directory_cycles: list[Cycle]
    direct: dict[Pair, int]
    hubs: list[File]
    heaviest: list[File]
    costs: Costs
    evidence: list[tuple[Evidence, str, int]]
    """Each kind that occurs, what it means, and how many includes rest on it."""
    possible: int
    maybe_direct: int
    indirect: int
    unresolved: list[File]

    def includes_behind(self, *dependencies: Pair) -> int:
        return sum(self.direct[pair] for pair in dependencies)


def overview_of(graph: Graph, breaches: Container[Pair] = ()) -> Overview:
    files = {file.key: file for file in graph.files}
    project = [file for file in graph.files if not file.external]
    evidence = Counter(include.evidence for include in graph.includes)
    maybe_direct = sum(edge.maybe_direct for edge in graph.also_reaches)
    costs = include_costs(graph)
    return Overview(
        files=files,
        project_files=len(project),
        externals=len(files) - len(project),
        directories=sum(directory.path != "." for directory in graph.directories),
        includes=sum(not files[include.target].external for include in graph.includes),
        file_cycles=file_cycles(graph, breaches),
        directory_cycles=directory_cycles(graph, breaches),
        direct={(edge.source, edge.target): edge.direct for edge in graph.depends_on},
        hubs=sorted((file for file in project if file.fan_in), key=lambda file: -file.fan_in)[:_TOP],
        heaviest=sorted((file for file in project if file.dependencies), key=lambda file: -file.dependencies)[:_TOP],
        costs=costs._replace(includes=costs.includes[:_TOP]),
        evidence=[(kind, _EVIDENCE_MEANINGS[kind], evidence[kind]) for kind in get_args(Evidence) if evidence[kind]],
        possible=len(graph.may_include),
        maybe_direct=maybe_direct,
        indirect=len(graph.also_reaches) - maybe_direct,
        unresolved=[file for file in project if not file.resolved],
    )
