"""The figures on each file and function, so that plain Cypher needs no plug-in."""

from collections import Counter
from collections.abc import Sequence

import rustworkx

from doxymap.graph.records import AlsoReaches, File, Include
from doxymap.graph.symbols import Calls, Function

# Reachability is kept as bit sets. Taking this many targets at a time bounds memory at 2 kB a file.
_BLOCK = 16_384


def with_metrics(files: Sequence[File], includes: Sequence[Include], also_reaches: Sequence[AlsoReaches]) -> list[File]:
    """External files keep zeros: every figure counts project files alone."""
    project = [file for file in files if not file.external]
    index = {file.key: number for number, file in enumerate(project)}
    direct = [(index[source], index[target]) for source, target, *_ in includes if target in index]
    edges = direct + [(index[source], index[target]) for source, target, _ in also_reaches if target in index]
    fan_out = Counter(source for source, _ in direct)
    fan_in = Counter(target for _, target in direct)

    groups = _groups_leaves_first(len(project), edges)
    group_of = {member: number for number, group in enumerate(groups) for member in group}
    last = len(groups) - 1
    below: list[list[int]] = [[] for _ in groups]
    above: list[list[int]] = [[] for _ in groups]
    for source, target in edges:
        upper, lower = group_of[source], group_of[target]
        if upper != lower:
            below[upper].append(lower)
            above[last - lower].append(last - upper)
    sizes = [len(group) for group in groups]
    dependencies = _count_reached(sizes, below)
    dependents = _count_reached(sizes[::-1], above)[::-1]

    measured = [file for file in files if file.external]
    for number, group in enumerate(groups):
        cycle = min(project[member].path for member in group) if len(group) > 1 else None
        measured += [
            project[member]._replace(
                fan_in=fan_in[member],
                fan_out=fan_out[member],
                dependencies=dependencies[number],
                dependents=dependents[number],
                cycle=cycle,
            )
            for member in group
        ]
    return measured


def _groups_leaves_first(count: int, edges: list[tuple[int, int]]) -> list[list[int]]:
    """Strongly connected groups, each after all that it reaches."""
    digraph: rustworkx.PyDiGraph[int | None, None] = rustworkx.PyDiGraph()
    digraph.add_nodes_from(range(count))
    digraph.extend_from_edge_list(edges)
    return rustworkx.strongly_connected_components(digraph)


def _count_reached(sizes: list[int], successors: list[list[int]]) -> list[int]:
    """How many other files a member of each group reaches. Successors have lower numbers."""
    counts = [-1] * len(sizes)
    start = 0
    while start < len(sizes):
        reached = [0] * len(sizes)
        used, end = 0, start
        while end < len(sizes) and used < _BLOCK:
            reached[end] = ((1 << sizes[end]) - 1) << used
            used += sizes[end]
            end += 1
        for group in range(start, len(sizes)):
            bits = reached[group]
            for successor in successors[group]:
                if more := reached[successor]:
                    bits |= more
            reached[group] = bits
            counts[group] += bits.bit_count()
        start = end
    return counts


def with_recursion(functions: Sequence[Function], calls: Sequence[Calls]) -> list[Function]:
    """`cycle` is the first name among the functions that call each other, or a function's own if it calls itself."""
    index = {function.key: number for number, function in enumerate(functions)}
    edges = [(index[source], index[target]) for source, target, _ in calls]
    looping = {source for source, target in edges if source == target}
    found = []
    for group in _groups_leaves_first(len(functions), edges):
        cycle = min(functions[member].name for member in group) if len(group) > 1 or group[0] in looping else None
        found += [functions[member]._replace(cycle=cycle) for member in group]
    return found
