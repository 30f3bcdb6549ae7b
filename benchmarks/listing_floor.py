"""The floor for listings: parses each of a tree with lxml, in one process, and does nothing else."""

import sys
from pathlib import Path

from lxml import etree

if __name__ == "__main__":
    parser = etree.HTMLParser()
    print(
        sum(etree.fromstring(file.read_bytes(), parser) is not None for file in Path(sys.argv[1]).rglob("*_source.*"))
    )
