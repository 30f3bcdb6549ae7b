"""CSV for `neo4j-admin database import`: the nodes and relationships that a load would write."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from doxymap.errors import InputError
from doxymap.load.elements import contained_directories, contained_files, id_prefix, ready_properties
from doxymap.model import Graph
from doxymap.report.selection import properties_of

NODES = "nodes.csv"
RELATIONSHIPS = "relationships.csv"

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r", "\n")
_FORMULA_AFTER_A_SEPARATOR = re.compile(r'[,;\t\r\n][\s"]*[=+@-]')
_TYPE_SUFFIXES = {bool: ":boolean", int: ":long"}

_Record = Mapping[str, object]


def importer_files(graph: Graph) -> dict[str, bytes]:
    name, prefix = graph.tree.name, id_prefix(graph.tree.name)

    def node(label: str, key: str, properties: _Record) -> _Record:
        # The importer has one space of ids, and a file may have the id of a directory.
        return {":ID": f"{label} {key}", ":LABEL": label, "id": prefix + key, "tree": name, **properties}

    def edge(source: str, kind: str, target: str, **properties: object) -> _Record:
        return {":START_ID": source, ":END_ID": target, ":TYPE": kind, **properties}

    nodes = [
        {":ID": "Tree", ":LABEL": "Tree", **ready_properties(graph, fingerprint=None)},
        *(node("Directory", each.key, properties_of(each)) for each in graph.directories),
        *(node("File", each.key, properties_of(each)) for each in graph.files),
    ]
    relationships = [
        *(edge(f"File {a}", "INCLUDES", f"File {b}", evidence=evidence) for a, b, evidence in graph.includes),
        *(edge(f"File {a}", "ALSO_REACHES", f"File {b}", maybe_direct=maybe) for a, b, maybe in graph.also_reaches),
        *(
            edge(f"Directory {a}", "DEPENDS_ON", f"Directory {b}", weight=weight, direct=direct, drawn=drawn)
            for a, b, weight, direct, drawn in graph.depends_on
        ),
        *(edge(f"Directory {a}", "CONTAINS", f"Directory {b}") for a, b in contained_directories(graph)),
        *(edge(f"Directory {a}", "CONTAINS", f"File {b}") for a, b in contained_files(graph)),
    ]
    return {
        NODES: _table(nodes, (":ID", ":LABEL")),
        RELATIONSHIPS: _table(relationships, (":START_ID", ":END_ID", ":TYPE")),
    }


def import_command(folder: Path) -> list[str]:
    """The database comes first, because --nodes and --relationships take every word after them as a file."""
    options = ["--trim-strings=true", "--multiline-fields=true"]
    files = [f"--nodes={folder / NODES}", f"--relationships={folder / RELATIONSHIPS}"]
    return ["neo4j-admin", "database", "import", "full", "neo4j", *options, *files]


def _table(records: list[_Record], first: Iterable[str]) -> bytes:
    types: dict[str, type] = dict.fromkeys(first, str)
    types |= {column: type(value) for record in records for column, value in record.items() if value is not None}
    header = ",".join(column + _TYPE_SUFFIXES.get(kind, "") for column, kind in types.items())
    lines = (",".join(_cell(record.get(column)) for column in types) for record in records)
    return "\n".join([header, *lines, ""]).encode()


def _cell(value: object) -> str:
    """Text is always quoted, since the importer then keeps its spaces and tells it from null.

    A spreadsheet runs even quoted text as a formula, and the usual apostrophe would end up in the graph. A space
    before the opening quote is text to a spreadsheet, and the importer trims it. It is a no-break space because
    LibreOffice skips a plain one.
    """
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    quoted = '"' + value.replace('"', '""') + '"'
    if not value.startswith(_FORMULA_START):
        return quoted
    if _FORMULA_AFTER_A_SEPARATOR.search(value):  # A spreadsheet no longer sees the quotes, so it would split there.
        raise InputError(
            f"No CSV cell can hold the name {value!r} both exactly and with no formula in it."
            " Load this tree with `doxymap run --db URI` instead."
        )
    return f"\N{NO-BREAK SPACE}{quoted}"
