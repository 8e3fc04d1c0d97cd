"""Fit the reliability of `predict`, and write it into the package: fit_prediction.py DATA

Some proteins lose all their terms and others half of them. For each kind and aspect, a regression
learns how often an offered term is among the lost ones.
"""

import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from logistic import fit_logistic

from fit_blend import FITTED_QUARTER
from generated import write_fitted
from ppiscope import api
from ppiscope.analysis.evaluation.common import with_annotations
from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.core.methods.ranking.prediction import poll
from ppiscope.core.ontology.settings import ASPECTS
from real_datasets import HUMAN, YEAST, open_shelf

PROTEINS = 500  # from each network


@dataclass(frozen=True)
class Trial:
    """A dataset in which some proteins have lost terms."""

    whole: api.Dataset
    blinded: api.Dataset
    settings: api.Weighting
    proteins: list[int]

    def kind(self, protein: int) -> str:
        is_annotated = self.blinded.corpus(self.settings).annotated[protein]
        return "annotated" if is_annotated else "unannotated"

    def lost(self, protein: int) -> Ints:
        """As the dataset numbers its terms."""
        before, after = (own.corpus(self.settings) for own in (self.whole, self.blinded))
        return np.setdiff1d(*(own.source_terms[own.closure[protein]] for own in (before, after)))


def hide_terms(dataset: api.Dataset, aspect: str, quarter: int) -> Trial:
    settings, table, random = (
        api.Weighting(aspect=aspect),
        dataset.annotations,
        np.random.default_rng(0),
    )
    annotated = np.flatnonzero(dataset.corpus(settings).annotated[: dataset.network_size]).tolist()
    pool = [n for n in annotated if zlib.crc32(dataset.protein(n).symbol.encode()) % 4 == quarter]
    proteins = random.permutation(pool)[:PROTEINS].tolist()
    kept = table.in_scope(settings)
    for turn, protein in enumerate(proteins):
        rows = table.rows_of(protein)
        terms = random.permutation(np.unique(table.term[rows][kept[rows]]))
        kept[rows] &= np.isin(table.term[rows], terms[: len(terms) // 2 * (turn % 2)])
    return Trial(dataset, with_annotations(dataset, kept), settings, proteins)


def main(data: str) -> None:
    labelled: defaultdict[tuple[str, str], list[tuple[Floats, Bools]]] = defaultdict(list)
    with open_shelf(data) as shelf:
        for name in (*HUMAN, *YEAST):
            for aspect in ASPECTS:
                trial = hide_terms(shelf.dataset(name), aspect, FITTED_QUARTER)
                corpus = trial.blinded.corpus(trial.settings)
                propagation = trial.blinded.propagation(api.Blend(aspect=aspect))
                for protein in trial.proteins:
                    found = poll(corpus, propagation, protein)
                    is_new = ~np.isin(found.terms, corpus.closure[protein]) & (found.lift > 1)
                    is_right = np.isin(corpus.source_terms[found.terms], trial.lost(protein))
                    example = found.features()[is_new, :-1], is_right[is_new]
                    labelled[aspect, trial.kind(protein)].append(example)
    weights: dict[str, dict[str, list[float]]] = {aspect: {} for aspect in ASPECTS}
    for (aspect, kind), examples in sorted(labelled.items()):
        features, labels = zip(*examples, strict=True)
        weights[aspect][kind] = (
            fit_logistic(np.vstack(features), np.concatenate(labels)).round(3).tolist()
        )
    about = "The weights of `Poll.features`, from scripts/fit_prediction.py."
    write_fitted("prediction", about, WEIGHTS=weights)


if __name__ == "__main__":
    main(sys.argv[1]) if sys.argv[1:] else sys.exit(__doc__)
