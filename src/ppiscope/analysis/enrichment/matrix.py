"""Several comparisons' themes as one matrix, and its figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import log10

import numpy as np

from ppiscope.analysis.dataset.records import Term
from ppiscope.analysis.enrichment.enriched_sets import FIRST_PAGE, EnrichedSet
from ppiscope.core.errors import UsageError
from ppiscope.present.drawing.figures.content import GridFigure

_MOST_ROWS = 42


@dataclass(frozen=True)
class ThemeRow:
    term: Term
    cells: list[EnrichedSet | None]  # for each comparison, its better direction if either passes
    turn: int  # low for each comparison's first themes

    @property
    def passing(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def strength(self, column: int) -> float | None:
        """-log10 of q, and negative for down."""
        cell = self.cells[column]
        if cell is None:
            return None
        return log10(cell.q_value) * (1 if cell.direction == "down" else -1)


def theme_rows(themes: list[list[EnrichedSet]]) -> list[ThemeRow]:
    """The shared ones first, and then each comparison's own."""
    passing = list(map(_by_term, themes))
    terms = enumerate(_distinct_themes(themes))
    rows = [ThemeRow(term, [own.get(term) for own in passing], turn) for turn, term in terms]
    return sorted(rows, key=lambda row: (-len(row.passing), row.passing))


def _by_term(themes: list[EnrichedSet]) -> dict[Term, EnrichedSet]:
    every = (row for theme in themes for row in (theme, *theme.under))
    return {row.term: row for row in sorted(every, key=lambda row: -row.q_value)}


def _distinct_themes(themes: list[list[EnrichedSet]]) -> list[Term]:
    """Each comparison's first, then its second, and so on, less those told by another name."""
    kept: dict[Term, str] = {}
    for in_turn in zip_longest(*(own[:FIRST_PAGE] for own in themes)):
        for theme in filter(None, in_turn):
            hits = set(theme.proteins)
            told = (row for row in theme.under if row.term in kept)
            is_told = any(2 * len(hits.intersection(row.proteins)) > len(hits) for row in told)
            if not is_told and (name := theme.term.name.casefold()) not in kept.values():
                kept[theme.term] = name
    return list(kept)


def matrix_figure(names: Sequence[str], rows: Sequence[ThemeRow]) -> GridFigure:
    shown = [row for row in rows if row.turn < _MOST_ROWS]
    if not shown:
        raise UsageError("No comparison has a theme to draw.")
    values = np.array([list(map(row.strength, range(len(names)))) for row in shown], dtype=float)
    hits = np.array([[len(cell.proteins) if cell else 0 for cell in row.cells] for row in shown])
    samples = sorted({int(own) for own in np.percentile(hits[hits > 0], [0, 50, 100])})
    return GridFigure(
        "Themes by comparisons",
        [row.term.name for row in shown],
        list(names),
        values,
        np.sqrt(hits / hits.max()),
        "−log10 q; below 0 for down" if np.nanmin(values) < 0 else "−log10 q",
        {f"{own} hits": (own / hits.max()) ** 0.5 for own in samples},
        f"{len(shown)} of {len(rows)} themes. A mark stands wherever a theme is beyond chance.",
    )
