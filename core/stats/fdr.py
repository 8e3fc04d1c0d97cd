"""The false discovery rate."""

import numpy as np

from ppiscope.core.arrays import Floats


def benjamini_hochberg(rising_p_values: Floats, tests: int) -> Floats:
    """Adjust p-values as Benjamini and Hochberg (1995) do. Tests not given count as p = 1."""
    scaled = rising_p_values * tests / np.arange(1, len(rising_p_values) + 1)
    least_from_here_on = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(least_from_here_on, 1)
