"""Cutting a paint down to the cells that change, as Textual repaints whole lines."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rich.cells import cell_len, get_character_cell_size

Position = tuple[int, int]  # row and column
Look = tuple[str, str]  # the parameters of a colour code, and a hyperlink's address

CURSOR_MOVE = re.compile(r"\x1b\[(?P<row>\d+);(?P<column>\d+)H")
_TOKEN = re.compile(
    CURSOR_MOVE.pattern
    + r"|\x1b\[(?P<colours>[\d;]*)m|\x1b\]8;[^;]*;(?P<link>[^\x1b]*)\x1b\\|(?P<text>[^\x1b\n]+)"
)
_NARROW = re.compile("[ -~\u2500-\u259f\u2800-\u28ff]*")  # ASCII, boxes and Braille


class ScreenMirror:
    """A copy of the cells that the terminal shows, with which each paint is compared."""

    def __init__(self) -> None:
        self._cells: dict[Position, tuple[str, Look]] = {}

    def forget(self) -> None:
        self._cells.clear()

    def reduce(self, paint: str, width: int, height: int) -> str:
        """Return a paint of the changed cells alone, which names each look once."""
        changes: defaultdict[Look, dict[Position, str]] = defaultdict(dict)
        for position, character, look in _painted_cells(paint):
            row, column = position
            fits = row <= height and column <= width  # a paint can trail a resize
            if fits and self._cells.get(position) != (character, look):
                self._cells[position] = character, look
                if character:
                    changes[look][position] = character
        reduced = "".join(_paint(look, cells) for look, cells in changes.items())
        return f"{reduced}\x1b[0m" if reduced else ""


def _painted_cells(paint: str) -> Iterator[tuple[Position, str, Look]]:
    """Follow a paint's escape codes as a terminal would, and yield each cell that it writes."""
    row = column = 1
    colours = link = ""
    for token in _TOKEN.finditer(paint):
        if token["row"]:
            row, column = int(token["row"]), int(token["column"])
        elif token["colours"] is not None:
            colours = token["colours"].removeprefix("0")
        elif token["link"] is not None:
            link = token["link"]
        else:
            for character in _split_into_cells(token["text"]):
                yield (row, column), character, (colours, link)
                column += 1


def _split_into_cells(text: str) -> list[str]:
    """Split text so that an empty cell follows a wide character, and an accent joins its letter."""
    if _NARROW.fullmatch(text):
        return list(text)
    cells: list[str] = []
    for character in text:
        width = get_character_cell_size(character)
        if width == 1:
            cells.append(character)
        elif width > 1:
            cells += [character, ""]
        elif cells:
            cells[-1] += character
    return cells


def _paint(look: Look, cells: dict[Position, str]) -> str:
    """Return the escape codes and text that write these cells, all in one look."""
    colours, link = look
    text = f"\x1b[0;{colours}m" if colours else "\x1b[0m"
    cursor_row = cursor_column = 0
    for (row, column), character in cells.items():
        if row != cursor_row or column < cursor_column:
            text += f"\x1b[{row};{column}H"
        elif column > cursor_column:
            text += f"\x1b[{column - cursor_column}C"
        text += character
        cursor_row = row
        cursor_column = column + cell_len(character)
    return f"\x1b]8;;{link}\x1b\\{text}\x1b]8;;\x1b\\" if link else text
