"""The complexes of a dataset that stores no curated ones, derived from its annotations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term, symbols
from ppiscope.analysis.gene_sets.base import Library, TermUse
from ppiscope.analysis.gene_sets.go import PROTEIN_COMPLEX, GoAspect
from ppiscope.core.arrays import Bools, Ints, Ragged
from ppiscope.core.ontology.complexes import connected_core, subunits
from ppiscope.core.ontology.gene_sets import GeneSets
from ppiscope.core.ontology.settings import Scope
from ppiscope.data.formats.set_matching import COMPLEXES
from ppiscope.data.names.species import SHARE_SYMBOLS
from ppiscope.data.store import cache, contents, lookups

_LARGEST = 100  # a larger term is a kind of complex
_LARGEST_UNLINKED = 12
_FITTING = 0.5  # Jaccard index
_LEAST_DENSITY = 0.4  # of a term with terms below it; a sparser one pools several complexes
_CC = Scope(aspect="CC")
RESULT_KEY = cache.result_key("complexes", _CC)
_CONSERVED = "IBA"  # the evidence of a gene family's tree


@dataclass(frozen=True)
class DerivedComplexes(Library):
    """A term may stand for several complexes, such as each pair of a cyclin and its kinase."""

    dataset: Dataset

    name, title = COMPLEXES, "complexes from GO"

    @cached_property
    def _arrays(self) -> dict[str, Ints]:
        return self.dataset.cached(RESULT_KEY, lambda: derive(self.dataset))

    @cached_property
    def sets(self) -> GeneSets:
        arrays, proteins = self._arrays, self.dataset.manifest.known_proteins
        return GeneSets.of_members(Ragged(arrays["starts"], arrays["members"], proteins))

    @property
    def term_numbers(self) -> Ints:
        return self._arrays["terms"]

    def is_complex(self) -> Bools:
        return np.ones(len(self.sets), dtype=bool)

    def subunits(self, members: list[Protein]) -> list[list[Protein]]:
        is_vertebrate = self.dataset.species in SHARE_SYMBOLS
        ancestors = [self._yeast_genes[p.number] if is_vertebrate else set() for p in members]
        groups = subunits(symbols(members), ancestors, is_vertebrate)
        return [[members[index] for index in group] for group in groups]

    @cached_property
    def _yeast_genes(self) -> defaultdict[int, set[str]]:
        genes = defaultdict(set)
        if "yeast" in self.dataset.orthologue_species:
            for name, protein in lookups.orthologues_in(self.dataset.store, "yeast"):
                genes[protein].add(name)
        return genes

    def use(self, term: Term, evidence: tuple[str, ...] = ()) -> TermUse:
        return GoAspect(self.dataset, _CC).use(term, evidence)

    def terms_of(self, protein: Protein) -> list[TermUse]:
        codes = GoAspect(self.dataset, _CC).evidence_codes(protein)
        held = self.sets.memberships[protein.number]
        terms = dict.fromkeys(
            map(self.term, held[np.argsort(self.sets.sizes[held], kind="stable")])
        )
        return [self.use(term, codes[term.number]) for term in terms if term.number in codes]

    def why_none(self, protein: Protein) -> str:
        return "" if self.terms_of(protein) else f"GO puts {protein.symbol} in no complex."


def derive(dataset: Dataset) -> dict[str, Ints]:
    """Complex Portal's groups, the other terms' cores, and the cores of their conserved parts."""
    root = lookups.term_with_id(dataset.store, PROTEIN_COMPLEX)
    aspect = GoAspect(dataset, _CC)
    named = (
        (_best_term(aspect, term, members), members)
        for term, members in contents.curated_groups(dataset.store)
    )
    curated = [group for group in named if group[0] != root]
    codes, curated_terms = dataset.annotations.codes, {term for term, _ in curated}
    electronic = ("IEA",) if codes != ["IEA"] else ()
    cores = (core for core in _cores(dataset, electronic) if core[0] not in curated_terms)
    found = [*curated, *cores]
    if _CONSERVED in codes:
        others = tuple(code for code in codes if code != _CONSERVED)
        found += [core for core in _cores(dataset, others) if len(core[1]) > 2]
    # Of two terms with the same proteins, the later is the more specific.
    term_of = {tuple(members): term for term, members in sorted(found)}
    ordered = sorted(term_of, key=term_of.__getitem__)
    members = Ragged.from_lists(ordered, dataset.manifest.known_proteins)
    terms = np.array([term_of[own] for own in ordered], dtype=int)
    return {"terms": terms, "starts": members.starts, "members": members.values}


def _best_term(aspect: GoAspect, term: int, members: Sequence[int]) -> int:
    """Complex Portal files SRCAP's complex under "nucleosome". A term that fits it names it."""
    sets = aspect.sets
    held, shared = np.unique(sets.memberships.gather(np.array(members)), return_counts=True)
    jaccard = shared / (sets.sizes[held] + len(members) - shared) * aspect.is_complex()[held]
    numbers = aspect.term_numbers[held]
    if jaccard.max(initial=0) < _FITTING or (jaccard[numbers == term] >= _FITTING / 2).any():
        return term
    return int(numbers[jaccard == jaccard.max()][-1])


def _cores(dataset: Dataset, excluded: tuple[str, ...]) -> Iterator[tuple[int, list[int]]]:
    """A family or a kind of complex has no core. A small one may only lack recorded links."""
    aspect = GoAspect(dataset, _CC.changed(exclude_evidence=excluded))
    sets = aspect.sets
    assert sets.hierarchy is not None
    is_leaf = sets.hierarchy.children.lengths == 0
    fits = aspect.is_complex() & (sets.sizes > 1) & (sets.sizes <= _LARGEST)
    for index in np.flatnonzero(fits).tolist():
        members, term = sets.members[index], int(aspect.term_numbers[index])
        core = connected_core(members, dataset.network)
        pairs, links = len(core) * (len(core) - 1) / 2, len(dataset.network.edges_among(core))
        is_one_piece = is_leaf[index] or links >= _LEAST_DENSITY * pairs
        if 2 * len(core) >= len(members) and is_one_piece:
            yield term, core.tolist()
        elif is_leaf[index] and len(members) <= _LARGEST_UNLINKED:
            yield term, members.tolist()
