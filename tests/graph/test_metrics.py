from unittest.mock import patch

import pytest
from hypothesis import given

from doxymap.graph import metrics, reachability
from tests.analysis.brute_force import edges_of, graphs, groups, includes_of, long_chain, reached


def figures(files):
    return {file.key: (file.fan_in, file.fan_out, file.dependencies, file.dependents, file.cycle) for file in files}


@pytest.mark.parametrize("block", [1, 2, 5, 1000])
@given(graph=graphs())
def test_the_metrics_agree_with_brute_force_wherever_the_blocks_end(block, graph):
    paths = {file.key: file.path for file in graph.files if not file.external}
    direct = {pair for pair in includes_of(graph) if pair[1] in paths}
    edges = {pair for pair in edges_of(graph) if pair[1] in paths}
    cycle = {key: min(paths[member] for member in group) for group in groups(edges) for key in group}
    expected = {
        file.key: (
            sum(target == file.key for _, target in direct),
            sum(source == file.key for source, _ in direct),
            len(reached(edges, file.key)),
            len(reached({(b, a) for a, b in edges}, file.key)),
            cycle.get(file.key),
        )
        for file in graph.files
    }
    with patch.multiple(reachability, _ALL_BITS=0, _SMALLEST_BLOCK=block):
        assert figures(metrics.with_metrics(graph.files, graph.includes, graph.also_reaches)) == expected


def test_a_chain_longer_than_one_block_is_counted_whole(monkeypatch):
    monkeypatch.setattr(reachability, "_ALL_BITS", 0)
    hops = reachability._SMALLEST_BLOCK + 10
    expected = {f"h/{n}.h": (1, int(n < hops), hops - n, n, None) for n in range(1, hops + 1)}
    assert figures(long_chain(hops).files) == expected | {"main.cpp": (0, 1, hops, 0, None)}
