"""Rows of the providers' tab-separated formats, also after a spreadsheet or R has saved them."""

import csv
import re
from collections.abc import Iterator

from ppiscope.data.files.text import TextFile

_COMMENT_MARKS = ("#", "!", '"#', '"!', "```")
_BLANK = ' \t",;'
_FIRST_LINES = 100
_QUOTED = re.compile(r'"[^"]*"')


def _holds_data(line: str) -> bool:
    return not line.startswith(_COMMENT_MARKS) and bool(line.strip(_BLANK))


def _first_lines(text: TextFile) -> list[str]:
    return [line for line in text.head if _holds_data(line)][:_FIRST_LINES]


def separator_of(text: TextFile) -> str:
    """Find the separator: a tab if there is one, and else the commonest outside quotes."""
    sample = "".join(_first_lines(text))
    if "\t" in sample:
        return "\t"
    unquoted = _QUOTED.sub("", sample)
    return max("\t,;", key=unquoted.count)


def cells_of(line: str, separator: str) -> list[str]:
    """Split a line into its cells, without the quotes that a spreadsheet added."""
    if '"' not in line:
        return line.split(separator)
    if separator != "\t":
        return next(csv.reader([line], delimiter=separator))
    # The providers quote no cells, so a quotation mark counts only around a whole one.
    if line[0] == '"' or '\t"' in line:
        return [_unquoted(cell) for cell in line.split("\t")]
    return line.split("\t")


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell.startswith('"') and cell.endswith('"'):
        return cell[1:-1].replace('""', '"')
    return cell


def data_rows(text: TextFile, header_line: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of each row below the header, but for blanks and comments."""
    separator = separator_of(text)
    for number, line in text.lines():
        if number > header_line and _holds_data(line):
            yield number, cells_of(line, separator)


def first_rows(text: TextFile) -> list[list[str]]:
    """Return enough rows to tell a format by, however many comments come before them."""
    separator = separator_of(text)
    return [cells_of(line, separator) for line in _first_lines(text)]


def heading_key(cell: str) -> str:
    """Normalise a heading, so that "#BioGRID Interaction ID" is biogrid_interaction_id."""
    return cell.strip('#" ').casefold().replace(" ", "_")


def find_header(text: TextFile, *headings: str) -> tuple[int, list[str]]:
    """Find the first line with any of these heading keys.

    Returns its number and all its keys, or 0 and no keys if there is none.
    """
    separator = separator_of(text)
    for number, line in enumerate(text.head[:_FIRST_LINES], 1):
        keys = [heading_key(cell) for cell in cells_of(line.rstrip("\t,;"), separator)]
        if any(heading in keys for heading in headings):
            return number, keys
    return 0, []


def listed(cell: str) -> list[str]:
    """Split a cell into the values that `|` joins. A lone `-` stands for none."""
    return [value for value in map(str.strip, cell.split("|")) if value not in ("", "-")]
