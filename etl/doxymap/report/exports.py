"""From the options of `export` to the bytes of each format."""

from pathlib import Path
from typing import NamedTuple

from doxymap.analysis.view import View
from doxymap.errors import InputError
from doxymap.report.data_files import to_graphml, to_json
from doxymap.report.pictures import to_dot, to_mermaid, to_svg, too_large_for_mermaid
from doxymap.report.selection import Level, Narrowing, select

_EXTENSIONS = {
    ".dot": "dot",
    ".gv": "dot",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".graphml": "graphml",
    ".json": "json",
    ".svg": "svg",
    ".csv": "csv",
}


class Export(NamedTuple):
    content: bytes
    nodes: int
    edges: int
    warnings: list[str]


def format_of(output: Path) -> str:
    if form := _EXTENSIONS.get(output.suffix.lower()):
        return form
    raise InputError(f"The name {output} tells no format. Add --format, or end it with {', '.join(_EXTENSIONS)}.")


def export_graph(view: View, form: str, level: Level, asked: Narrowing) -> Export:
    """`asked` names files and directories as the user typed them."""
    if asked.depth is not None and level == "file" and not asked.around:
        raise InputError("--depth needs --around, to count steps, or --level directory, to count levels.")
    under = view.directories.find(asked.under) if asked.under is not None else None
    files = [view.files.find(name) for name in asked.around]
    view.refuse_excluded([*files, *filter(None, [under])])
    graph, around = view.measured(), tuple(file.key for file in files)
    selection = select(graph, level, Narrowing(around, under and under.path, asked.depth, asked.external))
    if not selection.nodes:
        raise InputError(f"No {level} of {graph.tree.name} is left to export. Widen or drop --around and --under.")
    warnings = []
    match form:
        case "dot":
            content = to_dot(selection).encode()
        case "svg":
            content = to_svg(selection)
        case "mermaid":
            text = to_mermaid(selection)
            content, warnings = text.encode(), list(filter(None, [too_large_for_mermaid(selection, text)]))
        case "graphml":
            content = to_graphml(selection)
        case _:
            content = to_json(selection)
    return Export(content, len(selection.nodes), len(selection.edges), warnings)
