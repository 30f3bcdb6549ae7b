"""The figures on each file and function, so that plain Cypher needs no plug-in."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

import rustworkx

from doxymap.graph.records import AlsoReaches, File, Include
from doxymap.graph.symbols import Calls, Function

# Reachability is kept as bit sets. Taking this many targets at a time bounds memory at 2 kB a file.
_BLOCK = 16_384


def with_metrics(files: Sequence[File], includes: Sequence[Include], also_reaches: Sequence[AlsoReaches]) -> list[File]:
    """External files keep zeros: every figure counts project files alone."""
    project = [file for file in files if not file.external]
    index = {file.key: number for number, file in enumerate(project)}
    direct = [(index[edge[0]], target) for edge in includes if (target := index.get(edge[1])) is not None]
    edges = direct + [(index[source], index[target]) for source, target, _ in also_reaches if target in index]
    fan_out = Counter(map(itemgetter(0), direct))
    fan_in = Counter(map(itemgetter(1), direct))

    groups = _groups_leaves_first(len(project), edges)
    group_of = [0] * len(project)
    for number, group in enumerate(groups):
        for member in group:
            group_of[member] = number
    last = len(groups) - 1
    below: list[list[int]] = [[] for _ in groups]
    above: list[list[int]] = [[] for _ in groups]
    for source, target in edges:
        upper, lower = group_of[source], group_of[target]
        if upper != lower:
            above[lower].append(upper)
            below[last - upper].append(last - lower)
    sizes = [len(group) for group in groups]
    dependencies = _count_reached(sizes, above)
    dependents = _count_reached(sizes[::-1], below)[::-1]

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


def _count_reached(sizes: list[int], leading: list[list[int]]) -> list[int]:
    """How many other files a member of each group reaches. `leading` has the groups that lead to each: later ones.

    Each block of targets is carried only to the groups that reach it.
    """
    counts, start = [size - 1 for size in sizes], 0
    while start < len(sizes):
        reached: dict[int, int] = {}
        waiting, used, end = bytearray(len(sizes)), 0, start
        while end < len(sizes) and used < _BLOCK:
            waiting[end] = bool(leading[end])
            used += sizes[end] * waiting[end]
            end += 1
        group, used = waiting.find(1, start), 0
        while group >= 0:
            bits = reached.pop(group, 0)
            counts[group] += bits.bit_count()
            if group < end and leading[group]:
                bits |= ((1 << sizes[group]) - 1) << used
                used += sizes[group]
            for later in leading[group]:
                if later in reached:
                    reached[later] |= bits
                else:
                    reached[later], waiting[later] = bits, 1
            group = waiting.find(1, group + 1)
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
