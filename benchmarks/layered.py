"""A made-up code base: files by number, of which the even ones are headers."""

import random

INCLUDES_A_FILE = 10

_FILES_A_DIRECTORY = 50
_NEAR = 200


def path_of(number: int) -> str:
    directory = number // _FILES_A_DIRECTORY
    return f"library{directory // 40}/module{directory}/file{number // 2}.{'cpp' if number % 2 else 'h'}"


def include_pairs(count: int) -> set[tuple[int, int]]:
    """Layered as code is: most includes go to a header close by, the rest to a few hubs, and some form cycles."""
    luck = random.Random(1)
    headers = (count + 1) // 2
    pairs: set[tuple[int, int]] = set()
    while len(pairs) < count * INCLUDES_A_FILE:
        source, kind = luck.randrange(count), luck.random()
        if kind < 0.001:
            header = source // 2 + luck.randint(1, 5)
        elif kind < 0.7:
            header = source // 2 - luck.randint(0, _NEAR)
        else:
            header = int(source // 2 * luck.random() ** 4)
        if 0 <= header < headers and 2 * header != source:
            pairs.add((source, 2 * header))
    return pairs
