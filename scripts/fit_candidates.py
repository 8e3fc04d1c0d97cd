"""Print the WEIGHTS of core/methods/ranking/candidates.py: fit_candidates.py DATA

They maximise the chance of drawing a sought protein, on the starter and on every second pathway of
Reactome. The other pathways, the diseases and the other networks are left for validation.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from gold_standards import REACTOME, gmt_sets, in_network
from list_checks import trials
from ppiscope import api
from ppiscope.analysis.gene_sets.go import network_aspects
from ppiscope.core.arrays import Floats
from ppiscope.core.methods.ranking.candidates import FEATURES, features

PATHWAY_SIZES = 15, 100
CONTENDERS = 400  # by each feature; no other protein could reach the top


def examples(data: Path) -> list[tuple[Floats, Floats]]:
    """Return each list's contenders' features, and each contender's share of what is sought."""
    dataset = api.open_dataset("starter")
    settings = api.Weighting()
    walk = dataset.walk(settings)
    aspects = network_aspects(dataset, settings)
    pathways = in_network(dataset, gmt_sets(data / REACTOME), *PATHWAY_SIZES)[0::2]
    lists = []
    for is_noisy in (False, True):
        for trial in trials(dataset, pathways, is_noisy):
            values = features(walk, aspects, trial.listed)
            best_by_feature = np.argsort(-values, axis=0, kind="stable")[:CONTENDERS]
            contenders = np.delete(best_by_feature, FEATURES.index("stickiness"), axis=1)
            rows = np.setdiff1d(contenders, trial.listed)
            lists.append((values[rows], np.isin(rows, trial.sought) / len(trial.sought)))
    return lists


def fit(lists: list[tuple[Floats, Floats]]) -> Floats:
    """Return the weights that minimise the softmax cross-entropy of the sought proteins."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        total = 0.0
        slope = np.zeros(len(weights))
        for values, sought in lists:
            log_chances = log_softmax(values @ weights)
            total -= sought @ log_chances
            slope += (sought.sum() * np.exp(log_chances) - sought) @ values
        return total, slope

    return np.asarray(minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    fitted = fit(examples(Path(sys.argv[1])))
    print(fitted.round(2).tolist())
