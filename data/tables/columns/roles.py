"""Giving each column the first role that its heading allows and its cells fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ppiscope.core.arrays import Bools
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.agreement import nearest, order_rows_alike
from ppiscope.data.tables.columns.baits import bait_column
from ppiscope.data.tables.columns.known_columns import SIGNIFICANT, KnownColumn
from ppiscope.data.tables.columns.tools import SCORE_CUTS, AssayKind, Tool, headed
from ppiscope.data.tables.columns.unknown_tests import could_be_a_test
from ppiscope.data.tables.name_headings import heads_gene_numbers
from ppiscope.data.tables.role_words import (
    ColumnRole,
    HeadingWords,
    Preference,
    names_a_figure,
    possible_roles,
    read_as,
    wholly_as_label,
    words_of,
)

_DISCARDS = ("Reverse", "Decoy", "Potential contaminant", "Contaminant", "Only identified by site")
_IDENTIFIED = re.compile(r"protein|peptide|precursor|psm|exp|global|lib|[pge]g|percolator")
_MOST = 0.7
_FEW = 0.05
_NO_CHANGE = 0.15  # in log2
_ROWS_THAT_SHOW_ADJUSTING = 50


@dataclass(frozen=True, eq=False)
class Roles:
    """What each column of a frame may be. Every list is in the table's order."""

    frame: Frame
    tool: Tool
    assay: AssayKind
    tests: list[KnownColumn]
    values: list[KnownColumn]  # by their words
    directions: list[KnownColumn]  # they say up or down
    discards: list[KnownColumn]  # they flag the rows that are no real protein
    unknown_tests: list[int]  # they may be tests, but their cells or words fit no known kind
    other_tests: list[int]  # such as the q-values of identifying a protein
    other_numbers: list[int]

    @property
    def is_pull_down(self) -> bool:
        return self.assay == AssayKind.PULL_DOWN

    @cached_property
    def by_column(self) -> dict[int, KnownColumn]:
        return {known.column: known for known in (*self.directions, *self.values, *self.tests)}

    @cached_property
    def significance_columns(self) -> set[int]:
        """The columns for which a user's threshold replaces the default cut."""
        tests = [test.column for test in self.tests if test.role != ColumnRole.VERDICT]
        return {*tests, *self.unknown_tests, *self.other_tests}

    @cached_property
    def figure_columns(self) -> set[int]:
        """The columns that are tests, changes or marks, and so label no comparison."""
        changes = [
            value for value in self.values if value.role.is_fold_change or value.is_two_sided
        ]
        return {known.column for known in (*self.tests, *changes, *self.directions, *self.discards)}


def find_roles(frame: Frame, tool: Tool) -> Roles:
    """Sort a frame's columns into tests, values and the rest."""
    flags = (_as(frame, column, ColumnRole.FLAG) for column in headed(frame, _DISCARDS))
    discards = [flag for flag in flags if flag.fits_its_cells]
    reader = _RoleReader(frame, tool)
    skipped = {flag.column for flag in discards} | set(headed(frame, tool.not_tests))
    columns = [column for column in range(frame.width) if column not in skipped]
    fitted = [known for known in map(reader.role_of, columns) if known]
    known = [column for column in fitted if not _describes_the_bait(column)]
    values = [value for value in known if not value.role.is_test]
    tests = _tests_of_change([test for test in known if test.role.is_test], values, tool)

    taken = skipped | {column.column for column in fitted}
    misfits = [column for column in columns if column not in taken and _names_a_test(frame, column)]
    taken.update(misfits)
    other_numbers = [
        column for column in frame.numeric if column not in taken and not _holds_ids(frame, column)
    ]
    tests += _unnamed_adjustments(frame, tests, other_numbers)
    tests.sort(key=lambda test: test.column)
    unknown_tests = misfits
    if not tests:
        unknown_tests += [column for column in other_numbers if could_be_a_test(frame, column)]
    test_columns = {test.column for test in tests}
    directions = (_as(frame, column, ColumnRole.DIRECTION) for column in columns)
    return Roles(
        frame,
        tool,
        _assay(frame, tool, tests),
        tests,
        values,
        [direction for direction in directions if direction.fits_its_cells],
        discards,
        unknown_tests,
        [c for c in sorted(taken - test_columns) if _names_a_test(frame, c)],
        sorted(set(other_numbers) - test_columns - set(unknown_tests)),
    )


def _as(frame: Frame, column: int, role: ColumnRole) -> KnownColumn:
    return KnownColumn(frame, column, HeadingWords(role, Preference.UNSURE))


class _RoleReader:
    def __init__(self, frame: Frame, tool: Tool) -> None:
        self._frame = frame
        self._tool = tool
        self._tool_values = set(headed(frame, tool.values))
        self._not_values = set(headed(frame, tool.not_values))

    def role_of(self, column: int) -> KnownColumn | None:
        return next((known for known in self._readings(column) if known.fits_its_cells), None)

    def _readings(self, column: int) -> Iterator[KnownColumn]:
        frame = self._frame
        heading = frame.bare_headings[column]
        readings = possible_roles(heading)
        if not names_a_figure(heading):
            yield from self._as_score(column)
        for words in readings:
            if words.role.is_test:
                yield _as_its_cells_have_it(
                    KnownColumn(frame, column, words, may_exceed_one=self._tool.overshoots)
                )
        if _as(frame, column, ColumnRole.DIRECTION).fits_its_cells:
            yield _as(frame, column, ColumnRole.VERDICT)
        values = [words for words in readings if not words.role.is_test]
        if column in self._tool_values:
            words = values[0] if values else wholly_as_label(heading, ColumnRole.RATIO)
            words = replace(words, role=ColumnRole.LOG_RATIO, preference=Preference.NAMED_BY_TOOL)
            yield KnownColumn(frame, column, words)
        if column not in self._not_values and frame.is_numeric(column):
            yield from (KnownColumn(frame, column, words) for words in values)

    def _as_score(self, column: int) -> Iterator[KnownColumn]:
        heading = self._frame.bare_headings[column]
        for cut in SCORE_CUTS:
            if words := read_as(heading, cut.words, ColumnRole.SCORE):
                score = KnownColumn(self._frame, column, words, cut)
                # BF also names conditions, but a Bayes factor is a logarithm with two signs.
                if cut.limit < 1 or not words.label or score.is_two_sided:
                    yield score


def _as_its_cells_have_it(test: KnownColumn) -> KnownColumn:
    """Take a "corrected" p-value for a raw one if a whole table has no ties, as adjusting makes.

    The word then names a condition, as in "gene corrected".
    """
    words = words_of(test.frame.bare_headings[test.column])
    if test.role != ColumnRole.ADJUSTED_P or "corrected" not in words or not test.fits_its_cells:
        return test
    large = test.known[test.known > 0.5]
    is_untied = len(np.unique(large)) > (1 - _FEW) * len(large) >= _ROWS_THAT_SHOW_ADJUSTING
    return replace(test, words=replace(test.words, role=ColumnRole.RAW_P)) if is_untied else test


def _names_a_test(frame: Frame, column: int) -> bool:
    readings = possible_roles(frame.bare_headings[column])
    is_named = any(
        words.role in (ColumnRole.ADJUSTED_P, ColumnRole.RAW_P, ColumnRole.FLAG)
        and words.preference != Preference.UNSURE
        for words in readings
    )
    return is_named and bool(frame.filled(column))


def _holds_ids(frame: Frame, column: int) -> bool:
    return frame.counts_rows(column) or heads_gene_numbers(frame.bare_headings[column])


def _describes_the_bait(known: KnownColumn) -> bool:
    """Tell a Bait_FDR, which has one value for all the preys of a run, from the preys' own FDR."""
    frame = known.frame
    if "bait" not in known.words.label or bait_column(frame) is None:
        return False
    for column in range(frame.width):
        labels = frame.columns[column]
        if not frame.is_numeric(column) and len(set(labels)) ** 2 <= len(labels):
            pairs = set(zip(labels, frame.columns[known.column], strict=True))
            if len(pairs) == len(set(labels)):
                return True
    return False


def _tests_of_change(
    tests: list[KnownColumn], values: list[KnownColumn], tool: Tool
) -> list[KnownColumn]:
    """Leave out the q-values of identifying a protein, which most rows pass."""
    changes = [value for value in values if value.role.is_change]
    labels_with_a_change = {change.words.label for change in changes} - {()}

    def is_of_identifying(test: KnownColumn) -> bool:
        if test.words.preference not in (Preference.FDR, Preference.Q_VALUE):
            return False
        passes = test.numbers <= SIGNIFICANT
        if passes.sum() < _MOST * len(test.known) or test.words.label in labels_with_a_change:
            return False
        others = [o for o in nearest(tests, test.column, lambda t: t.column) if o is not test]
        p_values = [other for other in others if other.role.is_p_value]
        if any(order_rows_alike(test.numbers, other.numbers) for other in p_values):
            return False
        raw = [other for other in p_values if other.role == ColumnRole.RAW_P]
        if any((other.numbers[passes] > 0.5).mean() > _FEW for other in raw):
            return True
        is_of_a_search = tool.assay == AssayKind.PROTEOMICS and not test.words.label
        if not (is_of_a_search or any(map(_IDENTIFIED.fullmatch, test.words.label))):
            return False
        if not changes:
            return bool(others) or tool.lists_detected or bool(test.words.label)
        return _share_unchanged(changes[0], passes) > 2 * _FEW or bool(p_values)

    return [test for test in tests if not is_of_identifying(test)]


def _share_unchanged(change: KnownColumn, rows: Bools) -> float:
    no_change = 0 if (change.known < 0).any() or change.role != ColumnRole.RATIO else 1
    return float((np.abs(change.numbers[rows] - no_change) <= _NO_CHANGE).mean())


def _unnamed_adjustments(
    frame: Frame, tests: list[KnownColumn], numbers: list[int]
) -> list[KnownColumn]:
    """Find an adjusted p-value by its cells: it follows from the raw one, and is never less."""
    if len(tests) != 1 or tests[0].role != ColumnRole.RAW_P:
        return []
    raw = tests[0]
    candidates = (_as(frame, column, ColumnRole.ADJUSTED_P) for column in numbers)
    return [
        adjusted
        for adjusted in candidates
        if adjusted.fits_its_cells
        and len(adjusted.known) >= _ROWS_THAT_SHOW_ADJUSTING
        and not (adjusted.numbers < raw.numbers * (1 - _FEW)).any()
        and (adjusted.numbers > raw.numbers * (1 + _FEW)).any()
        and order_rows_alike(adjusted.numbers, raw.numbers)
    ]


def _assay(frame: Frame, tool: Tool, tests: list[KnownColumn]) -> AssayKind:
    if bait_column(frame) is not None:
        return AssayKind.PULL_DOWN
    return next((test.cut.assay for test in tests if test.cut), tool.assay)
