"""Finding the two columns of names in a table of pairs."""

from itertools import combinations

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.syntax import BLANK, Identify
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import is_missing
from ppiscope.data.tables.columns.names import NameColumns


def read_pairs(text: TextFile, identify: Identify) -> list[tuple[str, str]]:
    """Read the two names of each row."""
    table = RawTable(text, identify)
    if table.width < 2:
        raise InputError(f"{text.name} has one column, and a pair needs two names.")
    chosen = pair_columns(NameColumns(table.head(), identify))
    rows = zip(*table.columns(*chosen), strict=True)
    return [(first or BLANK, second or BLANK) for first, second in rows]


def pair_columns(columns: NameColumns) -> list[int]:
    """Find the first two columns that name different proteins."""
    frame = columns.frame
    filled = [column for column in range(frame.width) if any(frame.sample(column))]
    if len(filled) < 2:
        return [0, 1]
    if len(filled) == 2:
        return filled
    # A network by Entrez ids may have no header to say so.
    numeric = [
        column
        for column in filled
        if columns.holds_whole_numbers(column) and not _is_row_label(columns, column)
    ]
    with_numeric = sorted({*columns.candidates, *numeric})
    for group in (columns.headed, columns.candidates, with_numeric):
        most_known = max(map(columns.known_rows, group), default=0)
        if not most_known:
            continue
        likely = [column for column in group if 2 * columns.known_rows(column) >= most_known]
        for first, second in combinations(likely, 2):
            if not columns.are_twins(first, second):
                return [first, second]
    worded = [column for column in columns.candidates if not is_missing(frame.sample(column)[0])]
    return worded[:2] if len(worded) > 1 else filled[:2]


def _is_row_label(columns: NameColumns, column: int) -> bool:
    is_under_no_heading = any(columns.frame.headings) and not columns.frame.headings[column]
    return is_under_no_heading or columns.frame.counts_rows(column)
