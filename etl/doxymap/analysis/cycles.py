"""Strongly connected groups. Single cycles are never listed: a group of twenty files can hold billions."""

from collections.abc import Mapping
from typing import NamedTuple

from doxymap.analysis.cut import small_cut
from doxymap.analysis.network import include_pairs, reach_pairs, strong_groups
from doxymap.graph.model import Graph
from doxymap.graph.pair import Pair


class Cycle(NamedTuple):
    members: tuple[str, ...]
    """Keys of files or of directories, sorted."""
    cut: tuple[Pair, ...]
    """Without these edges no cycle is left among the members, and none of them can be spared."""
    proven: bool
    """False if an ALSO_REACHES edge runs inside the group."""


def file_cycles(graph: Graph) -> list[Cycle]:
    """The largest group first."""
    includes = set(include_pairs(graph))
    # Where there is a choice, the cut names an #include line that someone can go and remove.
    weights = {pair: 1 if pair in includes else 2 for pair in reach_pairs(graph)}
    return _cycles(weights, proven=includes)


def directory_cycles(graph: Graph) -> list[Cycle]:
    """The largest group first. The cut prefers dependencies with few includes behind them."""
    weights = {(edge.source, edge.target): edge.direct for edge in graph.depends_on if edge.direct}
    return _cycles(weights, proven=set(weights))


def _cycles(weights: Mapping[Pair, int], proven: set[Pair]) -> list[Cycle]:
    found = [
        Cycle(members, tuple(small_cut({pair: weights[pair] for pair in inside})), proven.issuperset(inside))
        for members, inside in strong_groups(weights).items()
    ]
    return sorted(found, key=lambda cycle: (-len(cycle.members), cycle.members))
