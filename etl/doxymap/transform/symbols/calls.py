"""The direct calls that graphs and lists of references prove."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from doxymap.extract.symbols.records import Member, Symbols, is_constructor
from doxymap.extract.versions import may_invent_loops, may_invent_making
from doxymap.graph.pair import Pair
from doxymap.graph.symbols import STRENGTH, Calls, SymbolEvidence
from doxymap.transform.files.area_order import AreaOrder, Run
from doxymap.transform.symbols.functions import Functions


class FoundCalls(NamedTuple):
    edges: list[Calls]
    open: int
    """How many further pairs of functions a map without edges leaves undecided."""
    warnings: list[str]


def find_calls(found: Symbols, functions: Functions, doxygen: str | None, *, lists_sources: bool) -> FoundCalls:
    shows_definitions = lists_sources or any(member.definition for member in found.members)
    proven: dict[Pair, SymbolEvidence] = {}
    runs = []
    for graph in found.call_graphs:
        if graph.edges is None:
            runs += [Run(graph, functions.key_of)] if graph.root in functions.key_of else []
            continue
        keys = [functions.key_of.get(link) for link in (graph.root, *graph.links[1:])]
        evidence: SymbolEvidence = "dot" if graph.form == "dot" else "svg" if graph.form == "svg" else "map-edge"
        for near, far in graph.edges:
            source, target = (keys[near], keys[far]) if graph.direction == "includes" else (keys[far], keys[near])
            if source and target:
                proven[source, target] = min(evidence, proven.get((source, target), evidence), key=STRENGTH.__getitem__)
    for pair in _listed(found.members, functions):
        proven.setdefault(pair, "page")

    undecided: set[Pair] = set()
    order = AreaOrder(runs, {pair for pair in proven if pair[0] != pair[1]}, lambda source, target: True)
    for run in order.runs:
        proven |= {pair: "map-order" for pair in run.edges(1, run.proven) if pair not in proven and pair[0] != pair[1]}
        undecided.update(pair for pair in run.edges(run.proven, run.end) if order.possible(*pair))

    proven = {
        (source, called): evidence
        for (source, target), evidence in proven.items()
        if (called := functions.in_sight(source, target))
    }
    false, unsure = _false_loops(found, functions, proven.keys(), doxygen, shows_definitions)
    mere_types, doubted = _types_taken_for_calls(found, functions, proven.keys(), doxygen)
    false |= mere_types | doubted
    warning = (
        f"This Doxygen shows every function as calling itself, so no such call is stored for {len(unsure):,} of them. "
        "Listings would tell which really do: set SOURCE_BROWSER = YES."
    )
    edges = [Calls(*pair, evidence) for pair, evidence in proven.items() if pair not in false and pair not in unsure]
    return FoundCalls(edges, len(undecided - proven.keys() | doubted), [warning] if unsure else [])


def _listed(members: Sequence[Member], functions: Functions) -> Iterator[Pair]:
    forward = _directions(members)
    for member in members:
        here = functions.key_of[member.link]
        for reference in member.references:
            if (other := functions.referred_to(reference)) and reference.phrase in forward:
                yield (here, other) if forward[reference.phrase] else (other, here)


def _directions(members: Sequence[Member]) -> dict[str, bool]:
    """Whether each phrase means "References". In any language, that list comes first where a function has both."""
    orders = Counter(tuple(dict.fromkeys(each.phrase for each in member.references)) for member in members)
    both = next((order for order, _ in orders.most_common() if len(order) == 2), ("", ""))
    return {both[0]: True, both[1]: False, "References": True, "Referenced by": False}


def _types_taken_for_calls(
    found: Symbols, functions: Functions, pairs: Collection[Pair], doxygen: str | None
) -> tuple[set[Pair], set[Pair]]:
    """Later Doxygens link `const Widget &` to Widget's constructor. Those calls that a listing refutes, or else may."""
    types = {
        key: {functions.key_of.get(each) for each in body.as_types}
        for body in found.bodies
        if (key := functions.key_of.get(body.link))
    }
    false, doubted = set[Pair](), set[Pair]()
    for source, target in pairs:
        name, signature = functions.copies[target][0].name, functions.copies[source][0].signature
        if is_constructor(name) and target in types.get(source, ()):
            false.add((source, target))
        elif is_constructor(name) and source not in types and may_invent_making(doxygen):
            doubted.update([(source, target)] if name.rpartition("::")[2] in re.findall(r"\w+", signature) else ())
    return false, doubted


def _false_loops(
    found: Symbols, functions: Functions, pairs: Collection[Pair], doxygen: str | None, shows_definitions: bool
) -> tuple[set[Pair], set[Pair]]:
    """Those that a listing refutes, and those that nothing can vouch for.

    Doxygen takes a function's name in its own definition for a call: 1.18 always, also of another overload, and earlier
    ones where the definition shares a line with its class's.
    """
    names = {key: copies[0].name for key, copies in functions.copies.items()}
    loops = {(source, target) for source, target in pairs if names[source] == names[target]}
    is_suspect = may_invent_loops(doxygen)
    is_suspect &= 2 * len({source for source, _ in loops}) > len({source for source, _ in pairs})
    loops = {pair for pair in loops if is_suspect or pair[0] == pair[1]}
    called: dict[str, set[str]] = {}
    if shows_definitions:  # Then one that shows none has no body.
        called = {key: set() for key, _ in loops if not any(each.definition for each in functions.copies[key])}
    for link, repeated, _ in found.bodies:
        if key := functions.key_of.get(link):
            namesakes = [each for each in map(functions.key_of.get, repeated) if each and names[each] == names[key]]
            called.setdefault(key, set()).update(namesakes[1:])
    false = {(source, target) for source, target in loops if target not in called.get(source, {target})}
    return false, {pair for pair in loops if is_suspect and pair[0] not in called}
