"""Finds the files of a change in a tree. Some, such as a README, are rightly not there."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from doxymap.analysis.caveats import counted
from doxymap.analysis.naming import AmbiguousNameError, UnknownNameError, normalised
from doxymap.analysis.view import View
from doxymap.errors import TooLargeError
from doxymap.limits import MAX_LISTED_PATHS, MAX_PATH_CHARACTERS
from doxymap.text import printed_text

# Looking for a near name takes milliseconds, and a change can list thousands of paths outside the tree.
_MAX_MISSES_WITH_HINTS = 20


class Changed(NamedTuple):
    keys: list[str]
    misses: list[str]
    """One message for each path that names no single file."""
    guesses: list[str]
    """Messages on paths that matched only without their leading directories, if not all lost the same."""


def listed_paths(data: bytes) -> list[str]:
    """One path a line, as git prints them, or separated by NUL, as under `git diff -z`."""
    text = printed_text(data)
    has_nul = "\0" in text
    entries = [each[0] for each in islice(re.finditer("[^\0]+" if has_nul else "[^\r\n]+", text), MAX_LISTED_PATHS + 1)]
    if len(entries) > MAX_LISTED_PATHS:
        raise TooLargeError(f"Standard input has over {MAX_LISTED_PATHS:,} paths, which is the limit.")
    if max(map(len, entries), default=0) > MAX_PATH_CHARACTERS:
        raise TooLargeError(f"Standard input has a path of over {MAX_PATH_CHARACTERS:,} characters. Give one a line.")
    return entries if has_nul else [path for line in dict.fromkeys(entries) if (path := _unquoted(line.strip()))]


def find_changed(view: View, typed: Sequence[str], piped: Sequence[str] | None) -> Changed:
    """A typed name that is ambiguous is an error, and so are typed names of which none is in the tree."""
    names = view.files
    if typed and piped is None and not any(map(names.knows, typed)):
        names.find(typed[0])
    keys: list[str] = []
    misses: list[str] = []
    dropped: Counter[str] = Counter()
    for name in dict.fromkeys([*typed, *(piped or ())]):
        try:
            file = names.find(name, typed=name in typed, hint=name in typed and len(misses) < _MAX_MISSES_WITH_HINTS)
        except (AmbiguousNameError, UnknownNameError) as error:
            if name in typed and isinstance(error, AmbiguousNameError):
                raise
            misses.append(str(error))
        else:
            keys.append(file.key)
            if file.resolved and not view.scope.root and f"/{normalised(name)}".endswith(f"/{file.path}"):
                dropped[normalised(name).removesuffix(file.path)] += 1
    guesses = [
        f"{counted(count, 'path')} matched only without the leading {prefix}, and may name other files. "
        "--source-root says where the tree's top lies."
        for prefix, count in dropped.items()
        if prefix and len(dropped) > 1
    ]
    return Changed(keys, misses, guesses)


def _unquoted(line: str) -> str:
    """Git puts a path with unusual bytes in quotes, with C's escapes."""
    if not re.fullmatch(r'"(?:[^"\\]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})*"', line):
        return line
    return line[1:-1].encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
