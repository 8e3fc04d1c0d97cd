"""Showing themes by comparisons, as a table and as a dot plot."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ppiscope.analysis.enrichment.matrix import ThemeMatrix, ThemeRow
from ppiscope.core.errors import UsageError
from ppiscope.core.text import count
from ppiscope.data.export.table import Column, Table
from ppiscope.present.drawing.figures.content import GridFigure
from ppiscope.present.enrichment.options import changed_options
from ppiscope.present.experiments.comparison import request_for
from ppiscope.present.presenter import FIGURES, TABLES, Presenter, Section
from ppiscope.present.request import Request

CELL_MEANING = (
    "A cell is -log10 of the theme's q: negative for down, and NA where it does not pass."
)

_THEMES_NAMED = 3
_MOST_ROWS_DRAWN = 42


class ThemeMatrixPresenter(Presenter[ThemeMatrix]):
    """Shows a row for each theme, and a column for each comparison."""

    def table(self) -> Table:
        columns: list[Column[ThemeRow]] = [
            Column("term", str, lambda row: row.term.id, is_minor=True),
            Column("name", str, lambda row: row.term.name),
            Column("library", str, lambda row: row.term.aspect, is_minor=True),
            Column("comparisons", int, lambda row: len(row.passing)),
        ]
        fixed_headings = {column.name for column in columns}
        for position, name in enumerate(self.result.names):
            heading = f"in {name}" if name in fixed_headings else name
            columns.append(Column(heading, float, partial(ThemeRow.strength, column=position)))
        return Table(columns, self.result.rows)

    def sections(self) -> list[Section]:
        return [self.as_section("themes", "Themes by comparisons", (*TABLES, *FIGURES))]

    def figure(self) -> GridFigure:
        return matrix_figure(self.result.names, self.result.rows)

    def request(self) -> Request:
        from ppiscope.present.experiments.two_sides import comparing_request

        matrix = self.result
        first = matrix.comparisons[0]
        if matrix.is_of_two_tables:
            request = comparing_request(*matrix.comparisons)
        else:
            reading = request_for(first, "compare", {}, ()).options
            chosen = list(first.reading.comparison) or None
            request = Request("compare", (), {**reading, "comparison": chosen})
        return request.with_options(themes=True, **changed_options(matrix.options))

    def notes(self) -> list[str]:
        rows = self.result.rows
        shared = count(sum(len(row.passing) > 1 for row in rows), "theme")
        notes = [CELL_MEANING, f"{shared} of {len(rows)} pass in several comparisons."]
        for position, name in enumerate(self.result.names):
            unshared = [row.term.name for row in rows if row.passing == [position]]
            if unshared:
                notes.append(f"Only in {name}: {'; '.join(unshared[:_THEMES_NAMED])}.")
        return notes


def matrix_figure(names: Sequence[str], rows: Sequence[ThemeRow]) -> GridFigure:
    """Make a dot plot whose colours are significance, and whose areas are numbers of hits."""
    shown = [row for row in rows if row.turn < _MOST_ROWS_DRAWN]
    if not shown:
        raise UsageError("No comparison has a theme to draw.")
    strengths = np.array([list(map(row.strength, range(len(names)))) for row in shown], dtype=float)
    hits = np.array([[len(cell.proteins) if cell else 0 for cell in row.cells] for row in shown])
    sample_sizes = sorted({int(size) for size in np.percentile(hits[hits > 0], [0, 50, 100])})
    scale = "−log10 q; below 0 for down" if np.nanmin(strengths) < 0 else "−log10 q"
    return GridFigure(
        "Themes by comparisons",
        [row.term.name for row in shown],
        list(names),
        strengths,
        np.sqrt(hits / hits.max()),
        scale,
        {f"{size} hits": (size / hits.max()) ** 0.5 for size in sample_sizes},
        f"{len(shown)} of {len(rows)} themes. A mark stands wherever a theme is beyond chance.",
    )
