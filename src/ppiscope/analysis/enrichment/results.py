"""The result of `enrich`: its themes, its table and its bars."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import log10
from typing import Any

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, ids, symbols
from ppiscope.analysis.enrichment.enriched_sets import (
    FIRST_PAGE,
    FOLDED,
    NAME,
    P_VALUE,
    Q_VALUE,
    TERM,
    EnrichedSet,
)
from ppiscope.analysis.enrichment.matrix import matrix_figure, theme_rows
from ppiscope.analysis.enrichment.new_members import NewMember, new_member_table, new_members
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.gene_sets.base import Library
from ppiscope.core.errors import UsageError
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.settings import Settings
from ppiscope.data.export.table import Column, Table
from ppiscope.present.drawing.figures.content import MOST_BARS, Bar, BarFigure, GridFigure
from ppiscope.present.presenter import FIGURES, Listing, RecordedResult, Section
from ppiscope.present.request import Request

_TERMS_IN_A_GIST = 3


class Origin(StrEnum):
    """How a group was chosen, which settles what it can fairly be compared with."""

    LIST = "list"  # by the user: tested against all annotated proteins
    NETWORK = "network"  # by the network's structure: tested against the network's proteins
    GO = "go"  # by GO weights: a test of GO terms would be circular, so members are counted

    @classmethod
    def of_method(cls, settings: Settings) -> "Origin":
        """For a group that a method with these settings found in the network."""
        return cls.GO if isinstance(settings, Scope) else cls.NETWORK


_DIRECTION: Column[EnrichedSet] = Column("direction", str, lambda row: row.direction)
_OF_THE_TEST: list[Column[EnrichedSet]] = [
    Column("fold_enrichment", float, lambda row: row.fold_enrichment),
    Column("top", int, lambda row: row.top, is_minor=True),
    Column("top_hits", int, lambda row: row.top_hits, is_minor=True),
]
_LIBRARY: Column[EnrichedSet] = Column("library", str, lambda row: row.term.aspect, is_minor=True)


@dataclass(frozen=True, repr=False)
class Enrichment(RecordedResult):
    dataset: Dataset
    recorded: Request
    terms: list[EnrichedSet]  # the themes, unless nothing was folded
    remarks: list[str]
    origin: Origin = Origin.LIST
    source: Comparison | None = None
    hits: Mapping[str, list[Protein]] = field(default_factory=dict)  # by direction

    @property
    def is_test(self) -> bool:
        return self.origin != Origin.GO

    def new_members(self, theme: EnrichedSet) -> list[NewMember]:
        """The hits that are not annotated to a theme, but are tied closely to its members."""
        return new_members(self.dataset, theme, self.hits[theme.direction])

    def _new_member_listing(self) -> Listing:
        found = [member for theme in self.terms[:FIRST_PAGE] for member in self.new_members(theme)]
        remark = f"These are predictions, for the first {FIRST_PAGE} themes."
        request = self.recorded.with_options(new_members=True)
        return Listing(
            self.dataset, self._labelled(new_member_table(found)), request, [*self.notes(), remark]
        )

    def _labelled(self, table: Table) -> Table:
        return self.source.labelled(table) if self.source else table

    def _mean_value(self, row: EnrichedSet) -> float | None:
        return self.source.mean_value(row.proteins) if self.source else None

    @cached_property
    def headline(self) -> str:
        best = "; ".join(row.title for row in self.terms[:_TERMS_IN_A_GIST])
        return f"The first themes: {best}." if best else "No theme is beyond chance."

    def short_notes(self) -> list[str]:
        background = [self.source.background_note(is_counted=False)] if self.source else []
        return [*background, self.headline]

    def sections(self) -> list[Section]:
        return [
            self.as_section("enrichment", "Themes"),
            Section("new-members", "Likely new members", self._new_member_listing),
            self.as_section("enrichment-plot", "Themes as bars", FIGURES),
        ]

    def table(self) -> Table:
        has_directions = any(self.hits.keys())
        columns: list[Column[EnrichedSet]] = [
            TERM,
            NAME,
            Column("hits", int, lambda row: len(row.proteins)),
            Column("of", int, lambda row: row.tested, is_minor=True),
            Column("background_hits", int, lambda row: row.size, is_minor=True),
            Column("background", int, lambda row: row.background, is_minor=True),
            *((P_VALUE, Q_VALUE) if self.is_test else ()),
            Column("proteins", list, lambda row: ids(row.proteins), is_minor=True),
            Column("symbols", list, lambda row: symbols(row.proteins)),
            FOLDED,
            _LIBRARY,
        ]
        if self.source and self.source.value_label:
            columns.append(Column("mean_value", float, self._mean_value, is_minor=True))
        columns += [_DIRECTION if has_directions else _DIRECTION.minor(), *_OF_THE_TEST]
        return self._labelled(Table(columns, self.terms))

    def figure(self) -> BarFigure:
        if not self.terms:
            raise UsageError("There is no term to draw.")
        shown = self.terms[:MOST_BARS]
        caption = f"The first {len(shown)} of {len(self.terms):,}."
        if not self.is_test:
            bars = [Bar(row.term.name, len(row.proteins), "", "") for row in shown]
            return BarFigure("The commonest terms", bars, "Proteins", caption)
        bars = [
            Bar(row.term.name, -log10(row.q_value), row.direction, str(len(row.proteins)))
            for row in shown
        ]
        species = self.source.species_remark() if self.source else ""
        caption += f" Each bar ends in its number of hits. {species}"
        title = f"Themes of {self.source.name}" if self.source else "Themes"
        return BarFigure(title, bars, "−log10 q", caption.strip())

    def figure_of_several(self, each: Mapping[str, "Enrichment"]) -> GridFigure:
        return matrix_figure(list(each), theme_rows([own.terms for own in each.values()]))

    def notes(self) -> list[str]:
        if self.terms:
            return list(self.remarks)
        if not self.is_test:
            return [*self.remarks, "No term stands out among them."]
        limit = self.recorded.options["max_q"]
        leads = (
            " `max_q='1'` lists the best leads, which chance could have given." if limit < 1 else ""
        )
        return [*self.remarks, f"No term reaches q = {limit:g}.{leads}"]


@dataclass(frozen=True, repr=False)
class RankedEnrichment(Enrichment):
    """A row's `proteins` are its leading ones: those among the strongest that its test took."""

    def short_notes(self) -> list[str]:
        return [f"Ranked by every value. {self.headline}"]

    def table(self) -> Table:
        columns: list[Column[EnrichedSet]] = [
            TERM,
            NAME,
            Column("size", int, lambda row: row.size),
            Column("score", float, lambda row: row.score, is_minor=True),
            P_VALUE,
            Q_VALUE,
            Column("leading", list, lambda row: symbols(row.proteins), is_minor=True),
            Column("leading_ids", list, lambda row: ids(row.proteins), is_minor=True),
            _DIRECTION,
            Column("mean_value", float, self._mean_value, is_minor=True),
            FOLDED,
            _LIBRARY,
            *_OF_THE_TEST,
            Column("symbols", list, lambda row: symbols(row.proteins)),
        ]
        return self._labelled(Table(columns, self.terms))


def set_options(
    libraries: Mapping[str, Library], scope: Scope, max_q: float, fold: bool
) -> dict[str, Any]:
    """Give the options of a set test, for the recorded command."""
    excluded = ",".join(scope.exclude_evidence)
    return {
        "sets": list(libraries),
        "exclude_evidence": excluded,
        "max_q": max_q,
        "no_fold": not fold,
    }
