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
    columns = table.columns(*pair_columns(NameColumns(table.head(), identify)))
    first, second = ([cell or BLANK for cell in column] for column in columns)
    return list(zip(first, second, strict=True))


def pair_columns(columns: NameColumns) -> list[int]:
    """Find the first two columns that name different proteins."""
    frame = columns.frame
    filled = [column for column in range(frame.width) if any(frame.sample(column))]
    if len(filled) <= 2:
        return filled if len(filled) == 2 else [0, 1]
    # A network by Entrez ids may have no header to say so.
    numeric = [
        column
        for column in filled
        if columns.holds_whole_numbers(column) and not _is_row_label(columns, column)
    ]
    for group in (columns.headed, columns.candidates, sorted({*columns.candidates, *numeric})):
        most = max(map(columns.known_rows, group), default=0)
        likely = [column for column in group if 0 < most <= 2 * columns.known_rows(column)]
        for first, second in combinations(likely, 2):
            if not columns.are_twins(first, second):
                return [first, second]
    worded = [column for column in columns.candidates if not is_missing(frame.sample(column)[0])]
    return worded[:2] if len(worded) > 1 else filled[:2]


def _is_row_label(columns: NameColumns, column: int) -> bool:
    is_under_no_heading = any(columns.frame.headings) and not columns.frame.headings[column]
    return is_under_no_heading or columns.frame.counts_rows(column)
