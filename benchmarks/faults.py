"""`python -m benchmarks.faults`: many kills, outages and damaged files. It stops at the first that does harm."""

import argparse
import os
import tempfile
from pathlib import Path

from tests.load.faults import Trials
from tests.neo4j_server import LocalServer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="Half of them on each store.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with LocalServer() as server:
        os.environ.update(server.environment)
        print("| Store | Fault | Times |\n|---|---|--:|")
        for store in ("Embedded", "Neo4j"):
            with tempfile.TemporaryDirectory() as work:
                db = server.uri if store == "Neo4j" else str(Path(work, "store"))
                outcomes = Trials(Path(work), db, options.seed).run(options.count // 2)
            for outcome, times in sorted(outcomes.items()):
                print(f"| {store} | {outcome} | {times} |", flush=True)


if __name__ == "__main__":
    main()
