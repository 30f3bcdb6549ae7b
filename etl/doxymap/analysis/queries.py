"""Runs Cypher, or a named query, on a store."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from doxymap.analysis import caveats
from doxymap.analysis.library import FOLLOWS_MAY_INCLUDE, NamedQuery, Parameter, is_name, named_query
from doxymap.analysis.naming import Names
from doxymap.cypher_files import read_cypher
from doxymap.errors import InputError
from doxymap.graph.records import Directory, File
from doxymap.limits import DEFAULT_TIMEOUT
from doxymap.load.cypher_text import parameter_names
from doxymap.load.opening import choose_tree
from doxymap.load.store import RowStream, Store
from doxymap.table import Table

_ALL_ROWS = 2**31 - 1
_MAX_INTEGER = 2**63 - 1


def run_query(
    store: Store,
    text_or_name: str,
    parameters: Mapping[str, object] | None = None,
    tree: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    as_built: bool = False,
) -> Table:
    """`tree` only binds `$tree`, and is looked at only if the query uses that."""
    with stream_query(store, text_or_name, parameters, tree, timeout, as_built=as_built) as answer:
        return Table(answer.columns, list(answer.rows), answer.notes)


@contextmanager
def stream_query(
    store: Store,
    text_or_name: str,
    parameters: Mapping[str, object] | None = None,
    tree: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    *,
    as_built: bool = False,
) -> Iterator[RowStream]:
    """As `run_query`, for an answer that may not fit in memory."""
    if not 0 < timeout < float("inf"):
        raise InputError(f"The timeout is {timeout:g}. Give a number of seconds above 0.")
    text = text_or_name.strip()
    if not text:
        raise InputError("The query is empty. Give Cypher, or a name from `doxymap query --list`.")
    if is_name(text):
        query = named_query(text)
        _refuse_missing(query, parameters or {})
        values = bind(store, query, parameters or {}, tree, timeout)
        table = _run_named(store, query, values, timeout, as_built=as_built)
        yield RowStream(table.columns, iter(table.rows), table.notes + _partial_notes(store, values))
    elif as_built:
        raise InputError("--as-built is for named queries. In your own Cypher, leave MAY_INCLUDE out of the pattern.")
    else:
        values = _bind_text(store, text_or_name, parameters or {}, tree)
        with store.stream(text_or_name, values, timeout) as answer:
            yield answer._replace(notes=answer.notes + _partial_notes(store, values))


def bind(
    store: Store, query: NamedQuery, given: Mapping[str, object], tree: str | None, timeout: float
) -> dict[str, object]:
    """A named query's values: the tree, defaults, and the key of each file and directory that was named."""
    refuse_unused(given, ["tree", *(each.name for each in query.parameters)])
    tree = _chosen_tree(store, given, tree)
    values: dict[str, object] = {"tree": tree}
    for parameter in query.parameters:
        value = given.get(parameter.name, parameter.default)
        if value is None:
            continue
        if parameter.kind == "NUMBER":
            values[parameter.name] = _whole_number(parameter, value)
        else:
            # `--param directory=2024` has been read as JSON.
            name = json.dumps(value) if isinstance(value, int | float) else str(value)
            values[parameter.name] = _stored_names(store, tree, parameter.kind, timeout).find(name).key
    return values


def refuse_unused(given: Collection[str], used: Collection[str]) -> None:
    for name in given:
        if name not in used:
            known = f"It has: {', '.join(f'${each}' for each in used)}." if used else "It has none."
            raise InputError(f"The query has no parameter ${name}. {known}")


def _run_named(
    store: Store, query: NamedQuery, values: Mapping[str, object], timeout: float, *, as_built: bool
) -> Table:
    def ask(cypher: str) -> Table:
        return store.query(cypher, values, timeout, only_tree=str(values["tree"]))

    cypher = query.cypher(as_built=as_built)
    table = ask(cypher)
    if FOLLOWS_MAY_INCLUDE not in cypher or not ask(read_cypher("queries/checks/may-include")).rows:
        return table
    rows = ask(query.cypher(as_built=True)).rows
    return replace(table, notes=table.notes + caveats.differing_as_built(len({*rows} ^ {*table.rows})))


def _partial_notes(store: Store, values: Mapping[str, object]) -> tuple[str, ...]:
    for stored in store.trees() if "tree" in values else ():
        if stored.tree.name == values["tree"]:
            return caveats.partial(stored.tree)
    return ()


def _bind_text(store: Store, cypher: str, given: Mapping[str, object], tree: str | None) -> dict[str, object]:
    used = sorted(parameter_names(cypher))
    if missing := [name for name in used if name not in given and name != "tree"]:
        needs = " and ".join(f"${name}" for name in missing)
        raise InputError(f"The query needs {needs}. Add {' '.join(f'--param {name}=VALUE' for name in missing)}.")
    values = {name: given[name] for name in used if name in given}
    return values | {"tree": _chosen_tree(store, given, tree)} if "tree" in used else values


def _refuse_missing(query: NamedQuery, given: Mapping[str, object]) -> None:
    refuse_unused(given, ["tree", *(each.name for each in query.parameters)])
    if missing := [each for each in query.parameters if given.get(each.name, each.default) is None]:
        lines = "".join(f"\n  --param {each.name}={each.kind}  {each.meaning}" for each in missing)
        raise InputError(f"The query `{query.name}` needs:{lines}")


def _chosen_tree(store: Store, given: Mapping[str, object], tree: str | None) -> str:
    named = str(given["tree"]) if "tree" in given else tree
    if tree not in (None, named):
        raise InputError(f"The tree is {tree}, but the parameter $tree is {named}. Give one of the two.")
    return choose_tree(store, named)


def _whole_number(parameter: Parameter, value: object) -> int:
    if type(value) is not int or not 0 <= value <= _MAX_INTEGER:
        raise InputError(f"${parameter.name} is `{value}`. Give a whole number, 0 or more: {parameter.meaning}.")
    return _ALL_ROWS if parameter.name == "limit" and value == 0 else value


def _stored_names(store: Store, tree: str, kind: str, timeout: float) -> Names[File | Directory]:
    """Reads no edges, which are most of a graph."""
    rows = store.query(read_cypher(f"queries/names/{kind.lower()}"), {"tree": tree}, timeout, only_tree=tree).rows
    nodes: list[File | Directory] = []
    for node_id, path, name, resolved, external in rows:
        known = (str(node_id).removeprefix(f"{tree}:"), str(path), str(name))
        nodes.append(
            File(*known, "other", bool(external), bool(resolved), None)
            if kind == "FILE"
            else Directory(*known, bool(resolved))
        )
    return Names(tree, kind.lower(), sorted(nodes))
