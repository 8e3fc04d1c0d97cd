"""Reading a whole file as a frame. A row that does not fit stops it, and shifts no cell."""

from bisect import bisect
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppiscope.core.errors import InputError, NoRowsError
from ppiscope.core.notes import Note
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.lines import COMMENT, NumberedRow, records
from ppiscope.data.tables.cells.notes import MoreSkippedLines, SkippedLine
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import SPACES, is_measurement, is_missing
from ppiscope.data.tables.cells.typed_lists import is_typed, typed_names

MOST_ROWS = 2_000_000
MOST_CELLS = 20_000_000
MOST_CHARACTERS = 400_000_000
HIDDEN = "hidden"  # the column that is added where a workbook hides rows

_MOST_LINES_NOTED = 5
_CHARACTERS_NOTED = 60
_ROWS_AT_ONCE = 10_000


def read_frame(text: TextFile, identify: Identify, keeps_columns: bool = False) -> Frame:
    """Read a file's cells. Names that simply run on become one column, unless `keeps_columns`."""
    table = RawTable(text, identify)
    lines = _lines_within_limits(text, table.width)
    if not keeps_columns and is_typed(table):
        names = list(typed_names(table, table.rows(lines)))
        if not names:
            raise NoRowsError(f"{text.name} has no names.")
        line_numbers, cells = zip(*names, strict=True)
        frame = Frame(text.name, [""], [cells], line_numbers, _skipped_notes(table))
    else:
        frame = _FrameBuilder(table).read(lines)
    if text.hidden_lines.isdisjoint(frame.lines):
        return frame
    cells_of_hidden = ["yes" if line in text.hidden_lines else "no" for line in frame.lines]
    return frame.with_column(HIDDEN, cells_of_hidden)


def _lines_within_limits(text: TextFile, width: int) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines, after measuring all of the text so that a refusal is quick."""
    blocks: deque[tuple[int, str]] = deque()
    characters = 0
    for first_line, block in text.blocks(checks_first=False):
        blocks.append((first_line, block))
        characters += len(block)
        rows = first_line + block.count("\n") - 1
        if rows > MOST_ROWS or rows * width > MOST_CELLS or characters > MOST_CHARACTERS:
            limits = "2 million rows, 20 million cells or 400 MB"
            cause = f"{text.name} is over a table's limit of {limits}."
            raise InputError(cause, "Leave out columns, or split it by comparison.")
    while blocks:
        first_line, block = blocks.popleft()  # frees each block once it is split
        yield from enumerate(block.split("\n"), first_line)


def _skipped_notes(table: RawTable) -> list[Note]:
    """Note the lines that are no rows, apart from repeats of the header."""
    skipped = []
    for line, cells in table.skipped:
        if table.header and cells[-1:] == table.header[-1:]:
            continue
        start = " ".join(filter(None, cells))[:_CHARACTERS_NOTED]
        skipped.append(SkippedLine(table.text.name, line, start))
    notes: list[Note] = [*skipped[:_MOST_LINES_NOTED]]
    if more := skipped[_MOST_LINES_NOTED:]:
        notes.append(MoreSkippedLines(len(more), more[-1].line))
    return notes


class _RowBlock(NamedTuple):
    """The rows under one occurrence of the header."""

    first_line: int
    title: str


class _FrameBuilder:
    """Gathers a table's rows into columns. A repeat of the header, in any order, begins a block."""

    def __init__(self, table: RawTable) -> None:
        self._table = table
        self._width = table.width
        self._header = list(map(table.heading, range(table.width)))
        self._known_headings = sorted(filter(None, self._header))
        self._heading_set = set(self._known_headings)
        self._numeric = table.head().numeric
        self._order: list[int] | None = None  # of the present block's columns, if that differs
        above_header = table.skipped[-2:-1]
        self._blocks = [_RowBlock(0, _title(above_header))]

    def read(self, lines: Iterator[tuple[int, str]]) -> Frame:
        table = self._table
        line_numbers = []
        columns: list[list[str]] = [[] for _ in self._header]
        for batch in self._batches(lines):
            line_numbers += [line for line, _ in batch]
            by_column = zip(*(cells for _, cells in batch), strict=True)
            for column, cells in zip(columns, by_column, strict=True):
                column += cells
        if not line_numbers:
            raise NoRowsError(f"{table.text.name} has a header but no rows.")
        headings = _with_upper_row(self._header, table)
        notes = _skipped_notes(table)
        frame = Frame(table.text.name, headings, columns, line_numbers, notes, _usual_mark(table))
        return self._with_blocks(frame) if len(self._blocks) > 1 else frame

    def _batches(self, lines: Iterator[tuple[int, str]]) -> Iterator[list[NumberedRow]]:
        """Yield the rows of data some thousands at a time, each as wide as the header."""
        table = self._table
        padding = [""] * self._width
        if table.header:
            start = table.header_line + 1
        else:
            start, _ = table.sample[0]
        batch: list[NumberedRow] = []
        for number, line in records(table.text, lines):
            if number < start:
                continue
            cells = table.cells(line)
            if not cells:
                continue
            if COMMENT.match(line) and not self._is_whole_row(line, cells):
                continue
            if self._is_header(cells):
                self._begin_block(number, cells, batch)
                continue
            if table.is_total(cells):
                table.skipped.append((number, cells))
                continue
            if len(batch) == _ROWS_AT_ONCE:
                yield batch
                batch = []
            if len(cells) != self._width:
                self._check_fit(number, cells)
                cells = (cells + padding)[: self._width]
            if self._order:
                cells = [cells[column] for column in self._order]
            batch.append((number, cells))
        if batch:
            yield batch

    def _is_whole_row(self, line: str, cells: list[str]) -> bool:
        """Tell a row that starts with #, as "#2 hit" does, from a comment."""
        if len(cells) != self._width or not self._numeric or line.startswith("#!{"):
            return False
        return any(is_measurement(cells[column]) for column in self._numeric)

    def _is_header(self, cells: list[str]) -> bool:
        is_heading = cells[-1] in self._heading_set
        return is_heading and sorted(filter(None, cells)) == self._known_headings

    def _begin_block(self, number: int, cells: list[str], batch: list[NumberedRow]) -> None:
        title = _title(batch[-1:]) if self._width > 1 else ""
        if title:
            self._table.skipped.append(batch.pop())
        self._blocks.append(_RowBlock(number, title))
        cells = [""] * (self._width - len(cells)) + cells
        self._order = None if cells == self._header else list(map(cells.index, self._header))

    def _check_fit(self, number: int, cells: list[str]) -> None:
        """Refuse a row whose cells have shifted. Words beyond the last column are only a remark."""
        table = self._table
        if table.header and self._is_shifted(cells):
            cause = f"it has {len(cells)} cells, and the header {self._width}."
            raise table.text.error(number, cause, "Quote the cells that hold a separator.")
        if table.separator == SPACES and table.header and 1 < len(cells) < self._width:
            cause = f"it has {len(cells)} cells of {self._width}, and spaces hide the empty ones."
            raise table.text.error(number, cause, "Save it with tabs or commas.")

    def _is_shifted(self, cells: list[str]) -> bool:
        """Tell whether a row is too long, and its numbers are not in their columns."""
        extra = cells[self._width :]
        if not (extra and self._numeric):
            return False
        if any(map(_fits_a_number_column, filter(None, extra))):
            return True
        return not all(_fits_a_number_column(cells[column]) for column in self._numeric)

    def _with_blocks(self, frame: Frame) -> Frame:
        """Add a column of each row's block. A header with no title may only mark a new page."""
        titles = [block.title for block in self._blocks]
        if all(titles) and len(set(titles)) == len(titles):
            heading = "block"
            labels = titles
        else:
            heading = "part"
            labels = [f"part {number}" for number in range(1, len(titles) + 1)]
        starts = [block.first_line for block in self._blocks]
        cells = [labels[bisect(starts, line) - 1] for line in frame.lines]
        return frame.with_column(heading, cells)


def _fits_a_number_column(cell: str) -> bool:
    return is_measurement(cell) or is_missing(cell)


def _usual_mark(table: RawTable) -> str:
    """Guess the decimal mark from the kind of file, for when no cell tells it."""
    if table.separator == ";":
        return ","
    return "." if table.text.is_sheet else ""


def _title(rows: Sequence[NumberedRow]) -> str:
    """Return the only filled cell of some rows, or nothing if they have several."""
    filled = [cell for _, cells in rows for cell in cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _with_upper_row(header: list[str], table: RawTable) -> list[str]:
    """Add to each repeated heading the label that spans it in the row above."""
    repeated = {heading for heading, uses in Counter(header).items() if heading and uses > 1}
    above = [cells for line, cells in table.skipped if line < table.header_line]
    if not (repeated and above):
        return header
    upper_row = above[-1] + [""] * len(header)
    label = ""
    spans: dict[str, list[str]] = {}
    headings = []
    for heading, cell_above in zip(header, upper_row, strict=False):
        label = cell_above or label
        if heading in repeated:
            spans.setdefault(label, []).append(heading)
            headings.append(f"{heading} ({label})")
        else:
            headings.append(heading or cell_above)
    # A label that is centred over its columns starts in the wrong one.
    if "" in spans or any(sorted(span) != sorted(repeated) for span in spans.values()):
        return header
    return headings
