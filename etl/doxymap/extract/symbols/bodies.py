"""Reads the bodies of functions from a listing, which settle the calls that Doxygen may have made up."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from doxymap.extract.names import anchored_link
from doxymap.extract.pages.document import Element, select, text_of
from doxymap.extract.symbols.records import Body

_NO_CODE = {"comment", "stringliteral", "charliteral", "preprocessor", "ttc"}
_AFTER_A_TYPE = re.compile(r"\s*(?:[&*]|::)")
_MARK = re.compile(r"[(){};]")


@dataclass(slots=True)
class _Definition:
    link: str
    braces: int = 0
    brackets: int = 0
    has_parameters: bool = False
    """Before those, a brace on its line is its class's."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """Each with its text."""
    is_past_parameters: bool = False
    active: set[str] = field(default_factory=set)
    """The links that stand where something may be called."""


def read_bodies(listing: Element, stem: str) -> Iterator[Body]:
    """A definition starts at a line whose number links to it; or at its name, where the number links to its class."""
    current, is_after_a_class, last = None, False, ""
    for kind, text, href in (token for each in listing.iter("div", "pre") for token in _fragment(each)):
        link = anchored_link(href, stem) if href else ""
        if last and current and text.strip():
            current.active.update([] if _AFTER_A_TYPE.match(text) else [last])
            last = ""
        if kind == "line":
            is_after_a_class = bool(link) and "#" not in link
            current = _Definition(link) if "#" in link else current
        elif kind == "link" and link:
            current = current or (_Definition(link) if is_after_a_class and "#" in link else None)
            if current:
                current.links.append((link, text.rpartition("::")[2]))
                last = link if current.is_past_parameters else ""
        for mark in _MARK.findall(text) if kind == "code" else ():
            if not current:
                break
            current.has_parameters |= mark == "("
            if not current.has_parameters:
                continue
            current.brackets += {"(": 1, ")": -1}.get(mark, 0)
            current.is_past_parameters |= not current.brackets
            current.braces += 0 if current.brackets else {"{": 1, "}": -1}.get(mark, 0)
            if mark in "};" and not (current.braces or current.brackets):
                counts = Counter(name for _, name in current.links)
                if mark == "}":
                    repeated = tuple(each for each, name in current.links if counts[name] > 1)
                    yield Body(
                        current.link, repeated, tuple(sorted({each for each, _ in current.links} - current.active))
                    )
                current = None


def _fragment(element: Element) -> Iterator[tuple[str, str, str]]:
    """Its line numbers, links and code, in order, each as a kind, a text and an href."""
    if element.get("class") != "fragment" or select(element, "pre", "fragment")[:1] not in ([], [element]):
        return
    waiting: list[Element | str] = [element]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str):
            yield "code", each, ""
        elif each.get("class") == "lineno":
            yield "line", "", next((anchor.get("href", "") for anchor in each.iter("a")), "")
        elif each.tag == "a":
            yield "link", text_of(each), each.get("href", "")
        elif each.get("class") not in _NO_CODE:
            for child in reversed(each):
                waiting += [child.tail or "", child]
            waiting.append(each.text or "")
