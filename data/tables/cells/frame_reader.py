"""Reading a whole file as a frame. A row that does not fit stops it, and shifts no cell."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence

from ppiscope.core.errors import InputError, NoRowsError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.lines import COMMENT, NumberedRow, records
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import SPACES, is_measurement, is_missing
from ppiscope.data.tables.cells.typed_lists import is_typed, typed_names

MOST_ROWS, MOST_CELLS, MOST_CHARACTERS = 2_000_000, 20_000_000, 400_000_000
HIDDEN = "hidden"  # the column that is added where a workbook hides rows

_MOST_LINES_NOTED = 5
_ROWS_AT_ONCE = 10_000


def read_frame(text: TextFile, identify: Identify, keeps_columns: bool = False) -> Frame:
    """Names that simply run on become one column, unless `keeps_columns`."""
    table = RawTable(text, identify)
    lines = _lines_within_limits(text, table.width)
    if not keeps_columns and is_typed(table):
        names = list(typed_names(table, table.rows(lines)))
        if not names:
            raise NoRowsError(f"{text.name} has no names.")
        numbers, cells = zip(*names, strict=True)
        frame = Frame(text.name, [""], [cells], numbers, _skipped_notes(table))
    else:
        frame = _FrameBuilder(table).read(lines)
    if text.hidden_lines.isdisjoint(frame.lines):
        return frame
    return frame.with_column(
        HIDDEN, ["yes" if n in text.hidden_lines else "no" for n in frame.lines]
    )


def _lines_within_limits(text: TextFile, width: int) -> Iterator[tuple[int, str]]:
    """All of the text is measured before any is split, so that a refusal is quick."""
    blocks, characters = [], 0
    for first, block in text.blocks(checks_first=False):
        blocks.append((first, block))
        characters += len(block)
        rows = first + block.count("\n") - 1
        if rows > MOST_ROWS or rows * width > MOST_CELLS or characters > MOST_CHARACTERS:
            limits = "2 million rows, 20 million cells or 400 MB"
            cause = f"{text.name} is over a table's limit of {limits}."
            raise InputError(cause, "Leave out columns, or split it by comparison.")
    blocks.reverse()
    while blocks:
        first, block = blocks.pop()
        yield from enumerate(block.split("\n"), first)


def _skipped_notes(table: RawTable) -> list[str]:
    skipped = [
        (line, " ".join(filter(None, cells))[:60])
        for line, cells in table.skipped
        if not (table.header and cells[-1:] == table.header[-1:])
    ]
    notes = [
        f"Line {line} of {table.text.name} is no row of names: {start}"
        for line, start in skipped[:_MOST_LINES_NOTED]
    ]
    if more := skipped[_MOST_LINES_NOTED:]:
        notes.append(f"Nor are {len(more):,} more lines, down to line {more[-1][0]}.")
    return notes


class _FrameBuilder:
    """Where the header comes again, in any order, a new block begins."""

    def __init__(self, table: RawTable) -> None:
        self._table, self._width = table, table.width
        self._header = list(map(table.heading, range(table.width)))
        self._known_headings = sorted(filter(None, self._header))
        self._heading_set = set(self._known_headings)
        self._numeric = table.head().numeric
        self._order: list[int] | None = None  # of the present block's columns, if it has its own
        self._blocks = [(0, _title(table.skipped[-2:-1]))]  # each one's first line, and title

    def read(self, lines: Iterator[tuple[int, str]]) -> Frame:
        table, numbers = self._table, []
        columns: list[list[str]] = [[] for _ in self._header]
        for batch in self._batches(lines):
            numbers += [line for line, _ in batch]
            by_column = zip(*(cells for _, cells in batch), strict=True)
            for column, cells in zip(columns, by_column, strict=True):
                column += cells
        if not numbers:
            raise NoRowsError(f"{table.text.name} has a header but no rows.")
        mark = "," if table.separator == ";" else "." if table.text.is_sheet else ""
        headings = _with_upper_row(self._header, table)
        frame = Frame(table.text.name, headings, columns, numbers, _skipped_notes(table), mark)
        return self._with_blocks(frame) if len(self._blocks) > 1 else frame

    def _batches(self, lines: Iterator[tuple[int, str]]) -> Iterator[list[NumberedRow]]:
        table, padding = self._table, [""] * self._width
        start = table.header_line + 1 if table.header else table.sample[0][0]
        batch: list[NumberedRow] = []
        for number, line in records(table.text, lines):
            if number < start or not (cells := table.cells(line)):
                continue
            if COMMENT.match(line) and not self._is_whole_row(line, cells):
                continue
            if self._is_header(cells):
                self._begin_block(number, cells, batch)
            elif table.is_total(cells):
                table.skipped.append((number, cells))
            else:
                if len(batch) == _ROWS_AT_ONCE:
                    yield batch
                    batch = []
                if len(cells) != self._width:
                    self._check_fit(number, cells)
                    cells = (cells + padding)[: self._width]
                batch.append((number, [cells[i] for i in self._order] if self._order else cells))
        if batch:
            yield batch

    def _is_whole_row(self, line: str, cells: list[str]) -> bool:
        """A description may start with #, as "#2 hit" does."""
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
        self._blocks.append((number, title))
        cells = [""] * (self._width - len(cells)) + cells
        self._order = None if cells == self._header else list(map(cells.index, self._header))

    def _check_fit(self, number: int, cells: list[str]) -> None:
        """Words beyond the last column are a remark, but a number there was pushed along."""
        table, extra = self._table, cells[self._width :]
        is_shifted = any(is_measurement(cell) or is_missing(cell) for cell in filter(None, extra))
        if (
            extra
            and self._numeric
            and table.header
            and (is_shifted or self._has_words_for_numbers(cells))
        ):
            cause = f"it has {len(cells)} cells, and the header {self._width}."
            raise table.text.error(number, cause, "Quote the cells that hold a separator.")
        if table.separator == SPACES and table.header and 1 < len(cells) < self._width:
            cause = f"it has {len(cells)} cells of {self._width}, and spaces hide the empty ones."
            raise table.text.error(number, cause, "Save it with tabs or commas.")

    def _has_words_for_numbers(self, cells: list[str]) -> bool:
        return any(not (is_measurement(cells[i]) or is_missing(cells[i])) for i in self._numeric)

    def _with_blocks(self, frame: Frame) -> Frame:
        """A header with no title over it may only mark a new page."""
        titles = [title for _, title in self._blocks]
        is_titled = all(titles) and len(set(titles)) == len(titles)
        labels = titles if is_titled else [f"part {n}" for n in range(1, len(titles) + 1)]
        starts = [first for first, _ in self._blocks]
        cells = [labels[bisect(starts, line) - 1] for line in frame.lines]
        return frame.with_column("block" if is_titled else "part", cells)


def _title(rows: Sequence[NumberedRow]) -> str:
    filled = [cell for _, cells in rows for cell in cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _with_upper_row(header: list[str], table: RawTable) -> list[str]:
    """Repeated headings take the label that spans them in the row above."""
    repeated = {heading for heading, uses in Counter(header).items() if heading and uses > 1}
    above = [cells for line, cells in table.skipped if line < table.header_line]
    if not (repeated and above):
        return header
    upper, label = above[-1] + [""] * len(header), ""
    spans: dict[str, list[str]] = {}
    headings = []
    for heading, over in zip(header, upper, strict=False):
        label = over or label
        if heading in repeated:
            spans.setdefault(label, []).append(heading)
        headings.append(f"{heading} ({label})" if heading in repeated else heading or over)
    # A label that is centred over its columns starts in the wrong one.
    is_regular = "" not in spans and all(
        sorted(span) == sorted(repeated) for span in spans.values()
    )
    return headings if is_regular else header
