"""Random small graphs, and the slow, plain answers to hold the real ones against."""

from hypothesis import strategies as st

from tests.graphs import graph_of

PROJECT = ["a/m.cpp", "a/p.h", "a/q.h", "a/x/n.cpp", "a/x/r.h", "b/o.cpp", "b/s.h", "b/t.h", "c/u.h", "v.h", "?w.h"]
EXTERNAL = ["<map>", "<sys/io.h>"]

_PAIRS = st.tuples(st.sampled_from(PROJECT), st.sampled_from(PROJECT + EXTERNAL)).filter(lambda pair: len({*pair}) == 2)


@st.composite
def graphs(draw, name="demo", partial=True):
    size = draw(st.sampled_from([0, 8, 14, 25]))
    includes = draw(st.sets(_PAIRS, min_size=size, max_size=size + 12))
    reaches = draw(st.sets(_PAIRS, max_size=4 if partial else 0)) - includes
    return graph_of(
        {source: [target for each, target in includes if each == source] for source in PROJECT},
        name,
        also_reaches=[(source, target, draw(st.booleans())) for source, target in sorted(reaches)],
    )


def long_chain(hops, name="demo"):
    """main.cpp, then h/1.h to h/HOPS.h."""
    files = ["main.cpp", *(f"h/{number}.h" for number in range(1, hops + 1))]
    return graph_of({files[number]: [files[number + 1]] for number in range(hops)}, name)


def includes_of(graph):
    return {edge[:2] for edge in graph.includes}


def edges_of(graph):
    return {edge[:2] for edge in (*graph.includes, *graph.also_reaches)}


def distances(edges, starts):
    found = dict.fromkeys(starts, 0)
    while more := {target for source, target in edges if source in found and target not in found}:
        found |= dict.fromkeys(more, max(found.values()) + 1)
    return found


def reached(edges, start):
    return distances(edges, [start]).keys() - {start}


def groups(edges):
    below = {source: reached(edges, source) for source, _ in edges}
    found = {frozenset({node} | {other for other in below[node] if node in below.get(other, ())}) for node in below}
    return {group for group in found if len(group) > 1}
