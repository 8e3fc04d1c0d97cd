"""Telling from its cells whether a fold change is a ratio or its logarithm."""

from dataclasses import replace

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.agreement import agreement
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.role_words import ColumnRole, HeadingWords, Preference

LEAST_CUT_CHANGE = 0.09  # in log2; Seurat tests no gene that changes by under 0.1

_HARDLY_A_CHANGE = 0.16  # in log2, which is a ratio between 0.9 and 1.12
_MOST_HARDLY_CHANGED = 0.1  # of the hits
_GROWS_BOTH_WAYS = 0.2
_STRAYS = 0.005  # the share of rows that may lie in a gap, as controls do
_ROWS_THAT_SHOW_A_GAP = 10
_WIDE_GAP = 0.5  # in log2


def on_its_scale(value: KnownColumn, columns: ColumnSet) -> list[KnownColumn]:
    """Read a value as a ratio or as it is written. Both are given where its cells do not tell."""
    if value.role != ColumnRole.RATIO:
        return [value]
    logged = replace(value, is_linear=True)
    negatives = np.unique(value.known[value.known < 0])
    if not (np.abs(value.known) < 1).any():  # a halving may be written as -2
        return [logged]
    if len(negatives) == 1 and negatives[0] % 1 == 0:  # it may only mark a missing ratio
        return [logged, value]
    if len(negatives):
        return [value]
    if not columns.tests or _looks_linear(logged, columns):
        return [logged]
    return [logged, value]


def _looks_linear(logged: KnownColumn, columns: ColumnSet) -> bool:
    """Tell a ratio from a logarithm of rises alone, whose hits lie on both sides of 1 and at 1."""
    sizes = np.abs(logged.numbers[columns.tests[0].passes])
    if (sizes < _HARDLY_A_CHANGE).sum() <= _MOST_HARDLY_CHANGED * len(sizes):
        return True
    return agreement(logged.numbers, columns.p_values) >= _GROWS_BOTH_WAYS


def unnamed_value(frame: Frame, column: int) -> KnownColumn:
    """Read a column whose words say nothing: as it is if it has both signs, and else as a ratio."""
    numbers = frame.numbers(column)
    is_a_ratio = not (numbers < 0).any()
    is_a_signed_ratio = not (np.abs(numbers) < 1).any() and (np.abs(numbers) > 1).any()
    is_linear = bool(is_a_ratio or is_a_signed_ratio)
    role = ColumnRole.RATIO if is_linear else ColumnRole.LOG_RATIO
    return KnownColumn(frame, column, HeadingWords(role, Preference.UNSURE), is_linear=is_linear)


def has_gap_about_zero(changes: Floats) -> bool:
    """Tell whether rows were chosen for their change, so that the small changes are missing.

    An uncut table has about as many changes under any small size as between it and its double.
    """
    sizes = np.sort(np.abs(changes[np.isfinite(changes)]))
    if len(np.unique(sizes)) < _ROWS_THAT_SHOW_A_GAP:
        return False
    strays = int(_STRAYS * len(sizes))
    gap = sizes[strays]
    just_beyond = len(np.unique(sizes[(sizes >= gap) & (sizes <= 2 * gap)]))
    is_sharp = just_beyond >= _ROWS_THAT_SHOW_A_GAP * (1 + strays)
    return bool(gap >= _WIDE_GAP or (gap >= LEAST_CUT_CHANGE and is_sharp))
