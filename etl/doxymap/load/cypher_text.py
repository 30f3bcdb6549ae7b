"""The little that the stores must know of a query before an engine parses it."""

import re
from collections.abc import Mapping
from itertools import pairwise

from doxymap.errors import InputError

_TOKEN = re.compile(
    r"""\$(?P<parameter>\w+|`[^`]*`)
      | (?P<comment>//[^\n\r]*|/\*.*?\*/)
      | (?P<quoted>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`)""",
    re.VERBOSE | re.DOTALL,
)

_CLAUSE_PART = re.compile(
    r"""(?P<name>(?:\.|\bAS\s|\b(?:STARTS|ENDS)\s)\s*\w+)
      | \b(?P<projects>WITH|RETURN)\b
      | \b(?P<ends>MATCH|OPTIONAL|UNWIND|WHERE|ORDER|SKIP|LIMIT|UNION|CALL)\b
      | \w+ | .""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)

READ_ONLY = "Queries are read-only, and this one writes or administers. `run`, `refresh` and `drop` change a store."


def syntax_only(cypher: str) -> str:
    """Without comments, and with `?` for each string, quoted name and parameter: any keyword left is a real one."""
    return _TOKEN.sub(lambda token: " " if token["comment"] else "?", cypher).strip()


def parameter_names(cypher: str) -> set[str]:
    return {token["parameter"].strip("`") for token in _TOKEN.finditer(cypher) if token["parameter"]}


def with_literals(cypher: str, literals: Mapping[str, str]) -> str:
    """The query with the named parameters replaced by Cypher text."""
    return _TOKEN.sub(
        lambda token: literals.get(token["parameter"].strip("`"), token[0]) if token["parameter"] else token[0], cypher
    )


def projections(cypher: str) -> list[list[str]]:
    """The items of each WITH and RETURN outside subqueries."""
    found: list[list[str]] = []
    items, depth = [""], 0
    for part in _CLAUSE_PART.finditer(syntax_only(cypher)):
        depth += (part[0] in "([{") - (part[0] in ")]}")
        if depth == 0 and (part["projects"] or part["ends"]):
            items = [""]
            if part["projects"]:
                found.append(items)
        elif depth == 0 and part[0] == ",":
            items.append("")
        else:
            items[-1] += part[0]
    return found


def match_conditions(cypher: str) -> list[str]:
    """The WHERE of each MATCH outside subqueries, with `$` for each parameter and `?` for each string."""

    def mark(token: re.Match[str]) -> str:
        return "$" if token["parameter"] else " " if token["comment"] else "name" if token[0][0] == "`" else "?"

    clauses, depth = [["", ""]], 0
    for part in _CLAUSE_PART.finditer(_TOKEN.sub(mark, cypher)):
        depth += (part[0] in "([{") - (part[0] in ")]}")
        if depth == 0 and (part["projects"] or part["ends"]):
            clauses.append([part[0].upper(), ""])
        else:
            clauses[-1][1] += part[0]
    return [body for (before, _), (keyword, body) in pairwise(clauses) if (before, keyword) == ("MATCH", "WHERE")]


def check_query(cypher: str, parameters: Mapping[str, object]) -> dict[str, object]:
    """Returns the parameters that the query uses. LadybugDB would take a missing one for null."""
    statements = [statement for statement in syntax_only(cypher).split(";") if statement.strip()]
    if not statements:
        raise InputError("The query is empty. Try: MATCH (f:File) RETURN f.path LIMIT 10")
    if len(statements) > 1:
        raise InputError("The query has several statements. Give one at a time.")
    names = sorted(parameter_names(cypher))
    if missing := [name for name in names if name not in parameters]:
        raise InputError(f"The query uses ${missing[0]}, which has no value. Add --param {missing[0]}=VALUE.")
    used = {name: parameters[name] for name in names}
    for name, value in (("the query", cypher), *((f"${name}", value) for name, value in used.items())):
        _check_value(name, value)
    return used


def _check_value(name: str, value: object) -> None:
    match value:
        case int() if not -(2**63) <= value < 2**63:
            raise InputError(f"Cannot send {name}: Cypher's integers have 64 bits.")
        case str() if re.search("[\ud800-\udfff]", value):
            raise InputError(f"Cannot send {name}: it is not valid UTF-8 text.")
        case list() | tuple() | dict():
            for item in value.items() if isinstance(value, dict) else value:
                _check_value(name, item)
