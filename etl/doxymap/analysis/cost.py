"""What each header, and each single include, alone pulls into source files.

The unit is a pair of a source file and another file that it reaches. A header's cost is the number of pairs that
would go if nothing included it; an include's cost is the number that would go with that one line. In the dominator
tree of a source file, those are the files at and under the header.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import rustworkx

from doxymap.analysis.network import include_pairs, numbered, reach_pairs
from doxymap.graph.model import Graph


class Cost(NamedTuple):
    header: str
    includer: str | None
    """None for the header as a whole, else the file whose one include of it is meant. Both are keys."""
    pairs: int
    sources: int
    """How many source files those pairs are spread over."""


class Costs(NamedTuple):
    """The dearest first. What costs nothing is left out."""

    headers: list[Cost]
    includes: list[Cost]
    total_pairs: int


def include_costs(graph: Graph) -> Costs:
    digraph, keys, numbers = numbered(reach_pairs(graph))
    roots = [numbers[file.key] for file in graph.files if file.kind == "source" and file.key in numbers]
    includers = [set(digraph.predecessor_indices(number)) for number in range(len(keys))]
    # Most of a hub's includers are source files, which no other source file reaches. They need no look each time.
    inner_includers = [[each for each in found if includers[each]] for found in includers]

    header_pairs, header_sources = [0] * len(keys), [0] * len(keys)
    include_totals: Counter[tuple[int, int]] = Counter()
    include_sources: Counter[tuple[int, int]] = Counter()
    total = 0
    for root in roots:
        dominators = rustworkx.immediate_dominators(digraph, root)
        sizes = _subtree_sizes(dominators, root)
        total += len(sizes)
        for header, size in sizes.items():
            header_pairs[header] += size
            header_sources[header] += 1
            above = dominators[header]
            if above not in includers[header]:
                continue
            for other in inner_includers[header]:
                if other != above and other in dominators and (size == 1 or not _is_under(other, header, dominators)):
                    break
            else:
                include_totals[above, header] += size
                include_sources[above, header] += 1

    proven = set(include_pairs(graph))
    headers = [Cost(key, None, header_pairs[number], header_sources[number]) for number, key in enumerate(keys)]
    includes = [
        Cost(keys[header], keys[includer], pairs, include_sources[includer, header])
        for (includer, header), pairs in include_totals.items()
        if (keys[includer], keys[header]) in proven
    ]
    return Costs(ranked(headers), ranked(includes), total)


def ranked(costs: list[Cost]) -> list[Cost]:
    return sorted(
        (cost for cost in costs if cost.pairs), key=lambda cost: (-cost.pairs, cost.header, cost.includer or "")
    )


def _subtree_sizes(dominators: Mapping[int, int], root: int) -> dict[int, int]:
    """For every node but the root, how many nodes it dominates, itself among them."""
    sizes = dict.fromkeys(dominators, 1)
    children = Counter(dominators.values())
    finished = list(dominators.keys() - children.keys())
    for node in finished:
        above = dominators[node]
        if above != root:
            sizes[above] += sizes[node]
            children[above] -= 1
            if not children[above]:
                finished.append(above)
    del sizes[root]
    return sizes


def _is_under(node: int, header: int, dominators: Mapping[int, int]) -> bool:
    """An includer that is itself reached only through the header, in a cycle, is no second way in."""
    while node != header and dominators[node] != node:
        node = dominators[node]
    return node == header
