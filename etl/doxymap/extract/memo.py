"""Remembers a function's results, for the two that run once for each of millions of areas."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_MOST = 1 << 19


class _Memo(dict[str, Result]):
    def __init__(self, function: Callable[[str], Result]) -> None:
        self._function = function

    def __missing__(self, text: str) -> Result:
        if len(self) >= _MOST:
            self.clear()
        result = self[text] = self._function(text)
        return result


def memoised(function: Callable[[str], Result]) -> Callable[[str], Result]:
    """Bounded like `lru_cache`, but a hit is one dictionary look-up, with no list to reorder."""
    return _Memo(function).__getitem__
