"""Which directory each `dir_<hash>` link means."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from doxymap.extract.names import DIRECTORY, md5
from doxymap.extract.records import Extraction
from doxymap.graph.directories import TOP_DIRECTORY, ancestors_of, parent_of
from doxymap.transform.files.paths import normalize_path

Scheme = tuple[str, str]
"""What to drop from the start of a displayed path, and what to add, to get the path that Doxygen hashed."""


def find_directory_paths(
    found: Extraction, placed_files: Mapping[str, str], files: Collection[str], full: Mapping[str, str] | None
) -> dict[str, str]:
    """Displayed paths by link. `placed_files` has each file's displayed path by its place in the file list.

    `full` stands in for what the graphs display, where those are bare names.
    """
    graphs = found.directory_graphs
    titled = [
        (graph.root, normalize_path(graph.title)) for graph in graphs if normalize_path(graph.title) and full is None
    ]
    paths = _from_placements(found, placed_files) | {link: path for link, path in titled if link} | dict(full or {})
    titles: dict[str, set[str]] = defaultdict(set)
    for box in (box for graph in graphs for box in graph.boxes):
        titles[box.link].add(box.title)
    if titles.keys() <= paths.keys():
        return paths
    known = {path for _, path in titled} | set(paths.values())
    known |= {folder for path in (*files, *known) for folder in ancestors_of(path)}
    return _from_hashes(titles, known - {TOP_DIRECTORY}) | paths


def _from_placements(found: Extraction, placed_files: Mapping[str, str]) -> dict[str, str]:
    """A file with both a place and a path shows the path of every directory above it."""
    displayed: dict[str, str] = {}
    for place, path in placed_files.items():
        while (place := parent_of(place)) != TOP_DIRECTORY and place not in displayed and path != TOP_DIRECTORY:
            displayed[place] = path = parent_of(path)
    places = {link: normalize_path(place) for link, place in found.placements if DIRECTORY.fullmatch(link)}
    return {link: displayed[place] for link, place in places.items() if displayed.get(place, ".") != TOP_DIRECTORY}


def _from_hashes(titles: Mapping[str, set[str]], known: set[str]) -> dict[str, str]:
    """The hash is the MD5 of the path and a slash, less what all directories share; before 1.8.0, of all of it."""
    matches: dict[str, set[tuple[Scheme, str]]] = defaultdict(set)
    tops = {"", *(f"{title}/" for link, each in titles.items() for title in each if _link(f"{title}/") == link)}
    for path in known:
        for scheme in _schemes(path, tops):
            if (link := _link(_hashed(path, scheme))) in titles:
                matches[link].add((scheme, path))
    votes = Counter(scheme for each in matches.values() for scheme, _ in each)
    if not votes or [count for _, count in votes.most_common(2)] == [max(votes.values())] * 2:
        return {}
    scheme = votes.most_common(1)[0][0]
    paths = {link: path for link, each in matches.items() for fit, path in each if fit == scheme}
    dropped, added = scheme
    if added:
        paths[_link(added)] = TOP_DIRECTORY
    # A directory that holds no known file shows its name in a title, and the hash tells whose child it is.
    parents = {dropped, *(f"{path}/" for path in known)}
    while parents:
        children = {
            link: parent + title
            for link in titles.keys() - paths.keys()
            for title in titles[link] - {""}
            for parent in parents
            if _link(_hashed(parent + title, scheme)) == link
        }
        paths |= children
        parents = {f"{path}/" for path in children.values()}
    return paths


def _schemes(path: str, tops: Collection[str]) -> Iterator[Scheme]:
    yield from (("", top) for top in tops)
    yield from ((path[: slash + 1], "") for slash, character in enumerate(path) if character == "/")


def _hashed(path: str, scheme: Scheme) -> str:
    return f"{scheme[1]}{path.removeprefix(scheme[0])}/"


def _link(hashed_path: str) -> str:
    return f"dir_{md5(hashed_path)}"
