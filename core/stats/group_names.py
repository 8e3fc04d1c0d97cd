"""Which term can stand as the name of a group of proteins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints, Ragged, round_significant, run_starts
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.stats.overrepresentation import Background

NAMING_P = 0.05  # after Bonferroni's correction for the terms of the library
# "Transferase complex" is a kind of complex and names none: a group is a tiny part of it.
LEAST_PART_OF_COMPLEX = 0.1
# Any well-studied proteins have "protein binding" beyond chance, and it says nothing of them.
LEAST_PART_OF_TERM = 0.02


class NameCandidates(NamedTuple):
    """The pairs of a group and a term that most of its members have, beyond chance."""

    group: Ints
    term: Ints  # numbered as among all the dataset's terms
    hits: Ints
    size: Ints
    p_value: Floats
    is_complex: Bools


def candidates(
    background: Background,
    groups: Ragged,
    term_numbers: Ints,
    is_complex: Bools,
    is_barred: Bools,
    monitor: Monitor = SILENT,
) -> NameCandidates:
    """Find the terms that could name each group. The last three arrays have a value per set."""
    covering = [np.zeros((4, 0), dtype=int)]
    for counts in background.term_counts(groups, monitor):
        covers = (2 * counts.hits > groups.lengths[counts.group]) & (counts.hits > 1)
        covers &= counts.hits >= LEAST_PART_OF_TERM * background.size[counts.term]
        covers &= ~is_barred[counts.term]
        covering.append(np.stack([column[covers] for column in counts]))
    group, term, hits, drawn = np.concatenate(covering, axis=1)
    size = background.size[term]
    greatest_p = NAMING_P / max(background.testable_terms, 1)
    # A tail's first summand is a lower bound on it, and far quicker to find.
    p_value = np.exp(background.log_chance(hits, size, drawn))
    # That times its length is an upper bound, so most terms lose before their tail is summed.
    is_above_mean = hits * background.total > size * drawn
    upper_bound = np.where(is_above_mean, p_value * (drawn + 1), 1)
    best_upper_bound = np.ones(len(groups))
    np.minimum.at(best_upper_bound, group, upper_bound)
    kept = (p_value <= greatest_p) & (is_complex[term] | (p_value <= best_upper_bound[group]))
    p_value[kept] = background.hypergeom_sf(hits[kept], size[kept], drawn[kept])
    kept &= p_value <= greatest_p
    group = group[kept]
    term = term[kept]
    hits = hits[kept]
    size = size[kept]
    return NameCandidates(group, term_numbers[term], hits, size, p_value[kept], is_complex[term])


def choose_names(
    group_count: int, libraries: Sequence[NameCandidates], curated_terms: Ints
) -> tuple[Ints, Ints]:
    """Return each group's term, or -1, and how many of its members have that term.

    Of the complexes that fit, the one that overlaps the group best wins; with none, the term of
    least p-value. A complex that rests on electronic annotations yields to one of `curated_terms`:
    electronic ones put half of the human chaperonin in a "zona pellucida receptor complex".
    """
    columns = zip(*libraries, strict=True)
    group, term, hits, size, p_value, is_complex = map(np.concatenate, columns)
    fits = is_complex & (hits >= LEAST_PART_OF_COMPLEX * size)
    is_curated_fit = fits & np.isin(term, curated_terms)
    # Within one group, this orders the complexes as the overlap score NA does.
    overlap = np.where(fits, hits**2 / size, 0)
    order = np.lexsort((-term, round_significant(p_value), -overlap, ~is_curated_fit, group))
    winners = order[run_starts(group[order])]
    names = np.full(group_count, -1)
    holders = np.zeros(group_count, dtype=int)
    names[group[winners]] = term[winners]
    holders[group[winners]] = hits[winners]
    return names, holders
