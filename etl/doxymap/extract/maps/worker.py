"""The helper's process. It takes one pickled job on standard input, and answers in batches on standard output."""

import gc
import pickle
import sys
from itertools import islice

from doxymap.extract.maps.kinds import read_any_map
from doxymap.extract.reader import TreeReader
from doxymap.extract.records import Extraction, Project

_BATCH = 16


def main() -> None:
    gc.disable()
    folder, home_page, maps = pickle.load(sys.stdin.buffer)
    reader = TreeReader(folder, Extraction(folder.location, folder.name, Project()), home_page=home_page)
    graphs = reader.each("Reading maps", maps, read_any_map)
    output = pickle.Pickler(sys.stdout.buffer)  # One for all, so that each link is sent and stored once.
    while batch := list(islice(graphs, _BATCH)):
        output.dump(batch)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
