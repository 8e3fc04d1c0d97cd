"""A protein's functional associates."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import (
    ID,
    SYMBOL,
    Protein,
    Term,
    ids,
    link_word,
    numbers_of,
    symbols,
)
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import takes_experiments
from ppiscope.analysis.experiments.selection import ProteinsLike, select
from ppiscope.analysis.gene_sets.go import GoAspect, go_aspect
from ppiscope.analysis.proteins.filter import PartnerFilter, Support
from ppiscope.core.arrays import Bools, Floats, Ints, best_first
from ppiscope.core.errors import UsageError
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.blend import Blend
from ppiscope.core.methods.ranking.calibration import Calibration, calibrations
from ppiscope.core.methods.ranking.thresholds import count_over
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.ontology.term_ranking import Typicality
from ppiscope.data.export.table import LARGEST_BATCH, Column, Table
from ppiscope.present.network import OldNetworkResult, Subnetwork
from ppiscope.present.presenter import NETWORKS, Section
from ppiscope.present.request import Request

_MOST_QUERIES_IN_A_TITLE = 3
_MOST_QUERIES_IN_A_CELL = 10
_RUNNERS_UP = 5  # shown where none passes


@dataclass(frozen=True)
class Partner:
    rank: int
    protein: Protein
    score: float
    direct: bool  # has a recorded interaction with a query, which need not be binding
    shared: Term | None  # the most typical term that it shares with the nearest query
    papers: int  # behind its interactions with the queries
    sources: list[str] | None  # that list them; None where the dataset does not say

    @property
    def link(self) -> str:
        return link_word(self.direct)


@dataclass(frozen=True, eq=False, repr=False)
class Association(OldNetworkResult):
    dataset: Dataset
    queries: tuple[Protein, ...]
    settings: Ranking
    propagation: Propagation
    scores: Floats
    ranking: Ints  # every protein that the flow reaches, best first
    top: int | None = None
    as_edges: bool = False
    partner_filter: PartnerFilter = field(default_factory=PartnerFilter)
    source: Comparison | None = None  # whose hits the queries are
    remarks: tuple[str, ...] = ()  # on how the queries were read

    def at_threshold(self, threshold: float) -> Self:
        return replace(self, settings=self.settings.changed(threshold=threshold))

    def filtered(self, partner_filter: PartnerFilter) -> Self:
        needs_sources = partner_filter.min_sources or partner_filter.sort == "sources"
        if needs_sources and self.dataset.sources(0) is None:
            raise UsageError("The edges' sources are not known.", self.dataset.rebuild_advice)
        return replace(self, partner_filter=partner_filter)

    @cached_property
    def query_numbers(self) -> Ints:
        return numbers_of(self.queries)

    @property
    def title(self) -> str:
        if len(self.queries) > _MOST_QUERIES_IN_A_TITLE:
            return f"{len(self.queries)} proteins"
        return ", ".join(symbols(self.queries))

    @cached_property
    def count(self) -> int:
        """How many proteins pass the filter and the threshold."""
        return min(self._over_threshold, self.top or self._over_threshold)

    @cached_property
    def _direct_support(self) -> dict[int, Support]:
        neighbours = np.unique(self.dataset.network.neighbours.gather(self.query_numbers))
        return {number: self._support(number) for number in neighbours.tolist()}

    @cached_property
    def _admitted(self) -> Ints:
        if not self.partner_filter.leaves_some_out:
            return self.ranking
        supports = self._direct_support.items()
        passing = [number for number, support in supports if self.partner_filter.admits(support)]
        return self.ranking[np.isin(self.ranking, passing)]

    @cached_property
    def _over_threshold(self) -> int:
        return count_over(self.scores[self._admitted], self.settings.threshold)

    @cached_property
    def order(self) -> Ints:
        """The proteins that pass the filter, as they are listed: those over the threshold first."""
        if self.partner_filter.sort == "score":
            return self._admitted
        merit = np.zeros(self.dataset.network_size)
        for number, support in self._direct_support.items():
            merit[number] = self.partner_filter.merit(support)
        is_under = np.arange(len(self._admitted)) >= self._over_threshold
        return self._admitted[np.lexsort((-merit[self._admitted], is_under))]

    def _support(self, number: int) -> Support:
        dataset, network = self.dataset, self.dataset.network
        to_queries = self._is_query[network.neighbours[number]]
        edges = network.edges_of(number)[to_queries].tolist()
        papers = {paper for edge in edges for paper in dataset.papers(edge)}
        listed = [dataset.sources(edge) for edge in edges]
        sources = list(dict.fromkeys(name for names in listed for name in names or ()))
        return Support(len(papers), None if None in listed else sources)

    def support(self, protein: Protein) -> Support:
        return self._support(protein.number)

    @cached_property
    def _is_query(self) -> Bools:
        is_query = np.zeros(self.dataset.network_size, dtype=bool)
        is_query[self.query_numbers] = True
        return is_query

    @cached_property
    def _ranks(self) -> Ints:
        ranks = np.zeros(self.dataset.annotations.protein_count, dtype=int)
        ranks[self.ranking] = np.arange(1, len(self.ranking) + 1)
        return ranks

    @cached_property
    def _aspect(self) -> GoAspect:
        return go_aspect(self.dataset, self.settings)

    @cached_property
    def _typicality(self) -> Typicality:
        return self.dataset.typicality(self.settings)

    def rank_of(self, protein: Protein) -> int | None:
        """None for a query, and for a protein that the flow does not reach."""
        return int(self._ranks[protein.number]) or None

    def position_of(self, protein: Protein) -> int | None:
        """Its index in `order`."""
        positions = np.flatnonzero(self.order == protein.number)
        return int(positions[0]) if len(positions) else None

    def score_of(self, protein: Protein) -> float | None:
        return float(self.scores[protein.number]) if self.rank_of(protein) else None

    def interacts(self, protein: Protein) -> bool:
        return bool(self._is_query[self.dataset.network.neighbours[protein.number]].any())

    def shared_term(self, protein: Protein) -> Term | None:
        terms = self._typicality.shared_terms(self.nearest_query(protein).number, protein.number)
        return self._aspect.term(terms[0]) if len(terms) else None

    def nearest_query(self, protein: Protein) -> Protein:
        """The query that is most strongly tied to this protein, or failing any, the first."""
        if len(self.queries) == 1 or protein.number >= self.dataset.network_size:
            return self.queries[0]
        nearest = self.propagation.nearest_query(self._is_query, protein.number)
        return self.queries[0] if nearest is None else self.dataset.protein(nearest)

    def protein_at(self, index: int) -> Protein:
        """Any protein of `order`, also one under the threshold."""
        return self.dataset.protein(int(self.order[index]))

    def partner(self, protein: Protein) -> Partner:
        rank, score = int(self._ranks[protein.number]), float(self.scores[protein.number])
        is_direct, shared = self.interacts(protein), self.shared_term(protein)
        return Partner(rank, protein, score, is_direct, shared, *self.support(protein))

    @property
    def proteins(self) -> list[Protein]:
        """Those that pass the filter and the threshold, as they are listed."""
        return [self.protein_at(index) for index in range(self.count)]

    @property
    def partners(self) -> list[Partner]:
        return [self.partner(protein) for protein in self.proteins]

    @cached_property
    def runners_up(self) -> Self | None:
        """The best few, if none passes the threshold."""
        if self.count or not len(self._admitted):
            return None
        by_score = self.partner_filter.changed(sort="score")
        return replace(self.at_threshold(0), top=_RUNNERS_UP, partner_filter=by_score)

    @property
    def calibrations(self) -> list[Calibration]:
        """How often each score proved right in validation, by species."""
        return calibrations(self.settings.method)

    @cached_property
    def columns(self) -> dict[str, Column[Protein]]:
        # Every row has this cell, so a long list stands only in the recorded command.
        is_long = len(self.queries) > _MOST_QUERIES_IN_A_CELL
        query = [self.title] if is_long else ids(self.queries)
        shared: Column[Term] = Column(
            "shared_function", str, lambda term: term.name, in_graph=False, blank=""
        )
        # Three columns ask for each protein's.
        support_of: Callable[[Protein], Support] = lru_cache(LARGEST_BATCH)(self.support)
        of_support: list[Column[Support]] = [
            Column("papers", int, lambda support: support.papers, in_graph=False),
            Column("sources", int, lambda support: support.source_count, in_graph=False),
            Column(
                "source_names", list, lambda support: support.sources, is_minor=True, in_graph=False
            ),
        ]
        columns: list[Column[Protein]] = [
            Column("query", list, lambda _: query, is_minor=True, in_graph=False),
            Column("rank", int, self.rank_of),
            ID,
            SYMBOL,
            Column("score", float, self.score_of),
            Column("link", str, lambda protein: link_word(self.interacts(protein)), in_graph=False),
            shared.through(self.shared_term),
            *(column.through(support_of) for column in of_support),
        ]
        if self.source and self.source.value_label:
            columns.append(self.source.value_column)
        return {column.name: column for column in columns}

    @cached_property
    def network(self) -> Subnetwork:
        listed = self.order[: self.count]
        return Subnetwork(
            self.dataset,
            f"Associates of {self.title}",
            np.append(self.query_numbers, listed[np.argsort(self._ranks[listed])]),
            self.settings,
            self.propagation.weights,
            self.propagation.kept,
            len(self.queries),
            list(self.columns.values()),
            shaded_by=self.columns["score"],
            signed_by=self.columns.get("value"),
            has_directions=bool(self.source and self.source.rows.has_direction),
            value_label=(self.source.value_label or "") if self.source else "",
            own_names=self.source.own_names if self.source else {},
        ).without(self.avoided)

    @cached_property
    def picture(self) -> Subnetwork:
        """What a terminal draws: the network, or else the runners-up."""
        if self.runners_up:
            return replace(self.runners_up.network, missed_threshold=self.settings.threshold)
        return self.network

    @property
    def subject(self) -> str:
        return self.title.replace(", ", "+")

    def sections(self) -> list[Section]:
        return [
            self.as_section("associates", "Ranked list"),
            Section("edges", "Edge table", lambda: replace(self, as_edges=True)),
            self.as_section("network", "Network", NETWORKS),
        ]

    def table(self) -> Table:
        table = Table(list(self.columns.values()), self.proteins)
        if self.as_edges:
            table = self.network.edge_table()
        return self.source.labelled(table) if self.source else table

    def short_notes(self) -> list[str]:
        return [] if self.count else [self._why_empty()]

    def request(self) -> Request:
        options = {**self.settings.record(), "top": self.top, "edges": self.as_edges or None}
        options |= self.partner_filter.options() | self.avoid_option
        if self.source:
            return self.source.request("associate", options, ids(self.queries))
        return Request("associate", tuple(ids(self.queries)), options)

    def notes(self) -> list[str]:
        notes = list(self.remarks)
        causes = [cause for cause in map(self._aspect.why_none, self.queries) if cause]
        if len(causes) > 1:
            notes.append(f"{len(causes)} of the queries have no {self.settings.aspect} terms.")
        elif causes and self.settings.ranks_unannotated:
            notes.append(f"{causes[0]} It is ranked by its interactions alone.")
        elif causes:
            notes.append(causes[0])
        if not self.count:
            notes.append(self._why_empty())
        return notes

    @property
    def _lower_threshold(self) -> float:
        """One that the runners-up pass."""
        least = self.scores[self._admitted[:_RUNNERS_UP]][-1]
        return float(np.floor(least - 1e-6)) if least > 1 else 0.0

    @property
    def way_forward(self) -> Ranking | None:
        """Settings that give associates, where these give none."""
        if self.runners_up:
            return self.settings.changed(threshold=self._lower_threshold)
        has_partners = any(query.degree for query in self.queries)
        is_stuck = has_partners and not (len(self.ranking) or self.settings.ranks_unannotated)
        return Blend.within(Weighting.within(self.settings)) if is_stuck else None

    def _why_empty(self) -> str:
        if len(self.ranking) and not len(self._admitted):
            conditions = self.partner_filter.summary()
            return f"No associate of {self.title} passes the filter: {conditions}."
        if self.runners_up:
            scores, works = self.scores[self._admitted], self._lower_threshold
            return (
                f"No associate of {self.title} scores over {self.settings.threshold:g}; "
                f"the best, {self.runners_up.protein_at(0).symbol}, scores {scores[0]:.1f}. "
                f"A threshold of {works:g} would show {self.at_threshold(works).count}."
            )
        edges = self.dataset.network.edges_leaving(self.query_numbers)
        if not len(edges):
            return f"There is no interaction between {self.title} and any other protein."
        return self.settings.why_no_flow(self.title, self.propagation.weights[edges])


def reached_best_first(scores: Floats) -> Ints:
    reached = np.flatnonzero(scores)
    return reached[best_first(scores[reached])]


def default_settings(top: int | None) -> Ranking:
    return Blend(threshold=0) if top else Blend()


@takes_experiments
def associate(
    dataset: Dataset,
    proteins: ProteinsLike,
    settings: Ranking | None = None,
    *,
    top: int | None = None,
    monitor: Monitor = SILENT,
) -> Association:
    """Rank the functional associates of one protein, or of several together.

    `Blend` scores a random walk with restart together with other features of each pair. `MFinder`
    is the information flow of Cho, Mina, Lu, Kwon and Guzzi (2013).

    Args:
        dataset: An open dataset.
        proteins: A name or a `Protein`, or several; or a table, for each comparison's hits.
        settings: The method and its settings; by default `Blend()`.
        top: Keep only the best so many. With `settings`, they must also pass its threshold.
        monitor: Takes progress, and can cancel.

    Returns:
        The ranking. Its `partners` are those over the threshold.

    Example:
        >>> associate(human, "TP53", top=3).partners[0].protein.symbol
        'MDM2'
    """
    settings = settings or default_settings(top)
    selection = select(dataset, proteins, must_interact=True)
    queries = tuple(selection.proteins)
    propagation = dataset.propagation(settings, monitor)
    scores = propagation.scores(numbers_of(queries), monitor)
    ranking = reached_best_first(scores)
    association = Association(dataset, queries, settings, propagation, scores, ranking, top)
    return replace(association, source=selection.table, remarks=selection.notes)
