"""What the analyses of a list find in lists whose truth is known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

import numpy as np

from gold_standards import Members
from ppiscope import api
from ppiscope.analysis.gene_sets.go import network_aspects
from ppiscope.core.arrays import Floats, Ints, best_first
from ppiscope.core.methods.ranking.candidates import candidate_scores
from ppiscope.core.stats.modules import find_groups, levels_of

SEED = 11
LISTS, LIST_SIZE = 200, 200
TOP = 25


def _random_list(dataset: api.Dataset, random: np.random.Generator, by_degree: bool) -> Ints:
    degree = dataset.network.degree
    chances = degree if by_degree else degree > 0
    return random.choice(len(degree), LIST_SIZE, replace=False, p=chances / chances.sum())


def _groups(dataset: api.Dataset, weights: Floats, proteins: Ints) -> list[set[int]]:
    pool = np.flatnonzero(dataset.network.degree)
    levels = levels_of(dataset.network, weights)
    found, _ = find_groups(dataset.network, levels, np.unique(proteins), pool, seed=1)
    return [set(group.members.tolist()) for group in found]


def false_groups(dataset: api.Dataset, by_degree: bool) -> float:
    """The share of random lists that show a group."""
    random, weights = np.random.default_rng(SEED), api.Refined().weights(dataset.evidence)
    lists = (_random_list(dataset, random, by_degree) for _ in range(LISTS))
    return mean(bool(_groups(dataset, weights, proteins)) for proteins in lists)


def found_complexes(dataset: api.Dataset, complexes: Sequence[Members], by_degree: bool) -> float:
    """The share found at Jaccard 0.5, with three quarters of each hidden in a random list."""
    random, weights = np.random.default_rng(SEED), api.Refined().weights(dataset.evidence)
    found = []
    for members in complexes:
        hidden = random.choice(members, round(0.75 * len(members)), replace=False)
        proteins = np.append(hidden, _random_list(dataset, random, by_degree))
        truth = set(hidden.tolist())
        groups = _groups(dataset, weights, proteins)
        found.append(any(2 * len(group & truth) >= len(group | truth) for group in groups))
    return mean(found)


@dataclass(frozen=True)
class Trial:
    """Half of a set, perhaps with as many random proteins, and the half that is sought."""

    given: Ints
    sought: Ints

    def recall(self, scores: Floats) -> float:
        found = np.isin(best_first(scores)[:TOP], self.sought)
        return float(found.sum() / min(TOP, len(self.sought)))


def trials(dataset: api.Dataset, sets: Sequence[Members], is_noisy: bool) -> Iterator[Trial]:
    halving, noise = np.random.default_rng(SEED), np.random.default_rng(SEED + 1)
    for members in sets:
        given, sought = np.split(halving.permutation(members), [len(members) // 2])
        others = np.setdiff1d(np.flatnonzero(dataset.network.degree), members)
        strays = noise.choice(others, len(given) if is_noisy else 0, replace=False)
        yield Trial(np.union1d(given, strays), sought)


def candidate_recalls(
    dataset: api.Dataset, sets: Sequence[Members], is_noisy: bool
) -> tuple[float, float]:
    """Measure the mean recall of the candidates, and that of the walk alone as a baseline."""
    walk, aspects = dataset.walk(api.Weighting()), network_aspects(dataset, api.Weighting())
    recalls = [
        (
            trial.recall(candidate_scores(walk, aspects, trial.given)),
            trial.recall(walk.shares(trial.given)),
        )
        for trial in trials(dataset, sets, is_noisy)
    ]
    ours, theirs = np.mean(recalls, axis=0).tolist()
    return ours, theirs
