"""Which files a rule's globs select."""

from pathspec import PathSpec

from doxymap.analysis.rules.definitions import Globs
from doxymap.errors import InputError
from doxymap.graph.directories import TOP_DIRECTORY
from doxymap.graph.model import Graph


def select(graph: Graph, globs: Globs) -> set[str]:
    """The keys of the files that the globs select, in order: one that starts with `!` takes files out again."""
    selected: set[str] = set()
    for glob in [globs] if isinstance(globs, str) else globs:
        matched = _matched(graph, glob.removeprefix("!"))
        if not matched:
            raise InputError(f"the glob `{glob}` matches no file in {graph.tree.name}. {_hint(graph, glob)}")
        selected = selected - matched if glob.startswith("!") else selected | matched
    if not selected:
        raise InputError(f"the globs {globs} select no file in {graph.tree.name}, so the rule could never fail.")
    return selected


def _matched(graph: Graph, glob: str) -> set[str]:
    """A glob in angle brackets is for external headers, and any other for project files."""
    external = glob.startswith("<") and glob.endswith(">")
    try:
        # The leading slash keeps <time.h> from matching <sys/time.h>.
        spec = PathSpec.from_lines("gitignore", [f"/{glob[1:-1]}" if external else glob])
    except ValueError as error:
        raise InputError(f"`{glob}` is not a valid glob.") from error
    return {file.key for file in graph.files if file.external == external and spec.match_file(file.path)}


def _hint(graph: Graph, glob: str) -> str:
    name = glob.removeprefix("!")
    if any(file.external and file.path == name for file in graph.files):
        return f"Write an external header as `<{name}>`."
    if name.startswith("<"):
        return "`doxymap query external-headers` lists the external headers."
    top = [f"{directory.path}/" for directory in graph.directories if directory.parent == TOP_DIRECTORY]
    return f"Its paths start with: {', '.join(top[:12])}" if top else "Its files are in no directory."
