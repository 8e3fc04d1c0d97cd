"""Choosing each comparison's value, or finding that it is in doubt.

Words that name a fold change are trusted. Any other column must show by its cells that it grows
with significance. One that might, but does not plainly, is left for the table's owner to confirm.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ppiscope.core.arrays import Bools, Floats
from ppiscope.data.tables.columns.agreement import (
    agreement,
    nearest,
    order_rows_alike,
    rank_correlation,
    share_of_same_sign,
    sides_correlation,
)
from ppiscope.data.tables.columns.column_sets import (
    ColumnSet,
    are_alike,
    is_derived_figure,
    most_preferred,
)
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.scales import has_gap_about_zero, on_its_scale, unnamed_value
from ppiscope.data.tables.columns.tools import NO_TOOL, headed
from ppiscope.data.tables.role_words import ColumnRole, words_of

_AGREES = 0.5  # the rank correlation at which cells alone settle a value
_CLEARLY_BETTER = 0.2
_UNRELATED = 0.2
_SAME_DIRECTIONS = 0.95
_MOST_MISSING = 0.2
_UNCHANGED_P = 0.5
_ROWS_THAT_SHOW_BOTH_WAYS = 30
_TESTS_OF_ANY_DIFFERENCE = ("F", "LR", "*ANOVA*", "F value", "F statistic")
# A column that is never negative and has such a word measures something else than a change.
_AMOUNTS = re.compile(
    r"(base)?means?|avg|ave|average|median|max|min|sum|total|counts?|spec|intensity|abundances?|"
    r"expr(ession)?|[tc]pm|[fr]pkm|lfq|ibaq|psms?|scores?|enrichment|coverage|length|mw|mass|weight|"
    r"se|sd|std|stdev|stderr|error|var|variance|sigma|rss|dispersion|cv|stat|statistic|df|rank|value"
)


class ValueChooser:
    """The columns of one table that no comparison has taken, from which values may come."""

    def __init__(self, roles: Roles, sets: Sequence[ColumnSet]) -> None:
        self._roles = roles
        taken = {column for columns in sets for column in columns.indices}
        free = [value for value in roles.values if value.column not in taken]
        self._free_numbers = sorted([*roles.other_numbers, *(value.column for value in free)])
        changes = most_preferred([value for value in roles.values if value.role.is_change])
        # Several tests of one change are rivals, and it is the value of each.
        self._only_change = changes if len(changes) == 1 else []
        self._directions = [
            direction
            for direction in roles.directions
            if len(sets) == 1 or direction.column in taken
        ]
        omnibus_tests = headed(roles.frame, _TESTS_OF_ANY_DIFFERENCE)
        self._tests_any_difference = len(sets) == 1 and bool(omnibus_tests)

    def with_value(self, columns: ColumnSet) -> ColumnSet:
        """Give a tested comparison its value, or the columns that could be it."""
        first_test = columns.tests[0]
        worded = [member for member in columns.members if not member.role.is_test]
        if not any(value.role.is_change for value in worded):
            worded += self._only_change
        if first_test.cut and not worded:
            return replace(columns, values=[] if first_test.cut.limit < 1 else [first_test])
        fitting = [value for value in worded if self._is_a_value(value, columns)]
        fitting = _well_filled(fitting)
        best = most_preferred(fitting)
        if best and best[0].role.is_change:
            return self._by_words(columns, best)
        unnamed = self._unnamed_values(columns, [value for value in worded if value not in fitting])
        if self._roles.is_pull_down:  # its other figures, such as log odds, rise with any test
            return replace(columns, possible_values=self._doubtful(unnamed, columns))
        contrasts = [value for value in unnamed if not value.is_linear and not _is_amount(value)]
        if self._tests_any_difference and len(contrasts) > 1:
            return columns
        signs = self._signs(columns)
        if agreeing := _agreeing(unnamed, best[0] if best else signs, columns.p_values):
            return self._one_of(columns, agreeing)
        if best:
            return self._by_words(columns, best)
        if signs:
            return replace(columns, values=[signs])
        if len(columns.tests) == 2:  # the tails give the direction
            return columns
        return replace(columns, possible_values=self._doubtful(unnamed, columns))

    def _is_a_value(self, value: KnownColumn, columns: ColumnSet) -> bool:
        """Tell whether a column's cells bear out the words of its heading."""
        if value.role.is_fold_change:
            is_derived = is_derived_figure(value, columns.tests[0].words.label)
            return not is_derived or value.is_two_sided
        if not value.is_two_sided:
            return value.role == ColumnRole.EFFECT and not _has_unchanged_rows(columns)
        sides = sides_correlation(value.numbers, columns.p_values)
        is_unrelated = all(side.rho < _UNRELATED for side in sides)
        return not (is_unrelated and _has_unchanged_rows(columns))

    def _by_words(self, columns: ColumnSet, values: list[KnownColumn]) -> ColumnSet:
        label = columns.tests[0].words.label
        if len(columns.tests) == len(values) == 2:  # each tail has its own
            return replace(columns, values=values)
        plain = [value for value in values if not is_derived_figure(value, label)] or values
        labelled_alike = [value for value in plain if value.words.label == label]
        scales = [on_its_scale(value, columns) for value in labelled_alike or plain]
        if len(scales[0]) > 1:
            return replace(columns, possible_values=scales[0])
        return self._one_of(columns, [readings[0] for readings in scales])

    def _one_of(self, columns: ColumnSet, values: list[KnownColumn]) -> ColumnSet:
        """Take the first value if the others point the same way, or else one that fits far best."""
        first = values[0]
        is_hit = np.any([test.passes for test in columns.tests], axis=0)
        if all(_point_the_same_way(first, other, is_hit) for other in values[1:]):
            return self.with_signs(columns, first)
        if self._tests_any_difference:
            return columns
        fits = np.array([agreement(value.numbers, columns.p_values) for value in values])
        runner_up, best = np.sort(fits)[-2:]
        if best >= _AGREES and best - runner_up >= _CLEARLY_BETTER:
            return self.with_signs(columns, values[int(fits.argmax())])
        return replace(columns, possible_values=values)

    def with_signs(self, columns: ColumnSet, value: KnownColumn) -> ColumnSet:
        """Take a value. If it is only a size, a column that says up or down gives its sign."""
        is_a_size = not (value.known < 0).any()
        if is_a_size and (signs := self._signs(columns)):
            return replace(columns, values=[value], signs=signs)
        is_long = len(value.known) >= _ROWS_THAT_SHOW_BOTH_WAYS
        # A ratio that is never under 1, even where nothing changed, is the greater over the lesser.
        is_undirected = is_a_size and is_long and value.is_linear and _has_unchanged_rows(columns)
        if is_undirected and not self._roles.is_pull_down:
            return columns
        return replace(columns, values=[value])

    def _signs(self, columns: ColumnSet) -> KnownColumn | None:
        position = min(columns.indices, default=0)
        near = nearest(self._directions, position, lambda direction: direction.column)
        if len(near) > 1:
            near = [direction for direction in near if direction.column in columns.indices]
        return near[0] if len(near) == 1 else None

    def _unnamed_values(self, columns: ColumnSet, misfits: list[KnownColumn]) -> list[KnownColumn]:
        free = nearest(self._free_numbers, columns.tests[0].column, int)
        indices = sorted({*free, *(misfit.column for misfit in misfits)})
        return [unnamed_value(self._roles.frame, column) for column in indices]

    def _doubtful(self, unnamed: list[KnownColumn], columns: ColumnSet) -> list[KnownColumn]:
        return [value for value in unnamed if self._could_give_direction(value, columns)]

    def _could_give_direction(self, value: KnownColumn, columns: ColumnSet) -> bool:
        written = replace(value, is_linear=False)
        p_values = columns.p_values
        is_related = any(
            side.is_beyond_chance for side in sides_correlation(value.numbers, p_values)
        )
        if written.is_two_sided:
            is_testable = not np.isnan(agreement(value.numbers, p_values))
            is_odds = order_rows_alike(-value.numbers, p_values) or self._roles.is_pull_down
            if is_odds and "odds" in words_of(value.label):
                return False
            return is_related or not is_testable or has_gap_about_zero(value.known)
        by_words = self._roles.by_column.get(value.column)
        if by_words and by_words.role.is_fold_change:
            return True
        is_count = (
            bool((written.known % 1 == 0).all()) if np.isfinite(written.known).all() else False
        )
        is_home_made_score = self._roles.is_pull_down and self._roles.tool is NO_TOOL
        if is_count or _is_amount(value) or is_home_made_score or written.greatest <= 1:
            return False
        is_the_test_again = order_rows_alike(-written.numbers, p_values)
        is_related = is_related or rank_correlation(written.numbers, -p_values).is_beyond_chance
        return is_related and not is_the_test_again


def _is_amount(value: KnownColumn) -> bool:
    return any(map(_AMOUNTS.fullmatch, words_of(value.frame.bare_headings[value.column])))


def _has_unchanged_rows(columns: ColumnSet) -> bool:
    tests = columns.raw_p or columns.tests
    return any(test.role.is_p_value and test.greatest > _UNCHANGED_P for test in tests)


def _well_filled(values: list[KnownColumn]) -> list[KnownColumn]:
    """Leave out values that many rows lack, as scanpy's fold changes, if others are fuller."""
    fullest = max((len(value.known) for value in values), default=0)
    return [value for value in values if len(value.known) >= (1 - _MOST_MISSING) * fullest]


def _agreeing(
    unnamed: list[KnownColumn], direction: KnownColumn | None, p_values: Floats
) -> list[KnownColumn]:
    """List the columns that are values by their cells, the best fit first."""
    fits = {value: agreement(value.numbers, p_values) for value in unnamed}
    if direction:  # a signed statistic, or a column that says up or down
        signs = direction.numbers
        fullest = len(direction.known)
        agreeing = [
            value
            for value in unnamed
            if share_of_same_sign(value.numbers, signs) >= _SAME_DIRECTIONS
            and len(value.known) >= (1 - _MOST_MISSING) * fullest
            and not fits[value] <= 0
        ]
    else:
        agreeing = [value for value in unnamed if fits[value] >= _AGREES]
    return sorted(agreeing, key=lambda value: -fits[value])


def _point_the_same_way(first: KnownColumn, second: KnownColumn, is_hit: Bools) -> bool:
    if are_alike([first, second]):
        return True
    rows = is_hit if is_hit.any() else ~is_hit
    return share_of_same_sign(first.numbers[rows], second.numbers[rows]) >= _SAME_DIRECTIONS
