"""Whole tables that stand side by side, each with its own column of names."""

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

from ppiscope.core.errors import Answer, UnclearTableError
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.names import NameColumns
from ppiscope.data.tables.reading import Reading


def with_separate_names(
    columns: NameColumns, sets: list[ColumnSet], reading: Reading
) -> list[ColumnSet]:
    """Give each set its column of names, if all have one just before them or just after."""
    candidates = list(filter(columns.looks_like_names, columns.candidates))
    if not 2 <= len(sets) <= len(candidates):
        return sets
    frame = columns.frame
    empty = [-1, *(column for column in range(frame.width) if not any(frame.columns[column]))]
    starts = [min(column_set.indices) for column_set in sets]
    ends = [max(column_set.indices) for column_set in sets]
    before = []
    for previous_end, start in zip([-1, *ends], starts, strict=False):
        last_empty = empty[bisect_left(empty, start) - 1]
        before.append(range(max(previous_end, last_empty) + 1, start))
    limits = pairwise([*starts, frame.width])
    after = [range(end + 1, limit) for end, (_, limit) in zip(ends, limits, strict=True)]

    for spans in (before, after):
        within = [_within(candidates, span) for span in spans]
        if not all(within):
            continue
        has_untested_table = any(column < spans[0].start for column in columns.headed)
        is_settled = reading.comparison or reading.column or reading.significance
        if has_untested_table and spans is before and not is_settled:
            cause = f"{frame.name} holds several tables side by side, and not all have a test."
            answers = [Answer("comparison", column_set.name) for column_set in sets]
            raise UnclearTableError(cause, answers)
        return [
            replace(column_set, names=max(reversed(near), key=columns.known_rows))
            for column_set, near in zip(sets, within, strict=True)
        ]
    return sets


def _within(columns: list[int], span: range) -> list[int]:
    return columns[bisect_left(columns, span.start) : bisect_left(columns, span.stop)]
