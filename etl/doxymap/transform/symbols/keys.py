"""Keys come from names, so that they last from one build to the next."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

Thing = TypeVar("Thing", bound=Hashable)


def unique_keys(names: Mapping[Thing, str]) -> dict[Thing, str]:
    """The second of one name gets "#2", in the order given."""
    seen: Counter[str] = Counter()
    keys = {}
    for thing, name in names.items():
        seen[name] += 1
        keys[thing] = name if seen[name] == 1 else f"{name}#{seen[name]}"
    return keys
