"""The lines of a table: which are comments, and which continue a quoted cell."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ppiscope.data.files.text import TextFile

NumberedLine = tuple[int, str]
NumberedRow = tuple[int, list[str]]  # a line's number and its cells

COMMENT = re.compile(r"""\s*("?(#(?!N/A|NAME\?|REF!|VALUE!)|!|//|```)|sep=.\s*$|\|[-:| ]+$)""")

_MOST_LINES_IN_A_CELL = 100
_OPEN_QUOTE = re.compile(r'(^|[\t,;])"([^"]|"")*$')


def records(text: TextFile, lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """Give the lines, joined where a spreadsheet's quoted cell holds a line break."""
    previous = ""
    remaining = iter(lines)
    looked_ahead: list[NumberedLine] = []
    for numbered in remaining:
        looked_ahead.append(numbered)
        while looked_ahead:
            line_number, line = looked_ahead.pop()
            if line.count('"') % 2 and _OPEN_QUOTE.search(line) and not COMMENT.match(line):
                looked_ahead += islice(remaining, 1)
                following = [text_of_line for _, text_of_line in looked_ahead]
                if not _are_whole_rows([previous, line, *following]):
                    line = _closed(text, line_number, line, chain(looked_ahead, remaining))
                    looked_ahead = []
            previous = line
            yield line_number, line


def _are_whole_rows(lines: list[str]) -> bool:
    """Tell whether lines have equally many cells, so that a quotation mark in one is a stray."""
    counts = ({line.count(mark) for line in lines} for mark in "\t,;")
    return any(len(count) == 1 and min(count) > 1 for count in counts)


def _closed(text: TextFile, line_number: int, line: str, rest: Iterable[NumberedLine]) -> str:
    for _, more in islice(rest, _MOST_LINES_IN_A_CELL):
        line = f"{line} {more}"
        if not line.count('"') % 2:
            return line
    raise text.error(line_number, "a quotation mark opens a cell and none closes it.")
