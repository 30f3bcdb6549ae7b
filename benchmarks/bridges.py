"""The pages and maps that link the copies of a scaled tree. Their graphs are one level deep, like cut ones."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

COPY = "\0"
"""Stands for the copy's number until a file is written."""
TOP = "dir_" + "0" * 32
"""Stands for the link to the copy's own directory."""

_CONTENTS = '<div class="contents">'
_CONTENTS_END = "</div><!-- contents -->"
_PROJECT = re.compile(r'id="projectname">([^<\r\n]*)')


class End(NamedTuple):
    path: str
    page: str


class Bridge:
    """`ends` are files that nothing includes, so no map of the original tree has to change."""

    def __init__(self, sample_page: str, extension: str, prefix: str, ends: Sequence[End]) -> None:
        project = _PROJECT.search(sample_page)
        self._project = f"{project[1]}: " if project else ""
        self._extension, self._prefix, self._ends = extension, prefix, ends
        self._own = self._bridge(COPY)

    def includes(self, copy: int) -> set[tuple[str, str]]:
        return {(self._own.path, end.path) for end in self._included(copy)}

    def rows(self) -> str:
        row = '<tr id="row_{}_"><td class="entry"><a class="el" href="{}">{}</a></td><td class="desc"></td></tr>\n'
        top = row.format(COPY, TOP + self._extension, f"copy{COPY}")
        return top + row.format(f"{COPY}_9999", self._own.page, _name(self._own))

    def with_its_graph(self, page: str, text: str) -> str:
        """The page of a file that the bridge includes gains an included-by graph."""
        if all(page != end.page for end in self._ends):
            return text
        return text.replace(_CONTENTS_END, _picture(page, "__dep__incl") + _CONTENTS_END)

    def files(self, copy: int) -> dict[str, str]:
        included = self._included(copy)
        line = '<code>#include &quot;<a class="el" href="{}">{}</a>&quot;</code><br />\n'
        lines = "".join(line.format(end.page, _name(end)) for end in included)
        body = f'<div class="textblock">{lines}</div>' + _picture(self._own.page, "__incl")
        return {
            TOP + self._extension: self._page(f"copy{COPY}", "Directory", ""),
            self._own.page: self._page(self._own.path, "File", body + _picture(self._own.page, "__dep__incl")),
            _graph(self._own.page, "__incl.map"): self._map(self._own, included),
            **{_graph(end.page, "__dep__incl.map"): self._map(end, [self._own]) for end in included},
        }

    def _included(self, copy: int) -> list[End]:
        return [*self._ends, *([self._bridge(str(copy - 1))] if copy else [])]

    def _bridge(self, copy: str) -> End:
        return End(f"copy{copy}/bridge-c{copy}.h", f"bridge-c{copy}_8h{self._extension}")

    def _page(self, path: str, kind: str, body: str) -> str:
        return (
            f"<html><head><title>{self._project}{self._prefix}{path} {kind} Reference</title></head><body>\n"
            f'<div class="headertitle"><div class="title">{PurePosixPath(path).name} {kind} Reference</div></div>\n'
            f"{_CONTENTS}\n{body}{_CONTENTS_END}\n</body></html>\n"
        )

    def _map(self, root: End, neighbours: Sequence[End]) -> str:
        area = '<area shape="rect" id="node{}" href="${}" title=" " alt="" coords="{},80,{},107"/>\n'
        areas = (area.format(at, end.page, 100 * at, 100 * at + 90) for at, end in enumerate(neighbours, start=2))
        return (
            f'<map id="{self._prefix}{root.path}" name="{self._prefix}{root.path}">\n'
            f'<area shape="rect" id="node1" title=" " alt="" coords="200,5,290,32"/>\n{"".join(areas)}</map>\n'
        )


def _name(end: End) -> str:
    return PurePosixPath(end.path).name


def _graph(page: str, ending: str) -> str:
    return page.rpartition(".")[0] + ending


def _picture(page: str, kind: str) -> str:
    name = _graph(PurePosixPath(page).name, kind)
    return f'<div class="center"><img src="{name}.png" border="0" usemap="#{name}" alt=""/></div>\n'
