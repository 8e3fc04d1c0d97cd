"""Random lists of the same degrees as a real one."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ppiscope.core.stats.null_model import matched_lists


@given(st.integers(0, 10_000), st.integers(2, 300))
def test_random_lists_stay_in_the_pool_and_repeat_no_protein(seed, size):
    random = np.random.default_rng(seed)
    degree = random.zipf(1.7, 400)
    pool = random.choice(400, size, replace=False)
    proteins = pool[: random.integers(1, size + 1)]
    for drawn in matched_lists(degree, pool, proteins, 5, seed):
        assert len(set(drawn.tolist())) == len(drawn) == len(proteins)
        assert np.isin(drawn, pool).all()


@given(st.integers(0, 10_000), st.lists(st.integers(1, 15), min_size=4, max_size=4))
def test_random_lists_have_as_many_proteins_of_each_kind_of_degree(seed, counts):
    """Degrees differ by at most a tenth within a kind, and about twofold or more between kinds."""
    random = np.random.default_rng(seed)
    kind = random.permutation(np.repeat(range(4), [200, 100, 60, 40]))
    least = np.array([1, 10, 20, 100])[kind]
    degree = least + random.integers(0, least // 10 + 1)
    proteins = np.concatenate([np.flatnonzero(kind == at)[:n] for at, n in enumerate(counts)])
    lists = matched_lists(degree, np.arange(400), proteins, 300, seed)
    assert all(np.bincount(kind[drawn]).tolist() == counts for drawn in lists)
    assert len(np.unique(lists)) > 300  # and they are not the same few each time
