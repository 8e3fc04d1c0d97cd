"""Folding the near-copies that overlapping growth gives."""

import numpy as np

from ppiscope.core.arrays import Ints, Ragged

LEAST_OVERLAP = 0.5  # as NA, at which `refined` drops a cluster


def originals(clusters: Ragged, listed: Ints) -> Ints:
    """Return, per cluster, the first listed one that it is a near-copy of; else its own index."""
    original = np.arange(len(clusters))
    sizes = clusters.lengths
    clusters_of_protein = clusters.transposed()
    is_unassigned = np.zeros(len(clusters), dtype=bool)
    is_unassigned[listed] = True
    for cluster in listed.tolist():
        if not is_unassigned[cluster]:
            continue
        overlapping = clusters_of_protein.gather(clusters[cluster])
        others, shared = np.unique(overlapping[is_unassigned[overlapping]], return_counts=True)
        copies = others[shared**2 >= LEAST_OVERLAP * sizes[others] * sizes[cluster]]
        original[copies] = cluster
        is_unassigned[copies] = False
    return original
