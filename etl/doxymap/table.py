"""An answer, on its way from a store or an analysis to the output."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    """An answer, as every output format prints it."""

    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]
    notes: tuple[str, ...] = ()
    """Caveats for standard error, such as that the answer rests on a partial tree."""

    def with_column(self, name: str, cells: Sequence[object]) -> "Table":
        """Only if some cell holds anything."""
        if not any(cells):
            return self
        return Table(
            (*self.columns, name), [(*row, cell) for row, cell in zip(self.rows, cells, strict=True)], self.notes
        )
