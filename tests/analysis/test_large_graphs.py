"""The searches that are made for large graphs give just what the plain ones do."""

import random
from collections import Counter
from itertools import product

import networkx
import pytest

from doxymap.analysis.cost import dominators
from doxymap.analysis.reach import Chains
from doxymap.analysis.rules.cycle_chains import CycleFinder
from doxymap.graph import reachability
from doxymap.graph.directories import Weights, ancestors_of
from doxymap.graph.records import MayInclude
from tests.graphs import graph_of

SEEDS = range(40)


def random_edges(seed):
    """Mostly downwards, with from none to many that lead back."""
    luck = random.Random(seed)
    names = [f"f{number:02}.{luck.choice(['h', 'h', 'c'])}" for number in range(luck.randint(5, 30))]
    backwards = luck.choice([0, 0.05, 0.2, 0.5])
    pairs = (sorted(luck.sample(names, 2), reverse=luck.random() < backwards) for _ in range(2 * len(names)))
    return luck, names, sorted(set(map(tuple, pairs)))


def graph_with(edges):
    return graph_of({name: [target for source, target in edges if source == name] for name, _ in edges})


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cost_is_what_goes_when_the_header_or_include_does(seed, monkeypatch):
    luck, _, edges = random_edges(seed)
    monkeypatch.setattr(dominators, "_SOURCES_AT_ONCE", luck.choice([2, 64]))
    whole = networkx.DiGraph(edges)
    sources = [name for name in whole if name.endswith(".c")]

    def cost(gone):
        less = networkx.restricted_view(whole, [], gone)
        lost = [len(networkx.descendants(whole, each)) - len(networkx.descendants(less, each)) for each in sources]
        return sum(lost), sum(map(bool, lost))

    expected = {(name, None): cost(list(whole.in_edges(name))) for name in whole}
    expected |= {(target, source): cost([(source, target)]) for source, target in edges}
    costs = dominators.include_costs(graph_with(edges))
    assert {each[:2]: each[2:4] for each in costs.headers + costs.includes} == {
        subject: figures for subject, figures in expected.items() if figures[0]
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_searches_from_the_other_end_choose_the_same_chains(seed):
    luck, names, edges = random_edges(seed)
    finder, plain = CycleFinder(edges), Chains(edges, edges)
    for source, target in edges:
        back = plain.shortest([target], {source})
        assert finder.back(source, target) == (back and [source, *back.keys])

    possible = luck.sample(edges, 3)
    reaches = [pair for pair in edges if pair not in possible]
    chains = Chains(reaches[::2], reaches, [MayInclude(*pair, "conditional", 1, "X") for pair in possible])
    for sizes in ((4, 2), (2, 4)):
        starts, goals = (set(luck.sample(names, size)) for size in sizes)
        each = (chain for start in starts for chain in chains.each([start], goals, starts | goals))
        assert sorted(chains.between(starts, goals, starts | goals)) == sorted(one for one in each if one.keys[1:])


@pytest.mark.parametrize("seed", SEEDS)
def test_metrics_in_small_blocks(seed, monkeypatch):
    monkeypatch.setattr(reachability, "_ALL_BITS", 0)
    monkeypatch.setattr(reachability, "_SMALLEST_BLOCK", 3)
    edges = random_edges(seed)[2]
    whole = networkx.DiGraph(edges)
    assert {file.key: (file.dependencies, file.dependents) for file in graph_with(edges).files} == {
        name: (len(networkx.descendants(whole, name)), len(networkx.ancestors(whole, name))) for name in whole
    }


def test_a_weight_counts_every_include_under_both_directories():
    directories = [".", "a", "a/b", "a/b/c", "a-b", "a0", "a.b/c", "a.b", "b"]
    direct = {
        pair: number + 1 for number, pair in enumerate(random.Random(1).sample([*product(directories, repeat=2)], 30))
    }
    expected = Counter()
    for (source, target), count in direct.items():
        expected.update(dict.fromkeys(product([source, *ancestors_of(source)], [target, *ancestors_of(target)]), count))
    weights = Weights(direct)
    assert {pair: weights[pair] for pair in product(directories, repeat=2) if weights[pair]} == expected
