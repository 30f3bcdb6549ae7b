"""Loading a tree whose includes are in its listings."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.results import Row
from benchmarks.timing import medians, python


def listings(bench: Bench) -> Iterator[Row]:
    floor, measured = medians(
        bench.repeat,
        lambda: python("benchmarks.listing_floor", bench.tree),
        lambda: bench.loading("loaded", "run", bench.tree, "--only", "files", "--db", bench.fresh("store")),
    )
    yield Row("`run --only files`, beside parsing the listings", measured, "lxml", floor, at_most=1.5, memory_mib=300)
