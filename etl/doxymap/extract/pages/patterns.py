"""Reads a file's page without building its tree, which takes several times as long.

The patterns know only the markup that Doxygen writes from 1.8.1. Any other is left to the parser.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from doxymap.extract.names import link_of, linked
from doxymap.extract.pages.document import CONTENTS_END, LIFTED
from doxymap.extract.pages.file_page import Picture, Shown
from doxymap.extract.pages.frame import Frame
from doxymap.extract.records import IncludeLine

_TEXT = r"([^<>&\x00-\x1f]*+)"
_VALUE = r'([^<>&"\x00-\x1f]*+)'
_TITLE = re.compile(f"<title>{_TEXT}</title>")
_HEADING = re.compile(
    rf'<div class="headertitle">\s*+<div class="title">{_TEXT}(?:<div class="ingroups">.*?</div>)?</div>\s*+</div>'
    r'\s*+</div>(?:<!--header-->)?\s*+<div class="contents">'
)
_HIDDEN_MARKUP = re.compile(
    r"<(?:!--(?:[^<-]++|-(?!->))*+<"
    r"|(?:script|style|textarea)\b[^<>]*+>(?:[^<]++|<(?![a-z/]))*+<(?!/(?:script|style|textarea)))"
)
"""A pattern would see it, and a browser would not. Doxygen expands `$navpath` even in a comment."""
_CRUMB = re.compile(f'<li class="navelem"><(?:a (?:class="el" )?href="{_VALUE}"|b)>{_TEXT}</[ab]></li>')
_LINES = re.compile(r'textblock"><code>((?:#.*+\n<code>)*#.*+)\n</div>')
_LINE = re.compile(
    rf'#(?:include|import) (?:(&quot;)|&lt;)(<a class="el(Ref)?" (?:target="\w++" )?href="{_VALUE}">)?{_TEXT}'
    r"(?(2)</a>)(?(1)&quot;|&gt;)</code><br ?/>\r?"
)
_GRAPH = r'src="(?:\.\./\.\./)?(?:\w++/)*([\w+-]++)'
_SVG = rf'iframe scrolling="no" (?:loading="lazy" )?frameborder="0" {_GRAPH}\.svg" width="[\w%]++" height="\w++">'
_BITMAP = rf'img {_GRAPH}\.\w++" border="0" usemap="#{_VALUE}" (?:loading="lazy" )?alt=""/></div>'
_ITS_MAP = rf'\s*+<map {LIFTED}="(\d{{1,9}})">'
_OTHER_GRAPH = "(iframe|object|embed|img[^<>]*usemap)"
_EMBEDDED = re.compile(f"<(?:{_SVG}|{_BITMAP}{_ITS_MAP}|{_OTHER_GRAPH})")


def as_doxygen_wrote_it(text: str, lifted: Sequence[str]) -> Shown | None:
    """Of a page whose inline maps are `lifted`."""
    title, heading = _first(_TITLE, "<title", text), _first(_HEADING, '<div class="headertitle', text)
    if not title or not heading or title.start() > text.find("</head>") or _HIDDEN_MARKUP.search(text):
        return None
    crumbs = _CRUMB.findall(text)
    if len(crumbs) != text.count("navelem"):
        return None
    contents, ended, _ = text[heading.end() :].rpartition(CONTENTS_END)
    lines, pictures = _lines(contents), _pictures(contents, lifted)
    if not ended or lines is None or pictures is None:
        return None
    frame = Frame(title[1].strip(), heading[1].strip(), [(link_of(href), name) for href, name in crumbs])
    return Shown(frame, lines, pictures)


def _first(pattern: re.Pattern[str], start: str, text: str) -> re.Match[str] | None:
    """A search would pass over one that it does not know, and take a later one, such as an icon's title."""
    position = text.find(start)
    return pattern.match(text, position) if position >= 0 else None


def _lines(contents: str) -> tuple[IncludeLine, ...] | None:
    block = _first(_LINES, "textblock", contents)
    if not block:
        return None if "<code" in contents else ()
    markup = block[1].split("\n<code>")
    lines = tuple(filter(None, map(_line, markup)))
    return lines if len(lines) == len(markup) else None


@lru_cache(maxsize=4096)
def _line(markup: str) -> IncludeLine | None:
    if not (found := _LINE.fullmatch(markup)):
        return None
    quote, _, is_foreign, href, spelling = found.groups("")
    link, address = linked(href, is_foreign=bool(is_foreign))
    return IncludeLine(spelling, link, bool(quote), address)


def _pictures(contents: str, lifted: Sequence[str]) -> list[Picture] | None:
    pictures = []
    for svg, bitmap, map_name, number, other in _EMBEDDED.findall(contents):
        if other or (bitmap and int(number) >= len(lifted)):
            return None
        pictures.append(Picture(svg, True, "", "") if svg else Picture(bitmap, False, map_name, lifted[int(number)]))
    return pictures
