"""The figures on each file and function, so that plain Cypher needs no plug-in."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from operator import itemgetter

from doxymap.graph.reachability import Reachability
from doxymap.graph.records import AlsoReaches, File, Include
from doxymap.graph.symbols import Calls, Function


def with_metrics(files: Sequence[File], includes: Sequence[Include], also_reaches: Sequence[AlsoReaches]) -> list[File]:
    """External files keep zeros: every figure counts project files alone."""
    project = [file for file in files if not file.external]
    index = {file.key: number for number, file in enumerate(project)}
    below = _targets(index, includes)
    fan_out, fan_in = list(map(len, below)), Counter(chain.from_iterable(below))
    further = _targets(index, also_reaches) if also_reaches else []
    for direct, more in zip(below, further, strict=False):
        direct += more

    measured = [file for file in files if file.external]
    for group, reached, reaching in Reachability(below, {*fan_in, *chain.from_iterable(further)}).counts():
        cycle = min(project[member].path for member in group) if len(group) > 1 else None
        for member in group:
            file, figures = project[member], (fan_in.get(member, 0), fan_out[member], reached, reaching, cycle)
            measured.append(File._make(file[:7] + figures + file[12:]))
    return measured


def _targets(index: dict[str, int], edges: Sequence[Include | AlsoReaches | Calls]) -> list[list[int]]:
    """Those of each node. It is fastest where the edges of one source stand together."""
    below: list[list[int]] = [[] for _ in index]
    for source, its in groupby(edges, itemgetter(0)):
        if source in index:
            below[index[source]] += [number for edge in its if (number := index.get(edge[1])) is not None]
    return below


def with_recursion(functions: Sequence[Function], calls: Sequence[Calls]) -> list[Function]:
    """`cycle` is the first name among the functions that call each other, or a function's own if it calls itself."""
    below = _targets({function.key: number for number, function in enumerate(functions)}, calls)
    found = []
    for group in Reachability(below, set(chain.from_iterable(below))).groups:
        is_cycle = len(group) > 1 or group[0] in below[group[0]]
        cycle = min(functions[member].name for member in group) if is_cycle else None
        found += [functions[member]._replace(cycle=cycle) for member in group]
    return found
