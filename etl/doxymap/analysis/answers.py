"""Each question as a table, the same for the command line and for Python."""

from collections.abc import Iterable
from typing import Literal, get_args

from doxymap.analysis import caveats, reach
from doxymap.analysis.cost import include_costs, ranked
from doxymap.analysis.cycles import directory_cycles, file_cycles
from doxymap.analysis.diff import differences
from doxymap.analysis.naming import file_names, find_file_or_directory
from doxymap.analysis.reach import Chain, Chains, dependents_of, files_under, sides_of
from doxymap.errors import InputError
from doxymap.graph.model import Graph
from doxymap.graph.records import Directory, File, FileKind, Include, MayInclude
from doxymap.table import Table

CostKind = Literal["header", "include"]


def impact(graph: Graph, files: Iterable[str], *, kind: FileKind | None = None, as_built: bool = False) -> Table:
    """These files, at distance 0, and all that reach them. With `kind="source"`: what rebuilds."""
    _refuse_unknown_kind(kind, get_args(FileKind))
    names = file_names(graph)
    keys = [names.find(name).key for name in ([files] if isinstance(files, str) else files)]
    by_key = {file.key: file for file in graph.files}
    graph = reach.as_built(graph) if as_built else graph
    found = [each for each in dependents_of(graph, keys) if kind in (None, by_key[each.key].kind)]
    return Table(
        ("path", "kind", "distance"),
        [(by_key[key].path, by_key[key].kind, distance) for key, distance, *_ in found],
        caveats.unproven(sum(not each.proven for each in found), "row")
        + caveats.possible(sum(each.doubt is not None for each in found), "row")
        + caveats.unseen(graph, as_built=as_built),
    ).with_column("rests_on", [each.doubt for each in found])


def why(graph: Graph, source: str, target: str, *, as_built: bool = False) -> Table:
    """A shortest chain from a file or to one. Between two directories, the includes from one into the other."""
    graph = reach.as_built(graph) if as_built else graph
    start, goal = find_file_or_directory(graph, source), find_file_or_directory(graph, target)
    if isinstance(start, Directory) and isinstance(goal, Directory):
        return _why_directories(graph, start, goal)
    starts, goals = _files_of(graph, start, but=goal), _files_of(graph, goal, but=start)
    chains = Chains.of(graph)
    paths = _paths(graph)
    if chain := chains.shortest(starts, set(goals)):
        rows: list[tuple[object, ...]] = [(step, paths[key]) for step, key in enumerate(chain.keys)]
        reasons = {step.target: step.reason for step in chain.possible}
        table = Table(("step", "path"), rows, _unproven_steps(chain) + caveats.partial(graph.tree))
        return table.with_column("rests_on", [reasons.get(key) for key in chain.keys])
    reverse = " One leads the other way." if chains.shortest(goals, set(starts)) else ""
    note = f"No chain leads from {start.key} to {goal.key}.{reverse}"
    return Table(("step", "path"), [], (note, *caveats.unseen(graph, as_built=as_built)))


def cycles(graph: Graph, *, directories: bool = False) -> Table:
    """One row a strongly connected group, with a small set of edges whose removal breaks it."""
    found = directory_cycles(graph) if directories else file_cycles(graph)
    paths = {each.key: each.path for each in graph.directories} if directories else _paths(graph)
    return Table(
        ("size", "members", "cut"),
        [
            (len(members), [paths[key] for key in members], [[paths[source], paths[target]] for source, target in cut])
            for members, cut, _ in found
        ],
        caveats.unproven(sum(not cycle.proven for cycle in found), "group") + caveats.partial(graph.tree),
    )


def cost(graph: Graph, *, kind: CostKind | None = None, limit: int | None = None) -> Table:
    """Headers and single includes, ranked by the (source file, header) pairs that each alone accounts for."""
    _refuse_unknown_kind(kind, get_args(CostKind))
    if limit is not None and limit < 0:
        raise InputError(f"The limit is {limit}. Give a number of rows, or 0 for all.")
    costs = include_costs(graph)
    found = ranked([*(costs.headers if kind != "include" else ()), *(costs.includes if kind != "header" else ())])
    notes = []
    if limit and len(found) > limit:
        notes.append(f"The first {limit:,} of {len(found):,} rows. The tree has {costs.total_pairs:,} pairs in all.")
    if not costs.total_pairs:
        notes.append(f"{graph.tree.name} has no source file that includes anything, so nothing has a cost.")
    elif graph.also_reaches:
        notes.append("These figures rest on ALSO_REACHES edges, each taken as a way in of its own: they may be off.")
    paths = _paths(graph)
    return Table(
        ("kind", "pairs", "sources", "header", "includer"),
        [
            ("include" if includer else "header", pairs, sources, paths[header], includer and paths[includer])
            for header, includer, pairs, sources in found[: limit or None]
        ],
        (*notes, *caveats.partial(graph.tree)),
    )


def diff(old: Graph, new: Graph) -> Table:
    """The files, includes, directory dependencies and cycles that only one of two trees has."""
    found = differences(old, new)
    unproven = {"added": _unproven_cycle_members(new), "removed": _unproven_cycle_members(old)}
    resting = sum(each.kind == "cycle" and each.source in unproven[each.change] for each in found)
    return Table(
        ("change", "kind", "source", "target"),
        [tuple(each) for each in found],
        caveats.unproven(resting, "cycle") + caveats.partial(old.tree, new.tree),
    )


def _why_directories(graph: Graph, start: Directory, goal: Directory) -> Table:
    if start == goal:
        raise InputError(f"Both ends are the directory {start.path}. Name two different ones.")
    sources, targets = sides_of(graph, start.key, goal.key)
    paths = _paths(graph)
    edges: list[Include | MayInclude] = [*graph.includes, *graph.may_include]
    edges = sorted(
        (edge for edge in edges if edge.source in sources and edge.target in targets), key=lambda edge: edge[:2]
    )
    rows: list[tuple[object, ...]] = [(paths[edge.source], paths[edge.target]) for edge in edges]
    reasons = [edge.reason if isinstance(edge, MayInclude) else None for edge in edges]
    notes = caveats.possible(len(rows) - reasons.count(None), "row")
    if not rows:
        notes = (f"No file in {start.path} is known to include one in {goal.path}.",)
        if chain := Chains.of(graph).shortest(sorted(sources), targets):
            notes += (f"A chain leads there: {' -> '.join(chain.keys)}", *_unproven_steps(chain))
    return Table(("source", "target"), rows, notes + caveats.partial(graph.tree)).with_column("rests_on", reasons)


def _files_of(graph: Graph, end: File | Directory, but: File | Directory) -> list[str]:
    return [end.key] if isinstance(end, File) else [key for key in files_under(graph, end.key) if key != but.key]


def _unproven_steps(chain: Chain) -> tuple[str, ...]:
    return tuple(
        f"{source} -> {target} is an ALSO_REACHES edge: other files may lie in between."
        for source, target in chain.unproven
    ) + tuple(map(caveats.possible_step, chain.possible))


def _unproven_cycle_members(graph: Graph) -> set[str]:
    """The paths in every group that has an ALSO_REACHES edge inside it."""
    files = {file.key: file for file in graph.files}
    groups = {files[a].cycle for a, b, _ in graph.also_reaches if files[a].cycle == files[b].cycle} - {None}
    return {file.path for file in graph.files if file.cycle in groups}


def _paths(graph: Graph) -> dict[str, str]:
    return {file.key: file.path for file in graph.files}


def _refuse_unknown_kind(kind: str | None, known: tuple[str, ...]) -> None:
    if kind is not None and kind not in known:
        raise InputError(f"There is no kind `{kind}`. The kinds are: {', '.join(known)}.")
