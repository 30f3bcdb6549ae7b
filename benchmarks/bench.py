"""The inputs that the measures share, each made once and only if it is needed."""

import json
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from benchmarks.timing import FailedError, Run, python
from tests.neo4j_server import LocalServer

BRIDGED_FILES = 20
NEO4J_HEAP, NEO4J_PAGE_CACHE = "2g", "1g"


@dataclass
class Bench:
    tree: Path
    work: Path
    copies: int
    repeat: int
    trees: int
    generated_files: int
    stack: ExitStack
    environment: dict[str, str] = field(default_factory=dict)
    first_loads: dict[Path, Run] = field(default_factory=dict)

    def doxymap(self, *words: object) -> Run:
        return python("doxymap", *words, environment=self.environment)

    def rows(self, *words: object) -> list[dict]:
        return json.loads(self.doxymap(*words, "--format", "json").output)

    def loading(self, status: str, *words: object) -> Run:
        """A command that loads, with proof that it did what is being measured."""
        run = self.doxymap(*words, "--format", "json")
        if (found := {row["status"] for row in json.loads(run.output)}) != {status}:
            raise FailedError(f"doxymap {words[0]} was to end as {status}, and ended as {', '.join(found)}.")
        return run

    def fresh(self, name: str) -> Path:
        shutil.rmtree(self.work / name, ignore_errors=True)
        return self.work / name

    def config(self, name: str, sources: list[Path]) -> Path:
        trees = (f"[trees.t{number}]\nsource = {json.dumps(str(each))}\n" for number, each in enumerate(sources))
        (self.work / f"{name}.toml").write_text("".join(trees))
        return self.work / f"{name}.toml"

    def scaled(self, copies: int, bridged: int = BRIDGED_FILES) -> Path:
        folder = self.work / f"scaled-{copies}-{bridged}"
        if not folder.exists():
            python("benchmarks.scaling", self.tree, copies, bridged, folder)
        return folder

    def maps_of(self, tree: Path) -> Path:
        folder = self.fresh("maps")
        for file in tree.rglob("*.map"):
            (folder / file.relative_to(tree)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / file.relative_to(tree))
        return folder

    def changed(self, graph: Path) -> Path:
        python("benchmarks.generated", "change", graph, graph.with_stem(f"{graph.stem}-changed"))
        return graph.with_stem(f"{graph.stem}-changed")

    @cached_property
    def scaled_graph(self) -> Path:
        self.doxymap("extract", self.scaled(self.copies), "-o", self.work / "records.json")
        self.doxymap("transform", self.work / "records.json", "-o", self.work / "scaled.json")
        return self.work / "scaled.json"

    @cached_property
    def server(self) -> LocalServer:
        """Always one of its own, since the measures empty it."""
        server = self.stack.enter_context(LocalServer(heap=NEO4J_HEAP, page_cache=NEO4J_PAGE_CACHE))
        self.environment |= server.environment
        return server
