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
    """For each list: its contenders' features, and each one's share of what is sought."""
    dataset, settings = api.open_dataset("starter"), api.Weighting()
    walk, aspects = dataset.walk(settings), network_aspects(dataset, settings)
    pathways = in_network(dataset, gmt_sets(data / REACTOME), *PATHWAY_SIZES)[0::2]
    found = []
    for trial in (*trials(dataset, pathways, False), *trials(dataset, pathways, True)):
        values = features(walk, aspects, trial.given)
        best = np.argsort(-values, axis=0, kind="stable")[:CONTENDERS]
        rows = np.setdiff1d(np.delete(best, FEATURES.index("stickiness"), axis=1), trial.given)
        found.append((values[rows], np.isin(rows, trial.sought) / len(trial.sought)))
    return found


def fit(lists: list[tuple[Floats, Floats]]) -> Floats:
    def loss(weights: Floats) -> tuple[float, Floats]:
        total, slope = 0.0, np.zeros(len(weights))
        for values, sought in lists:
            log_chances = log_softmax(values @ weights)
            total -= sought @ log_chances
            slope += (sought.sum() * np.exp(log_chances) - sought) @ values
        return total, slope

    return np.asarray(minimize(loss, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x)


if __name__ == "__main__":
    print(fit(examples(Path(sys.argv[1]))).round(2).tolist()) if sys.argv[1:] else sys.exit(__doc__)
