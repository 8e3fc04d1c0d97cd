"""Judging whether a comparison holds all that was tested, or was cut before it came.

Only a whole one can be the background of its own hits, or have its p-values adjusted.
"""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from ppiscope.core.arrays import Floats, Ints
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import LENIENT, SIGNIFICANT
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.scales import LEAST_CUT_CHANGE, has_gap_about_zero
from ppiscope.data.tables.columns.untested import LONG
from ppiscope.data.tables.role_words import ColumnRole, words_of

_MOST_LENIENT = 0.25
_WHOLE_REACHES = 0.5  # some of a whole table's raw p-values are greater
_ROWS_THAT_SHOW_A_CUT = 20
_NEARLY_ALL_HITS = 0.9
_ROWS_THAT_SHOW_A_GAP = 100
_NEAR_ZERO = 0.2  # of the median size of a value; a tenth of a normal sample lies nearer
_SMALL_CHANGE = 0.25  # in log2
_LEAST_EXPECTED_MISSES = 3


class Extent(Enum):
    """How much of what was tested a table holds."""

    WHOLE = auto()
    CUT = auto()
    UNKNOWN = auto()


def extent_of(roles: Roles, columns: ColumnSet, rows: Ints) -> Extent:
    """Judge one comparison that has a test, by its ranks, its changes and its p-values."""
    if len(columns.tests) == 2 and _has_complete_ranks(roles, rows):
        return Extent.WHOLE
    if _lacks_small_changes(roles, columns, rows):
        return Extent.CUT
    test = columns.tests[0]
    if not test.role.is_p_value:
        # A score or a flag that no row fails can only be what the rows were chosen by.
        do_all_pass = test.passes[rows].sum() == len(_known(test.numbers[rows]))
        return Extent.CUT if do_all_pass else Extent.WHOLE
    return _by_p_values(roles, columns, rows)


def _known(numbers: Floats) -> Floats:
    return numbers[~np.isnan(numbers)]


def _has_complete_ranks(roles: Roles, rows: Ints) -> bool:
    """Tell whether the ranks of both tails run from 1 to the last row, with none missing."""
    frame = roles.frame
    ranks = [c for c in frame.numeric if "rank" in words_of(frame.bare_headings[c])]
    every_rank = np.arange(1, len(rows) + 1)
    complete = [np.array_equal(np.sort(frame.numbers(c)[rows]), every_rank) for c in ranks]
    return sum(complete) >= 2


def _lacks_small_changes(roles: Roles, columns: ColumnSet, rows: Ints) -> bool:
    if roles.is_pull_down or not columns.values or not columns.values[0].role.is_change:
        return False
    changes = _known(columns.values[0].numbers[rows])
    if roles.tool.drops_small_changes and np.abs(changes).min(initial=np.inf) >= LEAST_CUT_CHANGE:
        return True
    return has_gap_about_zero(changes)


def _by_p_values(roles: Roles, columns: ColumnSet, rows: Ints) -> Extent:
    tested = _known(np.fmin.reduce([test.numbers[rows] for test in columns.tests]))
    finest = columns.p_values_in(rows)
    # The lesser of two tails is at most a half.
    greatest = _known(finest).max(initial=0) * max(len(columns.raw_p), 1)
    if min(greatest, tested.max(initial=0)) <= LENIENT:
        return Extent.CUT
    if len(tested) < _ROWS_THAT_SHOW_A_CUT or roles.is_pull_down:
        return Extent.WHOLE
    if (tested <= SIGNIFICANT).mean() >= _NEARLY_ALL_HITS:
        return Extent.CUT
    if greatest > _WHOLE_REACHES:
        return Extent.WHOLE
    has_both_kinds = bool(columns.raw_p) and columns.tests[0].role == ColumnRole.ADJUSTED_P
    if has_both_kinds or (greatest <= _MOST_LENIENT and not columns.raw_p):
        return Extent.CUT
    # Storey's q-values stop short of 1 in a whole table too.
    return Extent.UNKNOWN


def is_union_of_hits(passing_names: Sequence[set[str]], names: set[str]) -> bool:
    """Tell whether every name is a hit in some comparison, though chance would leave some out."""
    if len(passing_names) < 2 or set().union(*passing_names) != names:
        return False
    chance_of_no_hit = np.prod([1 - len(passing) / len(names) for passing in passing_names])
    return bool(chance_of_no_hit * len(names) >= _LEAST_EXPECTED_MISSES)


def is_chosen_list(values: Floats, is_log_ratio: bool) -> bool:
    """Tell whether a table with no test was chosen by its values, which leaves a gap about 0."""
    if not len(values):
        return True
    sizes = np.abs(values)
    has_both_signs = values.min() < 0 < values.max()
    near_zero = (sizes < _NEAR_ZERO * np.median(sizes)).mean()
    if len(values) > LONG:
        is_one_direction = is_log_ratio and sizes.min() >= _SMALL_CHANGE
        return bool(near_zero < 0.005 and (has_both_signs or is_one_direction))
    if len(values) >= _ROWS_THAT_SHOW_A_GAP:
        return bool(near_zero < 0.05 or not has_both_signs)
    has_many_small_changes = (sizes < _SMALL_CHANGE).mean() > 0.25
    return not (is_log_ratio and sizes.max() >= 1 and has_many_small_changes)
