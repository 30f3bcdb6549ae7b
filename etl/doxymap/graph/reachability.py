"""How many nodes each node reaches, and how many reach it, in one pass over the edges.

Each node gets a bit set of the nodes that it reaches. Its size is the one figure, and a tally of all sets the other.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import chain, compress, count, repeat
from operator import or_

import rustworkx

# The sets take about this much memory, 512 MiB. A graph that needs more is counted a block of targets at a time.
_ALL_BITS = 1 << 32
_SMALLEST_BLOCK = 16_384

Block = dict[int, int]
"""The position of a group's first bit, by its number."""


class Reachability:
    def __init__(self, below: Sequence[Sequence[int]]) -> None:
        """`below` has the targets of each node's edges."""
        self._below = below
        self._digraph: rustworkx.PyDiGraph[int | None, None] = rustworkx.PyDiGraph()
        self._digraph.add_nodes_from(range(len(below)))
        self._digraph.extend_from_edge_list(chain.from_iterable(map(zip, map(repeat, count()), below)))
        self.groups = rustworkx.strongly_connected_components(self._digraph)
        """Strongly connected, each after all that it reaches."""

    def counts(self) -> Iterator[tuple[list[int], int, int]]:
        """Each group, how many other nodes a member reaches, and how many reach it."""
        is_target = [self._digraph.in_degree(group[0]) > 0 for group in self.groups]
        reached, reaching = [-each for each in is_target], [0] * len(self.groups)
        blocks = self._blocks(list(compress(count(), is_target)))
        for block in blocks:
            sets, tally = [0] * len(self._below), Tally()
            for number in range(len(self.groups)) if len(blocks) == 1 else self._leading_to(block):
                group = self.groups[number]
                bits = 0
                for member in group:
                    bits = reduce(or_, filter(None, map(sets.__getitem__, self._below[member])), bits)
                if number in block:
                    bits |= ((1 << len(group)) - 1) << block[number]
                for member in group if is_target[number] else ():
                    sets[member] = bits
                reached[number] += bits.bit_count()
                tally.add(bits, len(group))
            totals = tally.totals()
            for number, position in block.items():
                reaching[number] = totals[position] - 1
        return zip(self.groups, reached, reaching, strict=True)

    def _blocks(self, targets: Sequence[int]) -> list[Block]:
        size = max(_SMALLEST_BLOCK, _ALL_BITS // (len(targets) + 1))
        blocks, used = [Block()], 0
        for number in targets:
            if used >= size:
                blocks.append({})
                used = 0
            blocks[-1][number] = used
            used += len(self.groups[number])
        return blocks

    def _leading_to(self, numbers: Iterable[int]) -> list[int]:
        """These groups and all that reach one, in order."""
        joint = self._digraph.add_node(None)
        self._digraph.extend_from_edge_list([(self.groups[number][0], joint) for number in numbers])
        nodes = rustworkx.ancestors(self._digraph, joint)
        self._digraph.remove_node(joint)
        return sorted({self._group_of[node] for node in nodes})

    @cached_property
    def _group_of(self) -> dict[int, int]:
        return {member: number for number, group in enumerate(self.groups) for member in group}


class Tally:
    """Adds up bit sets by position, as a carry-save adder: three sets of one weight become a sum and a carry."""

    def __init__(self) -> None:
        self._by_weight: dict[int, list[int]] = defaultdict(list)

    def add(self, bits: int, weight: int) -> None:
        while len(waiting := self._by_weight[weight]) == 2:
            first, second = waiting
            either = first ^ second
            waiting[:] = [either ^ bits]
            bits, weight = first & second | either & bits, 2 * weight
        waiting.append(bits)

    def totals(self) -> Sequence[int]:
        """By position, as far as any set goes. Each bit is widened to 32, so that one sum adds up all positions."""
        weighted = ((weight, bits) for weight, sets in self._by_weight.items() for bits in sets)
        total = sum(weight * int("0000000".join(f"{bits:b}"), 16) for weight, bits in weighted)
        length = total.bit_length() // 32 + 1
        return struct.unpack(f"<{length}I", total.to_bytes(4 * length, "little"))
