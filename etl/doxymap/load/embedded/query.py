"""A user's Cypher on LadybugDB: what is let through, and what its results and errors mean."""

import re
import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, NamedTuple

import ladybug

from doxymap.errors import DoxymapError, InputError, UnavailableError
from doxymap.limits import MAX_EMBEDDED_HOPS
from doxymap.load.cypher_text import READ_ONLY, check_query, syntax_only, with_literals
from doxymap.load.embedded.faults import refuse_misanswered
from doxymap.load.values import NodeValue, PathValue, RelationshipValue, scalar
from doxymap.table import Table

# Read-only mode refuses writes to the graph, but runs COPY TO, EXPORT, LOAD FROM, INSTALL and file-reading procedures.
_NOT_READING = re.compile(
    r"""^(?:(?:EXPLAIN|LOGICAL|PROFILE)\s+)*
         (?:COPY|EXPORT|IMPORT|LOAD|INSTALL|UNINSTALL|FORCE|UPDATE|ATTACH|DETACH|USE|BEGIN|COMMIT|ROLLBACK|CHECKPOINT
           |CREATE|DROP|ALTER|COMMENT|ANALYZE)\b
      | (?<![\w.])LOAD\s+(?:FROM|WITH\s+HEADERS|CSV)\b
      | (?<![\w.])CALL\s+(?!(?:show_tables|table_info|show_connection|show_functions|db_version)\s*\()[\w?]+\s*[(=]""",
    re.IGNORECASE | re.VERBOSE,
)

_DIALECT = {
    r"\b(allS|s)hortestPaths?\s*\(": "for shortestPath((a)-[:R*]->(b)) write (a)-[:R* SHORTEST]->(b)",
    r"\[\s*\w+\s+IN\b": "for [n IN nodes(p) | n.path] write properties(nodes(p), 'path')",
    r"\btype\s*\(": "for type(r) write label(r)",
    r"\b(EXISTS|COUNT)\s*\{\s*\(": "a subquery starts with MATCH, as in EXISTS { MATCH (a)-->(b) }",
    r"\bCALL\s*[{(]": "there is no CALL { }",
    r"\bCALL\s+\w+\.": "there are none of Neo4j's procedures; try CALL show_tables() RETURN *",
    r"\w\s*\{\s*\.": "there are no map projections; write {path: f.path}",
    r"\btoString\s*\(": "for toString(x) write CAST(x AS STRING)",
    r"\bsplit\s*\(": "for split write string_split",
    r"\breduce\s*\(": "for reduce write list_reduce",
}


class Statement(NamedTuple):
    cypher: str
    parameters: dict[str, object]


def prepare(cypher: str, parameters: Mapping[str, object]) -> Statement:
    used = check_query(cypher, parameters)
    if _NOT_READING.search(syntax_only(cypher).lstrip("; \t\r\n")):
        raise InputError(f"{READ_ONLY} Files, extensions and settings are out of a query's reach too.")
    literals = {name: literal for name, value in used.items() if (literal := _literal(value))}
    cypher = with_literals(cypher, literals)
    refuse_misanswered(cypher)
    return Statement(cypher, {name: used[name] for name in used.keys() - literals.keys()})


def run(connection: ladybug.Connection, statement: Statement, timeout: float) -> Table:
    connection.execute(f"CALL var_length_extend_max_depth={MAX_EMBEDDED_HOPS}")  # `*` would silently stop at 30.
    connection.set_query_timeout(max(1, round(min(timeout, 1e6) * 1000)))
    try:
        result = _execute(connection, statement)
        columns = tuple(result.get_column_names())
        if twice := [name for name in columns if columns.count(name) > 1]:
            raise InputError(f"The query has two columns named {twice[0]}. Tell them apart with AS.")
        return Table(columns, [tuple(map(_value, row)) for row in result.get_all()])
    except (RuntimeError, ValueError, TypeError, IndexError, OverflowError, MemoryError) as error:
        raise _explained(str(error).strip(), statement.cypher, timeout) from error


def _literal(value: object) -> str | None:
    """LadybugDB's Python binding types a small integer as 8 bits, so `$n * 2` overflows. Null and [] get no type."""
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).lower()
        case int():
            return str(value) if value >= 0 else f"({value})"
        case []:
            return "[]"
    return None


def _execute(connection: ladybug.Connection, statement: Statement) -> ladybug.QueryResult:
    """On another thread, so that this one hears Ctrl-C."""
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(connection.execute(*statement))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work).start()
    try:
        result: ladybug.QueryResult = outcome.result()
        return result
    finally:
        while not outcome.done():  # Closing the database under a running query aborts the process.
            with suppress(KeyboardInterrupt):
                connection.interrupt()
                wait([outcome], timeout=0.1)


def _explained(message: str, cypher: str, timeout: float) -> DoxymapError:
    walks = "On the embedded store `*` follows every walk: write `* SHORTEST`, as in (a)-[:INCLUDES* SHORTEST]->(b)"
    if message.startswith("Interrupted"):
        return UnavailableError(f"The query took more than {timeout:g} s. {walks}, or raise --timeout.")
    if message.startswith("Buffer manager exception") or "bad_alloc" in message:
        return UnavailableError(f"The query ran out of memory. {walks}, or narrow the query.")
    if message.startswith(("invalid literal for", "could not convert")):
        return InputError("On the embedded store, the items of a list parameter must be of one type.")
    if "read-only" in message:
        return InputError(READ_ONLY)
    syntax = syntax_only(cypher)
    hints = [hint for pattern, hint in _DIALECT.items() if re.search(pattern, syntax, re.IGNORECASE)]
    advice = f"\nThe embedded store's Cypher differs from Neo4j's: {'; '.join(hints)}." if hints else ""
    return InputError(f"The query failed: {message}{advice}")


def _value(value: Any) -> object:
    match value:
        case str() | int() | None:
            return value
        case list():
            return [_value(item) for item in value]
        case {"_NODES": list(nodes), "_RELS": list(edges)} if len(nodes) == len(edges) + 1:
            forward = tuple(edge["_SRC"] == node["_ID"] for node, edge in zip(nodes, edges, strict=False))
            return PathValue(tuple(map(_node, nodes)), tuple(map(_relationship, edges)), forward)
        case {"_NODES": _, "_RELS": list(edges)}:  # The variable of `[r*]`, which is a list in Neo4j.
            return [_relationship(edge) for edge in edges]
        case {"_LABEL": None, "_ID": _}:
            return None
        case {"_LABEL": _, "_SRC": _}:
            return _relationship(value)
        case {"_LABEL": _, "_ID": _}:
            return _node(value)
        case dict():
            return {str(key): _value(item) for key, item in value.items()}
    return scalar(value)


def _node(value: dict[str, Any]) -> NodeValue:
    return NodeValue(value["_LABEL"], _properties(value))


def _relationship(value: dict[str, Any]) -> RelationshipValue:
    return RelationshipValue(value["_LABEL"], _properties(value))


def _properties(value: dict[str, Any]) -> dict[str, object]:
    return {key: item for key, item in value.items() if item is not None and not key.startswith("_")}
