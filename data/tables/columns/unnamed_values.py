"""Judging by its cells alone whether a column is a comparison's value, or might be."""

import re
from dataclasses import replace

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.data.tables.columns.agreement import (
    agreement,
    order_rows_alike,
    rank_correlation,
    share_of_same_sign,
    sides_correlation,
)
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.scales import has_gap_about_zero
from ppiscope.data.tables.role_words import words_of

AGREES = 0.5  # the rank correlation at which cells alone settle a value
SAME_DIRECTIONS = 0.95

_ENOUGH_HITS = 10
_MOSTLY_THE_SAME = 0.8
_ABOUT_AS_WELL = 0.1
_A_STATISTIC_AGREES = 0.9
# A column that is never negative and has such a word measures something else than a change.
_AMOUNTS = re.compile(
    r"(base)?means?|avg|ave|average|median|max|min|sum|total|counts?|spec|intensity|abundances?|"
    r"expr(ession)?|[tc]pm|[fr]pkm|lfq|ibaq|psms?|scores?|enrichment|coverage|length|mw|mass|weight|"
    r"se|sd|std|stdev|stderr|error|var|variance|sigma|rss|dispersion|cv|stat|statistic|df|rank|value"
)


def agreeing_values(
    unnamed: list[KnownColumn], columns: ColumnSet, directions: Floats | None
) -> list[KnownColumn]:
    """List the columns that are values by their cells, the best fit first.

    Where a statistic or a tail gives the `directions` already, it is enough to have their signs.
    """
    fits = {value: agreement(value.numbers, columns.p_values) for value in unnamed}
    if directions is None:
        agreeing = [value for value in unnamed if fits[value] >= AGREES]
    else:
        agreeing = [
            value
            for value in unnamed
            if value.is_two_sided
            and share_of_same_direction(value.numbers, directions, columns) >= SAME_DIRECTIONS
            and not fits[value] <= 0
        ]
    return sorted(agreeing, key=lambda value: -np.nan_to_num(fits[value]))


def share_of_same_direction(first: Floats, second: Floats, columns: ColumnSet) -> float:
    """Compare two values' signs among the hits, or among all rows if the hits are few."""
    rows = columns.passes
    if rows.sum() < _ENOUGH_HITS:
        return share_of_same_sign(first, second)
    return share_of_same_sign(first[rows], second[rows])


def is_a_second_copy(unnamed: KnownColumn, value: KnownColumn, columns: ColumnSet) -> bool:
    """Tell whether a column is another measure of the same change, which fits the test as well."""
    if unnamed.is_linear or is_amount(unnamed):
        return False
    if not share_of_same_direction(unnamed.numbers, value.numbers, columns) >= _MOSTLY_THE_SAME:
        return False
    fit = agreement(unnamed.numbers, columns.p_values)
    return agreement(value.numbers, columns.p_values) - _ABOUT_AS_WELL < fit < _A_STATISTIC_AGREES


def could_give_direction(value: KnownColumn, columns: ColumnSet, roles: Roles) -> bool:
    """Tell whether a column might be a value, though its cells do not settle that."""
    p_values = columns.p_values
    written = replace(value, is_linear=False)
    is_related = any(side.is_beyond_chance for side in sides_correlation(value.numbers, p_values))
    if written.is_two_sided:
        if "odds" in words_of(value.label):  # log odds rise with significance, whichever way
            return False
        has_too_few_rows = np.isnan(agreement(value.numbers, p_values))
        return bool(is_related or has_too_few_rows or has_gap_about_zero(value.known))
    by_words = roles.by_column.get(value.column)
    if by_words and by_words.role.is_fold_change:
        return True
    is_a_count = (np.round(written.known) == written.known).all()
    if is_a_count or is_amount(value) or written.greatest <= 1:
        return False
    if order_rows_alike(-written.numbers, p_values):  # it is the test's own statistic
        return False
    return is_related or rank_correlation(written.numbers, -p_values).is_beyond_chance


def is_amount(value: KnownColumn) -> bool:
    """Tell whether a heading names a level, a count or an error."""
    return any(map(_AMOUNTS.fullmatch, words_of(value.frame.bare_headings[value.column])))
