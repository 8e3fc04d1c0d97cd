"""Choosing each comparison's value, or finding that it is in doubt.

Words that name a fold change are trusted. Any other column must show by its cells that it grows
with significance. One that might, but does not plainly, is left for the table's owner to confirm.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ppiscope.data.tables.columns.agreement import agreement, nearest, sides_correlation
from ppiscope.data.tables.columns.column_sets import (
    ColumnSet,
    Label,
    are_alike,
    is_derived_figure,
    most_preferred,
)
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.scales import on_its_scale, unnamed_value
from ppiscope.data.tables.columns.tools import NO_TOOL, headed
from ppiscope.data.tables.columns.unnamed_values import (
    AGREES,
    SAME_DIRECTIONS,
    agreeing_values,
    could_give_direction,
    is_a_second_copy,
    is_amount,
    share_of_same_direction,
)
from ppiscope.data.tables.role_words import ColumnRole, Preference

_CLEARLY_BETTER = 0.2
_UNRELATED = 0.2
_MOST_MISSING = 0.2
_UNCHANGED_P = 0.5
_ROWS_THAT_SHOW_BOTH_WAYS = 30
_TESTS_OF_ANY_DIFFERENCE = ("F", "LR", "*ANOVA*")


class ValueChooser:
    """The columns of one table that no comparison has taken, from which values may come."""

    def __init__(self, roles: Roles, sets: Sequence[ColumnSet]) -> None:
        self._roles = roles
        taken = {column for columns in sets for column in columns.indices}
        free_values = [value.column for value in roles.values if value.column not in taken]
        self._free_numbers = sorted([*roles.other_numbers, *free_values])
        changes = most_preferred([value for value in roles.values if value.role.is_change])
        # Several tests of one change are rivals or tails, and it is the value of each.
        self._only_change = changes if len(changes) == 1 else []
        self._directions = {direction.column: direction for direction in roles.directions}
        self._is_one_comparison = len(sets) == 1
        has_omnibus_test = bool(headed(roles.frame, _TESTS_OF_ANY_DIFFERENCE))
        self._tests_any_difference = self._is_one_comparison and has_omnibus_test

    def with_value(self, columns: ColumnSet) -> ColumnSet:
        """Give a tested comparison its value, or the columns that could be it."""
        worded = [member for member in columns.members if not member.role.is_test]
        if not any(value.role.is_change for value in worded):
            worded += self._only_change
        fitting = [value for value in worded if _bears_out_its_words(value, columns)]
        best = most_preferred(_well_filled(fitting))
        misfits = [value.column for value in worded if value not in fitting]
        if best and best[0].role.is_change:
            return self._by_words(columns, best, misfits)
        unnamed = self._unnamed(columns, misfits)
        test = columns.tests[0]
        if test.cut and test.is_two_sided:  # a Bayes factor is the test and the value at once
            return replace(columns, values=[test])
        if self._roles.is_pull_down:  # its other figures rise with significance too
            return self._of_preys(columns, unnamed)
        return self._by_cells(columns, unnamed, best)

    def _of_preys(self, columns: ColumnSet, unnamed: list[KnownColumn]) -> ColumnSet:
        """Take a lab's own measure of enrichment as it is written, since it only orders preys."""
        doubted = self._in_doubt(columns, unnamed)
        possible = doubted.possible_values
        if self._roles.tool is not NO_TOOL or not all(value.is_linear for value in possible):
            return doubted
        as_written = [replace(value, is_linear=False) for value in possible]
        return replace(columns, values=as_written if len(possible) == 1 else [])

    def _by_words(
        self, columns: ColumnSet, values: list[KnownColumn], misfits: list[int]
    ) -> ColumnSet:
        """Choose among the columns that are headed as changes."""
        if not _is_filled_for_hits(values[0], columns):
            fuller = agreeing_values(self._unnamed(columns, misfits), columns, None)
            if fuller:
                return self._one_of(columns, fuller)
        if len(columns.tests) == len(values) == 2:  # each tail has its own
            return replace(columns, values=values)
        label = columns.tests[0].words.label
        plain = [value for value in values if not is_derived_figure(value, label)] or values
        labelled_alike = [value for value in plain if value.words.label == label]
        readings = [
            on_its_scale(value, columns) for value in labelled_alike or _within(label, plain)
        ]
        if len(readings[0]) > 1:
            return replace(columns, possible_values=readings[0])
        first, *others = (scales[0] for scales in readings)
        is_sure = labelled_alike or first.words.preference == Preference.NAMED_BY_TOOL
        if not is_sure and self._is_one_comparison:
            unnamed = self._unnamed(columns, misfits)
            copies = [other for other in unnamed if is_a_second_copy(other, first, columns)]
            if copies:
                return replace(columns, possible_values=[first, *copies])
        return self._one_of(columns, [first, *others])

    def _by_cells(
        self, columns: ColumnSet, unnamed: list[KnownColumn], stand_ins: list[KnownColumn]
    ) -> ColumnSet:
        """Find a value among the unnamed columns, or else take a statistic or a direction."""
        contrasts = [value for value in unnamed if not (value.is_linear or is_amount(value))]
        if self._tests_any_difference and len(contrasts) > 1:
            return columns
        signs = self._signs(columns)
        directions = None
        if len(columns.tests) == 2:
            directions = np.where(columns.rises_in(slice(None)), 1.0, -1.0)
        elif stand_in := stand_ins[0] if stand_ins else signs:
            directions = stand_in.numbers
        if agreeing := agreeing_values(unnamed, columns, directions):
            return self._one_of(columns, agreeing)
        if stand_ins:
            return self._one_of(columns, [on_its_scale(value, columns)[0] for value in stand_ins])
        if signs:
            return replace(columns, values=[signs])
        return self._in_doubt(columns, unnamed)

    def _one_of(self, columns: ColumnSet, values: list[KnownColumn]) -> ColumnSet:
        """Take the first value if the others point the same way, or else one that fits far best."""
        first, *others = values
        if all(_point_the_same_way(first, other, columns) for other in others):
            return self.with_signs(columns, first)
        if self._tests_any_difference:
            return columns
        fits = np.array([agreement(value.numbers, columns.p_values) for value in values])
        runner_up, best = np.sort(fits)[-2:]
        if best >= AGREES and best - runner_up >= _CLEARLY_BETTER:
            return self.with_signs(columns, values[int(fits.argmax())])
        return replace(columns, possible_values=values)

    def with_signs(self, columns: ColumnSet, value: KnownColumn) -> ColumnSet:
        """Take a value. If it is only a size, a column that says up or down gives its sign."""
        is_a_size = not (value.known < 0).any()
        if is_a_size and (signs := self._signs(columns)):
            return replace(columns, values=[value], signs=signs)
        # A ratio that is never under 1, even where nothing changed, is the greater over the lesser.
        is_undirected = is_a_size and value.is_linear and _should_go_both_ways(value, columns)
        if is_undirected and not self._roles.is_pull_down:
            return columns
        return replace(columns, values=[value])

    def _signs(self, columns: ColumnSet) -> KnownColumn | None:
        """Find the one column that says whether this comparison's rows go up or down."""
        candidates = self._directions.keys() if self._is_one_comparison else columns.indices
        directions = [self._directions[c] for c in candidates if c in self._directions]
        return directions[0] if len(directions) == 1 else None

    def _unnamed(self, columns: ColumnSet, misfits: list[int]) -> list[KnownColumn]:
        free = nearest(self._free_numbers, columns.tests[0].column, int)
        return [unnamed_value(self._roles.frame, column) for column in sorted({*free, *misfits})]

    def _in_doubt(self, columns: ColumnSet, unnamed: list[KnownColumn]) -> ColumnSet:
        possible = [value for value in unnamed if could_give_direction(value, columns, self._roles)]
        return replace(columns, possible_values=possible)


def _within(label: Label, values: list[KnownColumn]) -> list[KnownColumn]:
    """Keep the values whose labels are a part of their test's label, or else all of them."""
    parts = [value for value in values if value.words.label and {*value.words.label} <= {*label}]
    return parts or values


def _bears_out_its_words(value: KnownColumn, columns: ColumnSet) -> bool:
    if value.role.is_fold_change:
        return value.is_two_sided or not is_derived_figure(value, columns.tests[0].words.label)
    if not value.is_two_sided:
        return value.role == ColumnRole.EFFECT and not _should_go_both_ways(value, columns)
    sides = sides_correlation(value.numbers, columns.p_values)
    is_unrelated = all(side.rho < _UNRELATED for side in sides)
    return not (is_unrelated and _has_unchanged_rows(columns))


def _should_go_both_ways(value: KnownColumn, columns: ColumnSet) -> bool:
    return len(value.known) >= _ROWS_THAT_SHOW_BOTH_WAYS and _has_unchanged_rows(columns)


def _has_unchanged_rows(columns: ColumnSet) -> bool:
    tests = columns.raw_p or columns.tests
    return any(test.role.is_p_value and test.greatest > _UNCHANGED_P for test in tests)


def _well_filled(values: list[KnownColumn]) -> list[KnownColumn]:
    """Leave out values that many rows lack, as scanpy's fold changes, if others are fuller."""
    fullest = max((len(value.known) for value in values), default=0)
    return [value for value in values if len(value.known) >= (1 - _MOST_MISSING) * fullest]


def _is_filled_for_hits(value: KnownColumn, columns: ColumnSet) -> bool:
    missing = np.isnan(value.numbers[columns.passes])
    return bool(missing.sum() <= _MOST_MISSING * len(missing))


def _point_the_same_way(first: KnownColumn, second: KnownColumn, columns: ColumnSet) -> bool:
    if are_alike([first, second]):
        return True
    return share_of_same_direction(first.numbers, second.numbers, columns) >= SAME_DIRECTIONS
