"""The structure of a table as people type it or spreadsheets save it: cells, header and rows.

Almost any short word or number is some gene's synonym, so punctuation, numbers and known headings
decide. Protein names are consulted only where those say nothing, as in a typed list of pairs.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, islice

from ppiscope.core.errors import InputError, UsageError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells import (
    PUNCTUATION,
    SPACES,
    cell_count,
    find_separator,
    is_flag,
    is_measurement,
    is_missing,
    number,
    split,
    with_whole_names,
)
from ppiscope.data.tables.frame import Frame
from ppiscope.data.tables.headings import heads_names, is_heading
from ppiscope.data.tables.role_words import heading_words

NumberedRow = tuple[int, list[str]]  # a line's number and its cells

_SAMPLE_LINES = 300
_MOST_PREAMBLE = 100
_MOST_LINES_IN_A_CELL = 100
_VALUE_SHARE = 0.8
COMMENT = re.compile(r"""\s*("?(#(?!N/A|NAME\?|REF!|VALUE!)|!|//|```)|sep=.\s*$|\|[-:| ]+$)""")
_OPEN_QUOTE = re.compile(r'(^|[\t,;])"([^"]|"")*$')
_COMMA_IN_A_NAME = re.compile(r"[A-Za-z]\d+,\d\d?\b(?!\.)")
_TOTAL = re.compile(r"(grand |sub)?totals?\b|sum\b:?$", re.I)
_MAYBE_A_TOTAL = re.compile(r"\n(?:(?:sub)?total|sum:?\t)")
_PLAIN_CELL = r"""[^\s"#!/`=|]++"""
_PLAIN_WORD = re.compile(r"[^\W\d][a-zà-ÿ]{2,}[,:]?")
_SHORT_HEADINGS = {
    "ID",
    "GENE",
    "NAME",
    "ORF",
    "BAIT",
    "PREY",
    "HIT",
    "HITS",
    "NODE",
    "HGNC",
    "MGI",
}
_DIRECTION = re.compile(r"(up|down)([-_ ]?(reg\w*|genes))?", re.I)  # UP is also a synonym of UPP1
_LETTER_HEADERS = (["a", "b"], ["x"], ["x", "y"], ["v1"], ["v1", "v2"])


class RawTable:
    """`sample` holds the first data rows, and `skipped` the titles, header and totals."""

    def __init__(self, text: TextFile, identify: Identify) -> None:
        self.text, self.identify = text, identify
        head = islice(records(text, enumerate(text.head, 1)), _SAMPLE_LINES)
        lines = [(row, line) for row, line in head if line.strip(' \t,;"')]
        data = [(row, line) for row, line in lines if not COMMENT.match(line)]
        if not data:
            raise InputError(f"{text.name} has no rows.")
        self.separator = _separator_of([line for _, line in data])
        self.header: list[str] = []
        divided = dropwhile(lambda line: self.separator not in line, (line for _, line in data))
        self.width = _usual_width([self.split(line) for line in divided] or [[""]])
        counts = Counter(cell_count(line, ",") for _, line in data if "," in line)
        self._written_width = min(counts, key=lambda width: (-counts[width], width), default=0)
        self.sample: list[NumberedRow] = [(row, self.cells(line)) for row, line in data]
        self.skipped = self.sample[: self._first_data_row()]
        self.sample = self.sample[len(self.skipped) :]
        if not self.sample:
            raise InputError(f"{text.name} has a header but no rows.")
        self.width = _usual_width([cells for _, cells in self.sample])
        self.header_line = 0
        self._choose_header([(row, line) for row, line in lines if row < self.sample[0][0]])
        if self.header and self._starts_with_units():
            self.header_line = self.sample[0][0]
            self.skipped.append(self.sample.pop(0))

    def head(self) -> Frame:
        """The first rows."""
        return self.frame_of(self.sample)

    def frame_of(self, rows: list[NumberedRow]) -> Frame:
        padded = [(cells + [""] * self.width)[: self.width] for _, cells in rows]
        headings = list(map(self.heading, range(self.width)))
        lines = [line for line, _ in rows]
        return Frame(self.text.name, headings, list(zip(*padded, strict=True)), lines)

    def find_column(self, heading: str) -> int | None:
        if heading in self.header:
            return self.header.index(heading)
        headings = [own.casefold() for own in self.header]
        return headings.index(heading.casefold()) if heading.casefold() in headings else None

    def column(self, name: str) -> int:
        """A column by its heading, or by its number counted from 1."""
        if (found := self.find_column(name)) is not None:
            return found
        if name.isdecimal() and 1 <= int(name[:9]) <= self.width:
            return int(name) - 1
        choices = ", ".join(filter(None, self.header)) or f"1 to {self.width}"
        raise UsageError(f"{self.text.name} has no column {name!r}.", f"Its columns: {choices}.")

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def label(self, column: int) -> str:
        """What `column` takes to mean this column."""
        heading = self.heading(column)
        return heading if heading and self.header.count(heading) == 1 else str(column + 1)

    def values(self, column: int) -> list[str]:
        """The column's filled cells, in the first rows."""
        return _filled(self.sample, column)

    def knows(self, name: str) -> bool:
        return self.identify(name) is not None

    def is_blank(self, cell: str) -> bool:
        """Empty, or a mark such as NA that is not also the very symbol of a gene."""
        return not cell or (is_missing(cell) and not self.knows(cell))

    def columns(self, *wanted: int) -> list[list[str]]:
        """Those columns of `rows`. A stretch of nothing but plain cells is split at once."""
        picked: list[list[str]] = [[] for _ in wanted]
        blocks, start = self.text.blocks(), self.sample[0][0]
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

    def rows(self, lines: Iterable[tuple[int, str]] | None = None) -> Iterator[NumberedRow]:
        """The data rows of these lines, or else of all, each padded to the table's width."""
        start, padding = self.sample[0][0], [""] * self.width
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
        """A description may start with the word too, but then the row has a name."""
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

    def _first_data_row(self) -> int:
        first_rows = range(min(len(self.sample), _MOST_PREAMBLE))
        if (header := next(filter(self._heads_results, first_rows), None)) is not None:
            return header + 1
        for at in first_rows:
            if self._is_header(at):
                # A title can pass for a header, and some headers take two rows.
                following = (later for later in first_rows[at + 1 :] if not self._is_header(later))
                return next(following, first_rows.stop)
            if self._is_data(at):
                return at
        return 0

    def _heads_results(self, index: int) -> bool:
        """Whether the row has the heading of a test or a value, right above its numbers."""
        cells, below = self.sample[index][1], self.sample[index + 1 :]
        if len(list(filter(None, cells))) < 2 or any(map(_is_fraction, cells)):
            return False
        shift = 1 if len(cells) == self.width - 1 else 0  # R's row names have no heading
        for column, cell in enumerate(cells):
            if (words := heading_words(cell)) and words.is_sure:
                under = (_filled(below, column), _filled(below, column + shift))
                firsts = (next((v for v in values if not is_missing(v)), "") for values in under)
                if any(map(is_measurement, firsts)):
                    return True
        return False

    def _is_header(self, at: int) -> bool:
        """By its known headings."""
        cells, below = self.sample[at][1], self.sample[at + 1 :]
        below = [row for row in below if row[1] != cells]  # joined files repeat their header
        filled = [cell for cell in cells if cell]
        if not filled or any(cell in row for cell in filled[:2] for _, row in below if cell):
            return False
        if any(map(_DIRECTION.fullmatch, filled)) and not _has_values(below):
            return True
        of_names = list(filter(heads_names, filled))
        if any(map(_is_fraction, filled)) or (of_names and all(map(self._is_a_gene, of_names))):
            return False
        shift = max(self.width - len(cells), 0)
        for column, cell in enumerate(cells):
            values = _filled(below, column)
            if heads_names(cell) and (cell == filled[0] or shift or _look_like_names(values)):
                return True
        if not all(map(is_heading, filled)):
            return False
        letters = [cell.casefold() for cell in filled]
        return letters in _LETTER_HEADERS or not all(map(self.knows, filled))

    def _is_a_gene(self, cell: str) -> bool:
        """BID, IDS and PID1 only look like headings."""
        is_symbol_like = cell.isupper() and len(cell) <= len("PID1") and cell not in _SHORT_HEADINGS
        return is_symbol_like and self.knows(cell)

    def _is_data(self, at: int) -> bool:
        cells, below = self.sample[at][1], self.sample[at + 1 :]
        if self.separator == SPACES and len(cells) != self.width and self._is_prose(cells):
            return False
        for is_kind in (is_measurement, is_flag):  # a header has words where the data has these
            votes = [
                is_kind(cell)
                for column, cell in enumerate(cells)
                if not is_missing(cell) and _mostly(is_kind, _filled(below, column))
            ]
            if votes:
                return 2 * sum(votes) >= len(votes)
        if len(cells) == 1:
            is_over_a_header = self.width > 1 and bool(below) and self._is_header(at + 1)
            return not (self._is_prose(cells[0].split()) or is_over_a_header)
        return self._resembles(cells, below)

    def _is_prose(self, words: list[str]) -> bool:
        is_worded = any(_PLAIN_WORD.fullmatch(word) for word in words)
        return len(words) > 1 and is_worded and 2 * sum(map(self.knows, words)) < len(words)

    def _resembles(self, cells: list[str], below: list[NumberedRow]) -> bool:
        """Whether a row of words is like those below it. Nothing in its structure tells."""
        if not below:
            return True
        if self._heads_lists(cells, below):
            return False
        if any(map(self.knows, cells)):
            return True
        column, first = next((at, cell) for at, cell in enumerate(cells) if cell)
        if any(first in row for _, row in below):
            return True
        shapes = {_shape(cell) for cell in _filled(below, column)}
        plain_words_are_usual = not any("9" in shape for shape in shapes)
        is_name = "9" in _shape(first) and " " not in first
        return is_name or (plain_words_are_usual and _shape(first) in shapes)

    def _heads_lists(self, cells: list[str], below: list[NumberedRow]) -> bool:
        """Such as up and down, or 0, 1 and 2, over columns of symbols. They may be synonyms too."""
        names = [cell for _, row in below for cell in row if cell]
        filled = [cell for cell in cells if cell]
        if all(map(str.isdecimal, filled)):
            return not any(map(str.isdecimal, names))
        is_in_lower_case = not any(map(str.isupper, filled)) and not all(map(_has_digit, filled))
        return is_in_lower_case and _mostly(str.isupper, names)

    def _choose_header(self, lines_above: list[tuple[int, str]]) -> None:
        for line_number, line in reversed(lines_above):
            cells = self.split(line.lstrip("#! "))
            if line.startswith("#!{") or any(map(_is_fraction, cells)):  # Perseus's rows of types
                continue
            is_comment = bool(COMMENT.match(line))
            if is_comment and not (len(cells) == self.width and any(map(is_heading, cells))):
                continue
            if len(cells) == self.width - 1 and self._lacks_first_heading(cells):
                cells = ["", *cells]
            is_title = len(cells) == 1 and (self.width > 1 or not _heads_a_list(cells[0]))
            if cells and not is_title:
                self.header, self.width = cells, max(self.width, len(cells))
                self.header_line = line_number
                return

    def _starts_with_units(self) -> bool:
        """A row whose only cells are words or dashes, where the other rows have numbers."""
        cells, below = self.sample[0][1], self.sample[1:]
        return not cells[0] and all(
            not is_measurement(cell) and _mostly(is_measurement, _filled(below, column))
            for column, cell in enumerate(cells)
            if cell
        )

    def _lacks_first_heading(self, header: list[str]) -> bool:
        """R writes no heading over its row names."""
        if not header or not header[0]:
            return False
        return not heads_names(header[0]) or all(map(str.isdecimal, self.values(0)))


def records(text: TextFile, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Lines, joined where a spreadsheet's quoted cell holds a line break."""
    source, previous = iter(lines), ""
    ahead: list[tuple[int, str]] = []
    while numbered := ahead.pop() if ahead else next(source, None):
        line_number, line = numbered
        if line.count('"') % 2 and _OPEN_QUOTE.search(line) and not COMMENT.match(line):
            ahead += islice(source, 1)
            if not _are_whole_rows(previous, line, *(following for _, following in ahead)):
                line = _closed(text, line_number, line, chain(ahead, source))
                ahead = []
        previous = line
        yield line_number, line


def _are_whole_rows(*lines: str) -> bool:
    """Then a quotation mark in one of them is a stray, and opens no cell."""
    counts = ({line.count(mark) for line in lines} for mark in "\t,;")
    return any(len(count) == 1 and min(count) > 1 for count in counts)


def _closed(text: TextFile, line_number: int, line: str, rest: Iterable[tuple[int, str]]) -> str:
    for _, more in islice(rest, _MOST_LINES_IN_A_CELL):
        line = f"{line} {more}"
        if not line.count('"') % 2:
            return line
    raise text.error(line_number, "a quotation mark opens a cell and none closes it.")


def _has_values(rows: list[NumberedRow]) -> bool:
    return not rows or any(is_flag(cell) or is_measurement(cell) for _, row in rows for cell in row)


def _is_fraction(cell: str) -> bool:
    """A heading may be a whole number, such as a cluster's or an hour."""
    return not cell.isdecimal() and number(cell) is not None and cell[-1].isdecimal()


def _heads_a_list(cell: str) -> bool:
    return is_heading(cell) or bool(_DIRECTION.fullmatch(cell))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def _separator_of(lines: list[str]) -> str:
    """Empty for a single column."""
    separator = find_separator(lines) or ""
    # Under one heading, P1;P2 is a protein group and no pair of cells.
    is_one_column = separator in (";", "|") and heads_names(lines[0]) and separator not in lines[0]
    return "" if is_one_column else separator


def _filled(rows: list[NumberedRow], column: int) -> list[str]:
    return [cells[column] for _, cells in rows if column < len(cells) and cells[column]]


def _mostly(is_kind: Callable[[str], bool], cells: list[str]) -> bool:
    given = [cell for cell in cells if not is_missing(cell)]
    return bool(given) and sum(map(is_kind, given)) >= _VALUE_SHARE * len(given)


def _look_like_names(cells: list[str]) -> bool:
    """Names have capitals or digits; a column of roles, such as bait and prey, has neither."""
    return 2 * sum(not (cell.islower() and cell.isalpha()) for cell in cells) > len(cells)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", cell)))


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width))
