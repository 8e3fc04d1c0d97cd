"""A comparison's hits by direction, the strongest first."""

from statistics import NormalDist

import numpy as np

from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.core.arrays import Bools, Floats, round_significant
from ppiscope.core.stats.set_tests import Hits
from ppiscope.data.tables.comparisons.contrasts import Contrast

UP, DOWN = "up", "down"

_LEAST_P = 1e-300


def hits_by_direction(comparison: Comparison, is_cut: bool = True) -> list[Hits]:
    """Without `is_cut`, every row that has a value. A protein goes by its strongest row."""
    rows, numbers = comparison.rows, comparison.numbers
    is_taken = (rows.is_hit if is_cut else rows.is_measured & ~np.isnan(rows.values)) & (
        numbers >= 0
    )
    directions: dict[str, Bools] = {"": is_taken}
    if not (rows.has_direction or is_cut):  # only the top of such a ranking means anything
        directions = {"": is_taken & (rows.values > 0)}
    has_signs = 2 * np.count_nonzero(np.nan_to_num(rows.values[is_taken])) > is_taken.sum()
    if rows.has_direction and has_signs:
        directions = {UP: is_taken & (rows.values > 0), DOWN: is_taken & (rows.values < 0)}
    strengths, sides = round_significant(_strengths(rows)), []
    for direction, is_own in directions.items():
        own = np.flatnonzero(is_own)
        own = own[np.lexsort((numbers[own], -strengths[own]))]
        own = own[np.sort(np.unique(numbers[own], return_index=True)[1])]
        if len(own):
            sides.append(Hits(direction, numbers[own], strengths[own], is_cut))
    return sides


def _strengths(rows: Contrast) -> Floats:
    """The size of the value, times the z-score of the p-value, as far as a row has either."""
    sizes = np.nan_to_num(np.abs(rows.values)) if rows.value_label else np.ones(len(rows.values))
    p_values = rows.q_values if np.isnan(rows.p_values).all() else rows.p_values
    if np.isnan(p_values).all():
        return sizes
    distinct, index = np.unique(np.nan_to_num(p_values, nan=1), return_inverse=True)
    tails = np.clip(distinct, _LEAST_P, 1) / 2
    return np.asarray(sizes * -np.array(list(map(NormalDist().inv_cdf, tails.tolist())))[index])
