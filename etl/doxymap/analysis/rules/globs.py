"""Which files a rule's globs select."""

from dataclasses import dataclass, field

from doxymap.analysis.rules.definitions import Globs
from doxymap.errors import InputError
from doxymap.graph.globs import is_external, matched, no_match, selected
from doxymap.graph.model import Graph
from doxymap.graph.source_root import SourceRoot


@dataclass(frozen=True, slots=True)
class Selector:
    graph: Graph
    root: SourceRoot | None = None
    notes: list[str] = field(default_factory=list)

    def select(self, globs: Globs) -> set[str]:
        """A glob of project files must match, or a renamed directory would switch the rule off.

        One of external headers need not: a header is best banned before anyone includes it.
        """
        listed = [globs] if isinstance(globs, str) else globs
        keys, idle = selected(self.graph, listed, self.root)
        for glob in idle:
            if not is_external(glob):
                raise InputError(f"the glob `{glob}` {no_match(self.graph, glob)}")
            if not glob.startswith("!") and "/" in glob and (own := matched(self.graph, f"**/{glob[1:-1]}")):
                self.notes.append(f"`{glob}` is for external headers, and leaves out the tree's own {min(own)}.")
        if not keys and not any(is_external(glob) and not glob.startswith("!") for glob in idle):
            raise InputError(
                f"the globs {globs} select no file in {self.graph.tree.name}, so the rule could never fail."
            )
        return keys
