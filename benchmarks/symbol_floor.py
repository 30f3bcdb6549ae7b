"""The floor for symbols: parses with lxml each file that a list names, in one process, and does nothing else."""

import sys
from pathlib import Path

from lxml import etree

if __name__ == "__main__":
    parsers = {"svg": etree.XMLParser(recover=True, resolve_entities=False), "html": etree.HTMLParser()}
    for name in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        etree.fromstring(Path(name).read_bytes(), parsers["svg" if name.endswith(".svg") else "html"])
