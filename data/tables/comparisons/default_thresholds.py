"""Which of a comparison's rows are hits if nobody says otherwise."""

from dataclasses import dataclass, field

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.core.notes import Note
from ppiscope.core.stats.fdr import benjamini_hochberg
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.known_columns import LENIENT, SIGNIFICANT, KnownColumn
from ppiscope.data.tables.comparisons.cut import NO_CUT, ColumnTest, Cut, MarkedIn
from ppiscope.data.tables.comparisons.notes import (
    AuthorsCutKept,
    PValuesAdjusted,
    PValuesNotAdjusted,
)
from ppiscope.data.tables.role_words import ColumnRole

_ROWS_THAT_SHOW_A_THRESHOLD = 50
_ROUNDING = 1 + 1e-9


@dataclass(frozen=True, eq=False)
class Verdicts:
    """The outcome of a cut. Each array has a value for each of the comparison's rows."""

    passes: Bools | None  # None for a ranking
    is_tested: Bools
    cut: Cut = NO_CUT
    labels: tuple[str, ...] = ()  # of `significance`
    significance: Floats | None = None
    is_adjusted: bool = False
    notes: list[Note] = field(default_factory=list)


def every_row(count: int) -> Verdicts:
    """Make the verdicts of a list, whose rows are all hits."""
    return Verdicts(np.ones(count, dtype=bool), np.ones(count, dtype=bool))


def cut_by_test(columns: ColumnSet, rows: Ints, adjusts: bool) -> Verdicts:
    """Cut a comparison by its test. With `adjusts`, raw p-values are adjusted first."""
    test = columns.tests[0]
    if test.role.is_p_value:
        return _cut_by_p_values(columns, rows, adjusts)
    passes = np.any([tail.passes[rows] for tail in columns.tests], axis=0)
    numbers = test.numbers[rows]
    is_tested = ~np.isnan(numbers)
    if not test.cut:
        marked = MarkedIn(tuple(tail.label for tail in columns.tests))
        return Verdicts(np.asarray(passes), is_tested, NO_CUT.requiring(marked))
    cut = NO_CUT.requiring(ColumnTest(test.label, test.cut.sign, f"{test.cut.limit:g}"))
    return Verdicts(np.asarray(passes), is_tested, cut, (test.label,), numbers)


def _cut_by_p_values(columns: ColumnSet, rows: Ints, adjusts: bool) -> Verdicts:
    by_tail = [test.numbers[rows] for test in columns.tests]
    labels = list(map(_described, columns.tests))
    is_adjusted = columns.tests[0].role == ColumnRole.ADJUSTED_P
    notes: list[Note] = []
    if adjusts and not is_adjusted:
        notes.append(PValuesAdjusted(labels[0]))
        by_tail = list(map(_adjusted, by_tail))
        labels = [f"adjusted {label}" for label in labels]
        is_adjusted = True
    elif not is_adjusted:
        notes.append(PValuesNotAdjusted(labels[0]))
    limit = SIGNIFICANT
    if _was_cut_leniently(columns):
        limit = LENIENT
        notes.append(AuthorsCutKept(limit))
    numbers = np.fmin.reduce(by_tail)
    cut = NO_CUT.requiring(*(ColumnTest(label, "<=", f"{limit:g}") for label in labels))
    passes = numbers <= limit * _ROUNDING
    return Verdicts(passes, ~np.isnan(numbers), cut, tuple(labels), numbers, is_adjusted, notes)


def _was_cut_leniently(columns: ColumnSet) -> bool:
    """Tell whether a test's values run right up to 0.1 and stop, unless its raw ones were cut."""
    test = columns.tests[0]
    if len(test.known) < _ROWS_THAT_SHOW_A_THRESHOLD or test.stops_at != LENIENT:
        return False
    return not any(raw.stops_at for raw in columns.raw_p if raw is not test)


def _described(test: KnownColumn) -> str:
    if test.words.log_base:
        return f"p from {test.label}"
    return f"{test.label}/100" if test.words.is_percent else test.label


def _adjusted(p_values: Floats) -> Floats:
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = benjamini_hochberg(p_values[order], len(order))
    return adjusted
