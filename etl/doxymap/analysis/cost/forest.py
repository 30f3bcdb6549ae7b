"""The dominator trees of many source files at once.

Neighbouring sources reach much the same headers in much the same way, so each step is taken for all of them together:
a set of sources is an integer with a bit for each. A *slot* is a file as some of the sources see it. Only a file in a
cycle has several, as its dominators depend on where the cycle is entered. Dominators have the lower slots.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import rustworkx

ROOT = -1
"""The slot of each source in its own tree."""

Split = dict[int, int]
"""Sets of sources that do not overlap, by slot."""


class Way(NamedTuple):
    """An edge, and the sources that can take it."""

    slot: int
    includer: int
    sources: int


class Slot(NamedTuple):
    file: int
    above: Split
    """The immediate dominator for each source that reaches the file."""
    sole_ways: list[tuple[int, int]]
    """An includer, and the sources for which its include is the only way in."""


class Forest:
    def __init__(
        self, successors: Sequence[Sequence[int]], groups: Mapping[int, Sequence[int]], rank: Sequence[int]
    ) -> None:
        """`groups` has the members of each cycle by its rank. No edge leads to a lower rank."""
        self._successors, self._groups, self._rank = successors, groups, rank
        self._slots: list[Slot] = []
        self._ways: dict[int, list[Way]] = defaultdict(list)

    def grow(self, roots: Sequence[int]) -> list[Slot]:
        bit_of = {root: 1 << place for place, root in enumerate(roots)}
        self._slots, done = [], set()
        for file in sorted(self._reached(roots), key=self._rank.__getitem__):
            if (rank := self._rank[file]) not in self._groups:
                if ways := self._ways.pop(file, None):
                    once = _taking_one(ways)
                    sole = [(way.includer, alone) for way in ways if (alone := way.sources & once)]
                    self._add(Slot(file, self._meet(ways), sole))
                if file in bit_of:
                    self._lead_on(ROOT, file, bit_of[file])
            elif rank not in done:
                done.add(rank)
                self._add_cycle(self._groups[rank], bit_of)
        return self._slots

    def _reached(self, roots: Sequence[int]) -> set[int]:
        found, rim = set(roots), set(roots)
        while rim := {each for file in rim for each in self._successors[file]} - found:
            found |= rim
        return found

    def _add(self, slot: Slot) -> int:
        self._slots.append(slot)
        self._lead_on(len(self._slots) - 1, slot.file, sum(slot.above.values()))
        return len(self._slots) - 1

    def _lead_on(self, slot: int, file: int, sources: int) -> None:
        way, rank = Way(slot, file, sources), self._rank[file]
        for each in self._successors[file]:
            if self._rank[each] != rank:
                self._ways[each].append(way)

    def _meet(self, ways: Sequence[Way]) -> Split:
        """For each source, the nearest slot that dominates all of its ways."""
        seen = at_root = sum({way.sources for way in ways if way.slot == ROOT})
        found: Split = {}
        for slot, _, sources in reversed(ways):  # The deepest first, so that no stretch is climbed twice.
            if again := sources & seen & ~at_root:
                parted = {each: shared for each, theirs in found.items() if (shared := theirs & again)}
                for each, shared in parted.items():
                    if rest := found.pop(each) ^ shared:
                        found[each] = rest
                at_root |= again ^ self._climb(parted, {slot: again}, found)
            if new := sources & ~seen:
                found[slot] = found.get(slot, 0) | new
                seen |= new
        return found | {ROOT: at_root} if at_root else found

    def _climb(self, one: Split, other: Split, found: Split) -> int:
        """Moves the lower of each source's two slots up until they meet. Returns those that meet below the root."""
        met = at_root = 0
        while one and other:
            slot = max(max(one), max(other))
            left, right = one.pop(slot, 0) & ~at_root, other.pop(slot, 0) & ~at_root
            if both := left & right:
                found[slot] = found.get(slot, 0) | both
                met |= both
            for side, sources in ((one, left ^ both), (other, right ^ both)):
                for upper, theirs in self._slots[slot].above.items() if sources else ():
                    if moving := sources & theirs:
                        if upper == ROOT:
                            at_root |= moving
                        else:
                            side[upper] = side.get(upper, 0) | moving
        return met

    def _add_cycle(self, members: Sequence[int], bit_of: Mapping[int, int]) -> None:
        """One search for each set of entries, and one for each source that is a member."""
        entries = {file: ways for file in members if (ways := self._ways.pop(file, None))}
        numbers = {file: number for number, file in enumerate(members)}
        inside: rustworkx.PyDiGraph[int | None, None] = rustworkx.PyDiGraph()
        outside = inside.add_nodes_from([*members, None])[-1]
        inside.extend_from_edge_list(
            [(numbers[file], numbers[each]) for file in members for each in self._successors[file] if each in numbers]
        )
        before = self._meet(sorted(way for ways in entries.values() for way in ways))
        once = {file: _taking_one(ways) for file, ways in entries.items()}
        for sources, entered in _by_entries(entries):
            inside.extend_from_edge_list([(outside, numbers[file]) for file in entered])
            top = {slot: shared for slot, theirs in before.items() if (shared := theirs & sources)}
            ways_in = {
                file: [(way.includer, alone) for way in entries[file] if (alone := way.sources & once[file] & sources)]
                for file in entered
            }
            self._add_tree(inside, outside, top, sources, ways_in)
            inside.remove_edges_from([(outside, numbers[file]) for file in entered])
        for file in (each for each in members if each in bit_of):
            self._lead_on(ROOT, file, bit_of[file])
            self._add_tree(inside, numbers[file], {ROOT: bit_of[file]}, bit_of[file], {})

    def _add_tree(
        self,
        inside: "rustworkx.PyDiGraph[int | None, None]",
        start: int,
        top: Split,
        sources: int,
        ways_in: Mapping[int, list[tuple[int, int]]],
    ) -> None:
        """`top` dominates the whole cycle, and `ways_in` are the sole ways from outside to each entry."""
        dominators = rustworkx.immediate_dominators(inside, start)
        order, under = _in_preorder(dominators, start)
        slots: dict[int, int] = {}
        for node in order[1:]:
            file, upper = inside[node], dominators[node]
            assert file is not None
            # An includer that is itself reached only through this file is no second way in.
            includers = [
                inside[each]
                for each in inside.predecessor_indices(node)
                if each in under and under[each].start not in under[node]
            ]
            sole = [] if len(includers) > 1 else ways_in[file] if includers[0] is None else [(includers[0], sources)]
            slots[node] = self._add(Slot(file, top if upper == start else {slots[upper]: sources}, sole))


def _taking_one(ways: Sequence[Way]) -> int:
    seen = again = 0
    for way in ways:
        again |= seen & way.sources
        seen |= way.sources
    return seen ^ again


def _by_entries(entries: Mapping[int, Sequence[Way]]) -> Iterator[tuple[int, list[int]]]:
    parts: dict[int, list[int]] = {-1: []}
    for file, ways in entries.items():
        entering = 0
        for way in ways:
            entering |= way.sources
        for sources in [each for each in parts if each & entering]:
            entered = parts.pop(sources)
            parts |= {sources & ~entering: [*entered]} if sources & ~entering else {}
            entered.append(file)
            parts[sources & entering] = entered
    return ((sources, entered) for sources, entered in parts.items() if entered)


def _in_preorder(dominators: Mapping[int, int], start: int) -> tuple[list[int], dict[int, range]]:
    """The nodes, and the places in that order of each with all that it dominates."""
    children: dict[int, list[int]] = defaultdict(list)
    for node, upper in dominators.items():
        children[upper] += [node] * (node != start)
    order, waiting = [], [start]
    while waiting:
        order.append(waiting.pop())
        waiting += children[order[-1]]
    sizes = dict.fromkeys(order, 1)
    for node in reversed(order[1:]):
        sizes[dominators[node]] += sizes[node]
    return order, {node: range(place, place + sizes[node]) for place, node in enumerate(order)}
