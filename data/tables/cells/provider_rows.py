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
    sample = "".join(_first_lines(text))
    return "\t" if "\t" in sample else max("\t,;", key=_QUOTED.sub("", sample).count)


def cells_of(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split(separator)
    if separator != "\t":
        return next(csv.reader([line], delimiter=separator))
    # The providers quote no cells, so a quotation mark counts only around a whole one.
    if line[0] == '"' or '\t"' in line:
        return [_unquoted(cell) for cell in line.split("\t")]
    return line.split("\t")


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"')
    return cell


def data_rows(text: TextFile, header_line: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row below the header that is no blank or comment."""
    separator = separator_of(text)
    for number, line in text.lines():
        if number > header_line and _holds_data(line):
            yield number, cells_of(line, separator)


def first_rows(text: TextFile) -> list[list[str]]:
    """Enough rows to tell a format by, however many comments come before them."""
    separator = separator_of(text)
    return [cells_of(line, separator) for line in _first_lines(text)]


def heading_key(cell: str) -> str:
    """A heading as it is compared: "#BioGRID Interaction ID" is biogrid_interaction_id."""
    return cell.strip('#" ').casefold().replace(" ", "_")


def find_header(text: TextFile, *headings: str) -> tuple[int, list[str]]:
    """The number and heading keys of the first line with any of these keys; else 0 and none."""
    separator = separator_of(text)
    for number, line in enumerate(text.head[:_FIRST_LINES], 1):
        keys = [heading_key(cell) for cell in cells_of(line.rstrip("\t,;"), separator)]
        if any(heading in keys for heading in headings):
            return number, keys
    return 0, []


def listed(cell: str) -> list[str]:
    """The values that `|` joins. A lone `-` stands for none."""
    return [value for value in map(str.strip, cell.split("|")) if value not in ("", "-")]
