"""Themes by comparisons, as a matrix that the arrow keys walk."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text

from ppiscope import api
from ppiscope.api import symbols
from ppiscope.present.text.lines import Span, fit, line
from ppiscope.present.text.styles import ACCENT, DOWN, MUTED, STRONG, UP
from ppiscope.tui.dialogs.results import ResultDialog
from ppiscope.tui.keys import key
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.widgets.rows import Content, Row

_NARROWEST, _WIDEST = 6, 12  # cells
_SIGNS = {"up": ("▲", UP), "down": ("▼", DOWN), "": ("■", ACCENT)}
_CHOSEN = Style(bold=True, underline=True)


class MatrixDialog(ResultDialog):
    """Closes with the name of the comparison to open."""

    BINDINGS = [
        key("right,l", "column(1)", "Next comparison", "←→ comparison"),
        key("left,h", "column(-1)", "Previous comparison"),
        key("enter", "accept", "Open that comparison", "Enter open"),
    ]

    def __init__(self, explorer: Explorer, matrix: api.ThemeMatrix) -> None:
        super().__init__(explorer, "Themes by comparisons, as -log10 of q", self._content, matrix)
        self._matrix, self._column, self._first = matrix, 0, 0

    def action_column(self, step: int) -> None:
        self._column = min(max(self._column + step, 0), len(self._matrix.names) - 1)
        self.rows.reload()

    def cursor_moved(self) -> None:
        self.rows.reload()

    def action_accept(self) -> None:
        self.close(self._matrix.names[self._column])

    def _content(self, width: int) -> Content:
        matrix = self._matrix
        if not matrix.rows:
            return Content.message([line(" No comparison has a theme beyond chance.")])
        name_width = min(max(len(row.term.name) for row in matrix.rows) + 1, width * 2 // 5)
        room = width - name_width
        cell_width = min(max(room // len(matrix.names), _NARROWEST), _WIDEST)
        fitting = max(room // cell_width, 1)
        self._first = min(max(self._first, self._column - fitting + 1), self._column)
        columns = range(self._first, min(self._first + fitting, len(matrix.names)))
        cursor = min(self.rows.cursor, len(matrix.rows) - 1)

        def row(index: int) -> Row:
            own = matrix.rows[index]
            cells = (
                _cell(own, c, cell_width, (index, c) == (cursor, self._column)) for c in columns
            )
            return Row(line(fit(own.term.name, name_width), *cells), own)

        names = (
            (f" {fit(matrix.names[c], cell_width - 1)}", _CHOSEN if c == self._column else MUTED)
            for c in columns
        )
        more = (
            f"{columns[0] + 1}-{columns[-1] + 1} of {len(matrix.names)}"
            if len(columns) < len(matrix.names)
            else ""
        )
        heading = (
            *self._described(matrix.rows[cursor]),
            line((fit(more, name_width), MUTED), *names),
        )
        return Content(len(matrix.rows), row, heading)

    def _described(self, row: api.ThemeRow) -> tuple[Text, Text]:
        name, cell = self._matrix.names[self._column], row.cells[self._column]
        shared = f"  passes in {len(row.passing)} of {len(row.cells)}", MUTED
        if not cell:
            return line((row.term.name, STRONG), shared), line(f"{name}: not beyond chance")
        figures = f"{name}: {cell.direction or 'enriched'}, q {cell.q_value:.0e}  ", ACCENT
        return line((row.term.name, STRONG), shared), line(
            figures, " ".join(symbols(cell.proteins))
        )


def _cell(row: api.ThemeRow, column: int, width: int, is_chosen: bool) -> Span:
    cell, strength = row.cells[column], abs(row.strength(column) or 0)
    sign, style = _SIGNS[cell.direction] if cell else ("·", MUTED)
    text = f"{sign}{strength:.0f}" if cell else sign
    return (f"[{text}]" if is_chosen else f" {text}").ljust(width), style
