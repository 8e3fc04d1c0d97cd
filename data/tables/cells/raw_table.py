"""A table as people type it or spreadsheets save it, split into a header and rows of cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice

from ppiscope.core.errors import NoRowsError, UsageError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.header import HeaderFinder, filled_in, heads_a_list, nearly_all
from ppiscope.data.tables.cells.lines import COMMENT, NumberedLine, NumberedRow, records
from ppiscope.data.tables.cells.syntax import (
    PUNCTUATION,
    SPACES,
    cell_count,
    find_separator,
    is_fraction,
    is_measurement,
    is_missing,
    split,
    with_whole_names,
)
from ppiscope.data.tables.name_headings import heads_names, is_heading

_SAMPLE_LINES = 300
_COMMA_IN_A_NAME = re.compile(r"[A-Za-z]\d+,\d\d?\b(?!\.)")
_TOTAL = re.compile(r"(grand |sub)?totals?\b|sum\b:?$", re.I)
_MAYBE_A_TOTAL = re.compile(r"\n(?:(?:sub)?total|sum:?\t)")
_PLAIN_CELL = r"""[^\s"#!/`=|]++"""


class RawTable:
    """A text file's separator, header and first rows, from which all its rows can be streamed.

    `sample` holds the first data rows, and `skipped` the titles, the header and any totals.
    """

    def __init__(self, text: TextFile, identify: Identify) -> None:
        self.text = text
        self.identify = identify
        head = islice(records(text, enumerate(text.head, 1)), _SAMPLE_LINES)
        lines = [(number, line) for number, line in head if line.strip(' \t,;"')]
        data = [(number, line) for number, line in lines if not COMMENT.match(line)]
        if not data:
            raise NoRowsError(f"{text.name} has no rows.")
        data_lines = [line for _, line in data]
        self.separator = _separator_of(data_lines)
        divided = list(dropwhile(lambda line: self.separator not in line, data_lines))
        self.width = _usual_width([self.split(line) for line in divided] or [[""]])
        self._written_width = _written_width(divided) if self.separator == "," else 0

        rows = [(number, self.cells(line)) for number, line in data]
        finder = HeaderFinder([cells for _, cells in rows], self.width, self.separator, self.knows)
        start = finder.first_data_row()
        self.skipped: list[NumberedRow] = rows[:start]
        self.sample: list[NumberedRow] = rows[start:]
        if not self.sample:
            raise NoRowsError(f"{text.name} has a header but no rows.")
        self.width = _usual_width([cells for _, cells in self.sample])
        self.header: list[str] = []
        self.header_line = 0
        self._choose_header([line for line in lines if line[0] < self.sample[0][0]])
        if self.header and self._starts_with_units():
            self.header_line = self.sample[0][0]
            self.skipped.append(self.sample.pop(0))

    def head(self) -> Frame:
        """Make a frame of the first rows."""
        return self.frame_of(self.sample)

    def frame_of(self, rows: list[NumberedRow]) -> Frame:
        padded = [(cells + [""] * self.width)[: self.width] for _, cells in rows]
        headings = list(map(self.heading, range(self.width)))
        lines = [line for line, _ in rows]
        return Frame(self.text.name, headings, list(zip(*padded, strict=True)), lines)

    def find_column(self, heading: str) -> int | None:
        if heading in self.header:
            return self.header.index(heading)
        headings = [written.casefold() for written in self.header]
        return headings.index(heading.casefold()) if heading.casefold() in headings else None

    def column(self, name: str) -> int:
        """Find a column by its heading, or by its number counted from 1."""
        if (found := self.find_column(name)) is not None:
            return found
        if name.isdecimal() and 1 <= int(name[:9]) <= self.width:
            return int(name) - 1
        choices = ", ".join(filter(None, self.header)) or f"1 to {self.width}"
        raise UsageError(f"{self.text.name} has no column {name!r}.", f"Its columns: {choices}.")

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def label(self, column: int) -> str:
        """Give the heading or number by which a user names this column."""
        heading = self.heading(column)
        return heading if heading and self.header.count(heading) == 1 else str(column + 1)

    def values(self, column: int) -> list[str]:
        """List the column's filled cells in the first rows."""
        return filled_in([cells for _, cells in self.sample], column)

    def knows(self, name: str) -> bool:
        return self.identify(name) is not None

    def is_blank(self, cell: str) -> bool:
        """Tell whether a cell is empty, or a mark such as NA that is no gene's symbol."""
        return not cell or (is_missing(cell) and not self.knows(cell))

    def columns(self, *wanted: int) -> list[list[str]]:
        """Read these columns of all rows. A stretch of nothing but plain cells is split at once."""
        picked: list[list[str]] = [[] for _ in wanted]
        blocks = self.text.blocks()
        start = self.sample[0][0]
        for first, block in blocks:
            rest = block.split("\n", max(start - first, 0))[-1]
            if first + block.count("\n") >= start and self._is_plain(rest):
                cells = rest.replace("\n", "\t").split("\t")
                for column, cells_of in zip(wanted, picked, strict=True):
                    cells_of += cells[column :: self.width]
                continue
            # A quoted cell may run on into the next block, so all the rest goes line by line.
            left = chain([(first, block)], blocks)
            lines = (line for at, text in left for line in enumerate(text.split("\n"), at))
            for _, cells in self.rows(lines):
                for column, cells_of in zip(wanted, picked, strict=True):
                    cells_of.append(cells[column])
        return picked

    def _is_plain(self, block: str) -> bool:
        row = "\t".join([_PLAIN_CELL] * self.width)
        if self.separator != "\t" or not re.fullmatch(f"(?:{row}\n)*+{row}", block):
            return False
        is_headed_again = bool(self.header) and "\t".join(self.header) in block
        return not is_headed_again and not _MAYBE_A_TOTAL.search(f"\n{block}".lower())

    def rows(self, lines: Iterable[NumberedLine] | None = None) -> Iterator[NumberedRow]:
        """Give the data rows of these lines, or else of all, each padded to the table's width."""
        start = self.sample[0][0]
        padding = [""] * self.width
        for line_number, line in records(self.text, lines or self.text.lines()):
            if line_number < start or COMMENT.match(line):
                continue
            cells = self.cells(line)
            if not cells or cells == self.header:
                continue
            if self.is_total(cells):
                self.skipped.append((line_number, cells))
                continue
            yield line_number, cells + padding[len(cells) :]

    def is_total(self, cells: list[str]) -> bool:
        """Tell a row of totals from a protein whose description starts with that word."""
        if not _TOTAL.match(cells[0]):
            return False
        return not any(self.knows(cell) for cell in cells if cell and not is_measurement(cell))

    def split(self, line: str) -> list[str]:
        if self.separator:
            return split(line, self.separator)
        cell = line.strip()
        is_quoted = cell.startswith('"') and cell.endswith('"') and cell.count('"') == 2
        return [cell[1:-1].strip() if is_quoted else cell] if cell.strip('",;') else []

    def cells(self, line: str) -> list[str]:
        cells = self.split(line)
        if len(cells) == 1 < self.width and self.separator not in line.strip():
            # A typed file may switch separators from line to line.
            for separator in (*PUNCTUATION, SPACES):
                retry = split(line, separator)
                if len(retry) == self.width and any(map(self.knows, retry)):
                    return retry
        may_hold_split_name = self.separator == "," and _COMMA_IN_A_NAME.search(line)
        if may_hold_split_name and cell_count(line, ",") > self._written_width:
            return with_whole_names(cells, self.knows)
        return cells

    def _choose_header(self, lines_above: list[NumberedLine]) -> None:
        for line_number, line in reversed(lines_above):
            cells = self.split(line.lstrip("#! "))
            if line.startswith("#!{") or any(map(is_fraction, cells)):  # Perseus's rows of types
                continue
            is_comment = bool(COMMENT.match(line))
            if is_comment and not (len(cells) == self.width and any(map(is_heading, cells))):
                continue
            if len(cells) == self.width - 1 and self._lacks_first_heading(cells):
                cells = ["", *cells]
            is_title = len(cells) == 1 and (self.width > 1 or not heads_a_list(cells[0]))
            if cells and not is_title:
                self.header = cells
                self.width = max(self.width, len(cells))
                self.header_line = line_number
                return

    def _starts_with_units(self) -> bool:
        """Tell whether the first row has only words or dashes, where the others have numbers."""
        cells, *below = (cells for _, cells in self.sample)
        return not cells[0] and all(
            not is_measurement(cell) and nearly_all(is_measurement, filled_in(below, column))
            for column, cell in enumerate(cells)
            if cell
        )

    def _lacks_first_heading(self, header: list[str]) -> bool:
        """Tell whether a header is short because R writes none over its row names."""
        if not header or not header[0]:
            return False
        return not heads_names(header[0]) or all(map(str.isdecimal, self.values(0)))


def _separator_of(lines: list[str]) -> str:
    """Find the separator of cells, which is empty for a single column."""
    separator = find_separator(lines) or ""
    # Under one heading, P1;P2 is a protein group and no pair of cells.
    is_one_column = separator in (";", "|") and heads_names(lines[0]) and separator not in lines[0]
    return "" if is_one_column else separator


def _written_width(lines: list[str]) -> int:
    """Find how many cells most lines have between commas. Of equals, the fewest are taken."""
    counts = Counter(cell_count(line, ",") for line in lines)
    return max(sorted(counts), key=counts.__getitem__)


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width))
