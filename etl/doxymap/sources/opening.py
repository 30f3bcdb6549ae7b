"""From what a user names to sources."""

import stat
from collections.abc import Sequence
from pathlib import Path

from doxymap.errors import InputError
from doxymap.sources.folder import Folder
from doxymap.sources.loose import LooseFiles
from doxymap.sources.source import Source


def open_sources(locations: Sequence[str]) -> list[Source]:
    """The caller closes them. All loose files form one source, which comes last."""
    sources: list[Source] = []
    loose = []
    for location in dict.fromkeys(locations):
        if _is_folder(location):
            sources.append(Folder(location))
        else:
            loose.append(Path(location))
    return [*sources, LooseFiles(loose)] if loose else sources


def _is_folder(location: str) -> bool:
    if not location:
        raise InputError("A source is empty. Name a folder, a file, an archive, a git+ URL or a site.")
    try:
        return stat.S_ISDIR(Path(location).stat().st_mode)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(f"{location} does not exist. Name Doxygen's HTML folder, or an archive of it.") from error
    except OSError as error:
        raise InputError(f"Cannot read {location}: {error.strerror}.") from error
