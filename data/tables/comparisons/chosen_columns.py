"""A table's sets of columns, as its owner's options change them."""

import re
from dataclasses import replace
from typing import NamedTuple

from ppiscope.core.errors import UsageError
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.columns.names import NameColumns
from ppiscope.data.tables.columns.roles import Roles, find_roles
from ppiscope.data.tables.columns.scales import on_its_scale
from ppiscope.data.tables.columns.values import ValueChooser
from ppiscope.data.tables.comparisons.where import Where
from ppiscope.data.tables.reading import NONE, Reading
from ppiscope.data.tables.role_words import ColumnRole, HeadingWords, possible_roles

_LOGGED = re.compile(r"log2\((.+)\)")


class ColumnChoices(NamedTuple):
    """The labels that `column`, `value` and `significance` could take."""

    names: list[str]
    values: list[str]
    tests: list[str]


def column_choices(frame: Frame, identify: Identify) -> ColumnChoices:
    """List the columns that could hold a table's names, values and tests."""
    columns = NameColumns(frame, identify)
    return ColumnChoices(
        [frame.labels[column] for column in columns.compared],
        [frame.labels[column] for column in frame.numeric],
        [test.label for test in find_roles(frame, columns.tool).tests],
    )


def chosen_sets(
    roles: Roles, sets: list[ColumnSet], reading: Reading, where: Where
) -> list[ColumnSet]:
    """Apply the chosen test. Naming a column of just one comparison chooses that comparison."""
    frame = roles.frame
    subjects = [condition.subject for test in where for condition in test]
    named = [frame.find(name) for name in (reading.significance, reading.value, *subjects) if name]
    owners = [columns for column in named for columns in sets if column in columns.indices]
    if reading.column and sets[0].names is not None:
        name_column = frame.column(reading.column)
        owners = [columns for columns in sets if columns.names == name_column]
        sets = owners or [ColumnSet(names=name_column)]
    if owners and not reading.comparison:
        sets = owners[:1]
    if not reading.significance:
        return sets
    sets = [_with_test(roles, columns, reading.significance) for columns in sets]
    is_one_test = len({columns.tests[0].column for columns in sets}) < len(sets)
    if is_one_test and not reading.comparison:
        members = [member for columns in sets for member in columns.members]
        return [replace(sets[0], name="", members=members)]
    return sets


def _with_test(roles: Roles, columns: ColumnSet, name: str) -> ColumnSet:
    frame = roles.frame
    column = columns.column(frame, name)
    known = [test for test in roles.tests if test.column == column]
    by_words = [
        words for words in possible_roles(frame.bare_headings[column]) if words.role.is_test
    ]
    readings = [*by_words, HeadingWords(ColumnRole.ADJUSTED_P), HeadingWords(ColumnRole.FLAG)]
    for test in (*known, *(KnownColumn(frame, column, words) for words in readings)):
        if test.fits_its_cells:
            raw_p = [test] if test.role == ColumnRole.RAW_P else columns.raw_p
            return replace(columns, tests=[test], raw_p=raw_p if len(raw_p) == 1 else [])
    cause = f"The column {frame.labels[column]} of {frame.name} holds no p-values"
    raise UsageError(f"{cause}: {frame.examples(column)}.", "Give its cut with `where=`.")


def with_chosen_value(
    roles: Roles, chooser: ValueChooser, columns: ColumnSet, name: str
) -> ColumnSet:
    """Take the value that a user names: a column, log2(column) for a ratio, or none."""
    frame = roles.frame
    columns = replace(columns, values=[], signs=None, possible_values=[])
    if name == NONE and name not in frame.by_label:
        return columns
    logged = None if name in frame.by_label else _LOGGED.fullmatch(name)
    column = columns.column(frame, logged[1] if logged else name)
    known = roles.by_column.get(column)
    if not frame.is_numeric(column):
        if directions := [
            direction for direction in roles.directions if direction.column == column
        ]:
            return replace(columns, values=directions)
        cause = f"The column {frame.labels[column]} of {frame.name} holds no numbers."
        raise UsageError(cause, f"Its columns of numbers: {frame.listed(frame.numeric) or 'none'}.")
    if logged:
        value = KnownColumn(frame, column, HeadingWords(ColumnRole.RATIO), is_linear=True)
    elif known and not known.role.is_test:
        value = on_its_scale(known, columns)[-1]  # where its scale is in doubt, as it is written
    else:
        value = KnownColumn(frame, column, HeadingWords(ColumnRole.STATISTIC))
    signed = chooser.with_signs(columns, value)
    return signed if signed.values else replace(columns, values=[value])
