"""Rules for the files of a source that hold whatever its kind."""

from doxymap import limits

TOO_LARGE = f"larger than {limits.MAX_FILE_BYTES // 2**20} MiB"
LEADS_OUTSIDE = "a link that leads outside the tree"
NO_SUCH_FILE = "no such file"


def is_too_large(size: int) -> bool:
    return size > limits.MAX_FILE_BYTES


def is_hidden(name: str) -> bool:
    """Such as `.git`, a store, or the `._x.map` that macOS puts beside `x.map`. Doxygen writes a dot as `_8`."""
    return name.startswith(".")
