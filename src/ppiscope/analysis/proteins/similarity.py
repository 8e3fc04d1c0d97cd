"""Scoring the GO similarity of named pairs of proteins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.gene_sets.go import go_aspect
from ppiscope.analysis.names.find import ProteinLike, find_protein
from ppiscope.analysis.names.resolve import prefetch, resolve
from ppiscope.analysis.result import Result
from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.ontology.similarity.measures import MEASURES

_NO_PROTEIN = -1  # in place of a protein's number


class PairMember(NamedTuple):
    """A name that stands in some pairs, and the protein that it means."""

    name: str  # the protein's id, or the text as it was given if that matches no one protein
    protein: Protein | None
    is_ambiguous: bool = False
    why_unannotated: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Similarities(Result):
    """The scores of some pairs. They are kept in arrays, since there may be millions."""

    dataset: Dataset
    settings: Weighting
    members: list[PairMember]  # one for each distinct name
    pairs: Ints  # for each pair, a row of two indexes into `members`
    scores: Floats  # NaN where either name has no protein, or no terms
    file_options: Mapping[str, Any]  # those that named the pairs' file, if there was one


def score_numbers(
    dataset: Dataset, pairs: Ints, weighting: Weighting, monitor: Monitor = SILENT
) -> Floats:
    """Score each row of two protein numbers. A score is NaN if undefined, or if either is -1."""
    is_matched = (pairs >= 0).all(axis=1)
    matched = pairs[is_matched]
    corpus = dataset.corpus_for(matched.ravel(), weighting)
    measure = MEASURES[weighting.measure]
    a_numbers, b_numbers = np.ascontiguousarray(matched.T)
    scores = np.full(len(pairs), np.nan)
    scores[is_matched] = measure.score(corpus, a_numbers, b_numbers, weighting.combine, monitor)
    return scores


def similarity(
    dataset: Dataset, a: ProteinLike, b: ProteinLike, weighting: Weighting | None = None
) -> float:
    """Score the GO semantic similarity of one pair.

    The default is the best-match average of ICND (Cho et al. 2013). `MEASURES` has the others,
    such as Resnik's, Lin's and Wang's, each with its source.

    Args:
        dataset: An open dataset.
        a, b: Names or `Protein`s.
        weighting: The measure, aspect and evidence filter; by default ICND in BP.

    Returns:
        The value on the measure's own scale; NaN if either protein has no terms.

    Example:
        >>> similarity(human, "MCM2", "MCM3") > similarity(human, "MCM2", "INS")
        True
    """
    pair = [find_protein(dataset, a).number, find_protein(dataset, b).number]
    [score] = score_numbers(dataset, np.array([pair]), weighting or Weighting())
    return float(score)


def similarities(
    dataset: Dataset,
    pairs: Iterable[tuple[ProteinLike, ProteinLike]],
    weighting: Weighting | None = None,
    *,
    monitor: Monitor = SILENT,
    source: Mapping[str, Any] | None = None,
) -> Similarities:
    """Score the GO similarity of many pairs.

    Args:
        dataset: An open dataset.
        pairs: Each is two names or `Protein`s. A name that does not match is no error.
        weighting: The measure, aspect and evidence filter.
        monitor: Takes progress, and can cancel.
        source: The options that named the pairs' file, for the recorded command.

    Returns:
        A row for each pair, in order. Where there is no score, `note` says why.
    """
    weighting = Weighting.within(weighting or Weighting())
    names = list(chain.from_iterable(pairs))
    distinct_names = list(dict.fromkeys(names))
    members = _match_members(dataset, distinct_names, weighting)
    index_of = {name: index for index, name in enumerate(distinct_names)}
    index_pairs = np.fromiter(map(index_of.__getitem__, names), int, len(names)).reshape(-1, 2)
    numbers = [member.protein.number if member.protein else _NO_PROTEIN for member in members]
    number_pairs = np.array(numbers, dtype=int)[index_pairs]
    scores = score_numbers(dataset, number_pairs, weighting, monitor)
    return Similarities(dataset, weighting, members, index_pairs, scores, source or {})


def _match_members(
    dataset: Dataset, names: list[ProteinLike], weighting: Weighting
) -> list[PairMember]:
    """Find each name's protein and, if that has no terms to score, the cause."""
    aspect = go_aspect(dataset, weighting)
    annotations = dataset.annotations
    has_terms = np.zeros(annotations.protein_count, dtype=bool)
    has_terms[annotations.protein[annotations.in_scope(aspect.scope)]] = True

    def match(name: ProteinLike) -> PairMember:
        if isinstance(name, Protein):
            protein = find_protein(dataset, name)
        else:
            proteins = resolve(dataset, name).proteins
            if len(proteins) != 1:
                return PairMember(str(name), None, is_ambiguous=len(proteins) > 1)
            [protein] = proteins
        if has_terms[protein.number]:
            return PairMember(protein.id, protein)
        return PairMember(protein.id, protein, why_unannotated=aspect.why_none(protein))

    prefetch(dataset, (name for name in names if isinstance(name, str)))
    return [match(name) for name in names]
