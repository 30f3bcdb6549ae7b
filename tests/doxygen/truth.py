"""What a build really holds, read from Doxygen's XML and DOT, and how a graph differs from it.

Nothing here uses doxymap's readers, so that a fault in them cannot hide itself.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from tests.doxygen.builds import PAGES

_DRAWN = re.compile(r'(dir_[0-9a-f]{32})"?\s*->\s*"?(dir_[0-9a-f]{32})"? \[headlabel="(\d+)"')


@dataclass(frozen=True, slots=True)
class Truth:
    """A project file is its path in the project, and any other header is `<its spelling>`."""

    sources: Path
    stems: dict[str, str]
    """The file that each page stem names."""
    includes: set[tuple[str, str]]
    spellings: dict[tuple[str, str], str]
    """The project file that a file means by a spelling."""
    documented: set[str]
    linked: set[str]
    """Files with a page or a listing. The HTML cannot link to any other."""
    directories: dict[str, str]
    """By link."""
    drawn: dict[tuple[str, str], int]

    @property
    def files(self):
        return set(self.stems.values())

    @property
    def project_includes(self):
        return {(source, target) for source, target in self.includes if not is_external(target)}

    @property
    def visible_includes(self):
        return {pair for pair in self.includes if self.linked.issuperset(pair)}

    @property
    def direct(self):
        pairs = ((directory_of(source), directory_of(target)) for source, target in self.project_includes)
        return Counter((source, target) for source, target in pairs if source != target)


def is_external(name):
    return name.startswith("<")


def directory_of(path):
    return str(PurePosixPath(path).parent)


def read_truth(sources, output):
    def path_of(compound):
        return os.path.relpath(sources / compound.find("location").get("file"), sources).replace(os.sep, "/")

    compounds = [each for file in (output / "xml").rglob("*.xml") for each in _compounds(file)]
    files = [each for each in compounds if each.get("kind") == "file"]
    stems = {_stem(each.get("id")): path_of(each) for each in files}
    directories = {each.get("id"): path_of(each) for each in compounds if each.get("kind") == "dir"}
    includes, spellings = set(), {}
    for file in files:
        for line in file.findall("includes"):
            target = stems.get(_stem(line.get("refid", "")))
            includes.add((path_of(file), target or f"<{line.text}>"))
            if target:
                spellings[path_of(file), line.text] = target
    pages = {file.stem for file in (output / "html").rglob("*") if file.suffix in PAGES}
    return Truth(
        sources=sources,
        stems=stems,
        includes={(source, target) for source, target in includes if source != target},
        spellings=spellings,
        documented={path for stem, path in stems.items() if stem in pages},
        linked={path for stem, path in stems.items() if {stem, f"{stem}_source"} & pages},
        directories=directories,
        drawn={
            (directories[source], directories[target]): int(weight)
            for file in (output / "html").rglob("dir_*_dep.dot")
            for source, target, weight in _DRAWN.findall(file.read_text(encoding="utf-8"))
            if source in directories and target in directories  # Files of an earlier run may name others.
        },
    )


def _compounds(file):
    # Before 1.18 Doxygen leaves an ampersand in a path unescaped.
    text = re.sub(r"&(?!#?\w+;)", "&amp;", file.read_text(encoding="utf-8"))
    return ElementTree.fromstring(text).findall("compounddef")


def _stem(reference):
    return reference.rpartition("/")[2]


def _simple_stems(path):
    """Enough of Doxygen's escaping to tell the namesakes in these tests apart, in both case modes."""
    stem = path.replace("_", "__").replace("/", "_2").replace(".", "_8")
    return stem, re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", stem)


def _ends_with(path, ending):
    return f"/{path}".endswith(f"/{ending}")


class Comparison:
    """A graph beside the truth. `exact_paths` demands that each resolved path is the project's, not a part of it."""

    def __init__(self, graph, truth, *, exact_paths):
        self.graph, self.truth, self.exact_paths = graph, truth, exact_paths
        self.meant = {file.key: self._file_meant(file) for file in graph.files}
        self.includes = {self._edge(edge) for edge in graph.includes}
        self.also_reaches = {self._edge(edge) for edge in graph.also_reaches}

    def _file_meant(self, file):
        """The one true file that a node stands for. A node that stands for none keeps a name that matches nothing."""
        if file.external:
            return file.key
        stem = file.key.partition("#")[2] or PurePosixPath(file.page or "").stem.removesuffix("_source")
        spelt = [stem] if file.resolved else [stem, *_simple_stems(file.path)]
        named = [self.truth.stems[each] for each in spelt if each in self.truth.stems][:1]
        candidates = named if named and not file.resolved else self._fitting(file, named or self.truth.files)
        return candidates[0] if len(candidates) == 1 else f"no such file: {file.key}"

    def _fitting(self, node, paths):
        # Absolute paths lose their common directory, which in a part of a tree need not be the project's.
        prefix = self.truth.sources / ((node.resolved and self.graph.tree.prefix) or "")
        path = os.path.relpath(prefix / node.path, self.truth.sources).replace(os.sep, "/")
        if node.resolved and path in paths:
            return [path]
        return [] if node.resolved and self.exact_paths else [each for each in paths if _ends_with(each, node.path)]

    def _edge(self, edge):
        source, target = self.meant[edge.source], self.meant[edge.target]
        if is_external(target) and (source, target) not in self.truth.includes:
            # An href gives a tag-file header's name, and not the directory with which it was spelled.
            spelled = [b for a, b in self.truth.includes if a == source and b.endswith(f"/{target[1:]}")]
            target = spelled[0] if len(spelled) == 1 else target
        return source, target

    @property
    def unknown_files(self):
        return {path for path in self.meant.values() if not is_external(path)} - self.truth.files

    @property
    def false_includes(self):
        """A file with neither page nor listing looks just like an external header, so it may be stored as one."""
        masked = {
            (source, f"<{spelling}>")
            for (_, spelling), hidden in self.truth.spellings.items()
            if hidden not in self.truth.linked
            for source, target in self.truth.includes
            if target == hidden
        }
        return self.includes - self.truth.includes - masked

    @property
    def false_reaches(self):
        reached = set(self.truth.includes)
        while more := {(a, d) for a, b in reached for c, d in self.truth.includes if b == c} - reached:
            reached |= more
        return {pair for pair in self.also_reaches - reached if not is_external(pair[1])}

    @property
    def drawn(self):
        """The graph's drawn edges. One with an end whose name fits several directories takes any that fits."""
        paths = self.truth.directories
        meant = {
            each.key: [paths[each.path]] if each.path in paths else self._fitting(each, {".", *paths.values()})
            for each in self.graph.directories
        }
        found = {}
        for edge in self.graph.depends_on:
            if edge.drawn:
                pairs = [(a, b) for a in meant[edge.source] for b in meant[edge.target]]
                right = [pair for pair in pairs if self.truth.drawn.get(pair) == edge.weight and pair not in found]
                found[right[0] if right else (edge.source, edge.target)] = edge.weight
        return found

    @property
    def wrong_drawn(self):
        return dict(self.drawn.items() - self.truth.drawn.items())

    @property
    def direct(self):
        return {(edge.source, edge.target): edge.direct for edge in self.graph.depends_on if edge.direct}
