"""Scores against a gold standard, on cases small enough to work out on paper."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppiscope.core.metrics import scores

samples = st.lists(st.integers(0, 5).map(float), min_size=1, max_size=20).map(np.array)


@given(samples, samples)
def test_the_roc_area_is_the_mann_whitney_statistic(positives, negatives):
    wins = np.sign(positives[:, None] - negatives).mean() / 2 + 0.5
    assert scores.roc(positives, negatives)[2] == pytest.approx(wins)


def test_complex_scores_worked_out_on_paper():
    metrics = scores.score_complexes([{1, 2, 3}, {1, 2}, {8, 9}], [{1, 2, 3, 4}, {5, 6}])
    assert (metrics.precision, metrics.recall) == (2 / 3, 1 / 2)
    assert (metrics.sensitivity, metrics.ppv, metrics.mmr) == (3 / 6, 5 / 5, 0.75 / 2)
    assert metrics.composite == pytest.approx(4 / 7 + 0.5**0.5 + 0.375)
    assert scores.score_complexes([], [{1, 2}]).composite == 0


def test_f_max_averages_precision_over_answered_proteins_only():
    predictions = [np.array([0.9, 0.4, 0.4]), np.zeros(3)]
    assert scores.f_max(predictions, [[0], [1]]) == pytest.approx(2 * 1 * 0.5 / 1.5)


def test_resolution_bins_have_equal_counts():
    means = scores.binned_means(-np.arange(200.0), np.arange(200.0))
    assert (len(means), means[0], means[-1]) == (100, 198.5, 0.5)
