"""Finding where a table's rows begin, under its titles and its header.

A row that has numbers where the rows under it do is no header, whatever words it holds. Words and
protein names decide only above the first such row, or in a table that has no numbers.
"""

import re
from collections.abc import Callable, Sequence
from statistics import median

from ppiscope.data.tables.cells.numbers import stands_for_a_number
from ppiscope.data.tables.cells.syntax import (
    SPACES,
    is_flag,
    is_fraction,
    is_measurement,
    is_missing,
)
from ppiscope.data.tables.name_headings import heads_names, is_heading
from ppiscope.data.tables.role_words import names_a_figure

Rows = Sequence[list[str]]

_MOST_PREAMBLE = 100
_NEARLY_ALL = 0.8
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


class HeaderFinder:
    """The first rows of a table, and what tells its header from its data."""

    def __init__(
        self, rows: Rows, width: int, separator: str, knows: Callable[[str], bool]
    ) -> None:
        self._rows = rows
        self._width = width
        self._separator = separator
        self._knows = knows
        self._numeric = [column for column in range(width) if _is_numeric(rows, column)]

    def first_data_row(self) -> int:
        """Count the rows that are titles or headers. It is all of them if the table has no data."""
        first_with_numbers = self._first_row_with_numbers()
        if first_with_numbers is None:
            return self._by_words(min(len(self._rows), _MOST_PREAMBLE))
        above = range(min(first_with_numbers, _MOST_PREAMBLE))
        headers = [index for index in above if self._has_words_over_numbers(self._rows[index])]
        if headers:
            return 1 + max(reversed(headers), key=self._merit_as_header)
        return self._by_words(min(first_with_numbers + 1, _MOST_PREAMBLE))

    def _numbers_and_words(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """Sort a row's cells in the columns of numbers, leaving out marks such as NA."""
        given = [cells[column] for column in self._numeric if column < len(cells)]
        numbers = list(filter(is_measurement, given))
        words = [cell for cell in given if not stands_for_a_number(cell)]
        return numbers, words

    def _first_row_with_numbers(self) -> int | None:
        usual_count = median(map(_filled_count, self._rows))
        for index, cells in enumerate(self._rows):
            numbers, words = self._numbers_and_words(cells)
            is_full = 2 * _filled_count(cells) > usual_count
            may_be_header = bool(words) and not any(map(is_fraction, numbers))
            if is_full and len(numbers) > len(words) and not may_be_header:
                return index
        return None

    def _has_words_over_numbers(self, cells: list[str]) -> bool:
        numbers, words = self._numbers_and_words(cells)
        if _filled_count(cells) < 2 or not words or any(map(is_fraction, numbers)):
            return False
        if self._separator == SPACES and len(cells) not in (self._width, self._width - 1):
            return False
        # Samples and clusters may be headed by their numbers.
        return len(words) > len(numbers) or any(map(_is_known_heading, cells))

    def _merit_as_header(self, index: int) -> tuple[int, bool, int]:
        cells = self._rows[index]
        numbers, words = self._numbers_and_words(cells)
        return len(numbers) + len(words), any(map(names_a_figure, cells)), _filled_count(cells)

    def _by_words(self, row_count: int) -> int:
        for index in range(row_count):
            if self._is_headed(index):
                # A title can pass for a header, and some headers take two rows.
                later = (at for at in range(index + 1, row_count) if not self._is_headed(at))
                return next(later, row_count)
            if self._is_data(index):
                return index
        return 0

    def _is_headed(self, index: int) -> bool:
        """Tell whether a row is a header by its known headings."""
        cells = self._rows[index]
        below = [row for row in self._rows[index + 1 :] if row != cells]  # joined files repeat it
        filled = [cell for cell in cells if cell]
        if not filled or any(cell in row for cell in filled[:2] for row in below):
            return False
        if any(map(is_fraction, filled)):
            return False
        if not below and any(names_a_figure(cell) and not self._knows(cell) for cell in filled):
            return True
        if any(map(_DIRECTION.fullmatch, filled)) and not _has_values(below):
            return True
        name_headings = list(filter(heads_names, filled))
        if name_headings and all(map(self._is_a_gene, name_headings)):
            return False
        is_short = len(cells) < self._width
        for column, cell in enumerate(cells):
            is_over_names = (
                cell == filled[0] or is_short or _look_like_names(filled_in(below, column))
            )
            if heads_names(cell) and is_over_names:
                return True
        if not all(map(is_heading, filled)):
            return False
        letters = [cell.casefold() for cell in filled]
        return letters in _LETTER_HEADERS or not all(map(self._knows, filled))

    def _is_a_gene(self, cell: str) -> bool:
        """Tell the genes BID, IDS and PID1 from the headings that they look like."""
        is_symbol_like = cell.isupper() and len(cell) <= len("PID1") and cell not in _SHORT_HEADINGS
        return is_symbol_like and self._knows(cell)

    def _is_data(self, index: int) -> bool:
        cells = self._rows[index]
        below = self._rows[index + 1 :]
        if self._separator == SPACES and len(cells) != self._width and self._is_prose(cells):
            return False
        for is_kind in (is_measurement, is_flag):  # a header has words where the data has these
            votes = [
                is_kind(cell)
                for column, cell in enumerate(cells)
                if not is_missing(cell) and nearly_all(is_kind, filled_in(below, column))
            ]
            if votes:
                return 2 * sum(votes) >= len(votes)
        if len(cells) == 1:
            is_over_a_header = self._width > 1 and bool(below) and self._is_headed(index + 1)
            return not (self._is_prose(cells[0].split()) or is_over_a_header)
        return self._resembles(cells, below)

    def _is_prose(self, words: list[str]) -> bool:
        is_worded = any(_PLAIN_WORD.fullmatch(word) for word in words)
        return len(words) > 1 and is_worded and 2 * sum(map(self._knows, words)) < len(words)

    def _resembles(self, cells: list[str], below: Rows) -> bool:
        """Tell whether a row of words is like those below it, where no structure tells."""
        if not below:
            return True
        if _heads_lists(cells, below):
            return False
        if any(map(self._knows, cells)):
            return True
        column, first = next((at, cell) for at, cell in enumerate(cells) if cell)
        if any(first in row for row in below):
            return True
        shapes = {_shape(cell) for cell in filled_in(below, column)}
        plain_words_are_usual = not any("9" in shape for shape in shapes)
        is_name = "9" in _shape(first) and " " not in first
        return is_name or (plain_words_are_usual and _shape(first) in shapes)


def filled_in(rows: Rows, column: int) -> list[str]:
    """List a column's cells that are not empty."""
    return [cells[column] for cells in rows if column < len(cells) and cells[column]]


def nearly_all(is_kind: Callable[[str], bool], cells: list[str]) -> bool:
    """Tell whether nearly all cells are of a kind, leaving out marks such as NA."""
    given = [cell for cell in cells if not is_missing(cell)]
    return bool(given) and sum(map(is_kind, given)) >= _NEARLY_ALL * len(given)


def heads_a_list(cell: str) -> bool:
    """Tell a single column's heading from a title."""
    return is_heading(cell) or bool(_DIRECTION.fullmatch(cell))


def _is_numeric(rows: Rows, column: int) -> bool:
    """Tell whether a column ends in numbers, whatever titles stand above them."""
    given = [cell for cell in filled_in(rows, column) if not is_missing(cell)]
    last_half = given[len(given) // 2 :][-20:]
    return 2 * sum(map(is_measurement, last_half)) > len(last_half)


def _filled_count(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_known_heading(cell: str) -> bool:
    return heads_names(cell) or names_a_figure(cell) or any(map(is_heading, cell.split()[:1]))


def _heads_lists(cells: list[str], below: Rows) -> bool:
    """Tell whether labels, such as up and down or 0, 1 and 2, stand over columns of symbols."""
    names = [cell for row in below for cell in row if cell]
    filled = [cell for cell in cells if cell]
    if all(map(str.isdecimal, filled)):
        return not any(map(str.isdecimal, names))
    is_in_lower_case = not any(map(str.isupper, filled)) and not all(map(_has_digit, filled))
    return is_in_lower_case and nearly_all(str.isupper, names)


def _has_values(rows: Rows) -> bool:
    return not rows or any(is_flag(cell) or is_measurement(cell) for row in rows for cell in row)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def _look_like_names(cells: list[str]) -> bool:
    """Tell names, which have capitals or digits, from roles such as bait and prey."""
    return 2 * sum(not (cell.islower() and cell.isalpha()) for cell in cells) > len(cells)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", cell)))
