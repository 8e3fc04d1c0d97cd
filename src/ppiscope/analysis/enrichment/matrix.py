"""Themes by comparisons: which are shared, and which belong to one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import log10

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Term
from ppiscope.analysis.enrichment.enriched_sets import FIRST_PAGE, EnrichedSet
from ppiscope.analysis.enrichment.options import HitOptions
from ppiscope.analysis.enrichment.overrepresentation import enrich
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.result import Result
from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.settings import Settings


@dataclass(frozen=True)
class ThemeRow:
    """One theme, with a cell for each comparison."""

    term: Term
    cells: list[EnrichedSet | None]  # its better direction, if either passes
    turn: int  # low for each comparison's first themes

    @property
    def passing(self) -> list[int]:
        """The columns of the comparisons in which it passes."""
        return [column for column, cell in enumerate(self.cells) if cell]

    def strength(self, column: int) -> float | None:
        """Give -log10 of its q in one comparison, made negative if its hits go down."""
        cell = self.cells[column]
        if cell is None:
            return None
        sign = -1 if cell.direction == "down" else 1
        return -sign * log10(cell.q_value)


@dataclass(frozen=True, eq=False, repr=False)
class ThemeMatrix(Result):
    """The first themes of several comparisons, each set against all of them."""

    dataset: Dataset
    comparisons: list[Comparison]
    rows: list[ThemeRow]
    options: HitOptions
    is_of_two_tables: bool = False  # and not of one experiment's comparisons

    @property
    def names(self) -> list[str]:
        """The comparisons' names. Two of one name are told apart as a and b."""
        names = [comparison.name for comparison in self.comparisons]
        if len(set(names)) == len(names):
            return names
        return [f"{letter}: {name}" for letter, name in zip("ab", names, strict=True)]


def compare_themes(
    *tables: Experiment | Comparison,
    settings: Settings | None = None,
    options: HitOptions | None = None,
    monitor: Monitor = SILENT,
) -> ThemeMatrix:
    """Set each comparison's first themes against all the comparisons.

    Args:
        tables: One experiment with several comparisons, or two experiments or comparisons.
        settings: Only their evidence filter counts.
        options: Which sets are tested, and how.
        monitor: Takes progress, and can cancel.

    Returns:
        The `rows`, each with a cell for each comparison in which its term passes. The shared ones
        come first, and then each comparison's own.
    """
    options = options or HitOptions()
    scope = Scope.within(settings or Scope())
    comparisons = _comparisons_in(tables)
    dataset = comparisons[0].dataset
    themes: list[list[EnrichedSet]] = []
    for position, comparison in enumerate(comparisons):
        monitor.step("Finding themes", position, len(comparisons), comparison.name)
        if comparison.proteins or comparison.rows.is_ranking or options.ranked:
            quiet = monitor.quietly()
            themes.append(enrich(dataset, comparison, scope, options=options, monitor=quiet).terms)
        else:
            themes.append([])
    return ThemeMatrix(dataset, comparisons, theme_rows(themes), options, len(tables) == 2)


def _comparisons_in(tables: Sequence[Experiment | Comparison]) -> list[Comparison]:
    match tables:
        case [Experiment(comparisons=comparisons)] if len(comparisons) > 1:
            comparisons[0].require_known_names()
            return comparisons
        case [_, _]:
            return [table.one() if isinstance(table, Experiment) else table for table in tables]
    raise UsageError("Themes are compared between two tables, or a table's several comparisons.")


def theme_rows(themes_of_each: list[list[EnrichedSet]]) -> list[ThemeRow]:
    """Make a row for each distinct theme: the shared ones first, and then each comparison's own."""
    passing_in_each = list(map(_by_term, themes_of_each))
    rows = [
        ThemeRow(term, [passing.get(term) for passing in passing_in_each], turn)
        for turn, term in enumerate(_distinct_themes(themes_of_each))
    ]
    return sorted(rows, key=lambda row: (-len(row.passing), row.passing))


def _by_term(themes: list[EnrichedSet]) -> dict[Term, EnrichedSet]:
    """Index every set that passes. Of a term's two directions, the more significant stays."""
    passing = (enriched for theme in themes for enriched in (theme, *theme.under))
    weakest_first = sorted(passing, key=lambda enriched: -enriched.q_value)
    return {enriched.term: enriched for enriched in weakest_first}


def _distinct_themes(themes_of_each: list[list[EnrichedSet]]) -> list[Term]:
    """Take each comparison's first theme, then its second, and so on.

    A theme is left out if one that was taken has its name, or is folded under it and has most of
    its hits.
    """
    taken: dict[Term, str] = {}
    for same_rank in zip_longest(*(themes[:FIRST_PAGE] for themes in themes_of_each)):
        for theme in filter(None, same_rank):
            hits = set(theme.proteins)
            stand_ins = (folded for folded in theme.under if folded.term in taken)
            is_covered = any(2 * len(hits & set(other.proteins)) > len(hits) for other in stand_ins)
            name = theme.term.name.casefold()
            if not is_covered and name not in taken.values():
                taken[theme.term] = name
    return list(taken)
