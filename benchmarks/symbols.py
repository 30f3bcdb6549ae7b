"""Loading a tree with its classes and calls."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.results import Row
from benchmarks.timing import medians, python
from doxymap.extract.tree import extract
from doxymap.sources.local.folder import Folder


def symbols(bench: Bench) -> Iterator[Row]:
    listed = bench.work / "read.txt"
    listed.write_text("\n".join(map(str, files_read(bench.tree))), encoding="utf-8")
    floor, measured = medians(
        bench.repeat,
        lambda: python("benchmarks.symbol_floor", listed),
        lambda: bench.loading("loaded", "run", bench.tree, "--db", bench.fresh("store")),
    )
    yield Row("`run`, beside parsing what it reads", measured, "lxml", floor, at_most=2, memory_mib=500)


def files_read(tree: Path) -> list[Path]:
    paths = set()

    class Watched(Folder):
        def read(self, path: str) -> bytes:
            paths.add(tree / path)
            return super().read(path)

    extract([Watched(tree)])
    return sorted(paths)
