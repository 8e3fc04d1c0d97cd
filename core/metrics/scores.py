"""Metrics for similarities (ROC, CESSM), complexes and function prediction (CAFA's F-max)."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Floats, Ints, run_starts
from ppiscope.core.methods.clustering.novelty import MATCH

RESOLUTION_BINS = 100
# Some draws are repeats, or known interactions.
_DRAWS_PER_PAIR = 20
_SPARE_DRAWS = 100


@dataclass(frozen=True)
class ComplexScores:
    """The scores of predicted complexes against reference ones, from `score_complexes`."""

    precision: float = 0
    recall: float = 0
    f_measure: float = 0
    sensitivity: float = 0
    ppv: float = 0
    accuracy: float = 0
    mmr: float = 0
    composite: float = 0


def harmonic_mean(first: float, second: float) -> float:
    return 2 * first * second / (first + second) if first + second else 0.0


def score_complexes(
    predicted: Sequence[Collection[Hashable]], reference: Sequence[Collection[Hashable]]
) -> ComplexScores:
    """Score by Sn, PPV and accuracy (Brohée and van Helden 2006) and MMR (Nepusz et al. 2012)."""
    from scipy.optimize import linear_sum_assignment

    complexes_of: defaultdict[Hashable, list[int]] = defaultdict(list)
    for row, members in enumerate(reference):
        for protein in members:
            complexes_of[protein].append(row)
    overlap = np.zeros((len(reference), len(predicted)))
    for column, members in enumerate(predicted):
        for protein in members:
            overlap[complexes_of[protein], column] += 1
    if not overlap.any():
        return ComplexScores()
    sizes = np.array([len(members) for members in reference])
    affinity = overlap**2 / np.outer(sizes, [len(members) for members in predicted])
    matches = affinity >= MATCH
    precision = float(matches.any(axis=0).mean())
    recall = float(matches.any(axis=1).mean())
    sensitivity = float(overlap.max(axis=1).sum() / sizes.sum())
    ppv = float(overlap.max(axis=0).sum() / overlap.sum())
    gains = (affinity * matches)[:, matches.any(axis=0)]
    mmr = float(gains[linear_sum_assignment(gains, maximize=True)].sum() / len(reference))
    f_measure = harmonic_mean(precision, recall)
    accuracy = (sensitivity * ppv) ** 0.5
    composite = f_measure + accuracy + mmr
    return ComplexScores(precision, recall, f_measure, sensitivity, ppv, accuracy, mmr, composite)


def roc(positives: Floats, negatives: Floats) -> tuple[Floats, Floats, float]:
    """Return the ROC curve's false and true positive rates, and its area. Ties move together."""
    scores = np.concatenate([positives, negatives])
    order = np.argsort(-scores, kind="stable")
    accepted = np.append(run_starts(scores[order]), len(scores))
    is_positive = order < len(positives)
    true_positives = np.append(0, np.cumsum(is_positive))[accepted]
    true_rate = true_positives / len(positives)
    false_rate = (accepted - true_positives) / len(negatives)
    return false_rate, true_rate, float(np.trapezoid(true_rate, false_rate))


def pearson(first: Floats, second: Floats) -> float:
    """Return Pearson's correlation; NaN if either side is constant."""
    varies = len(first) > 1 and np.ptp(first) > 0 and np.ptp(second) > 0
    return float(np.corrcoef(first, second)[0, 1]) if varies else np.nan


def binned_means(by: Floats, values: Floats) -> Floats:
    """Return the mean of `values` in bins of equal count, by rising `by`."""
    bins = np.array_split(values[np.argsort(by, kind="stable")], min(RESOLUTION_BINS, len(by)))
    return np.array([part.mean() for part in bins])


def random_pairs(pool: Ints, avoided: Ints, count: int, seed: int) -> Ints:
    """Draw up to `count` distinct pairs of different proteins of `pool`, none in `avoided`."""
    if not len(pool):
        return np.zeros((0, 2), dtype=int)

    def keys(pairs: Ints) -> Ints:
        return np.asarray((np.sort(pairs) * (1 << 32, 1)).sum(axis=1))

    draws = _DRAWS_PER_PAIR * count + _SPARE_DRAWS
    drawn = np.sort(np.random.default_rng(seed).choice(pool, (draws, 2)))
    _, first_seen = np.unique(keys(drawn), return_index=True)
    drawn = drawn[np.sort(first_seen)]
    is_usable = (drawn[:, 0] != drawn[:, 1]) & ~np.isin(keys(drawn), keys(avoided))
    return np.asarray(drawn[is_usable][:count])


def f_max(predictions: Iterable[Floats], truths: Sequence[Collection[int]]) -> float:
    """Return CAFA's protein-centred F-max. A prediction scores every term from 0 to 1."""
    cutoffs = np.arange(1, 101) / 100
    precision, recall, answered = np.zeros((3, len(cutoffs)))
    for scores, truth in zip(predictions, truths, strict=True):
        predicted = len(scores) - np.searchsorted(np.sort(scores), cutoffs)
        right = (scores[list(truth), None] >= cutoffs).sum(axis=0)
        precision += right / np.maximum(predicted, 1)
        recall += right / len(truth)
        answered += predicted > 0
    mean_precision = precision / np.maximum(answered, 1)
    mean_recall = recall / len(truths)
    return max(map(harmonic_mean, mean_precision, mean_recall))
