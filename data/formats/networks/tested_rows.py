"""An experiment's table as a network: only the rows that are hits become edges."""

from collections.abc import Iterable

import numpy as np

from ppiscope.data.formats.networks.interactions import Interactions
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.lines import NumberedRow
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.columns.column_sets import ColumnSet, tested_sets
from ppiscope.data.tables.columns.roles import Roles, find_roles
from ppiscope.data.tables.columns.tools import tool_of
from ppiscope.data.tables.columns.values import ValueChooser
from ppiscope.data.tables.comparisons.extent import extent_of
from ppiscope.data.tables.comparisons.hit_caller import ComparisonCells, HitCaller
from ppiscope.data.tables.reading import ANNOTATED, Reading
from ppiscope.data.tables.role_words import ColumnRole, Preference


def passing_rows(table: RawTable, interactions: Interactions) -> Iterable[NumberedRow]:
    """Give a table's hits, or all its rows if it has no test or `min_score` replaces that."""
    if interactions.options.min_score is not None or not _tested(_roles(table.head())):
        return table.rows()
    rows = list(table.rows())
    roles = _roles(table.frame_of(rows))
    sets = _tested(roles)
    if not sets:
        return rows
    chooser = ValueChooser(roles, sets)
    caller = HitCaller(roles, Reading(background=ANNOTATED), where=[])
    every_row = np.arange(len(rows))
    contrasts = []
    for columns in map(chooser.with_value, sets):
        part = ComparisonCells("", columns, every_row, name_column=0, names=())
        contrasts.append(caller.contrast(part, extent_of(roles, columns, every_row)))
    is_hit = np.any([contrast.is_hit for contrast in contrasts], axis=0)
    cut = " or ".join(str(contrast.cut) for contrast in contrasts)
    interactions.drop(f"no hit by {cut}", int((~is_hit).sum()))
    note = f"{table.text.name}: only the rows with {cut} are edges; `min_score=` replaces that cut."
    interactions.log.notes.append(note)
    return [rows[row] for row in np.flatnonzero(is_hit).tolist()]


def _roles(frame: Frame) -> Roles:
    return find_roles(frame, tool_of(frame))


def _tested(roles: Roles) -> list[ColumnSet]:
    """List the comparisons whose tests are plainly headed as such."""
    sets = tested_sets(roles) if roles.tests else []
    return [columns for columns in sets if _is_plain(columns)]


def _is_plain(columns: ColumnSet) -> bool:
    test = columns.tests[0]
    return test.role != ColumnRole.VERDICT and test.words.preference != Preference.UNSURE
