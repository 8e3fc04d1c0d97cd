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
_LEAST_PROSE, _LONGEST_NAME = 14, 25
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
    whole = [text for text in texts if " " not in text and len(text) <= _LONGEST_NAME]
    return max(_width(name, whole), min(_width(name, texts), _LEAST_PROSE))


def _widths(cells: Cells, room: int) -> list[int] | None:
    """The widest columns give way first. None if even their least widths do not fit."""
    widths = [_width(name, texts) for name, texts in cells.items()]
    least = [_least_width(name, texts) for name, texts in cells.items()]
    room -= _GAP * (len(widths) - 1)
    if sum(least) > room:
        return None
    while sum(widths) > room:
        widths[max(range(len(widths)), key=lambda index: widths[index] - least[index])] -= 1
    return widths


def _shown(cells: Cells, table: Table, room: int) -> Cells:
    """Minor columns go if any would wrap. A long table loses others too, the emptiest first."""
    if sum(_width(name, texts) + _GAP for name, texts in cells.items()) - _GAP <= room:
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
    return [part for line in lines for part in chop_cells(line, width)]  # of wide characters


def _side_by_side(
    row: Sequence[str], widths: Sequence[int], is_number: Sequence[bool]
) -> Iterator[str]:
    """Rich's own tables take a millisecond a row, and a result has thousands."""
    for parts in zip_longest(*map(_folded, row, widths), fillvalue=""):
        padded = []
        for text, width, to_right in zip(parts, widths, is_number, strict=True):
            room = " " * (width - cell_len(text))
            padded.append(room + text if to_right else text + room)
        yield (" " * _GAP).join(padded).rstrip()


def wrapped_table(table: Table, ascii_only: bool, style: str = "") -> str:
    console, rows = Console(highlight=False), table.rows
    if not rows:
        return ""
    values = zip(table.columns, zip(*rows, strict=True), strict=True)
    every = {name: [_cell(value, ascii_only) for value in column] for name, column in values}
    cells = _shown(every, table, console.width)
    text = Text(style=style)
    if widths := _widths(cells, console.width):
        is_number = [column.kind in _NUMBERS for column in table.fields if column.name in cells]
        [heading] = _side_by_side(list(cells), widths, is_number)
        text.append(f"{heading}\n", "bold underline")
        for row in zip(*cells.values(), strict=True):
            text.append("".join(f"{line}\n" for line in _side_by_side(row, widths, is_number)))
    else:  # too many columns to stand side by side: a block for each row
        indent = max(map(cell_len, cells)) + _GAP
        for row in zip(*cells.values(), strict=True):
            for name, value in zip(cells, row, strict=True):
                lines = _folded(value, max(console.width - indent, _LEAST_PROSE))
                text.append(set_cell_size(name, indent), "bold")
                text.append(("\n" + " " * indent).join(lines) + "\n")
            text.append("\n")
    with console.capture() as captured:
        console.print(text, end="", soft_wrap=True)
        if omitted := [name for name in every if name not in cells]:
            console.print(Text(f"Pipe this or use -o to get also: {', '.join(omitted)}", "dim"))
    return captured.get()


def print_lines(lines: Callable[[int], list[Text]], ascii_only: bool) -> None:
    console = Console(highlight=False)
    for text in lines(console.width):
        text.plain = to_ascii(text.plain) if ascii_only else text.plain
        console.print(text, no_wrap=True, overflow="crop" if ascii_only else "ellipsis", end="")
        console.line()
