"""Which of a ranking's partners are listed, and in what order."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.core.methods.ranking.thresholds import count_over
from ppiscope.core.settings import Settings, setting


class Support(NamedTuple):
    """What stands behind a protein's direct links with the queries."""

    papers: int
    sources: list[str] | None  # None where the dataset does not say

    @property
    def source_count(self) -> int | None:
        return None if self.sources is None else len(self.sources)


@dataclass(frozen=True, kw_only=True)
class PartnerFilter(Settings):
    """Chooses and sorts a ranking's partners by the evidence for their interactions."""

    sort: str = setting(
        "score",
        "List the partners by their score, or by their number of papers or sources.",
        choices=("score", "papers", "sources"),
    )
    direct: bool = setting(False, "Keep only partners that have a recorded interaction.")
    min_papers: int = setting(
        0,
        "Keep only partners whose interaction has so many papers.",
        bounds=(0, math.inf),
        metavar="N",
    )
    min_sources: int = setting(
        0,
        "Keep only partners whose interaction has so many sources.",
        bounds=(0, math.inf),
        metavar="N",
    )

    @property
    def leaves_some_out(self) -> bool:
        return bool(self.direct or self.min_papers or self.min_sources)

    @property
    def reads_sources(self) -> bool:
        """Whether it chooses or sorts the partners by their sources."""
        return bool(self.min_sources) or self.sort == "sources"

    def admits(self, support: Support) -> bool:
        """Tell whether a partner with a direct link has enough papers and sources."""
        return support.papers >= self.min_papers and (support.source_count or 0) >= self.min_sources

    def merit(self, support: Support) -> int:
        """Give the count that the partners are sorted by."""
        if self.sort == "papers":
            return support.papers
        return support.source_count or 0

    def summary(self) -> str:
        """Name its conditions in a few words, as in "direct · 2+ papers"."""
        parts = ["direct"] if self.direct else []
        if self.min_papers:
            parts.append(f"{self.min_papers}+ papers")
        if self.min_sources:
            parts.append(f"{self.min_sources}+ sources")
        if self.sort != "score":
            parts.append(f"by {self.sort}")
        return " · ".join(parts)


def support_of(dataset: Dataset, is_query: Bools, number: int) -> Support:
    """Gather the papers and the sources of a protein's interactions with the queries."""
    network = dataset.network
    edges = network.edges_of(number)[is_query[network.neighbours[number]]].tolist()
    papers = {paper for edge in edges for paper in dataset.papers(edge)}
    sources_by_edge = [dataset.sources(edge) for edge in edges]
    if None in sources_by_edge:
        return Support(len(papers), None)
    sources = dict.fromkeys(name for names in sources_by_edge for name in names or ())
    return Support(len(papers), list(sources))


def listed_partners(
    dataset: Dataset,
    is_query: Bools,
    ranking: Ints,
    scores: Floats,
    threshold: float,
    partner_filter: PartnerFilter,
) -> tuple[Ints, int]:
    """Filter and sort a ranking, and count those over the threshold, which come first."""
    if partner_filter == PartnerFilter():
        return ranking, count_over(scores[ranking], threshold)
    neighbours = np.unique(dataset.network.neighbours.gather(np.flatnonzero(is_query)))
    supports = {number: support_of(dataset, is_query, number) for number in neighbours.tolist()}
    if partner_filter.leaves_some_out:
        admitted = [
            number for number, support in supports.items() if partner_filter.admits(support)
        ]
        ranking = ranking[np.isin(ranking, admitted)]
    over_threshold = count_over(scores[ranking], threshold)
    if partner_filter.sort == "score":
        return ranking, over_threshold
    merit = np.zeros(dataset.network_size)
    for number, support in supports.items():
        merit[number] = partner_filter.merit(support)
    is_under_threshold = np.arange(len(ranking)) >= over_threshold
    return ranking[np.lexsort((-merit[ranking], is_under_threshold))], over_threshold
