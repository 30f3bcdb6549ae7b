"""The account of a tree: what was read, what it proved, and what it could not tell."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from doxymap.extract.graphs import FileGraph
from doxymap.extract.records import Extraction
from doxymap.graph.model import Graph
from doxymap.graph.pair import Pair
from doxymap.skipped import SkippedFile

if TYPE_CHECKING:
    from doxymap.transform.directories.drawn import Drawn
    from doxymap.transform.gaps import Gaps


@dataclass(frozen=True, slots=True)
class WeightMismatch:
    source: str
    target: str
    drawn: int
    computed: int


@dataclass(frozen=True, slots=True)
class Audit:
    """Its fields are the keys of `audit` in JSON output."""

    maps: dict[str, int]
    """Every map by kind. Those that were set aside are in `skipped`."""
    pages: int
    diagrams: int
    evidence: dict[str, int]
    unresolved: list[str]
    incomplete: list[str]
    """The project files whose includes the tree does not show in full."""
    unnamed_areas: int
    also_reaches: int
    maybe_direct: int
    weights_confirmed: int
    weight_mismatches: list[WeightMismatch]
    untied_relations: list[str]
    disagreements: list[str]
    skipped: list[SkippedFile]
    warnings: list[str]
    listings: int = 0
    may_include: dict[str, int] = field(default_factory=dict)
    """By reason."""
    overruled: list[str] = field(default_factory=list)
    """Doxygen's links that a compiler would not follow."""
    without_listing: list[str] = field(default_factory=list)
    """The headers and sources whose includes in other #if branches are unknown."""
    absent: list[str] = field(default_factory=list)
    """The quoted includes that name no file of the tree, the commonest first."""
    hidden: bool = False
    """Some files are likely to show nowhere at all."""
    excluded: int = 0
    symbols: dict[str, int] | None = None
    """How many there are of each label and type. None if they were not read."""
    open_calls: int = 0
    """Pairs of functions that a map without edges shows neither to be a direct call, nor to be none."""
    absent_pages: list[str] = field(default_factory=list)
    """The stems of the pages of classes and groups that are not there, or whose graphs are not."""


def take_audit(
    found: Extraction,
    used: Sequence[FileGraph],
    graph: Graph,
    drawn: "Drawn",
    gaps: "Gaps",
    overruled: Iterable[Pair],
    skipped: Sequence[SkippedFile],
    disagreements: Sequence[str],
    warnings: Sequence[str],
) -> Audit:
    maps = [each for each in used if each.form in ("map", "inline")]
    kinds = Counter(str(each.direction) for each in maps) + Counter(kind for _, kind in found.left_out)
    kinds += Counter(directory=len(found.directory_graphs))
    weights = [WeightMismatch(source.path, target.path, *figures) for source, target, *figures in drawn.comparisons()]
    mismatches = [each for each in weights if each.drawn != each.computed]
    return Audit(
        maps=dict(sorted(kinds.items())),
        pages=len(found.pages),
        diagrams=len(used) - len(maps),
        evidence=dict(Counter(edge.evidence for edge in graph.includes).most_common()),
        unresolved=[file.path for file in graph.files if not file.resolved and not file.external],
        incomplete=gaps.incomplete,
        unnamed_areas=sum(each.links.count("") - 1 for each in maps),
        also_reaches=len(graph.also_reaches),
        maybe_direct=sum(edge.maybe_direct for edge in graph.also_reaches),
        weights_confirmed=len(weights) - len(mismatches),
        weight_mismatches=mismatches,
        untied_relations=drawn.untied,
        disagreements=[*disagreements, *drawn.disagreements],
        skipped=sorted(skipped),
        warnings=list(warnings),
        listings=len(found.listings),
        may_include=dict(Counter(edge.reason for edge in graph.may_include).most_common()),
        overruled=[" -> ".join(pair) for pair in sorted(overruled)],
        without_listing=gaps.without_listing,
        absent=gaps.absent,
        hidden=gaps.hidden,
    )


def count_symbols(graph: Graph) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for kind in (each for each in graph.schema().listed if each.symbolic):
        counts[kind.name] += len(kind.records(graph))
    return dict(counts)
