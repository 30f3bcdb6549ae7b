"""The directories above a path, and the includes that cross between directories."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from doxymap.graph.pair import Pair

TOP_DIRECTORY = "."


def parent_of(path: str) -> str:
    return path.rpartition("/")[0] or TOP_DIRECTORY


def ancestors_of(path: str) -> list[str]:
    """The directories above a path, nearest first, ending with the top one."""
    found = []
    while path != TOP_DIRECTORY:
        path = parent_of(path)
        found.append(path)
    return found


def count_crossings(directory_pairs: Iterable[tuple[str | None, str | None]]) -> Counter[Pair]:
    """Includes from each directory to each other one. None stands for a file that is in no directory."""
    counts = Counter(directory_pairs)
    return Counter({(a, b): count for (a, b), count in counts.items() if a and b and a != b})


def roll_up(direct: Mapping[Pair, int]) -> Counter[Pair]:
    """Doxygen's weights: an include counts for every directory at or above each of its ends."""
    at_or_above = cache(lambda path: (path, *ancestors_of(path)))
    weights: Counter[Pair] = Counter()
    for (source, target), count in direct.items():
        for pair in product(at_or_above(source), at_or_above(target)):
            weights[pair] += count
    return weights
