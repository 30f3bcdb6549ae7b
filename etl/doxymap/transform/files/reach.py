"""Keeps what the maps show beyond the proven includes, so that no file's reach is lost."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

from doxymap.extract.graphs import FileGraph
from doxymap.graph.records import AlsoReaches
from doxymap.transform.files.directives import Resolved
from doxymap.transform.files.identity import Identities


def find_also_reaches(graphs: Iterable[FileGraph], found: Resolved, identities: Identities) -> list[AlsoReaches]:
    edges = [AlsoReaches(*edge, maybe_direct=True) for edge in found.undecided]
    below: dict[str, set[str]] = defaultdict(set)
    above: dict[str, set[str]] = defaultdict(set)
    # A link that was overruled still explains why a map shows what lies behind it.
    for source, target in (*found.includes, *found.may_include, *found.overruled, *found.undecided):
        if target in identities.files:
            below[source].add(target)
            above[target].add(source)
    all_known = all(file.external or key in found.complete for key, file in identities.files.items())
    explained: dict[tuple[str, bool], tuple[str, ...]] = {}
    # Small graphs first: what they add gives the larger ones a chain, which then need no edge of their own.
    for graph in sorted(graphs, key=lambda graph: (len(graph.links), graph.file)):
        forward = graph.direction == "includes"
        if all_known and not forward and not identities.nameless and graph.rooted and graph.links.count("") == 1:
            continue  # It shows only files whose includes are all stored.
        root, step = identities.key_of[graph.root], below if forward else above
        # A root reaches all of a neighbour's graph that has had its turn, and most graphs show nothing else.
        new = set(graph.links).difference(*[explained.get((key, forward), ()) for key in step[root]])
        explained[root, forward] = graph.links
        if _keys(new, identities) - step[root] <= {root}:
            continue
        if not _unreached(root, step, _keys(graph.links, identities)):
            continue
        reached = _walk(root, step, set())
        for key in map(identities.key_of.get, graph.links):
            if key and key not in reached and (forward or not identities.files[key].external):
                source, target = (root, key) if forward else (key, root)
                edges.append(AlsoReaches(source, target, maybe_direct=False))
                below[source].add(target)
                above[target].add(source)
                _walk(key, step, reached)
    return edges


def _keys(links: Iterable[str], identities: Identities) -> set[str]:
    return set(filter(None, map(identities.key_of.get, links)))


def _unreached(root: str, step: Mapping[str, set[str]], shown: set[str]) -> set[str]:
    """The quick test, which nearly always passes: the chains run through the files of the same graph."""
    frontier, shown = {root}, shown - {root}
    while frontier and shown:
        frontier = shown.intersection(chain.from_iterable(map(step.__getitem__, frontier)))
        shown -= frontier
    return shown


def _walk(start: str, step: Mapping[str, set[str]], reached: set[str]) -> set[str]:
    frontier = {start}
    while frontier:
        reached |= frontier
        frontier = set().union(*map(step.__getitem__, frontier)) - reached
    return reached
