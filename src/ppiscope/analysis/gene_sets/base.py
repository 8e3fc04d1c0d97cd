"""What every library of named protein sets can tell."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term
from ppiscope.core.arrays import Bools, Ints
from ppiscope.core.ontology.gene_sets import GeneSets
from ppiscope.core.stats.overrepresentation import Background

SMALLEST_PATHWAY = 12  # proteins, to name one; a smaller one is a single step
LARGEST_THEME = 500  # proteins; a larger term of a hierarchy says little
_LEAST_COVERED = 0.5  # of the annotated proteins


@dataclass(frozen=True)
class TermUse:
    """A term as this dataset uses it. A term that annotates nothing has no IC."""

    term: Term
    size: int
    ic: float
    evidence: tuple[str, ...] = ()


class Library(ABC):
    """Within a library a set goes by its index, and `term` gives the record behind that."""

    dataset: Dataset
    notes: tuple[str, ...] = ()  # on how its file was read

    @property
    @abstractmethod
    def name(self) -> str:
        """As in BP."""

    @property
    @abstractmethod
    def title(self) -> str:
        """As in "biological process"."""

    @property
    @abstractmethod
    def sets(self) -> GeneSets: ...

    @property
    @abstractmethod
    def term_numbers(self) -> Ints:
        """Each set's number among the dataset's terms, in rising order."""

    @abstractmethod
    def is_complex(self) -> Bools:
        """Per set: whether it is a protein complex."""

    @abstractmethod
    def use(self, term: Term, evidence: tuple[str, ...] = ()) -> TermUse: ...

    @abstractmethod
    def terms_of(self, protein: Protein) -> list[TermUse]:
        """The sets that the protein is listed in, most telling first."""

    @abstractmethod
    def why_none(self, protein: Protein) -> str:
        """A sentence on why no set holds the protein; empty if one does."""

    def is_theme_sized(self) -> Bools:
        """Per set: whether `enrich` tests it."""
        return self.sets.sizes <= LARGEST_THEME

    def is_of_disease(self) -> Bools:
        """Per set: whether it is a pathway that is named for a disease or a pathogen."""
        return np.zeros(len(self.sets), dtype=bool)

    def subunits(self, members: list[Protein]) -> list[list[Protein]]:
        """A complex's members, with those together that stand in for one another."""
        return [[member] for member in members]

    def parents(self, term: Term) -> dict[Term, str]:
        """Each with how the term relates to it."""
        return {}

    def children(self, term: Term) -> list[Term]:
        return []

    def term(self, index: int) -> Term:
        return self.dataset.term(int(self.term_numbers[index]))

    def index_of(self, term_number: int) -> int | None:
        """None for a term that holds no protein."""
        index = int(np.searchsorted(self.term_numbers, term_number))
        is_held = index < len(self.term_numbers) and self.term_numbers[index] == term_number
        return index if is_held else None

    def proteins_of(self, term: Term) -> list[int]:
        """The numbers of the set's proteins, the network's first."""
        index = self.index_of(self.dataset.own_term(term).number)
        return [] if index is None else self.sets.members[index].tolist()

    def background(self, network_only: bool = False) -> Background:
        """All the proteins that any set holds, or those of them that are in the network."""
        dataset = self.dataset
        count = dataset.network_size if network_only else dataset.annotations.protein_count
        return dataset.remember(
            ("background", self, count), lambda: self.universe(np.arange(count))
        )

    def universe(self, proteins: Ints) -> Background:
        """Those of these proteins that any set holds.

        The members of a small library are no background for it, so there all annotated ones count.
        """
        if np.count_nonzero(self.sets.covers) >= _LEAST_COVERED * self._annotated.sum():
            return Background(self.sets, proteins)
        is_counted = self._annotated | self.sets.covers
        return Background(self.sets, proteins[is_counted[proteins]], keeps_uncovered=True)

    @property
    def _annotated(self) -> Bools:
        table = self.dataset.annotations
        return self.dataset.remember(
            "annotated", lambda: np.bincount(table.protein, minlength=table.protein_count) > 0
        )
