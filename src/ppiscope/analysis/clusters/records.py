"""One cluster, and what is told of it."""

from dataclasses import dataclass
from typing import NamedTuple

from ppiscope.analysis.dataset.records import Protein, Term
from ppiscope.analysis.gene_sets.group_names import UNNAMED, GroupName
from ppiscope.core.methods.clustering.novelty import EXTENDED, KNOWN, NEW


class BestTerm(NamedTuple):
    term: Term
    p_value: float  # uncorrected
    holders: int  # how many members have it


class KnownComplex(NamedTuple):
    term: Term
    members: tuple[Protein, ...]


@dataclass(frozen=True)
class Cluster:
    number: int  # from 1, the same whatever the filter
    members: tuple[Protein, ...]
    density: float
    within: int | None  # the number of a larger cluster that holds it whole
    best_terms: dict[str, BestTerm]  # by aspect
    named_for: GroupName | None
    known: Term | None  # the known complex that it is most like
    extra: tuple[Protein, ...]  # its members that are new to that complex

    @property
    def status(self) -> str:
        if self.known is None:
            return NEW
        return EXTENDED if self.extra else KNOWN

    @property
    def name(self) -> str:
        return self.named_for.term.name if self.named_for else UNNAMED
