"""Which of a protein's terms, or of a pair's shared terms, are typical rather than merely rare."""

from functools import lru_cache

import numpy as np

from ppiscope.core.arrays import Floats, Ints, Ragged, group_sum, round_significant
from ppiscope.core.graph.network import Network
from ppiscope.core.ontology.corpus import Corpus

PARTNERS = 25  # how many of a protein's closest partners vote on its terms
LEAST_SUPPORT = 1 / PARTNERS  # so that a term that no partner has still has a rank
_REMEMBERED_PROTEINS = 1 << 15


class Typicality:
    """Ranks terms by their specificity, their evidence and their support among partners.

    `annotations` holds each protein's terms, and `evidence` numbers the evidence code of each.
    `closeness` has a value per edge. None depends on a measure or a method, so a pair has one
    answer everywhere.
    """

    def __init__(
        self,
        corpus: Corpus,
        annotations: Ragged,
        evidence: Ints,
        network: Network,
        closeness: Floats,
    ) -> None:
        self._corpus = corpus
        self._annotations = annotations
        self._evidence = evidence
        self._network = network
        self._closeness = closeness
        self._weights = lru_cache(_REMEMBERED_PROTEINS)(self._weigh)

    def direct_terms(self, protein: int) -> Ints:
        """Return the terms that the protein is annotated with, most typical first."""
        terms = np.unique(self._annotations[protein])
        return self._ranked(terms, self._corpus.closure[protein], self._weights(protein))

    def own_weights(self, protein: int) -> dict[int, float]:
        """Return the weight of each term of the protein's closure."""
        terms = self._corpus.closure[protein]
        weights = self._weights(protein)
        return dict(zip(terms.tolist(), weights.tolist(), strict=True))

    def shared_terms(self, first: int, second: int) -> Ints:
        """Return the shared terms with no shared descendant, most typical first; never the root."""
        closure = self._corpus.closure
        dag = self._corpus.dag
        terms = closure[first]
        second_terms = closure[second]
        if not len(second_terms):
            return second_terms
        in_second = second_terms.searchsorted(terms)
        in_first = second_terms.take(in_second, mode="clip") == terms
        shared = terms[in_first]
        in_second = in_second[in_first]
        is_leaf = dag.level[shared] > 0
        is_leaf[shared.searchsorted(dag.parents.gather(shared))] = False
        weights = self._weights(first)[in_first] * self._weights(second)[in_second]
        return self._ranked(shared[is_leaf], shared, weights)

    def _ranked(self, terms: Ints, closure: Ints, weights: Floats) -> Ints:
        """Sort terms by the heaviest term at or above each, then by their own weight.

        The evidence for one function is often spread over sibling terms, and adds up only in
        their ancestor. `closure` is sorted, holds all the ancestors, and has one weight each.
        """
        if len(terms) < 2:
            return terms
        ancestors = self._corpus.dag.ancestors
        lineages = weights[closure.searchsorted(ancestors.gather(terms))]
        ends = np.cumsum(ancestors.lengths[terms])
        heaviest = np.maximum.reduceat(lineages, ends - ancestors.lengths[terms])
        term_weights = lineages[ends - 1]  # a term is its own last ancestor
        return terms[np.lexsort((-terms, -term_weights, -heaviest))]

    def _weigh(self, protein: int) -> Floats:
        """Return IC² × kinds of evidence × support, for each term of the protein's closure."""
        terms = self._corpus.closure[protein]
        support = self._support(protein, terms) + LEAST_SUPPORT
        evidence = self._kinds_of_evidence(protein, terms)
        return round_significant(self._corpus.ic[terms] ** 2 * evidence * support)

    def _kinds_of_evidence(self, protein: int, terms: Ints) -> Floats:
        """Count the evidence codes that the protein has at or below each term."""
        ancestors = self._corpus.dag.ancestors
        codes = self._evidence[self._annotations.span(protein)]
        annotation, position = ancestors.expand(self._annotations[protein])
        has_code = np.zeros((len(terms), codes.max(initial=0) + 1))
        has_code[np.searchsorted(terms, ancestors.values[position]), codes[annotation]] = 1
        return np.asarray(has_code.sum(axis=1))

    def _support(self, protein: int, terms: Ints) -> Floats:
        """Return the share of the protein's closest annotated partners that have each term."""
        network = self._network
        closure = self._corpus.closure
        if protein >= network.protein_count:
            return np.zeros(len(terms))
        partners = network.neighbours[protein]
        closeness = self._closeness[network.edges_of(protein)]
        closeness = np.where(self._corpus.annotated[partners], closeness, 0)
        if not closeness.any():
            return np.zeros(len(terms))
        closest = np.argsort(-closeness, kind="stable")[:PARTNERS]
        partners = partners[closest]
        votes = closeness[closest] / closeness[closest].sum()
        term_votes = np.repeat(votes, closure.lengths[partners])
        return group_sum(closure.gather(partners), term_votes, closure.width)[terms]
