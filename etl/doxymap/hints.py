"""What to say of a mistyped word."""

import difflib
from collections.abc import Collection


def hint(word: str, known: Collection[str], plural: str) -> str:
    near = difflib.get_close_matches(word.lower(), known, n=1)
    return f"Did you mean `{near[0]}`?" if near else f"The {plural} are: {', '.join(known)}."
