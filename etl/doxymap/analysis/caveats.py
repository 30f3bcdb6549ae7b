"""The wording of what an answer cannot vouch for."""

from doxymap.graph.records import Tree


def partial(*trees: Tree) -> tuple[str, ...]:
    names = dict.fromkeys(tree.name for tree in trees if tree.partial)
    return tuple(f"{name} is partial: some of its includes are unknown, so this may be incomplete." for name in names)


def unproven(count: int, noun: str) -> tuple[str, ...]:
    if not count:
        return ()
    verb = "rests" if count == 1 else "rest"
    return (f"{counted(count, noun)} {verb} on ALSO_REACHES edges, which prove reach but no direct include.",)


def possible(count: int, noun: str) -> tuple[str, ...]:
    if not count:
        return ()
    verb = "rests" if count == 1 else "rest"
    return (f"{counted(count, noun)} {verb} on conditional or ambiguous includes. --as-built leaves those out.",)


def differing_as_built(count: int) -> tuple[str, ...]:
    note = (
        f"This follows conditional and ambiguous includes too. With --as-built, {counted(count, 'row')} would differ."
    )
    return (note,) if count else ()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
