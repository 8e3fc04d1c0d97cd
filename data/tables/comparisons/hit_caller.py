"""Calling a comparison's hits: by its default cut, and then by the user's own tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.core.errors import Answer, InputError, UnclearTableError
from ppiscope.core.notes import Note
from ppiscope.core.parameters import parameter
from ppiscope.core.text import count
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.frame_reader import HIDDEN
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import SIGNIFICANT, KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.tools import GSEA_RANKING, AssayKind, headed
from ppiscope.data.tables.comparisons.contrasts import Contrast
from ppiscope.data.tables.comparisons.cut import ColumnTest
from ppiscope.data.tables.comparisons.default_thresholds import Verdicts, cut_by_test, every_row
from ppiscope.data.tables.comparisons.doubts import refuse_unknown_extent
from ppiscope.data.tables.comparisons.extent import Extent, is_chosen_list
from ppiscope.data.tables.comparisons.notes import FlaggedRows, HiddenRows, OneConditionRows
from ppiscope.data.tables.comparisons.row_values import RowValues, row_values
from ppiscope.data.tables.comparisons.where import Condition, Where
from ppiscope.data.tables.reading import ANNOTATED, NONE, SIGNIFICANCE, TESTED, VALUE, Reading
from ppiscope.data.tables.role_words import ColumnRole

Aliases = dict[str, tuple[str, Floats]]  # the label and numbers that `value` or `significance` mean


@dataclass(frozen=True, eq=False)
class ComparisonCells:
    """The cells of one comparison: some rows of some columns."""

    name: str
    columns: ColumnSet
    rows: Ints
    name_column: int
    names: Sequence[str]
    bait: str = ""


class _Outcome(NamedTuple):
    holds: Bools
    applies: Bools  # the row has something to compare
    test: ColumnTest
    notes: list[Note]


@dataclass(frozen=True, eq=False)
class HitCaller:
    """What all the comparisons of one frame are judged by."""

    roles: Roles
    reading: Reading
    where: Where

    @property
    def _frame(self) -> Frame:
        return self.roles.frame

    def contrast(self, part: ComparisonCells, extent: Extent) -> Contrast:
        """Call one comparison's hits. The `extent` counts only if it has a test."""
        columns = part.columns
        rows = part.rows
        values = row_values(columns, rows, uses_tails=self.reading.value != NONE)
        is_replaced = self.reading.all_rows or self._replaces_the_cut(columns)
        default = self._default_cut(part, values, extent, is_replaced)
        verdicts = every_row(len(rows)) if is_replaced else default
        is_pull_down = self.roles.is_pull_down or bool(part.bait or self.reading.bait)
        if is_pull_down:
            verdicts = self._without_depleted(verdicts, columns, values)
        if self.where:
            defines_tested = is_replaced or not columns.tests
            verdicts = self._narrowed(verdicts, part, _aliases(values, default), defines_tested)

        is_kept = self._is_kept[rows]
        is_tested = verdicts.is_tested & is_kept
        notes = [*values.notes, *verdicts.notes, *self._hidden_notes(rows, verdicts)]
        if dropped := int((~is_kept).sum()):
            notes.append(FlaggedRows(dropped))
        nothing = np.full(len(rows), np.nan)
        significance = nothing if default.significance is None else default.significance
        is_its_score = bool(columns.values) and columns.values[0].role == ColumnRole.SCORE
        return Contrast(
            name=part.name,
            tool=self.roles.tool.name,
            assay=AssayKind.PULL_DOWN if is_pull_down else self.roles.assay,
            bait=part.bait,
            lines=self._frame.line_numbers[rows],
            name_label=self._frame.labels[part.name_column] if self._frame.width > 1 else "",
            names=part.names,
            value_label=values.label,
            values=values.numbers,
            has_direction=bool(values.label) and not (is_pull_down or is_its_score),
            significance_labels=default.labels,
            significance=significance,
            p_values=columns.p_values_in(rows) if columns.raw_p else nothing,
            q_values=significance if default.is_adjusted else nothing,
            is_measured=is_kept,
            is_tested=is_tested,
            is_hit=is_tested & (False if verdicts.passes is None else verdicts.passes),
            is_ranking=verdicts.passes is None,
            cut=verdicts.cut,
            is_whole=self._is_its_background(columns, extent, default, verdicts),
            notes=notes,
        )

    def _is_its_background(
        self, columns: ColumnSet, extent: Extent, default: Verdicts, verdicts: Verdicts
    ) -> bool:
        if verdicts.passes is None:
            return True
        if self.reading.background in (TESTED, ANNOTATED):
            return self.reading.background == TESTED
        if not verdicts.cut:
            return False
        if not columns.tests:  # it is whole unless its values show it to be a chosen list
            return default.passes is None or not self._could_be_ranked(columns)
        is_adjusted = columns.tests[0].role == ColumnRole.ADJUSTED_P
        if extent == Extent.UNKNOWN and is_adjusted and not self.reading.background:
            refuse_unknown_extent(columns.tests[0])
        return extent == Extent.WHOLE

    @cached_property
    def _conditions(self) -> list[Condition]:
        return [condition for test in self.where for condition in test]

    @cached_property
    def _is_kept(self) -> Bools:
        """Whether its program tested each row, and did not flag it as no real protein."""
        is_kept = np.ones(len(self._frame.lines), dtype=bool)
        if self.reading.all_rows:
            return is_kept
        for flag in self.roles.discards:
            is_kept &= ~flag.passes
        if self.roles.tool.tested_if:
            heading, wanted = self.roles.tool.tested_if
            status = headed(self._frame, [heading])[0]
            is_kept &= [cell == wanted for cell in self._frame.columns[status]]
        return is_kept

    def _could_be_ranked(self, columns: ColumnSet) -> bool:
        if not columns.values or columns.values[0].role == ColumnRole.DIRECTION:
            return False
        return not self.roles.tool.lists_detected or columns.values[0].role == ColumnRole.LOG_RATIO

    def _default_cut(
        self, part: ComparisonCells, values: RowValues, extent: Extent, is_replaced: bool
    ) -> Verdicts:
        columns = part.columns
        if not columns.tests:
            return self._cut_without_test(columns, values.numbers)
        for test in () if is_replaced else columns.tests:
            self._require_readable(test, part.rows)
        is_by_alias = any(condition.subject == SIGNIFICANCE for condition in self._conditions)
        # Whoever chooses the raw p-values over a table's adjusted ones means them as they are.
        means_raw = bool(self.reading.significance) and self._has_adjusted_p_values
        adjusts = not means_raw and (is_by_alias or not is_replaced)
        is_raw = columns.tests[0].role == ColumnRole.RAW_P
        if adjusts and is_raw and extent == Extent.UNKNOWN and self.reading.background != TESTED:
            refuse_unknown_extent(columns.tests[0])
        verdicts = cut_by_test(columns, part.rows, adjusts and extent != Extent.CUT)
        return _without_untested(verdicts, columns, part.rows)

    @cached_property
    def _has_adjusted_p_values(self) -> bool:
        return any(test.role == ColumnRole.ADJUSTED_P for test in self.roles.tests)

    def _cut_without_test(self, columns: ColumnSet, values: Floats) -> Verdicts:
        """Take a table with only values for a ranking, unless they show it to be a chosen list."""
        if not self._could_be_ranked(columns):
            return every_row(len(values))
        role = columns.values[0].role
        has_value = ~np.isnan(values)
        is_ranking = role == ColumnRole.RANK or self.roles.tool is GSEA_RANKING
        if not is_ranking and is_chosen_list(values[has_value], role.is_fold_change):
            return every_row(len(values))
        return Verdicts(None, has_value)

    def _without_depleted(
        self, verdicts: Verdicts, columns: ColumnSet, values: RowValues
    ) -> Verdicts:
        """Fail the preys that came down less with the bait than without, unless a test asks."""
        if verdicts.passes is None or not columns.values or not columns.values[0].role.is_change:
            return verdicts
        tested = [columns.find(self._frame, condition.subject) for condition in self._conditions]
        is_by_alias = any(condition.subject == VALUE for condition in self._conditions)
        is_depleted = verdicts.passes & (values.numbers < 0)
        is_asked = self.reading.all_rows or is_by_alias or columns.values[0].column in tested
        if is_asked or not is_depleted.any():
            return verdicts
        cut = verdicts.cut.requiring(ColumnTest(values.label, ">=", "0"))
        return replace(verdicts, passes=verdicts.passes & ~is_depleted, cut=cut)

    def _require_readable(self, test: KnownColumn, rows: Ints) -> None:
        if test.unreadable and len(unread := np.intersect1d(test.unreadable, rows)):
            frame = self._frame
            cell = frame.columns[test.column][unread[0]]
            without_them = parameter("where", f"{SIGNIFICANCE}<={SIGNIFICANT}")
            raise InputError(
                f"{frame.name}, line {frame.lines[unread[0]]}: the {test.label} {cell!r} is no "
                f"number, and could be a hit ({count(len(unread), 'such row')}).",
                f"Mend it, or leave such rows out with {without_them}.",
            )

    def _replaces_the_cut(self, columns: ColumnSet) -> bool:
        """Tell whether one of the user's tests sets a threshold for a column of significance."""
        for condition in self._conditions:
            if condition.sign == "!=":
                continue
            if condition.subject == SIGNIFICANCE and SIGNIFICANCE not in self._frame.by_label:
                return True
            column = columns.find(self._frame, condition.subject)
            if column in self.roles.significance_columns:
                return True
            if any(
                test.column == column and test.role != ColumnRole.VERDICT for test in columns.tests
            ):
                return True
        return False

    def _narrowed(
        self, before: Verdicts, part: ComparisonCells, aliases: Aliases, defines_tested: bool
    ) -> Verdicts:
        """Apply the user's tests. With `defines_tested`, a row that lacks a cell is untested."""
        is_tested = before.is_tested
        passes = is_tested if before.passes is None else before.passes
        cut = before.cut
        notes = list(before.notes)
        for test in self.where:
            outcomes = [self._outcome(condition, part, aliases) for condition in test]
            passes = passes & np.any([outcome.holds for outcome in outcomes], axis=0)
            if defines_tested:
                is_tested = is_tested & np.any([outcome.applies for outcome in outcomes], axis=0)
            cut = cut.requiring(*(outcome.test for outcome in outcomes))
            notes += [note for outcome in outcomes for note in outcome.notes]
        return replace(before, passes=passes, is_tested=is_tested, cut=cut, notes=notes)

    def _outcome(self, condition: Condition, part: ComparisonCells, aliases: Aliases) -> _Outcome:
        frame = self._frame
        subject = condition.subject
        notes: list[Note] = []
        if subject in aliases and subject not in frame.by_label and condition.limit is not None:
            label, numbers = aliases[subject]
        else:
            column = part.columns.column(frame, subject)
            label = frame.labels[column]
            if condition.limit is None:
                cells = [frame.columns[column][row] for row in part.rows.tolist()]
                applies = np.ones(len(cells), dtype=bool)
                holds = condition.holds_for_text(cells)
                return _Outcome(holds, applies, condition.on_column(label), [])
            numbers, notes = self._written_numbers(column, part.rows)
        holds = condition.holds_for_numbers(numbers)
        return _Outcome(holds, ~np.isnan(numbers), condition.on_column(label), notes)

    def _written_numbers(self, column: int, rows: Ints) -> tuple[Floats, list[Note]]:
        """Read a column as it is written, with a note on any cells that hold no number."""
        frame = self._frame
        known = self.roles.by_column.get(column)
        cells = known.cells if known else frame.read(column)
        unread = frame.columns[column][cells.unreadable[0]] if cells.unreadable else ""
        if "," in unread and not frame.decimal_mark_of(column):
            raise InputError(
                f"In {frame.labels[column]} of {frame.name}, the comma of {unread} could mark "
                "decimals or thousands.",
                "Save the numbers without separators of thousands.",
            )
        return cells.values[rows], frame.unreadable_notes(column, cells.unreadable, rows)

    def _hidden_notes(self, rows: Ints, verdicts: Verdicts) -> list[Note]:
        """Count the rows that a sheet hides. With no other cut they may be its cut, so it stops."""
        frame = self._frame
        if frame.headings[-1] != HIDDEN or any(c.subject == HIDDEN for c in self._conditions):
            return []
        only_shown = f"{HIDDEN}=no"
        hidden = sum(frame.columns[-1][row] == "yes" for row in rows.tolist())
        if not (verdicts.cut or self.reading.all_rows):
            answers = [
                Answer("where", only_shown, "only the rows that show"),
                Answer("all_rows", True, "the hidden rows too"),
            ]
            cause = f"The sheet of {frame.name} hides {count(hidden, 'row')}."
            raise UnclearTableError(cause, answers)
        return [HiddenRows(hidden, only_shown)]


def _without_untested(verdicts: Verdicts, columns: ColumnSet, rows: Ints) -> Verdicts:
    """Set apart the rows that were seen in one condition only, which MSstats gives an FDR of 0."""
    if not (columns.raw_p and columns.values) or verdicts.passes is None:
        return verdicts
    has_no_test = np.isnan(columns.p_values_in(rows)) & verdicts.is_tested
    is_one_sided = has_no_test & np.isinf(columns.values[0].numbers[rows])
    if not is_one_sided.any():
        return verdicts
    note = OneConditionRows(int(is_one_sided.sum()), f"{columns.tests[0].label}<={SIGNIFICANT}")
    return replace(
        verdicts, is_tested=verdicts.is_tested & ~is_one_sided, notes=[*verdicts.notes, note]
    )


def _aliases(values: RowValues, default: Verdicts) -> Aliases:
    aliases = {}
    if values.label:
        aliases[VALUE] = values.label, values.numbers
    if default.significance is not None:
        tested = np.where(default.is_tested, default.significance, np.nan)
        aliases[SIGNIFICANCE] = " or ".join(default.labels), tested
    return aliases
