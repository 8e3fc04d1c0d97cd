"""A protein's card: what it does and where, in sentences, and then its main facts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.analysis.gene_sets.base import SMALLEST_PATHWAY, TermUse
from ppiscope.analysis.gene_sets.go import GoAspect, go_aspects
from ppiscope.analysis.gene_sets.listed import stored_libraries
from ppiscope.analysis.proteins.predict import PredictedTerm, predict
from ppiscope.core.ontology.evidence import EXPERIMENTAL
from ppiscope.core.ontology.settings import Scope, Weighting
from ppiscope.core.text import listed
from ppiscope.data.names.records import DISEASE, FAMILY, SUMMARY

_SENTENCES, _PATHWAYS, _PREDICTIONS = 3, 4, 2
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}\.)\s+(?=[A-Z])")
_LARGEST_COMPLEX = 65  # proteins; a larger term, such as "receptor complex", is only a kind
_NAMED = {"MF": 2, "BP": 3, "CC": 2}
_WITHOUT_EXPERIMENT, _MERE_BINDING, _MERE_REGULATION = 0.5, 0.2, 0.4  # of a term's weight
_LEAST_BESIDE_THE_BEST = 0.15
_SAYS_NOTHING = re.compile(
    r"((identical )?protein )?binding|protein homodimerization activity|"
    r"membrane|protein-containing complex"
)


@dataclass(frozen=True)
class Card:
    about: str  # two or three sentences
    origin: str  # where they come from
    facts: dict[str, list[str]]  # under Family, Complexes, Pathways and Rare diseases
    predictions: Sequence[PredictedTerm] = ()  # only for a protein with no known process

    @property
    def prediction(self) -> str:
        """Empty unless its associates suggest something."""
        guesses = [f"{own.term.name} ({own.reliability:.0%})" for own in self.predictions]
        if not guesses:
            return ""
        return f"Predicted from its associates, with reliability: {'; '.join(guesses)}."


def card_of(dataset: Dataset, protein: Protein, scope: Scope, said: dict[str, list[str]]) -> Card:
    aspects = go_aspects(dataset, scope)
    telling = {name: _telling_terms(aspect, protein) for name, aspect in aspects.items()}
    if SUMMARY in said:
        sentences = _SENTENCE_END.split(said[SUMMARY][0])
        about, origin = " ".join(sentences[:_SENTENCES]), "From the stored summary."
    elif about := _composed(protein, telling):
        origin = "Composed from its GO terms."
    else:
        about, origin = f"GO says nothing of what {protein.symbol} does.", ""
    complexes = complex_library(dataset).terms_of(protein)
    facts = {
        "Family": said.get(FAMILY, []),
        "Complexes": [use.term.name for use in complexes if use.size <= _LARGEST_COMPLEX],
        "Pathways": _pathways(dataset, protein),
        "Rare diseases": said.get(DISEASE, []),
    }
    predictions = []
    if protein.degree and not telling["BP"]:
        settings = Weighting(exclude_evidence=scope.exclude_evidence)
        predictions = [own for own in predict(dataset, protein, settings).terms if not own.known]
    return Card(
        about,
        origin,
        {title: own for title, own in facts.items() if own},
        predictions[:_PREDICTIONS],
    )


def _telling_terms(aspect: GoAspect, protein: Protein) -> list[str]:
    """The most typical of its own terms, of which none is above or below another."""
    corpus = aspect.dataset.corpus(aspect.scope)
    weights = aspect.dataset.typicality(aspect.scope).own_weights(protein.number)
    is_complex = aspect.is_complex()
    uses = {aspect.index_of(use.term.number) or 0: use for use in aspect.terms_of(protein)}
    merits = {
        index: weights[index] * _discount(use) / use.ic
        for index, use in uses.items()
        if use.ic > 0 and not (is_complex[index] or _SAYS_NOTHING.fullmatch(use.term.name))
    }
    kept: list[int] = []
    for index in sorted(merits, key=merits.__getitem__, reverse=True):
        ancestors = corpus.dag.ancestors
        is_kin = any(own in ancestors[index] or index in ancestors[own] for own in kept)
        if not is_kin and merits[index] >= _LEAST_BESIDE_THE_BEST * max(merits.values()):
            kept.append(index)
    # What follows a comma, as in "chromosome, telomeric region", would break up the sentence.
    names = dict.fromkeys(uses[index].term.name.partition(", ")[0] for index in kept)
    return list(names)[: _NAMED[aspect.name]]


def _discount(use: TermUse) -> float:
    discount = 1 if EXPERIMENTAL.intersection(use.evidence) else _WITHOUT_EXPERIMENT
    if use.term.name.endswith(" binding"):
        return discount * _MERE_BINDING
    return discount * (
        _MERE_REGULATION if use.term.name.startswith(("positive reg", "negative reg")) else 1
    )


def _composed(protein: Protein, telling: dict[str, list[str]]) -> str:
    bound = [name.removesuffix(" binding") for name in telling["MF"] if name.endswith(" binding")]
    others = [name for name in telling["MF"] if not name.endswith(" binding")]
    activities = [name for name in others if " activity" in name]
    roles = [name for name in others if name not in activities]
    by_verb = {"has": activities, "acts as a": roles, "binds": bound}
    functions = [f"{verb} {listed(names)}" for verb, names in by_verb.items() if names]
    clauses = [
        ", and ".join(functions),
        f"takes part in {listed(telling['BP'])}" if telling["BP"] else "",
        f"is found in the {listed(telling['CC'])}" if telling["CC"] else "",
    ]
    said = list(filter(None, clauses))
    return " ".join(f"{'It' if index else protein.symbol} {own}." for index, own in enumerate(said))


def _pathways(dataset: Dataset, protein: Protein) -> list[str]:
    """Each library's best in turn, leaving out those that are named for a disease."""
    ranked = []
    for name in dataset.manifest.pathway_libraries:
        library = stored_libraries(dataset)[name]
        is_of_disease = library.is_of_disease()
        terms = (use.term for use in library.terms_of(protein) if use.size >= SMALLEST_PATHWAY)
        own = [term.name for term in terms if not is_of_disease[term.number - library.first_number]]
        ranked += list(enumerate(own[:_PATHWAYS]))
    ranked.sort(key=lambda pair: pair[0])
    return list({name.casefold(): name for _, name in ranked}.values())[:_PATHWAYS]
