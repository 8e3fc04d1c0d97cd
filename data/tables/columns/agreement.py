"""How the cells of two columns go together, by Spearman's rank correlation.

A value grows in size with significance on both sides of no change, whatever it is called.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from math import nan, sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from ppiscope.core.arrays import Floats

T = TypeVar("T")

_LEAST_ROWS = 10
_BEYOND_CHANCE = 4  # standard errors
_SAME_ORDER = 0.98
_MOST_COMPARED = 24


class Correlation(NamedTuple):
    """A rank correlation, which is NaN where too few rows differ, and the rows that it rests on."""

    rho: float
    rows: int

    @property
    def is_known(self) -> bool:
        return not np.isnan(self.rho)

    @property
    def is_beyond_chance(self) -> bool:
        """Whether it is positive, by more than unrelated columns ever reach."""
        return self.rho * sqrt(self.rows) > _BEYOND_CHANCE


def rank_correlation(first: Floats, second: Floats) -> Correlation:
    """Correlate the ranks of two columns, over the rows that have both."""
    has_both = ~(np.isnan(first) | np.isnan(second))
    rows = int(has_both.sum())
    if rows < _LEAST_ROWS:
        return Correlation(nan, rows)
    first_ranks = _centred_ranks(first[has_both])
    second_ranks = _centred_ranks(second[has_both])
    spread = sqrt((first_ranks**2).sum() * (second_ranks**2).sum())
    if not spread:
        return Correlation(nan, rows)
    return Correlation(float((first_ranks * second_ranks).sum() / spread), rows)


def _centred_ranks(numbers: Floats) -> Floats:
    _, group_of, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
    mid_ranks = np.cumsum(sizes) - sizes / 2
    return np.asarray(mid_ranks[group_of] - len(numbers) / 2)


def sides_correlation(values: Floats, p_values: Floats) -> list[Correlation]:
    """Correlate a value's size with significance, among its rises and among its falls."""
    sides = (values > 0, values < 0)
    return [rank_correlation(np.abs(values[side]), -p_values[side]) for side in sides]


def agreement(values: Floats, p_values: Floats) -> float:
    """Give the lesser correlation of the two sides, which is NaN if either has too few rows."""
    return float(np.min([side.rho for side in sides_correlation(values, p_values)]))


def order_rows_alike(first: Floats, second: Floats) -> bool:
    """Tell whether one p-value follows from the other, as an adjusted one does from its raw one.

    Ties are left out, since adjusting makes many.
    """
    has_both = ~(np.isnan(first) | np.isnan(second))
    if len(np.unique(first[has_both])) > len(np.unique(second[has_both])):
        first, second = second, first
    levels, first_rows = np.unique(first[has_both], return_index=True)
    at_each_level = second[has_both][first_rows]
    correlation = rank_correlation(levels, at_each_level)
    if correlation.is_known:
        return correlation.rho >= _SAME_ORDER
    return len(levels) > 2 and bool((np.diff(at_each_level) >= 0).all())


def share_of_same_sign(first: Floats, second: Floats) -> float:
    """Among the rows where both columns have a sign, give the share where it is the same."""
    products = np.sign(first) * np.sign(second)
    signed = np.count_nonzero(np.nan_to_num(products))
    return np.count_nonzero(products > 0) / signed if signed else nan


def nearest(columns: Sequence[T], position: int, position_of: Callable[[T], int]) -> Sequence[T]:
    """Take the columns around a position, so that a wide table costs no more for each column.

    They must be in the table's order.
    """
    middle = bisect(columns, position, key=position_of)
    start = max(min(middle - _MOST_COMPARED // 2, len(columns) - _MOST_COMPARED), 0)
    return columns[start : start + _MOST_COMPARED]
