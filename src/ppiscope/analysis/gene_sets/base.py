"""What every library of named protein sets can tell."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term
from ppiscope.core.arrays import Bools, Ints
from ppiscope.core.notes import Note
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
    """A collection of named sets of proteins, such as a GO aspect or Reactome.

    Within a library a set goes by its index, and `term` gives the record behind that.
    """

    dataset: Dataset
    notes: tuple[Note | str, ...] = ()  # on how its file was read

    @property
    @abstractmethod
    def name(self) -> str:
        """Return the short name, such as BP."""

    @property
    @abstractmethod
    def title(self) -> str:
        """Return the name in words, such as "biological process"."""

    @property
    @abstractmethod
    def sets(self) -> GeneSets: ...

    @property
    @abstractmethod
    def term_numbers(self) -> Ints:
        """Return each set's number among the dataset's terms, in rising order."""

    @abstractmethod
    def is_complex(self) -> Bools:
        """Mark the sets that are protein complexes."""

    @abstractmethod
    def use(self, term: Term, evidence: tuple[str, ...] = ()) -> TermUse:
        """Return the term with its size and information content in this library."""

    @abstractmethod
    def terms_of(self, protein: Protein) -> list[TermUse]:
        """Return the sets that the protein is listed in, most informative first."""

    @abstractmethod
    def why_none(self, protein: Protein) -> str:
        """Say why no set holds the protein; empty if one does."""

    def is_theme_sized(self) -> Bools:
        """Mark the sets that are small enough for `enrich` to test."""
        return self.sets.sizes <= LARGEST_THEME

    def is_of_disease(self) -> Bools:
        """Mark the pathways that are named for a disease or a pathogen."""
        return np.zeros(len(self.sets), dtype=bool)

    def subunits(self, members: list[Protein]) -> list[list[Protein]]:
        """Group a complex's members so that those that stand in for one another are together."""
        return [[member] for member in members]

    def parents(self, term: Term) -> dict[Term, str]:
        """Return the term's parents, each with the term's relation to it."""
        return {}

    def children(self, term: Term) -> list[Term]:
        return []

    def term(self, index: int) -> Term:
        return self.dataset.term(int(self.term_numbers[index]))

    def index_of(self, term_number: int) -> int | None:
        """Return a term's index in this library; None if it holds no protein."""
        index = int(np.searchsorted(self.term_numbers, term_number))
        is_held = index < len(self.term_numbers) and self.term_numbers[index] == term_number
        return index if is_held else None

    def proteins_of(self, term: Term) -> list[int]:
        """Return the numbers of the set's proteins, those of the network first."""
        index = self.index_of(self.dataset.own_term(term).number)
        return [] if index is None else self.sets.members[index].tolist()

    def background(self, network_only: bool = False) -> Background:
        """Return the `universe` of all known proteins, or of those in the network."""
        dataset = self.dataset
        count = dataset.network_size if network_only else dataset.annotations.protein_count
        return dataset.remember(
            ("background", self, count), lambda: self.universe(np.arange(count))
        )

    def universe(self, proteins: Ints) -> Background:
        """Return, as the background of a test, those of these proteins that any set holds.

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
