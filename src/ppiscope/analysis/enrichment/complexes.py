"""The known complexes that a list holds more of than chance would give."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, numbers_of, symbols
from ppiscope.analysis.enrichment.enriched_sets import EnrichedSet, enriched_set
from ppiscope.analysis.enrichment.options import MAX_Q
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.core.arrays import Ints
from ppiscope.core.stats.overrepresentation import Background
from ppiscope.core.stats.set_tests import Hits, discoveries, tested_sets


@dataclass(frozen=True, eq=False)
class FoundComplex(EnrichedSet):
    """A known complex among the hits, with the subunits that it lacks.

    Its `size` counts subunits, each once however many paralogues can fill its place. A bait and
    untested subunits count too, though not in its test.
    """

    lacking: list[list[Protein]]  # each missing subunit's paralogues

    @property
    def missing(self) -> list[Protein]:
        return [protein for paralogues in self.lacking for protein in paralogues]

    @property
    def found(self) -> int:
        """How many of its subunits are there."""
        return self.size - len(self.lacking)

    @property
    def missing_names(self) -> list[str]:
        return ["/".join(symbols(paralogues)) for paralogues in self.lacking]


def complexes_in(
    dataset: Dataset,
    hits: Sequence[Protein],
    background: Sequence[Protein] | None,
    present: Collection[Protein] = (),
) -> list[FoundComplex]:
    """Find the enriched complexes by the hypergeometric test, the best matched first.

    The `present` proteins, such as a bait, are not missing but count in no test.
    """
    library = complex_library(dataset)
    unordered_hits = Hits("", np.sort(numbers_of(hits)), np.ones(len(hits)))
    universe = _universe(dataset, background)
    tests = tested_sets(universe, unordered_hits, library.is_complex(), greatest_p=MAX_Q, least=2)
    seen = {*hits, *present}
    complexes = []
    for discovery in discoveries([tests], MAX_Q):
        enriched = enriched_set(library, tests, discovery, tests.hits(discovery.row))
        members = sorted(map(dataset.protein, enriched.members.tolist()), key=attrgetter("symbol"))
        subunits = _subunits_of(dataset, members)
        lacking = [paralogues for paralogues in subunits if seen.isdisjoint(paralogues)]
        if len(subunits) - len(lacking) > 1:  # several paralogues of one subunit are only a family
            seen_members = [member for member in members if member in seen]
            by_subunits = replace(enriched, proteins=seen_members, size=len(subunits))
            complexes.append(FoundComplex(**vars(by_subunits), lacking=lacking))
    complexes.sort(key=lambda known: -len(known.proteins) * known.found / known.size)
    return _with_variants_folded(complexes)


def _subunits_of(dataset: Dataset, members: list[Protein]) -> list[list[Protein]]:
    """Group a complex's members into subunits, only once for all of a table's comparisons."""
    known: dict[tuple[Protein, ...], list[list[Protein]]] = dataset.remember("subunits", dict)
    key = tuple(members)
    if key not in known:
        known[key] = complex_library(dataset).subunits(members)
    return known[key]


def _universe(dataset: Dataset, background: Sequence[Protein] | None) -> Background:
    """Make the background, in which a protein of no complex is as good a draw as any."""

    def among(numbers: Ints) -> Background:
        return Background(complex_library(dataset).sets, numbers, keeps_uncovered=True)

    if background:
        return among(numbers_of(background))
    every_protein = np.arange(dataset.manifest.known_proteins)
    return dataset.remember("all for complexes", lambda: among(every_protein))


def _with_variants_folded(complexes: list[FoundComplex]) -> list[FoundComplex]:
    kept: list[FoundComplex] = []
    for known in complexes:
        better = next((better for better in kept if _is_variant(known, better)), None)
        if better is None:
            kept.append(known)
        elif known.term not in (better.term, *better.folded):
            better.under.append(known)
    return kept


def _is_variant(known: FoundComplex, better: FoundComplex) -> bool:
    """Tell whether a better complex has all of this one's hits, or its term and most of them."""
    shared = len(set(known.proteins).intersection(better.proteins))
    if known.term == better.term:
        return 2 * shared > len(known.proteins)
    return shared == len(known.proteins)
