"""A bait's preys beside what is known of it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import ID, SYMBOL, Protein, numbers_of, symbols
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.proteins.associates import associate
from ppiscope.core.arrays import Floats
from ppiscope.core.parameters import parameter
from ppiscope.core.text import examples
from ppiscope.data.export.table import Column, Table
from ppiscope.data.names.baits import is_foreign

# A prey is near the bait through the neighbour with the strongest two steps.
_FLATTENING = 0.25  # a power, as the weights span so many orders that one step alone would decide
_LEAST_TIE = 1e-12  # so that an edge of weight 0 still counts
_PREY_BONUS = 100  # for a neighbour that came down too


def _tie(weights: Floats) -> Floats:
    return _LEAST_TIE + weights**_FLATTENING


@dataclass(frozen=True)
class Prey:
    protein: Protein
    relation: str  # known, near or novel; empty for the bait itself, or with no known bait
    papers: int = 0
    sources: int = 0
    via: Protein | None = None  # the neighbour that it shares with the bait


@dataclass(frozen=True, eq=False)
class PullDown:
    dataset: Dataset
    table: Comparison
    label: str
    bait: Protein | None
    weights: Floats = field(repr=False)

    @cached_property
    def _pull(self) -> Floats:
        """Per protein: above 0 if it interacts with the bait, and most if it also came down."""
        network, pull = self.dataset.network, np.zeros(self.dataset.network_size)
        if self.bait and self.bait.degree:
            edges = network.edges_of(self.bait.number)
            pull[network.neighbours[self.bait.number]] = _tie(self.weights[edges])
            pull[numbers_of(prey for prey in self.table.proteins if prey.degree)] *= _PREY_BONUS
        return pull

    def _describe(self, protein: Protein) -> Prey:
        dataset, network = self.dataset, self.dataset.network
        if not self.bait or protein == self.bait:
            return Prey(protein, "")
        if (edge := network.edge(self.bait.number, protein.number)) is not None:
            papers, sources = dataset.papers(edge), dataset.sources(edge) or ()
            return Prey(protein, "known", len(papers), len(sources))
        if protein not in self._associates:
            return Prey(protein, "novel")
        if self._pull[neighbours := network.neighbours[protein.number]].any():
            onward = self.weights[network.edges_of(protein.number)]
            ties = self._pull[neighbours] * _tie(onward)
            return Prey(protein, "near", via=dataset.protein(int(neighbours[ties.argmax()])))
        return Prey(protein, "near")

    @cached_property
    def _associates(self) -> set[Protein]:
        """Nearly any protein shares a partner with a bait, so that alone makes none near."""
        if not (self.bait and self.bait.degree):
            return set()
        return set(associate(self.dataset, self.bait).proteins)

    @cached_property
    def preys(self) -> dict[Protein, Prey]:
        return {protein: self._describe(protein) for protein in self.table.proteins}

    @cached_property
    def missed(self) -> list[Prey]:
        """The bait's known partners that are no hits, the best supported first."""
        partners = map(self.dataset.protein, np.flatnonzero(self._pull).tolist())
        preys = [self._describe(protein) for protein in partners if protein not in self.preys]
        return sorted(preys, key=lambda p: (-p.papers, -p.sources, -self._pull[p.protein.number]))

    @cached_property
    def seen(self) -> set[Protein]:
        """Those that have a row for this bait, whether it passes or not."""
        numbers = self.table.numbers
        return set(map(self.dataset.protein, np.unique(numbers[numbers >= 0]).tolist()))

    def bait_count(self, protein: Protein) -> int | None:
        """For how many of the table's baits it is a hit."""
        return self.table.source.bait_counts.get(protein.number)

    def is_common(self, protein: Protein) -> bool:
        """Whether it is a hit for most of three or more baits."""
        total = len(self.table.source.baits)
        return total > 2 and 2 * (self.bait_count(protein) or 0) > total

    def recurrence(self, protein: Protein) -> str:
        """As in "a hit for 20 of 27 baits"; empty for a hit of this bait alone."""
        baits = self.bait_count(protein) or 0
        return f"a hit for {baits} of {len(self.table.source.baits)} baits" if baits > 1 else ""

    @property
    def columns(self) -> list[Column[Protein]]:
        of_prey: list[Column[Prey]] = [
            Column("relation", str, lambda prey: prey.relation or None, blank=""),
            Column("papers", int, lambda prey: prey.papers if prey.relation else None),
            Column("via", str, lambda prey: prey.via.symbol if prey.via else None, blank=""),
        ]
        return [
            *(column.through(self.preys.get) for column in of_prey),
            Column("baits", int, self.bait_count),
            Column("sticky", bool, self.is_common, is_minor=True),
            Column("of_baits", int, lambda _: len(self.table.source.baits) or None, is_minor=True),
        ]

    def missed_table(self) -> Table:
        columns: list[Column[Prey]] = [
            Column("bait", str, lambda _: self.label),
            *(column.through(lambda prey: prey.protein) for column in (ID, SYMBOL)),
            Column("papers", int, lambda prey: prey.papers),
            Column("sources", int, lambda prey: prey.sources),
            Column("seen", bool, lambda prey: prey.protein in self.seen),
            self.table.value_column.through(lambda prey: prey.protein),
        ]
        return Table(columns, self.missed)

    @cached_property
    def summary(self) -> str:
        if not self.bait:
            if is_foreign(self.label):
                return f"The bait {self.label} is another organism's, so no prey is known for it."
            naming = parameter("bait", f"{self.label}=PROTEIN")
            return (
                f"The bait {self.label} is no protein's name. If it is one, say so with {naming}."
            )
        relations = [prey.relation for prey in self.preys.values()]
        known, near, novel = map(relations.count, ("known", "near", "novel"))
        name = (
            self.label if self.label == self.bait.symbol else f"{self.label} ({self.bait.symbol})"
        )
        return f"Preys of {name}: {known} known, {near} near it in the network, {novel} novel."

    def notes(self) -> list[str]:
        notes = [self.summary]
        if self.missed:
            names = examples(symbols(prey.protein for prey in self.missed))
            notes.append(f"Known partners that were missed ({len(self.missed):,}): {names}.")
        total = len(self.table.source.baits)
        common = list(filter(self.is_common, self.preys))
        if common:
            common.sort(key=lambda prey: -(self.bait_count(prey) or 0))
            counts = examples([f"{prey.symbol} ({self.bait_count(prey)})" for prey in common])
            notes.append(f"Hits for most of the {total} baits: {counts}.")
        return notes
