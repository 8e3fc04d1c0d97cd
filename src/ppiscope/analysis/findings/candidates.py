"""The proteins outside a list that belong with it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ppiscope.analysis.dataset.records import Protein, numbers_of, symbols
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.gene_sets.go import network_aspects
from ppiscope.analysis.proteins.associates import Association, reached_best_first
from ppiscope.core.arrays import Floats, best_first
from ppiscope.core.methods.ranking.blend import Blend
from ppiscope.core.methods.ranking.candidates import candidate_scores, hit_rates
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.stats.overrepresentation import Background
from ppiscope.data.export.table import Column
from ppiscope.present.presenter import NETWORKS, Section
from ppiscope.present.request import Request

CANDIDATES = 25


class Candidate(NamedTuple):
    protein: Protein
    score: float
    supporters: list[Protein]


@dataclass(frozen=True, eq=False, repr=False)
class Candidates(Association):
    """An association whose scores come from the list as a whole."""

    list_request: Request = field(kw_only=True)

    @cached_property
    def _rates(self) -> list[tuple[Background, Floats]]:
        size = self.dataset.network_size
        aspects = network_aspects(self.dataset, self.settings)
        return [(aspect, hit_rates(aspect, self.query_numbers, size)) for aspect in aspects]

    def supporters(self, protein: Protein) -> list[Protein]:
        """The hits that it interacts with, closest first; else those of its most telling term."""
        network, number = self.dataset.network, protein.number
        neighbours = network.neighbours[number]
        weights = self.propagation.weights[network.edges_of(number)]
        hits = neighbours[best_first(weights)]
        hits = hits[self._is_query[hits]]
        best_rate = np.inf if len(hits) else 0.0
        for aspect, rates in self._rates:
            terms = aspect.sets.memberships[number]
            if rates[terms].max(initial=0) > best_rate:
                term = terms[rates[terms].argmax()]
                best_rate = rates[term]
                hits = np.intersect1d(aspect.sets.members[term], self.query_numbers)
        if not len(hits):
            return [self.nearest_query(protein)]
        return [self.dataset.protein(hit) for hit in hits.tolist()]

    @cached_property
    def columns(self) -> dict[str, Column[Protein]]:
        def names(protein: Protein) -> list[str] | None:
            return symbols(self.supporters(protein)) if self.rank_of(protein) else None

        return {**super().columns, "supporters": Column("supporters", list, names)}

    @cached_property
    def best(self) -> list[Candidate]:
        return [Candidate(p, self.score_of(p) or 0, self.supporters(p)) for p in self.proteins]

    @property
    def subject(self) -> str:
        return "candidates"

    def sections(self) -> list[Section]:
        return [
            self.as_section("ranked", "Candidates"),
            self.as_section("network", "Network", NETWORKS),
        ]

    def request(self) -> Request:
        options = self.partner_filter.options()
        return self.list_request.with_options(candidates=True, top=self.top, **options)

    def notes(self) -> list[str]:
        return list(self.remarks) if self.count else [*self.remarks, self._why_empty()]


def rank_candidates(
    table: Comparison, hits: tuple[Protein, ...], settings: Weighting, request: Request
) -> Candidates:
    dataset, blend = table.dataset, Blend.within(settings).changed(threshold=0)
    walk = dataset.walk(settings)
    scores = candidate_scores(walk, network_aspects(dataset, settings), numbers_of(hits))
    if table.bait and table.bait.protein and table.bait.protein.degree:
        scores[table.bait.protein.number] = 0
    ranking = reached_best_first(scores)
    return Candidates(
        dataset, hits, blend, walk, scores, ranking, CANDIDATES, source=table, list_request=request
    )
