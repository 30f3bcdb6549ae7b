"""Reading what people write by hand: settings, rules and queries."""

import difflib
from collections.abc import Collection

from doxymap.errors import InputError


def decoded(data: bytes, name: object) -> str:
    """UTF-8, or the UTF-16 that Windows tools save."""
    try:
        return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error


def hint(word: str, known: Collection[str], plural: str) -> str:
    near = difflib.get_close_matches(word.lower(), known, n=1)
    return f"Did you mean `{near[0]}`?" if near else f"The {plural} are: {', '.join(known)}."
