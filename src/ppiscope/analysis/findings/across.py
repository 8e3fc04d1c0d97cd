"""Themes by comparisons: which are shared, and which belong to one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.enrichment.enriched_sets import EnrichedSet
from ppiscope.analysis.enrichment.matrix import ThemeRow, matrix_figure, theme_rows
from ppiscope.analysis.enrichment.overrepresentation import enrich
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.findings.overlap import comparing_request
from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.settings import Settings
from ppiscope.core.text import count
from ppiscope.data.export.table import Column, Table
from ppiscope.present.drawing.figures.content import GridFigure
from ppiscope.present.presenter import FIGURES, TABLES, RecordedResult, Section
from ppiscope.present.request import Request

_NAMED = 3


@dataclass(frozen=True, eq=False, repr=False)
class ThemeMatrix(RecordedResult):
    dataset: Dataset
    names: list[str]  # of the comparisons
    rows: list[ThemeRow]
    recorded: Request
    remarks: Sequence[str]

    def table(self) -> Table:
        columns: list[Column[ThemeRow]] = [
            Column("term", str, lambda row: row.term.id, is_minor=True),
            Column("name", str, lambda row: row.term.name),
            Column("library", str, lambda row: row.term.aspect, is_minor=True),
            Column("comparisons", int, lambda row: len(row.passing)),
        ]
        taken = {column.name for column in columns}
        for column, name in enumerate(self.names):
            heading = f"in {name}" if name in taken else name
            columns.append(Column(heading, float, partial(ThemeRow.strength, column=column)))
        return Table(columns, self.rows)

    def sections(self) -> list[Section]:
        return [self.as_section("themes", "Themes by comparisons", (*TABLES, *FIGURES))]

    def figure(self) -> GridFigure:
        return matrix_figure(self.names, self.rows)

    def notes(self) -> list[str]:
        shared = [row.term.name for row in self.rows if len(row.passing) > 1]
        notes = [
            *self.remarks,
            f"{count(len(shared), 'theme')} of {len(self.rows)} pass in several comparisons.",
        ]
        for column, name in enumerate(self.names):
            if own := [row.term.name for row in self.rows if row.passing == [column]]:
                notes.append(f"Only in {name}: {'; '.join(own[:_NAMED])}.")
        return notes


def compare_themes(
    *tables: Experiment | Comparison, settings: Settings | None = None, monitor: Monitor = SILENT
) -> ThemeMatrix:
    """Set each comparison's first themes against all the comparisons.

    Args:
        tables: One experiment with several comparisons, or two experiments or comparisons.
        settings: Only their evidence filter counts.
        monitor: Takes progress, and can cancel.

    Returns:
        The `rows`, each with a cell for each comparison in which its term passes. The shared ones
        come first, and then each comparison's own.
    """
    comparisons, request = _comparisons(tables)
    dataset, themes = comparisons[0].dataset, []
    for done, own in enumerate(comparisons):
        monitor.step(f"Finding themes ({own.name})", done, len(comparisons))
        has_any = own.proteins or own.rows.is_ranking
        themes.append(
            enrich(dataset, own, settings, sets=["all"], monitor=monitor.quietly()).terms
            if has_any
            else []
        )
    return matrix_of(comparisons, themes, request)


def matrix_of(
    comparisons: list[Comparison], themes: list[list[EnrichedSet]], request: Request | None = None
) -> ThemeMatrix:
    dataset, names = comparisons[0].dataset, [own.name for own in comparisons]
    if len(set(names)) < len(names):
        names = [f"{letter}: {name}" for letter, name in zip("ab", names, strict=True)]
    request = request or comparisons[0].request("compare", {"comparison": names}, ())
    remarks = [
        "A cell is -log10 of the theme's q: negative for down, and NA where it does not pass."
    ]
    return ThemeMatrix(
        dataset, names, theme_rows(themes), request.with_options(themes=True), remarks
    )


def _comparisons(tables: Sequence[Experiment | Comparison]) -> tuple[list[Comparison], Request]:
    match tables:
        case [Experiment(comparisons=[first, _, *_] as every) as experiment]:
            first.require_known_names()
            options = first.request("compare", {}, ()).options
            chosen = {"comparison": list(experiment.reading.comparison) or None}
            return every, Request("compare", (), {**options, **chosen})
        case [a, b]:
            pair = [own.one() if isinstance(own, Experiment) else own for own in (a, b)]
            return pair, comparing_request(*pair)
    raise UsageError("Themes are compared between two tables, or a table's several comparisons.")
