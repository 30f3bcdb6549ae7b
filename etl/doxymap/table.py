"""An answer, on its way from a store or an analysis to the output."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    """An answer, as every output format prints it."""

    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]
    notes: tuple[str, ...] = ()
    """Caveats for standard error, such as that the answer rests on a partial tree."""
