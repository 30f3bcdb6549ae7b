"""Refuses the queries to which LadybugDB 0.18.3 would give a wrong answer without a word.

The releases that mend these faults ignore an ORDER BY before an aggregate, which is the commoner shape.
"""

import re
from collections.abc import Iterator

from doxymap.errors import InputError
from doxymap.load.cypher_text import match_conditions, projections

_AGGREGATE = re.compile(r"\b(?:count|sum|avg|min|max|collect)\s*\(\s*(DISTINCT\b)?", re.IGNORECASE)
_VARIABLE = re.compile(
    r"\b(?!(?:AND|OR|XOR|NOT|IN|IS|NULL|TRUE|FALSE|STARTS|ENDS|WITH|CONTAINS|CASE|WHEN|THEN|ELSE|END)\b)"
    r"[^\W\d]\w*+(?!\s*\()",
    re.IGNORECASE,
)


def refuse_misanswered(cypher: str) -> None:
    if any(map(_is_miscounted, projections(cypher))):
        raise InputError(
            "The embedded engine gives 0 or null for a plain aggregate that follows one with DISTINCT in a grouping. "
            "Put those with DISTINCT last, as in RETURN f.kind, count(*), count(DISTINCT f.name)."
        )
    for condition in match_conditions(cypher):
        if any("$" in part and not _VARIABLE.search(part) for part in _conjuncts(condition)):
            raise InputError(
                "The embedded engine ignores a condition of MATCH that names a parameter and no variable. "
                "Put it after a WITH, as in MATCH (f:File) WITH f WHERE $mode = 'all'."
            )


def _is_miscounted(items: list[str]) -> bool:
    is_distinct = [bool(keyword) for item in items for keyword in _AGGREGATE.findall(item)]
    return is_distinct != sorted(is_distinct) and not all(map(_AGGREGATE.search, items))


def _conjuncts(condition: str) -> Iterator[str]:
    """The parts that must all hold, as the engine's planner splits them."""
    parts, depth, closings = [""], 0, 0
    for token in re.findall(r"\w+|.", condition.strip(), re.DOTALL):
        depth += (token in "([{") - (token in ")]}")
        closings += depth == 0
        if depth == 0 and token.upper() in ("OR", "XOR"):
            yield condition
            return
        if depth == 0 and token.upper() == "AND":
            parts.append("")
        else:
            parts[-1] += token
    if len(parts) > 1:
        yield from (each for part in parts for each in _conjuncts(part))
    elif closings == 1 and parts[0].startswith("("):
        yield from _conjuncts(parts[0][1:-1])
    else:
        yield parts[0]
