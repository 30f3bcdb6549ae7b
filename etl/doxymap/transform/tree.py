"""The transform stage: a tree's records to its graph."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from doxymap.errors import InputError
from doxymap.extract.records import Direction, Extraction, FileGraph
from doxymap.graph.model import Graph
from doxymap.graph.records import File, Include, Tree
from doxymap.limits import MAX_FOLDER_DEPTH
from doxymap.skipped import SkippedFile
from doxymap.transform.assembly import assemble, file_kind
from doxymap.transform.audit import Audit, take_audit
from doxymap.transform.directories.drawn import find_drawn
from doxymap.transform.files.identity import Identities, identify, with_roots
from doxymap.transform.files.includes import Findings, find_includes
from doxymap.transform.files.paths import normalize_path
from doxymap.transform.files.reach import find_also_reaches


def default_name(found: Extraction) -> str:
    for name in (found.project.name or "", found.source_name):
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        if slug := re.sub(r"[^a-z0-9._]+", "-", letters).strip("-._")[:64]:
            return slug
    return "tree"


def transform(
    found: Extraction,
    *,
    name: str | None = None,
    direction: Direction | None = None,
    strip_prefix: str | None = None,
    previous_prefix: str | None = None,
) -> tuple[Graph, Audit]:
    _refuse_deep_paths(found)
    directed, skipped, guessed = _with_directions(found.file_graphs, direction)
    graphs = with_roots(directed)
    identities = identify(found, graphs, strip_prefix, previous_prefix)
    skipped += [
        SkippedFile(graph.file, "nothing tells the name of its file", damaged=False)
        for graph in graphs
        if graph.root not in identities.key_of
    ]
    findings = find_includes(graphs, found.pages, identities)
    also_reaches = find_also_reaches(findings, identities)
    drawn = find_drawn(found, identities, findings.proven)

    included = {target for _, target in findings.proven} | {edge.target for edge in also_reaches}
    files = _files(identities, findings, included)
    unknown = [file.path for file in files if not file.external and file.key not in findings.complete]
    lost = bool(identities.nameless or skipped or not files or any(each.damaged for each in found.skipped))
    # A file with neither page nor listing shows nowhere but in the weights.
    unseen = any(weight > computed for _, _, weight, computed in drawn.comparisons())
    partial = bool(unknown or lost or unseen or also_reaches)
    tree = Tree(name or default_name(found), found.source, *found.project, identities.prefix, partial)
    includes = [Include(source, target, evidence) for (source, target), evidence in findings.proven.items()]
    graph = assemble(tree, files, includes, also_reaches, drawn.weights)

    skipped += found.skipped + findings.stale
    set_aside = {each.file for each in skipped}
    used = [each for each in graphs if each.file not in set_aside]
    warnings = list(_warnings(found, identities, guessed, strip_prefix))
    if identities.undocumented - findings.complete:
        warnings.append("Undocumented files have no page to show includes. Set EXTRACT_ALL = YES in the Doxyfile.")
    if unseen and not unknown:
        warnings.append(
            "Directory graphs count includes that no page shows, as those of undocumented files. "
            "Set EXTRACT_ALL = YES in the Doxyfile to get them."
        )
    return graph, take_audit(found, used, graph, drawn, unknown, skipped, findings.disagreements, warnings)


def _refuse_deep_paths(found: Extraction) -> None:
    """The work on directories grows with the square of their depth."""
    paths = [(graph.file, path) for graph in found.file_graphs for path in (graph.title, *graph.labels)]
    paths += [(graph.file, graph.title) for graph in found.directory_graphs]
    paths += [(page.file, page.path) for page in found.pages]
    for file, path in (*paths, *found.placements):
        if len(path) > 2 * MAX_FOLDER_DEPTH and normalize_path(path).count("/") > MAX_FOLDER_DEPTH:
            raise InputError(
                f"{file} in {found.source} has a path more than {MAX_FOLDER_DEPTH} folders deep: {path[:60]}... "
                "Remove that file, or shorten the paths with STRIP_FROM_PATH in the Doxyfile."
            )


def _with_directions(
    graphs: Sequence[FileGraph], direction: Direction | None
) -> tuple[list[FileGraph], list[SkippedFile], int]:
    """The graphs that can be used, those that cannot, and how many were only taken for include graphs."""
    directed, skipped, guessed = [], [], 0
    for graph in graphs:
        if not graph.root and not graph.title:
            skipped.append(SkippedFile(graph.file, "neither its name nor its id tells whose map it is", damaged=False))
        elif graph.direction or direction:
            directed.append(graph if graph.direction else graph._replace(direction=direction))
        elif "" in graph.links[1:]:  # System headers are unlinked, and they include nothing of ours.
            directed.append(graph._replace(direction="includes"))
            guessed += 1
        else:
            cause = "nothing tells whether it shows includes or includers; say which with --direction"
            skipped.append(SkippedFile(graph.file, cause, damaged=False))
    return directed, skipped, guessed


def _files(identities: Identities, findings: Findings, included: set[str]) -> list[File]:
    files = []
    for key, file in (findings.externals | identities.files).items():
        if key in included:
            files.append(file)
        elif not file.external:
            files.append(file if "." in file.name else file._replace(kind=file_kind(file.name, included=False)))
    return files


def _warnings(found: Extraction, identities: Identities, guessed: int, strip_prefix: str | None) -> Iterator[str]:
    if guessed:
        yield (
            f"{guessed} of the maps have lost their names, and were taken for include maps because they have "
            "unlinked areas. If that is wrong, give --direction included-by."
        )
    if identities.nameless:
        yield (
            f"{len(identities.nameless)} linked files are left out with their includes, because their short or "
            "hashed page names spell no file name. Add the tree's pages to get them."
        )
    if not any(page.lines for page in found.pages) and not any(graph.labels for graph in found.file_graphs):
        yield "Maps do not name system headers, so these are missing. Add the tree's pages or SVG to get them."
        if any(not graph.rooted and graph.links[1:] for graph in found.file_graphs):
            yield "Maps from before Doxygen 1.8.15 prove few includes alone. The rest are stored as ALSO_REACHES."
    if identities.bare_names and any(graph.labels or graph.edges for graph in found.directory_graphs):
        yield "The tree shows files without their directories. Set FULL_PATH_NAMES = YES in the Doxyfile to get those."
    if strip_prefix and identities.displayed.items() >= {(key, key) for key in identities.displayed}:
        yield f"No path starts with {strip_prefix}, so --strip-prefix changes nothing."
