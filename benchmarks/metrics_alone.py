"""Prints the seconds that the metrics take while a generated graph is assembled, and a digest of them.

It uses only names that every release has. Usage: python -m benchmarks.metrics_alone FILES
"""

import hashlib
import sys
import time
from unittest.mock import patch

from benchmarks.layered import include_pairs, path_of
from doxymap.transform import assembly


def timed(*records, measure=assembly.with_metrics):
    start = time.perf_counter()
    files = measure(*records)
    print(time.perf_counter() - start)
    return files


if __name__ == "__main__":
    paths = list(map(path_of, range(int(sys.argv[1]))))
    files = [assembly.File(path, path, path, "header", False, True, None) for path in paths]
    includes = [assembly.Include(paths[source], paths[target], "page") for source, target in include_pairs(len(paths))]
    with patch.object(assembly, "with_metrics", timed):
        graph = assembly.assemble(assembly.Tree("generated", "generated"), files, includes)
    print(hashlib.sha256(repr([file[:12] for file in graph.files]).encode()).hexdigest())
