"""The floor: parses every map of a tree with lxml and reads each href, in one process, and does nothing else."""

import sys
from pathlib import Path

from lxml import etree

if __name__ == "__main__":
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    hrefs = 0
    for file in Path(sys.argv[1]).rglob("*.map"):
        content = file.read_bytes()
        root = etree.fromstring(content, parser) if content else None
        if root is not None:
            hrefs += sum(area.get("href") is not None for area in root.iter("area"))
    print(hrefs)
