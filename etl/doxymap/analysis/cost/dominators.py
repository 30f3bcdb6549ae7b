"""What each header, and each single include, alone pulls into source files.

The unit is a pair of a source file and another file that it reaches. A header's cost is the number of pairs that
would go if nothing included it; an include's cost is the number that would go with that one line. In the dominator
tree of a source file, those are the files at and under the header. Their lines add up in the same way.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import rustworkx

from doxymap.analysis.cost.sizes import Language, Sizes, no_sizes
from doxymap.analysis.network import include_pairs, numbered, reach_pairs
from doxymap.graph.model import Graph
from doxymap.graph.pair import Pair

_LINE = 1 << 40
"""A weight is lines times this, plus pairs, so that one pass adds up both."""


class Cost(NamedTuple):
    header: str
    includer: str | None
    """None for the header as a whole, else the file whose one include of it is meant. Both are keys."""
    pairs: int
    sources: int
    """How many source files those pairs are spread over."""
    lines: int = 0
    lowered: bool = False
    """`lines` leaves out what a conditional include may bring in anyway."""


class Costs(NamedTuple):
    """The most pairs first. What costs nothing is left out."""

    headers: list[Cost]
    includes: list[Cost]
    total_pairs: int
    total_lines: int


def include_costs(graph: Graph, sizes: Sizes | None = None) -> Costs:
    sizes = sizes or no_sizes(graph)
    weights: Counter[tuple[str, str | None]] = Counter()
    sources: Counter[tuple[str, str | None]] = Counter()
    pairs = reach_pairs(graph)
    total = sum(_add_costs(pairs, sizes.lines, language, weights, sources) for language in sizes.languages)
    surer = weights
    if any(language.possible for language in sizes.languages):
        surer = Counter()
        for language in sizes.languages:
            _add_costs([*pairs, *language.possible], sizes.lines, language, surer, Counter())
    proven = set(include_pairs(graph))
    costs = ranked(
        Cost(header, includer, weight % _LINE, sources[header, includer], lines, lines < weight // _LINE)
        for (header, includer), weight in weights.items()
        for lines in [min(weight, surer[header, includer]) // _LINE]
        if includer is None or (includer, header) in proven
    )
    headers, includes = ([each for each in costs if (each.includer is None) == whole] for whole in (True, False))
    return Costs(headers, includes, total % _LINE, total // _LINE)


def ranked(costs: Iterable[Cost], *, by_lines: bool = False) -> list[Cost]:
    return sorted(
        (cost for cost in costs if cost.pairs),
        key=lambda cost: (-cost.lines * by_lines, -cost.pairs, cost.header, cost.includer or ""),
    )


def _add_costs(
    pairs: Sequence[Pair],
    lines: Mapping[str, int],
    language: Language,
    weights: Counter[tuple[str, str | None]],
    sources: Counter[tuple[str, str | None]],
) -> int:
    """Adds what the sources of one language pay, by header and includer. Returns the weight of all that they read."""
    digraph, keys, numbers = numbered(pairs)
    includers = [set(digraph.predecessor_indices(number)) for number in range(len(keys))]
    # Most of a hub's includers are source files, which no other source file reaches. They need no look each time.
    inner_includers = [[each for each in found if includers[each]] for found in includers]
    own = [lines.get(key, 0) * _LINE + 1 for key in keys]
    for piece in language.pieces:
        node = digraph.add_node(None)
        digraph.extend_from_edge_list([(numbers[header], node) for header in piece.headers if header in numbers])
        own.append(piece.lines * _LINE)

    header_weights, header_sources = [0] * len(own), [0] * len(own)
    include_weights: Counter[tuple[int, int]] = Counter()
    include_sources: Counter[tuple[int, int]] = Counter()
    total = 0
    for root in (numbers[key] for key in language.sources if key in numbers):
        dominators = rustworkx.immediate_dominators(digraph, root)
        under = _subtree_weights(dominators, root, own)
        total += under.pop(root) - own[root]
        for header, weight in under.items():
            header_weights[header] += weight
            header_sources[header] += 1
            above = dominators[header]
            if header >= len(keys) or above not in includers[header]:
                continue
            is_leaf = weight % _LINE == 1
            for other in inner_includers[header]:
                if other != above and other in dominators and (is_leaf or not _is_under(other, header, dominators)):
                    break
            else:
                include_weights[above, header] += weight
                include_sources[above, header] += 1

    for number, key in enumerate(keys):
        weights[key, None] += header_weights[number]
        sources[key, None] += header_sources[number]
    for (includer, header), weight in include_weights.items():
        weights[keys[header], keys[includer]] += weight
        sources[keys[header], keys[includer]] += include_sources[includer, header]
    return total


def _subtree_weights(dominators: Mapping[int, int], root: int, own: Sequence[int]) -> dict[int, int]:
    """For every node, the weight of all that it dominates, itself among them."""
    weights = {node: own[node] for node in dominators}
    children = Counter(dominators.values())
    finished = list(dominators.keys() - children.keys())
    for node in finished:
        above = dominators[node]
        weights[above] += weights[node]
        children[above] -= 1
        if not children[above]:  # Never the root, which is its own dominator.
            finished.append(above)
    return weights


def _is_under(node: int, header: int, dominators: Mapping[int, int]) -> bool:
    """An includer that is itself reached only through the header, in a cycle, is no second way in."""
    while node != header and dominators[node] != node:
        node = dominators[node]
    return node == header
