"""The second process. It takes one pickled job on standard input, and answers in batches on standard output."""

import gc
import pickle
import sys
from itertools import islice

_BATCH = 16


def main() -> None:
    gc.disable()
    reader, files, read = pickle.load(sys.stdin.buffer)
    results = reader.each("Reading ahead", files, read)
    output = pickle.Pickler(sys.stdout.buffer)  # One for all, so that each link is sent and stored once.
    while batch := list(islice(results, _BATCH)):
        output.dump(batch)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
