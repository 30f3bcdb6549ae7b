"""Reads the #include lines of a file's page, and the graphs that a page embeds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doxymap.extract.names import foreign, link_of, remote_address
from doxymap.extract.pages.document import Element, select, text_of
from doxymap.extract.records import FOREIGN, IncludeLine

_KEYWORD = re.compile(r"(?:#\s*)?(?:include|import|using|package)")
_LINE = re.compile(r'#?\s*(?:include|import)\s*(?:"(.*)"|<(.*)>);?|import (.+);')
_FILE_NAME = re.compile(r"(?:.*/)?([^/]+)\.(\w+)")


class Picture(NamedTuple):
    """A graph that a page embeds."""

    name: str
    svg: bool
    map_name: str
    inline_map: str


def read_include_lines(page: Element) -> tuple[IncludeLine, ...]:
    first = next((code for code in _line_starts(page) if _is_line(code)), None)
    lines = []
    while first is not None and _is_line(first):
        if found := _LINE.fullmatch(text_of(first)):  # The last form is an import of Java, IDL or a C++ module.
            lines.append(_line(first, found[1] or found[2] or found[3] or "", quoted=found[1] is not None))
        line_break = first.getnext()
        first = None if line_break is None or (line_break.tail or "").strip() else line_break.getnext()
    return tuple(lines)


def _line_starts(page: Element) -> Iterator[Element]:
    """Prose can hold "#include" in <code> too, but only inside a paragraph, and before 1.7.3 only after the lines."""
    if blocks := select(page, "div", "textblock"):
        yield from (block[0] for block in blocks if len(block) and not (block.text or "").strip())
    elif page.find(".//h1") is not None:
        for each in page.iter("code", "a"):
            if each.get("name") == "_details":
                return
            before, parent = each.getprevious(), each.getparent()
            if not ((before.tail if before is not None else parent is not None and parent.text) or "").strip():
                yield each


def _is_line(code: Element) -> bool:
    after = code.getnext()
    ends_the_line = after is not None and after.tag == "br" and not code.tail
    return code.tag == "code" and ends_the_line and bool(_KEYWORD.match(code.text or ""))


def _line(code: Element, spelling: str, *, quoted: bool) -> IncludeLine:
    if not len(code):
        return IncludeLine(spelling, "", quoted)
    href = code[0].get("href", "")
    link = foreign(link_of(href)) if code[0].get("class") == "elRef" else link_of(href)
    return IncludeLine(spelling, link, quoted, remote_address(href) if link.startswith(FOREIGN) else "")


def embedded_files(page: Element) -> Iterator[tuple[Element, str]]:
    """Each image or frame, with its address."""
    for each in page.iter("img", "iframe", "object", "embed"):
        if address := each.get("src") or each.get("data"):
            yield each, address


def read_pictures(page: Element) -> list[Picture]:
    """The graphs that the page embeds, in order. Other images have neither a map nor a frame."""
    from lxml import etree

    contents = next((each for each in page.iter("div") if each.get("class") == "contents"), page)
    pictures = []
    for element, address in embedded_files(contents):
        if not (file := _FILE_NAME.fullmatch(address)):
            continue
        if (usemap := element.get("usemap", "")).startswith("#"):
            inline = next(iter(element.xpath("following::*[position() < 3][self::map]")), None)
            markup = "" if inline is None else etree.tostring(inline, encoding="unicode", with_tail=False)
            pictures.append(Picture(file[1], False, usemap[1:], markup))
        elif file[2] == "svg" and element.tag in ("iframe", "object"):
            pictures.append(Picture(file[1], True, "", ""))
    return pictures
