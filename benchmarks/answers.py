"""`python -m benchmarks.answers TREE...`: each command's CPU time and peak memory, beside the load of the same tree."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.results import MIB, line, machine
from benchmarks.timing import Run, compile_package, python
from doxymap.load.opening import open_store


def measures(tree: Path, work: Path, wanted: list[str]) -> Iterator[tuple[str, Run]]:
    def doxymap(*words: object) -> Run:
        return python("doxymap", *words, "--db", work / "store", highest_exit=int(words[0] == "check"))

    def rule(name: str, **keys: object) -> list[object]:
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in {"name": name, "type": name, **keys}.items())
        (work / f"{name}.toml").write_text("".join(["[[rules]]\n", *lines]))
        return ["check", "--config", work / f"{name}.toml"]

    yield "run", doxymap("run", tree, "--tree", "t")
    paths = [
        row["path"] for row in json.loads(doxymap("impact", most_included(work / "store"), "--format", "json").output)
    ]
    hub, far = paths[0], paths[-1]
    sources = {"from": "*.cpp" if any(path.endswith(".cpp") for path in paths) else ["**", f"!/{hub}"]}
    commands = {
        "impact": ["impact", hub],
        "why": ["why", far, hub],
        "cycles": ["cycles"],
        "cycles --directories": ["cycles", "--directories"],
        "cost": ["cost"],
        "check, acyclic": rule("acyclic"),
        "check, transitive forbidden": rule("forbidden", **sources, to=f"/{hub}", transitive=True),
        "diff": ["diff", "t", "t"],
        "log": ["log"],
        "query hubs, the first": ["query", "hubs"],
        "report": ["report", "-o", work / "report.html"],
        **{f"export, {form}": ["export", "-o", work / f"export.{form}"] for form in ("graphml", "json", "dot", "csv")},
    }
    yield from (
        (name, doxymap(*words)) for name, words in commands.items() if not wanted or any(map(name.count, wanted))
    )


def most_included(store: Path) -> str:
    with closing(open_store(str(store))) as opened:
        return max(opened.read("t").files, key=lambda file: file.fan_in).path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=Path, nargs="+")
    parser.add_argument("--rows", nargs="+", default=[], help="only the commands whose names have one of these words")
    options = parser.parse_args()
    compile_package()
    columns: list[dict[str, str]] = []
    for tree in options.trees:
        with tempfile.TemporaryDirectory() as work:
            runs = dict(measures(tree.resolve(), Path(work), options.rows))
        load = runs["run"].cpu_seconds
        cell = "{0:.1f} s, {1:.1f} x, {2:,.0f} MiB".format
        columns.append(
            {name: cell(run.cpu_seconds, run.cpu_seconds / load, run.peak_bytes / MIB) for name, run in runs.items()}
        )
    print(f"{machine()}\n\n{line(['Command', *(tree.name for tree in options.trees)])}\n|---|{'--:|' * len(columns)}")
    for name in columns[0]:
        print(line([name, *(column[name] for column in columns)]))


if __name__ == "__main__":
    main()
