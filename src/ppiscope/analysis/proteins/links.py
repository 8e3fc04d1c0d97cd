"""The evidence between two proteins that needs no ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Assay, Protein, Term, link_word, numbers_of
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.analysis.gene_sets.base import SMALLEST_PATHWAY, Library, TermUse
from ppiscope.analysis.gene_sets.go import go_aspect
from ppiscope.analysis.gene_sets.listed import stored_libraries
from ppiscope.analysis.names.find import ProteinLike, find_protein
from ppiscope.analysis.proteins.similarity import similarity
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.blend import Blend
from ppiscope.core.ontology.pathways import LARGEST_PATHWAY
from ppiscope.core.text import listed
from ppiscope.data.formats.set_matching import COMPLEXES

_MOST_SETS = 5
_MOST_NAMED = 3  # methods, and papers, in the opening sentence


@dataclass(frozen=True, eq=False)
class Link:
    a: Protein
    b: Protein
    settings: Ranking
    edge: int | None
    experiments: list[Assay]
    sources: list[str]  # the databases and files that give the edge
    confidence: float
    similarity: float
    shared_terms: list[TermUse]  # most typical first
    why_unannotated: list[str]  # a sentence for each protein that has no terms
    shared_complexes: list[Term]  # the smallest first
    shared_pathways: list[Term]
    shared_family: str  # of paralogues; empty if they have none

    @property
    def word(self) -> str:
        return link_word(self.edge is not None)

    @property
    def is_only_a_paralogue(self) -> bool:
        return bool(self.shared_family) and self.edge is None and self.a != self.b

    def in_common(self) -> list[str]:
        """A sentence each for the best complex, pathway and GO term that they share."""
        sentences = [f"Both are in the {term.name}." for term in self.shared_complexes[:1]]
        sentences += [
            f'Both are in the pathway "{term.name}".' for term in self.shared_pathways[:1]
        ]
        sentences += [
            f'Both are annotated with "{use.term.name}".' for use in self.shared_terms[:1]
        ]
        if self.is_only_a_paralogue:
            family = f"{self.b.symbol} may be only a paralogue: both belong to {self.shared_family}"
            sentences.insert(0, f"{family}, and so are annotated alike.")
        return sentences

    def statement(self) -> str:
        """Whether the two interact, and by which experiments and papers, as one sentence."""
        pair = f"{self.a.symbol} and {self.b.symbol}"
        if self.a == self.b:
            return f"Both names mean {self.a.symbol}."
        if self.edge is None:
            return f"{pair} have no recorded interaction in this dataset."
        methods = Counter(e.method for e in self.experiments if e.method)
        papers = list(dict.fromkeys(e.citation for e in reversed(self.experiments) if e.paper))
        if not (methods or papers):
            sources = listed(self.sources or ["the network's files"])
            return f"{pair} interact according to {sources}, with no experiment or paper named."
        sentence = f"{pair} interact, as shown"
        if methods:
            sentence += f" by {_first_few([method for method, _ in methods.most_common()])}"
        if papers:
            noun = "paper" if len(papers) == 1 else "papers"
            sentence += f" in {len(papers)} {noun} ({_first_few(papers)})"
        return f"{sentence}."


def find_link(
    dataset: Dataset, a: ProteinLike, b: ProteinLike, settings: Ranking | None = None
) -> Link:
    """Look up what joins two proteins. It is quick, as it scores only this pair.

    Args:
        dataset: An open dataset.
        a, b: Names or `Protein`s.
        settings: The aspect, evidence filter and measure; by default `Blend()`.

    Returns:
        Their edge's experiments, if they have one, and their similarity and shared terms.
    """
    first, second = find_protein(dataset, a), find_protein(dataset, b)
    settings = settings or Blend()
    aspect, edge = go_aspect(dataset, settings), dataset.network.edge(first.number, second.number)
    shared_terms = aspect.shared_terms(first, second)
    causes = dict.fromkeys(aspect.why_none(protein) for protein in (first, second))
    stored, families = stored_libraries(dataset), dataset.evidence.families(numbers_of([first]))
    return Link(
        first,
        second,
        settings,
        edge,
        [] if edge is None else dataset.experiments(edge),
        [] if edge is None else dataset.sources(edge) or [],
        nan if edge is None else float(dataset.confidence[edge]),
        similarity(dataset, first, second, settings),
        shared_terms,
        [cause for cause in causes if cause],
        _shared_sets([complex_library(dataset)], first, second),
        _shared_sets([stored[name] for name in dataset.manifest.pathway_libraries], first, second),
        next((name for name, members in families.items() if second.number in members), ""),
    )


def _shared_sets(libraries: Sequence[Library], a: Protein, b: Protein) -> list[Term]:
    """Those that are named for a disease, or are a single step of a pathway, come last."""
    found = []
    for library in libraries:
        sets, is_of_disease = library.sets, library.is_of_disease()
        for index in np.intersect1d(
            sets.memberships[a.number], sets.memberships[b.number]
        ).tolist():
            size, is_pathway = int(sets.sizes[index]), library.name != COMPLEXES
            if size <= LARGEST_PATHWAY:
                is_step = is_pathway and size < SMALLEST_PATHWAY
                found.append(((is_of_disease[index], is_step, size), library, index))
    found.sort(key=lambda own: own[0])
    return list(dict.fromkeys(library.term(index) for _, library, index in found[:_MOST_SETS]))


def _first_few(words: Sequence[str]) -> str:
    if len(words) <= _MOST_NAMED + 1:
        return listed(words)
    return listed([*words[:_MOST_NAMED], f"{len(words) - _MOST_NAMED} others"])
