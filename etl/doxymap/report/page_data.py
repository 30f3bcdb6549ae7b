"""What the page's script reads. Edges name files by number, which keeps a large tree's page small."""

from collections.abc import Sequence
from typing import get_args

import msgspec

from doxymap.analysis.diff.differences import Difference
from doxymap.graph.model import Graph
from doxymap.graph.records import Evidence
from doxymap.report.docs_links import page_address
from doxymap.report.drawing import DepthView, first_level
from doxymap.report.layers import matrix_rows


def page_data(graph: Graph, levels: Sequence[DepthView], changes: Sequence[Difference] | None, docs: str | None) -> str:
    numbers = {file.key: number for number, file in enumerate(graph.files)}
    rows, row_of = matrix_rows(graph)
    evidence = get_args(Evidence)
    data = {
        "partial": graph.tree.partial,
        "docs": docs,
        "file_columns": ["key", "path", "kind", "external", "resolved", "page", "row", "dependencies", "cycle"],
        "files": [
            (
                None if file.key == file.path else file.key,
                file.path,
                file.kind,
                file.external,
                file.resolved,
                page_address(file.page) if docs else None,
                row_of[file.directory] if file.directory else None,
                file.dependencies,
                file.cycle is not None,
            )
            for file in graph.files
        ],
        "evidence": evidence,
        "includes": [(numbers[a], numbers[b], evidence.index(kind)) for a, b, kind, *_ in graph.includes],
        "also_reaches": [(numbers[a], numbers[b], maybe) for a, b, maybe in graph.also_reaches],
        "may_include": [
            (numbers[a], numbers[b], reason, condition) for a, b, reason, _, condition in graph.may_include
        ],
        "rows": [row._asdict() for row in rows],
        "levels": [
            level._asdict()
            | {"places": [each._asdict() for each in level.places], "arrows": [each._asdict() for each in level.arrows]}
            for level in levels
        ],
        "first_level": first_level(levels),
        "changes": changes,
    }
    # Inside a script element, only "<" can begin something that ends it.
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")
