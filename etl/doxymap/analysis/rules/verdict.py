"""Checks a store's trees against their rules, and sets the violations against a baseline."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from doxymap.analysis import caveats, reach
from doxymap.analysis.library import is_name
from doxymap.analysis.queries import run_query
from doxymap.analysis.rules.baseline import Entry, with_full_paths
from doxymap.analysis.rules.checking import Ask, RuleResult, Violation, check
from doxymap.analysis.rules.definitions import Rule, read_rules
from doxymap.errors import InputError
from doxymap.graph.model import Graph
from doxymap.limits import DEFAULT_TIMEOUT
from doxymap.load.opening import choose_tree
from doxymap.load.store import Store
from doxymap.table import Table


@dataclass(frozen=True, slots=True)
class Verdict:
    rules: list[str]
    new: list[Violation]
    known: list[Violation]
    stale: list[Entry]
    """In the baseline, and not a violation."""
    notes: tuple[str, ...]

    def table(self) -> Table:
        """What needs someone's attention. Known violations are only counted."""
        rows: list[tuple[object, ...]] = [("new", *each[:3], list(each.chain)) for each in self.new]
        rows += [("stale", *entry, []) for entry in self.stale]
        table = Table(("status", "rule", "source", "target", "chain"), rows, self.notes)
        return table.with_column("rests_on", [*(each.doubt for each in self.new), *[None] * len(self.stale)])


def check_store(
    store: Store,
    rules: Sequence[Rule],
    tree: str | None = None,
    baseline: Collection[Entry] = (),
    timeout: float = DEFAULT_TIMEOUT,
    *,
    as_built: bool = False,
) -> Verdict:
    """`tree` is for the rules that name none."""
    if tree is not None:
        choose_tree(store, tree)
    by_tree: dict[str, list[Rule]] = {}
    for rule in rules:
        try:
            by_tree.setdefault(choose_tree(store, rule.tree or tree), []).append(rule)
        except InputError as error:
            raise InputError(f"Rule `{rule.name}`: {error}") from error
    outcomes: list[RuleResult] = []
    notes: tuple[str, ...] = ()
    for name, its_rules in by_tree.items():
        graph = store.read(name)
        results = check(reach.as_built(graph) if as_built else graph, its_rules, _asker(store, timeout, as_built))
        if graph.tree.paths == "full":
            baseline = with_full_paths(
                baseline, graph, (entry_of(each) for result in results for each in result.violations)
            )
        outcomes += results
        notes += caveats.unseen(graph, as_built=as_built)

    violations = [violation for outcome in outcomes for violation in outcome.violations]
    return Verdict(
        rules=[outcome.rule for outcome in outcomes],
        new=[each for each in violations if entry_of(each) not in baseline],
        known=[each for each in violations if entry_of(each) in baseline],
        stale=sorted(set(baseline).difference(map(entry_of, violations))),
        notes=(*(note for outcome in outcomes for note in outcome.notes), *notes),
    )


def check_tree(store: Store, graph: Graph, tables: Sequence[Mapping[str, object]], file: Path) -> list[RuleResult]:
    """The rules of a settings file that name this tree, or none."""
    try:
        rules = [rule for rule in read_rules(tables) if rule.tree in (None, graph.tree.name)]
        return check(graph, rules, _asker(store, DEFAULT_TIMEOUT, as_built=False))
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def _asker(store: Store, timeout: float, as_built: bool) -> Ask:
    return lambda rule, tree: run_query(
        store, rule.query, rule.parameters, tree, timeout, as_built=as_built and is_name(rule.query.strip())
    )


def entry_of(violation: Violation) -> Entry:
    return Entry(violation.rule, violation.source, violation.target)
