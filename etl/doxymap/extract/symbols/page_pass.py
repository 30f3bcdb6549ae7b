"""The pass over the lists of classes and groups, and over the pages that they lead to."""

from collections import deque
from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from doxymap.extract.inventory import Inventory
from doxymap.extract.names import MEMBER_PAGE, spelled_class
from doxymap.extract.pages.document import read_page, without_areas
from doxymap.extract.pages.file_page import Picture, read_pictures
from doxymap.extract.pages.frame import read_project
from doxymap.extract.pages.page_pass import Pages, shows_calls
from doxymap.extract.reader import TreeReader
from doxymap.extract.records import FOREIGN
from doxymap.extract.symbols.declarations import read_aliases, read_class_page, read_declarations
from doxymap.extract.symbols.indexes import Entry, read_entries, relations_in
from doxymap.extract.symbols.members import read_members
from doxymap.extract.symbols.records import Named, Relation, Symbols

CLASS_LIST, HIERARCHY, NAMESPACE_LIST = "annotated", "hierarchy", "namespaces"
GROUP_LISTS = ("topics", "modules")
"""From Doxygen 1.9.8 groups are topics, and modules are those of C++."""
_HEAD = 4000


@dataclass(slots=True)
class SymbolPages:
    reader: TreeReader
    inventory: Inventory
    known: Pages
    found: Symbols
    pictures: dict[str, list[Picture]] = field(default_factory=dict)
    """What each page that was read embeds, by stem."""
    has_class_list: bool = False
    _heads: dict[str, str] = field(default_factory=dict)
    """The text of each class's page above its tables, where it would show its bases."""

    _in_groups: set[str] = field(default_factory=set)
    """The classes whose pages link a group."""

    def run(self) -> None:
        listed = self._entries(CLASS_LIST)
        self.has_class_list = bool(listed)
        hierarchy = relations_in(self._entries(HIERARCHY))
        named = [each.qualified for each in listed if each.is_class] if listed else self._unlisted_classes(hierarchy)
        self.found.classes.extend(each for each in named if not each.link.startswith(FOREIGN))
        classes = {each.link: each.name for each in self.found.classes if each.link and "#" not in each.link}
        namespaces = {
            each.named.link: each.qualified.name
            for each in self._entries(NAMESPACE_LIST)
            if each.named.link in self.inventory.pages
            and (not each.is_class or each.named.link.startswith("namespace"))
        }
        scopes: dict[str, str | None] = {**dict.fromkeys(self._groups()), **namespaces, **classes}
        self.found.absent.extend(stem for stem in scopes if stem not in self.inventory.pages)
        self.known.show_calls |= any(name.endswith("cgraph") for name in self.inventory.maps)
        self.known.show_calls |= any(map(MEMBER_PAGE.fullmatch, self.inventory.pages))
        early = self._read("Reading classes and groups", scopes, classes)
        if self._groups_are_stale(classes):
            early = [stem for stem in early if scopes[stem] is not None]
            self._forget_groups()
        if self.known.show_calls:
            rest = {**{stem: scopes[stem] for stem in early}, **dict.fromkeys(self.known.paths)}
            self._read("Reading functions", rest, classes)
        else:  # A member's type may be a typedef of some file.
            types = {link.partition("#")[0] for page in self.found.class_pages for _, link in page.attributes}
            self._read("Reading typedefs", dict.fromkeys(sorted(types & self.known.paths.keys())), classes)
        self._take_hierarchy(hierarchy)

    def _entries(self, stem: str) -> list[Entry]:
        def read(_stem: str, _path: str, text: str) -> list[Entry]:
            page = read_page(text)
            if not any(self.known.project):
                self.known.project = read_project(page, text)
            return read_entries(page)

        wanted = {stem: self.inventory.pages[stem]} if stem in self.inventory.pages else {}
        return [entry for _, entries in self.reader.each("Reading a list", wanted, read) for entry in entries]

    def _unlisted_classes(self, hierarchy: list[Relation]) -> list[Named]:
        named = {end.link: end for each in hierarchy for end in (each.source, each.target) if end.link}
        for stem in self.inventory.pages.keys() - {page.stem for page in self.reader.found.pages}:
            if spelled_class(stem):
                named[stem] = Named(stem, "", self.inventory.pages[stem].removeprefix(self.inventory.root))
        return [
            each._replace(name=spelled[1] if (spelled := spelled_class(link)) else each.name.partition("<")[0])
            for link, each in sorted(named.items())
        ]

    def _groups(self) -> list[str]:
        entries = next(filter(None, map(self._entries, GROUP_LISTS)), [])
        entries = [each for each in entries if each.is_class and not each.named.link.startswith((FOREIGN, "module__"))]
        self.found.groups.extend(each.named for each in entries if each.named.link)
        self.found.mentions.extend((each.parent.named.link, each.named.link) for each in entries if each.parent)
        return [each.link for each in self.found.groups if "#" not in each.link]

    def _read(self, step: str, scopes: Mapping[str, str | None], classes: Container[str]) -> list[str]:
        """Functions are read from the first page on that shows a call. Returns the pages before that one."""
        found, pages, early = self.found, self.inventory.pages, []
        groups = [f"{each.link}." for each in found.groups]

        separate: dict[str, str] = {}

        def read_member(name: str, path: str, text: str) -> None:
            stem, file = name.rpartition("_")[0], path.removeprefix(self.inventory.root)
            rest, inline_maps = without_areas(text)
            page = read_page(rest)
            self.pictures[stem] += read_pictures(page, inline_maps)
            found.members.extend(read_members(page, stem, file, scopes[stem], (), of_class=stem in classes))

        def read(stem: str, path: str, text: str) -> None:
            self.known.show_calls = self.known.show_calls or shows_calls(text)
            rest, inline_maps = without_areas(text)
            page = read_page(rest)
            declarations = list(read_declarations(page, stem))
            if stem not in self.pictures:
                self.pictures[stem] = read_pictures(page, inline_maps)
                found.aliases.extend(read_aliases(stem, declarations))
                if stem in classes:
                    found.class_pages.append(read_class_page(page, stem, scopes[stem] or "", declarations))
                    frame, _, contents = text.partition('class="contents"')
                    self._heads[stem] = contents[:_HEAD].partition('class="memberdecls"')[0]
                    self._in_groups.update([stem] if any(group in frame for group in groups) else ())
                elif scopes[stem] is None:
                    found.mentions.extend((stem, each.named.link) for each in declarations if each.named.link)
            if self.known.show_calls:
                file = path.removeprefix(self.inventory.root)
                found.members.extend(
                    read_members(page, stem, file, scopes[stem], declarations, of_class=stem in classes)
                )
                own = (
                    each.named.link.replace("#", "_") for each in declarations if each.named.link.startswith(f"{stem}#")
                )
                separate.update((name, pages[name]) for name in own if name in pages)
            else:
                early.append(stem)

        deque(self.reader.each(step, {stem: pages[stem] for stem in scopes if stem in pages}, read), maxlen=0)
        deque(self.reader.each("Reading members' pages", separate, read_member), maxlen=0)
        return early

    def _groups_are_stale(self, classes: Container[str]) -> bool:
        """Doxygen writes their list only while there is a group, and then heads each of its classes' pages with it."""
        groups = {each.link for each in self.found.groups}
        held = {link for stem, link in self.found.mentions if stem in groups and link in self.inventory.pages}
        gone = {link for link in held if self.has_class_list and spelled_class(link) and link not in classes}
        return bool(gone or (held & self._heads.keys() and not self._in_groups))

    def _forget_groups(self) -> None:
        found, groups = self.found, {each.link for each in self.found.groups}
        for stem in sorted(groups & self.pictures.keys()):
            self.reader.stale(self.inventory.pages[stem], "the classes' pages do not show these groups")
            del self.pictures[stem]
        found.groups.clear()
        found.mentions[:] = [each for each in found.mentions if each[0] not in groups]
        found.members[:] = [each for each in found.members if each.link.partition("#")[0] not in groups]

    def _take_hierarchy(self, hierarchy: list[Relation]) -> None:
        """Doxygen writes the page only while some class has a base, so one may be left from an earlier run."""
        derived = {each.source.link for each in hierarchy} & self._heads.keys()
        if derived and not any(self._shows_bases(each.source.link, each.target.name) for each in hierarchy):
            self.reader.stale(self.inventory.pages[HIERARCHY], "no class's page shows a base")
            return
        if HIERARCHY not in self.inventory.pages and any(self._shows_bases(stem, None) for stem in self._heads):
            self.found.absent.append(HIERARCHY)
        self.found.relations.extend(hierarchy)

    def _shows_bases(self, stem: str, base: str | None) -> bool:
        """In a diagram, or in a sentence where the tree has none."""
        names = [each.name for each in self.pictures.get(stem, ())]
        word = base and base.partition("<")[0].rpartition("::")[2]
        is_drawn = any(not name.endswith(("cgraph", "__coll__graph")) for name in names)
        return is_drawn or any(sign and sign in self._heads.get(stem, "") for sign in (f'{stem}.png"', word))
