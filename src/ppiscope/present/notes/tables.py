"""The wording of the notes on how a table was read and cut."""

from ppiscope.core.parameters import parameter
from ppiscope.core.text import count
from ppiscope.data.tables.cells.notes import MoreSkippedLines, SkippedLine, UnreadableCells
from ppiscope.data.tables.comparisons.notes import (
    AuthorsCutKept,
    FlaggedRows,
    HiddenRows,
    InfiniteValues,
    NamesFromDescriptions,
    OneConditionRows,
    PValuesAdjusted,
    PValuesNotAdjusted,
    RowsRead,
)
from ppiscope.present.notes.wording import sentence


@sentence.register
def _skipped_line(note: SkippedLine) -> str:
    return f"Line {note.line} of {note.file} is no row of names: {note.start}"


@sentence.register
def _more_skipped_lines(note: MoreSkippedLines) -> str:
    return f"Nor are {note.count:,} more lines, down to line {note.last_line}."


@sentence.register
def _unreadable_cells(note: UnreadableCells) -> str:
    example = f"{note.first_cell!r} on line {note.first_line}"
    return f"No number in {note.column}: {count(note.count, 'row')}, such as {example}."


@sentence.register
def _rows_read(note: RowsRead) -> str:
    tool = f" ({note.tool})" if note.tool else ""
    return f"Read {note.count:,} rows of {note.file}{tool}, by its column {note.name_column}."


@sentence.register
def _names_from_descriptions(note: NamesFromDescriptions) -> str:
    return f"The names are those after GN= in {note.column}, which match better."


@sentence.register
def _infinite_values(note: InfiniteValues) -> str:
    return (
        f"Infinite values ({note.count:,}) keep their sign, at the largest finite size, "
        f"{note.largest:.3g}."
    )


@sentence.register
def _p_values_adjusted(note: PValuesAdjusted) -> str:
    return f"It has only raw p-values, so {note.column} was adjusted by Benjamini-Hochberg."


@sentence.register
def _p_values_not_adjusted(note: PValuesNotAdjusted) -> str:
    return f"{note.column} is not adjusted for multiple testing."


@sentence.register
def _authors_cut_kept(note: AuthorsCutKept) -> str:
    return f"Its authors cut it at {note.limit:g} already, so that cut stands."


@sentence.register
def _flagged_rows(note: FlaggedRows) -> str:
    return f"Set aside as untested or flagged by its program: {count(note.count, 'row')}."


@sentence.register
def _one_condition_rows(note: OneConditionRows) -> str:
    return (
        f"Seen in one condition only, and so not tested: {count(note.count, 'row')}. "
        f"{parameter('where', note.including_test)} counts them as their program does."
    )


@sentence.register
def _hidden_rows(note: HiddenRows) -> str:
    return (
        f"The sheet hides {count(note.count, 'row')}, read like the others; "
        f"{parameter('where', note.excluding_test)} leaves them out."
    )
