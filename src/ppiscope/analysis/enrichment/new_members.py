"""A theme's likely new members: hits that are not annotated to it, but belong with its members."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import ID, SYMBOL, Protein, numbers_of, symbols
from ppiscope.analysis.enrichment.enriched_sets import NAME, TERM, EnrichedSet
from ppiscope.analysis.gene_sets.go import network_aspects
from ppiscope.core.arrays import Floats, Ints, best_first
from ppiscope.core.methods.ranking.candidates import candidate_scores
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.text import count, examples
from ppiscope.data.export.table import Column, Table

CLOSEST = 100  # of all the proteins outside a set
MOST_NEW_MEMBERS = 5


@dataclass(frozen=True)
class NewMember:
    theme: EnrichedSet
    protein: Protein
    rank: int  # among all the proteins outside the set
    partners: list[Protein]  # the members that it interacts with, the closest first

    @property
    def reason(self) -> str:
        among = f"{len(self.partners)} of its {count(self.protein.degree, 'partner')}"
        verb = "is a member" if len(self.partners) == 1 else "are members"
        return f"{among} {verb}: {examples(symbols(self.partners))}"


def closeness(dataset: Dataset, members: Ints) -> Floats:
    """Each network protein's score as a candidate for a set."""
    linked, settings = members[members < dataset.network_size], Weighting()
    if not dataset.network.degree[linked].any():
        return np.zeros(dataset.network_size)
    linked = linked[dataset.network.degree[linked] > 0]
    return candidate_scores(dataset.walk(settings), network_aspects(dataset, settings), linked)


def new_members(dataset: Dataset, theme: EnrichedSet, hits: Sequence[Protein]) -> list[NewMember]:
    scores, network = closeness(dataset, theme.members), dataset.network
    closest, weights = best_first(scores)[:CLOSEST], dataset.walk(Weighting()).weights
    found = []
    for rank in np.flatnonzero(np.isin(closest, numbers_of(hits)) & (scores[closest] > 0)).tolist():
        number = int(closest[rank])
        neighbours = network.neighbours[number][best_first(weights[network.edges_of(number)])]
        if partners := neighbours[np.isin(neighbours, theme.members)].tolist():
            protein = dataset.protein(number)
            found.append(NewMember(theme, protein, rank + 1, list(map(dataset.protein, partners))))
    return found[:MOST_NEW_MEMBERS]


def new_member_table(found: Sequence[NewMember]) -> Table:
    columns: list[Column[NewMember]] = [
        *(column.through(lambda own: own.theme) for column in (TERM, NAME)),
        Column("direction", str, lambda own: own.theme.direction),
        *(column.through(lambda own: own.protein) for column in (ID.minor(), SYMBOL)),
        Column("rank", int, lambda own: own.rank),
        Column("partners", list, lambda own: symbols(own.partners), is_minor=True),
        Column("reason", str, lambda own: own.reason),
    ]
    return Table(columns, found)
