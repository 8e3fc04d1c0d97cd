"""Each row's value in one comparison, such as its log fold change."""

from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.notes import Note
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.comparisons.notes import InfiniteValues

_LEAST_P = 1e-300


class RowValues(NamedTuple):
    """A comparison's values, with NaN where a row has none, and the column that they are from."""

    numbers: Floats
    label: str
    notes: list[Note]


def row_values(columns: ColumnSet, rows: Ints, uses_tails: bool = True) -> RowValues:
    """Read the values of some rows. With `uses_tails`, two tails stand in for a missing value."""
    if not columns.values:
        if uses_tails and len(columns.tests) == 2:
            return _signed_significance(columns, rows)
        return RowValues(np.full(len(rows), np.nan), "", [])
    first = columns.values[0]
    numbers = first.numbers[rows]
    label = " or ".join(value.label for value in columns.values)
    if len(columns.values) == 2:
        numbers = np.where(columns.rises_in(rows), columns.values[1].numbers[rows], numbers)
    if first.is_linear:
        label = f"log2({label})"
    if columns.signs:
        numbers = numbers * columns.signs.numbers[rows]
        label = f"{label} signed by {columns.signs.label}"
    notes = first.frame.unreadable_notes(first.column, first.unreadable, rows)
    if infinite := int(np.isinf(numbers).sum()):
        largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=0) or 1
        numbers = np.clip(numbers, -largest, largest)
        notes.append(InfiniteValues(infinite, float(largest)))
    return RowValues(numbers, label, notes)


def _signed_significance(columns: ColumnSet, rows: Ints) -> RowValues:
    sizes = -np.log10(np.maximum(columns.p_values_in(rows), _LEAST_P))
    labels = " or ".join(test.label for test in columns.raw_p or columns.tests)
    return RowValues(
        np.where(columns.rises_in(rows), sizes, -sizes), f"signed -log10({labels})", []
    )
