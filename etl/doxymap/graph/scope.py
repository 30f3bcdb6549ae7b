"""What a user has said of a tree: which files to leave out, and where it lies in the repository."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from doxymap.graph.globs import no_match, selected
from doxymap.graph.model import Graph
from doxymap.graph.source_root import SourceRoot


@dataclass(frozen=True, slots=True)
class Scope:
    root: SourceRoot | None = None
    exclude: tuple[str, ...] = ()
    settled: tuple[str, ...] = ()
    """The `exclude` of the settings. A load may have applied it already, so it may well match nothing."""

    def excluded(self, graph: Graph) -> tuple[set[str], dict[str, str]]:
        """The keys to leave out, and a warning for each glob of `exclude` that matches nothing."""
        typed = {_as_glob(each): each for each in self.exclude}
        keys, idle = selected(graph, map(_as_glob, (*self.settled, *self.exclude)), self.root)
        return keys, {
            glob: f"The exclude `{typed[glob]}` {no_match(graph, glob, self.root)}" for glob in idle if glob in typed
        }


Scopes = Callable[[str], Scope]
"""Gives the scope of the tree of that name."""


def whole(tree: str) -> Scope:
    return Scope()


def _as_glob(typed: str) -> str:
    """A shell completes `./tests/`, and Windows `.\\tests\\`. A backslash before `*` or `[` escapes it."""
    return re.sub(r"^(!?)\./", r"\1/", re.sub(r"\\(?=[\w.]|\*\*|$)", "/", typed.strip()))
