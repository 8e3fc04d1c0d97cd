"""Fit the reliability of `predict`, and write it into the package: fit_prediction.py DATA

Some proteins lose all their terms and others half of them. For each kind and aspect, a regression
learns how often an offered term is among the lost ones.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from logistic import fit_logistic

from fit_blend import FITTED_QUARTER
from generated import write_fitted
from gold_standards import quarter_of
from ppiscope import api
from ppiscope.analysis.evaluation.blinding import with_annotations
from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.core.methods.ranking.prediction import poll
from ppiscope.core.ontology.settings import ASPECTS
from real_datasets import HUMAN, YEAST, open_shelf

PROTEINS = 500  # from each network


@dataclass(frozen=True)
class HiddenTerms:
    """A dataset in which some proteins have lost terms."""

    whole: api.Dataset
    blinded: api.Dataset
    settings: api.Weighting
    proteins: list[int]

    def kind(self, protein: int) -> str:
        is_annotated = self.blinded.corpus(self.settings).annotated[protein]
        return "annotated" if is_annotated else "unannotated"

    def lost(self, protein: int) -> Ints:
        """Return the terms that a protein has lost, by their numbers in the dataset."""
        before = self.whole.corpus(self.settings)
        after = self.blinded.corpus(self.settings)
        terms_before = before.source_terms[before.closure[protein]]
        terms_after = after.source_terms[after.closure[protein]]
        return np.setdiff1d(terms_before, terms_after)


def hide_terms(dataset: api.Dataset, aspect: str, quarter: int) -> HiddenTerms:
    """Sample proteins from one quarter, and hide all of their terms and half of them in turn."""
    settings = api.Weighting(aspect=aspect)
    table = dataset.annotations
    random = np.random.default_rng(0)
    annotated = np.flatnonzero(dataset.corpus(settings).annotated[: dataset.network_size]).tolist()
    pool = [number for number in annotated if quarter_of(dataset.protein(number)) == quarter]
    proteins = random.permutation(pool)[:PROTEINS].tolist()
    kept = table.in_scope(settings)
    for turn, protein in enumerate(proteins):
        rows = table.rows_of(protein)
        terms = random.permutation(np.unique(table.term[rows][kept[rows]]))
        kept_count = len(terms) // 2 if turn % 2 else 0
        kept[rows] &= np.isin(table.term[rows], terms[:kept_count])
    return HiddenTerms(dataset, with_annotations(dataset, kept), settings, proteins)


def main(data: str) -> None:
    labelled: defaultdict[tuple[str, str], list[tuple[Floats, Bools]]] = defaultdict(list)
    with open_shelf(data) as shelf:
        for name in (*HUMAN, *YEAST):
            for aspect in ASPECTS:
                trial = hide_terms(shelf.dataset(name), aspect, FITTED_QUARTER)
                corpus = trial.blinded.corpus(trial.settings)
                propagation = trial.blinded.propagation(api.Blend(aspect=aspect))
                for protein in trial.proteins:
                    votes = poll(corpus, propagation, protein)
                    is_new = ~np.isin(votes.terms, corpus.closure[protein]) & (votes.lift > 1)
                    is_right = np.isin(corpus.source_terms[votes.terms], trial.lost(protein))
                    example = votes.features()[is_new, :-1], is_right[is_new]
                    labelled[aspect, trial.kind(protein)].append(example)
    weights: dict[str, dict[str, list[float]]] = {aspect: {} for aspect in ASPECTS}
    for (aspect, kind), examples in sorted(labelled.items()):
        features, labels = zip(*examples, strict=True)
        fitted = fit_logistic(np.vstack(features), np.concatenate(labels))
        weights[aspect][kind] = fitted.round(3).tolist()
    about = "The weights of `TermVotes.features`, from scripts/fit_prediction.py."
    write_fitted("prediction", about, WEIGHTS=weights)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1])
