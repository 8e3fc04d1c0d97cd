"""The comparisons of a table that has no test: one for each column of values."""

from dataclasses import replace

from ppiscope.data.tables.columns.agreement import rank_correlation
from ppiscope.data.tables.columns.column_sets import (
    ColumnSet,
    are_alike,
    comparison_names,
    is_derived_figure,
)
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.scales import on_its_scale, unnamed_value
from ppiscope.data.tables.columns.tools import GSEA_RANKING
from ppiscope.data.tables.columns.unnamed_values import is_amount
from ppiscope.data.tables.columns.values import ValueChooser
from ppiscope.data.tables.role_words import ColumnRole, HeadingWords

LONG = 1000  # rows, from which a table with no test is seldom a chosen list


def untested_sets(roles: Roles) -> list[ColumnSet]:
    """Make a set for each value. A table with none gets one set with no columns."""
    values = _worded_values(roles)
    if not values:
        return [_by_cells(roles)]
    names = comparison_names(values)
    sets = [ColumnSet(name, members=[value]) for name, value in zip(names, values, strict=True)]
    if len(values) > 1 and (unheaded := _unheaded_comparisons(roles, values[0])):
        return [ColumnSet(possible_values=[*unheaded, *values])]
    chooser = ValueChooser(roles, sets)
    return [_with_scale(columns, chooser) for columns in sets]


def _worded_values(roles: Roles) -> list[KnownColumn]:
    """List the values of the best role. Words such as "beta" count only over both signs."""
    values = [value for value in roles.values if value.role.is_fold_change or value.is_two_sided]
    if roles.tool.lists_detected:
        values = [value for value in values if value.role.is_fold_change]
    if not values and len(roles.frame.numeric) == 1:
        values = [value for value in roles.values if value.role.is_change]
    best_role = min((value.role for value in values), default=None)
    values = [value for value in values if value.role == best_role]
    labels = {value.words.label for value in values}
    values = [value for value in values if not _derives_from_another(value, labels)]
    return values[:1] if values and are_alike(values) else values


def _derives_from_another(value: KnownColumn, labels: set[tuple[str, ...]]) -> bool:
    """Tell a logFC_SE, which stands beside a logFC, from a comparison that is called SE."""
    label = value.words.label
    shorter = (
        label[:start] + label[start + length :]
        for length in (1, 2, 3)
        for start in range(len(label) - length + 1)
    )
    return any(other in labels and is_derived_figure(value, other) for other in shorter)


def _unheaded_comparisons(roles: Roles, value: KnownColumn) -> list[KnownColumn]:
    """List the unnamed columns that look like one more of several values side by side."""
    logged = on_its_scale(value, ColumnSet())[0]
    unnamed = (unnamed_value(roles.frame, column) for column in roles.other_numbers)
    return [
        other
        for other in unnamed
        if (roles.frame.numbers(other.column) < 0).any()
        and not is_amount(other)
        and (other.is_linear or rank_correlation(other.numbers, logged.numbers).is_beyond_chance)
    ]


def _with_scale(columns: ColumnSet, chooser: ValueChooser) -> ColumnSet:
    readings = on_its_scale(columns.members[0], columns)
    if len(readings) > 1:
        return replace(columns, possible_values=readings)
    return chooser.with_signs(columns, readings[0])


def _by_cells(roles: Roles) -> ColumnSet:
    """Take a table's only figure as its value if it has both signs, or if the table is long."""
    frame = roles.frame
    if len(roles.directions) == 1:
        return ColumnSet(values=roles.directions)
    if roles.tool.lists_detected:
        return ColumnSet()
    is_ranking_file = roles.tool is GSEA_RANKING
    columns = sorted([*roles.other_numbers, *(value.column for value in roles.values)])
    figures = [
        KnownColumn(frame, column, HeadingWords(ColumnRole.STATISTIC))
        for column in columns
        if column or not is_ranking_file  # its first column holds the names
    ]
    signed = [figure for figure in figures if figure.is_two_sided]
    is_long = is_ranking_file or len(frame.lines) > LONG
    if len(figures) == 1 and (signed or is_long):
        return ColumnSet(values=figures)
    if len(signed) == 1 and is_long:
        return ColumnSet(values=signed)
    return ColumnSet(possible_values=[] if roles.is_pull_down else signed)
