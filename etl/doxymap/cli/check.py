"""The `check` command."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doxymap.cli.options import AsBuiltOption, ConfigOption, DbOption, FormatOption, TimeoutOption, opened
from doxymap.cli.output import Format, print_stderr, show
from doxymap.config import DEFAULT_CONFIG, read_config
from doxymap.errors import FINDINGS, InputError
from doxymap.limits import DEFAULT_TIMEOUT
from doxymap.stage_files import write_atomically
from doxymap.table import Table

if TYPE_CHECKING:
    from doxymap.analysis.rules.verdict import Verdict


def check(
    baseline: Annotated[
        Path | None, typer.Option("--baseline", metavar="FILE", help="Known violations; only others fail.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Write today's violations to the baseline, and pass.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Also fail on baseline entries that are stale.")] = False,
    junit: Annotated[
        Path | None, typer.Option("--junit", metavar="FILE", help="Also write the result as JUnit XML.")
    ] = None,
    as_built: AsBuiltOption = False,
    timeout: TimeoutOption = DEFAULT_TIMEOUT,
    tree: Annotated[
        str | None,
        typer.Option("--tree", metavar="NAME", help="The tree for rules that name none.", show_default="the only one"),
    ] = None,
    db: DbOption = None,
    config: ConfigOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Check the architecture rules in doxymap.toml; exit 1 on a violation.

    \b
    Examples:
      doxymap check
      doxymap check --baseline baseline.json --update-baseline
      doxymap check --baseline baseline.json --strict --junit rules.xml
    """
    from doxymap.analysis.caveats import counted
    from doxymap.analysis.rules.baseline import read_baseline, write_baseline
    from doxymap.analysis.rules.definitions import required_rules
    from doxymap.analysis.rules.verdict import check_store, entry_of

    if update_baseline and baseline is None:
        raise InputError("--update-baseline needs --baseline FILE, the file to write.")
    rules = required_rules(read_config(config).rules, config or DEFAULT_CONFIG)
    # Reading before an update keeps a mistyped name from overwriting some other file.
    known = read_baseline(baseline) if baseline and (baseline.exists() or not update_baseline) else set()
    with opened(db, config) as store:
        verdict = check_store(store, rules, tree, known, timeout, as_built=as_built)
    if baseline and update_baseline:
        write_baseline(baseline, map(entry_of, verdict.known + verdict.new))
        print_stderr(f"Wrote {baseline}: {len({*map(entry_of, verdict.new)}):,} added, {len(verdict.stale):,} removed.")
        verdict = replace(verdict, new=[], known=verdict.known + verdict.new, stale=[])
    if junit:
        from doxymap.analysis.rules.junit import junit_xml

        write_atomically(junit, junit_xml(verdict, strict=strict))

    _show_verdict(verdict, form)
    found = counted(len(verdict.new), "new violation" if baseline else "violation")
    summary = f"{counted(len(rules), 'rule')} checked: {found}"
    print_stderr(
        f"{summary}, {len(verdict.known):,} known, {len(verdict.stale):,} stale." if baseline else f"{summary}."
    )
    if verdict.stale:
        print_stderr("Stale entries are violations no more. --update-baseline takes them out.")
    if verdict.new or (strict and verdict.stale):
        raise typer.Exit(FINDINGS)


def _show_verdict(verdict: "Verdict", form: Format) -> None:
    """For people, the chain alone: it holds both ends, and the line stays short enough to read."""
    if form is not Format.TABLE:
        show(verdict.table(), form)
        return
    rows: list[tuple[object, ...]] = [("new", each.rule, " -> ".join(each.chain)) for each in verdict.new]
    rows += [("stale", rule, " -> ".join(filter(None, ends))) for rule, *ends in verdict.stale]
    if rows:
        doubts = [*(each.doubt for each in verdict.new), *[None] * len(verdict.stale)]
        show(Table(("status", "rule", "chain"), rows).with_column("rests_on", doubts), form)
    for note in verdict.notes:
        print_stderr(f"note: {note}")
