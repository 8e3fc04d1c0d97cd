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

_NARROWEST_CELL = 6
_WIDEST_CELL = 12
_SIGNS = {"up": ("▲", UP), "down": ("▼", DOWN), "": ("■", ACCENT)}
_CHOSEN = Style(bold=True, underline=True)


class MatrixDialog(ResultDialog):
    """Shows themes by comparisons, and closes with the name of the comparison to open."""

    BINDINGS = [
        key("right,l", "column(1)", "Next comparison", "←→ comparison"),
        key("left,h", "column(-1)", "Previous comparison"),
        key("enter", "accept", "Open that comparison", "Enter open"),
    ]

    def __init__(self, explorer: Explorer, matrix: api.ThemeMatrix) -> None:
        super().__init__(explorer, "Themes by comparisons, as -log10 of q", self._content, matrix)
        self._matrix = matrix
        self._column = 0  # the chosen one
        self._first_column = 0  # the leftmost in sight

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
        cell_width = min(max(room // len(matrix.names), _NARROWEST_CELL), _WIDEST_CELL)
        columns = self._columns_in_sight(max(room // cell_width, 1))
        cursor = min(self.rows.cursor, len(matrix.rows) - 1)

        def row(index: int) -> Row:
            theme = matrix.rows[index]
            chosen = self._column if index == cursor else None
            cells = [_cell(theme, column, cell_width, column == chosen) for column in columns]
            return Row(line(fit(theme.term.name, name_width), *cells), theme)

        column_names = self._column_names(columns, name_width, cell_width)
        return Content(len(matrix.rows), row, (*self._described(matrix.rows[cursor]), column_names))

    def _columns_in_sight(self, fitting: int) -> range:
        """Scroll sideways just enough to keep the chosen column in sight."""
        least_first = self._column - fitting + 1
        self._first_column = min(max(self._first_column, least_first), self._column)
        end = min(self._first_column + fitting, len(self._matrix.names))
        return range(self._first_column, end)

    def _column_names(self, columns: range, name_width: int, cell_width: int) -> Text:
        names = self._matrix.names
        extent = ""
        if len(columns) < len(names):
            extent = f"{columns.start + 1}-{columns.stop} of {len(names)}"
        spans = [(fit(extent, name_width), MUTED)]
        for column in columns:
            style = _CHOSEN if column == self._column else MUTED
            spans.append((f" {fit(names[column], cell_width - 1)}", style))
        return line(*spans)

    def _described(self, row: api.ThemeRow) -> tuple[Text, Text]:
        """Write a line on a theme, and one on its hits in the chosen comparison."""
        comparison = self._matrix.names[self._column]
        cell = row.cells[self._column]
        shared = f"  passes in {len(row.passing)} of {len(row.cells)}", MUTED
        theme = line((row.term.name, STRONG), shared)
        if not cell:
            return theme, line(f"{comparison}: not beyond chance")
        figures = f"{comparison}: {cell.direction or 'enriched'}, q {cell.q_value:.0e}  ", ACCENT
        return theme, line(figures, " ".join(symbols(cell.proteins)))


def _cell(row: api.ThemeRow, column: int, width: int, is_chosen: bool) -> Span:
    text = "·"
    style = MUTED
    if cell := row.cells[column]:
        sign, style = _SIGNS[cell.direction]
        text = f"{sign}{abs(row.strength(column) or 0):.0f}"
    framed = f"[{text}]" if is_chosen else f" {text}"
    return framed.ljust(width), style
