"""Tables that fit a terminal. A number or a name is never cut; prose and lists wrap."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console
from rich.text import Text

from ppiscope.api import Table
from ppiscope.data.export.table import Cell
from ppiscope.data.export.text import cell_text
from ppiscope.present.drawing.terminal.canvas import to_ascii

Cells = dict[str, list[str]]  # by column

_LONGEST_CELL = 200
_LEAST_PROSE = 14  # the width below which prose is not wrapped
_LONGEST_NAME = 25  # a longer word may be broken
_GAP = 2
_MOST_BLOCKS = 30  # more rows than this would be too long to read as a block each
_NUMBERS = int, float


def _cell(value: Cell, ascii_only: bool) -> str:
    if isinstance(value, float):
        value = float(f"{value:.4g}")  # enough for the eye; pipes and files get six digits
    text = cell_text(value).replace("|", " ")
    if len(text) > _LONGEST_CELL:
        text = text[:_LONGEST_CELL].rsplit(" ", 1)[0] + " ..."
    return to_ascii(text) if ascii_only else text


def _width(name: str, texts: list[str]) -> int:
    return max(map(cell_len, (name, *texts)))


def _least_width(name: str, texts: list[str]) -> int:
    """Return the narrowest width at which a column breaks no name or number."""
    unbreakable = [text for text in texts if " " not in text and len(text) <= _LONGEST_NAME]
    prose_width = min(_width(name, texts), _LEAST_PROSE)
    return max(_width(name, unbreakable), prose_width)


def _widths(cells: Cells, room: int) -> list[int] | None:
    """Narrow the columns until they fit, or return None if even their least widths do not."""
    widths = [_width(name, texts) for name, texts in cells.items()]
    least = [_least_width(name, texts) for name, texts in cells.items()]
    room -= _GAP * (len(widths) - 1)
    if sum(least) > room:
        return None
    while sum(widths) > room:
        slack = [width - least_width for width, least_width in zip(widths, least, strict=True)]
        widths[slack.index(max(slack))] -= 1
    return widths


def _shown_columns(cells: Cells, table: Table, room: int) -> Cells:
    """Drop the minor columns if any would wrap. A long table loses others too, emptiest first."""
    unwrapped_width = sum(_width(name, texts) + _GAP for name, texts in cells.items()) - _GAP
    if unwrapped_width <= room:
        return cells
    kept = {column.name: cells[column.name] for column in table.fields if not column.is_minor}
    first, *others = kept
    if len(kept[first]) > _MOST_BLOCKS:
        others.sort(key=lambda name: cells[name].count("") + cells[name].count("NA"))
        while others and not _widths(kept, room):
            del kept[others.pop()]
    return kept


def _folded(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    # textwrap counts characters, so a line of wide ones may need cutting again.
    return [part for line in lines for part in chop_cells(line, width)]


def _side_by_side(
    row: Sequence[str], widths: Sequence[int], is_number: Sequence[bool]
) -> Iterator[str]:
    """Yield the lines of one row. Rich's tables are too slow, at a millisecond a row."""
    for parts in zip_longest(*map(_folded, row, widths), fillvalue=""):
        padded = []
        for text, width, to_right in zip(parts, widths, is_number, strict=True):
            padding = " " * (width - cell_len(text))
            padded.append(padding + text if to_right else text + padding)
        yield (" " * _GAP).join(padded).rstrip()


def _as_columns(cells: Cells, table: Table, widths: Sequence[int]) -> Text:
    is_number = [column.kind in _NUMBERS for column in table.fields if column.name in cells]
    [heading] = _side_by_side(list(cells), widths, is_number)
    text = Text()
    text.append(f"{heading}\n", "bold underline")
    for row in zip(*cells.values(), strict=True):
        text.append("".join(f"{line}\n" for line in _side_by_side(row, widths, is_number)))
    return text


def _as_blocks(cells: Cells, room: int) -> Text:
    """Lay each row out as a block, with a line for each column's name and value."""
    indent = max(map(cell_len, cells)) + _GAP
    value_width = max(room - indent, _LEAST_PROSE)
    line_break = "\n" + " " * indent
    text = Text()
    for row in zip(*cells.values(), strict=True):
        for name, value in zip(cells, row, strict=True):
            text.append(set_cell_size(name, indent), "bold")
            text.append(line_break.join(_folded(value, value_width)) + "\n")
        text.append("\n")
    return text


def wrapped_table(table: Table, ascii_only: bool, style: str = "") -> str:
    """Lay a table out for the terminal: in columns if they fit, or else a block for each row."""
    rows = table.rows
    if not rows:
        return ""
    console = Console(highlight=False)
    all_cells = {
        name: [_cell(value, ascii_only) for value in values]
        for name, values in zip(table.columns, zip(*rows, strict=True), strict=True)
    }
    cells = _shown_columns(all_cells, table, console.width)
    widths = _widths(cells, console.width)
    text = _as_columns(cells, table, widths) if widths else _as_blocks(cells, console.width)
    text.style = style
    omitted = [name for name in all_cells if name not in cells]
    with console.capture() as captured:
        console.print(text, end="", soft_wrap=True)
        if omitted:
            console.print(Text(f"Pipe this or use -o to get also: {', '.join(omitted)}", "dim"))
    return captured.get()


def print_lines(lines: Callable[[int], list[Text]], ascii_only: bool) -> None:
    """Print the styled lines that `lines` makes for the terminal's width, cutting long ones."""
    console = Console(highlight=False)
    for text in lines(console.width):
        if ascii_only:
            text.plain = to_ascii(text.plain)
        console.print(text, no_wrap=True, overflow="crop" if ascii_only else "ellipsis", end="")
        console.line()
