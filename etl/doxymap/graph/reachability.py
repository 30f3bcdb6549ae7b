"""How many nodes each node reaches, and how many reach it, in one pass over the edges.

Each node gets a bit set of the nodes that it reaches. Its size is the one figure, and a tally of all sets the other.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat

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
        # Half of all files are sources, which nothing includes. They are in no cycle, and need no bit.
        entered = set(chain.from_iterable(below))
        self._sources = [node for node in range(len(below)) if node not in entered]
        self._add_edges_of([node for node in range(len(below)) if node in entered])
        self._inner = [each for each in rustworkx.strongly_connected_components(self._digraph) if each[0] in entered]
        """The groups that are no source."""
        self.groups = self._inner + [[node] for node in self._sources]
        """Strongly connected, each after all that it reaches."""

    def counts(self) -> Iterator[tuple[list[int], int, int]]:
        """Each group, how many other nodes a member reaches, and how many reach it."""
        reached, reaching = [-1] * len(self._inner) + [0] * len(self._sources), [0] * len(self.groups)
        blocks = self._blocks()
        if len(blocks) > 1:  # Only `_leading_to` needs these.
            self._add_edges_of(self._sources)
        for block in blocks:
            numbers, tally = range(len(self.groups)) if len(blocks) == 1 else self._leading_to(block), Tally()
            for number, bits in self._sets(numbers, block):
                reached[number] += bits.bit_count()
                tally.add(bits, len(self.groups[number]))
            totals = tally.totals()
            for number, position in block.items():
                reaching[number] = totals[position] - 1
        return zip(self.groups, reached, reaching, strict=True)

    def _add_edges_of(self, nodes: Sequence[int]) -> None:
        targets = map(self._below.__getitem__, nodes)
        self._digraph.extend_from_edge_list(chain.from_iterable(map(zip, map(repeat, nodes), targets)))

    def _sets(self, numbers: Iterable[int], block: Block) -> Iterator[tuple[int, int]]:
        """What each of these groups reaches of the block, itself too."""
        sets, below = [0] * len(self._below), self._below
        for number in numbers:
            group = self.groups[number]
            bits = ((1 << len(group)) - 1) << block[number] if number in block else 0
            for member in group:
                for target in below[member]:
                    if more := sets[target]:
                        bits = bits | more if bits else more
            if number < len(self._inner):
                for member in group:
                    sets[member] = bits
            yield number, bits

    def _blocks(self) -> list[Block]:
        size = max(_SMALLEST_BLOCK, _ALL_BITS // (len(self._inner) + 1))
        blocks, used = [Block()], 0
        for number, group in enumerate(self._inner):
            if used >= size:
                blocks.append({})
                used = 0
            blocks[-1][number] = used
            used += len(group)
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
