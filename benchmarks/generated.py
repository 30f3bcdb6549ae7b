"""Makes graphs without a tree, and changes them a little.

Usage: python -m benchmarks.generated new FILES OUTPUT
       python -m benchmarks.generated change GRAPH_FILE OUTPUT
"""

import random
import sys
from pathlib import Path

from benchmarks.graph_files import read_graph, write_graph
from doxymap.graph.model import Graph
from doxymap.graph.records import File, Include, Tree
from doxymap.transform.assembly import assemble, file_kind

INCLUDES_A_FILE = 10
CHANGED_SHARE = 0.01

_FILES_A_DIRECTORY = 50
_NEAR = 200


def generate(count: int) -> Graph:
    """Layered as code is: most includes go to a header close by, the rest to a few hubs, and some form cycles."""
    luck = random.Random(1)
    files = [_file(number) for number in range(count)]
    headers = (count + 1) // 2
    pairs: set[tuple[int, int]] = set()
    while len(pairs) < count * INCLUDES_A_FILE:
        source, kind = luck.randrange(count), luck.random()
        if kind < 0.001:
            header = source // 2 + luck.randint(1, 5)
        elif kind < 0.7:
            header = source // 2 - luck.randint(0, _NEAR)
        else:
            header = int(source // 2 * luck.random() ** 4)
        if 0 <= header < headers and 2 * header != source:
            pairs.add((source, 2 * header))
    includes = [Include(files[source].key, files[target].key, "page") for source, target in pairs]
    return assemble(Tree("generated", "generated"), files, includes)


def changed(graph: Graph) -> Graph:
    """Without one include in a hundred. The metrics of many more files change with that, as they do in real use."""
    gone = set(random.Random(1).sample(graph.includes, max(1, round(len(graph.includes) * CHANGED_SHARE))))
    directories = {each.key: each for each in graph.directories}
    drawn = {
        (directories[each.source], directories[each.target]): each.weight for each in graph.depends_on if each.drawn
    }
    return assemble(
        graph.tree, graph.files, [each for each in graph.includes if each not in gone], graph.also_reaches, drawn
    )


def _file(number: int) -> File:
    directory = number // _FILES_A_DIRECTORY
    name = f"file{number // 2}.{'cpp' if number % 2 else 'h'}"
    path = f"library{directory // 40}/module{directory}/{name}"
    return File(path, path, name, file_kind(name, included=True), False, True, None)


if __name__ == "__main__":
    action, given, output = sys.argv[1:]
    write_graph(Path(output), generate(int(given)) if action == "new" else changed(read_graph(Path(given))))
