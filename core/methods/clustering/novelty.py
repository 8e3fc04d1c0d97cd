"""Whether a cluster is a known complex, extends one, or is new."""

from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Ints
from ppiscope.core.ontology.gene_sets import GeneSets

MATCH = 0.2  # the overlap score at which two complexes match (Bader and Hogue 2003)
STATUSES = KNOWN, EXTENDED, NEW = "known", "extended", "new"


@dataclass(frozen=True)
class NearestComplex:
    """The known complex that is most like a cluster, and the cluster's members outside it."""

    complex: int  # its index among the known ones; -1 for none
    extra: list[int]  # members that neither that complex nor a variant of it has


def nearest_complex(members: Ints, known: GeneSets) -> NearestComplex:
    """Find the known complex with the best overlap score, preferring one that holds all members."""
    complexes, shared = np.unique(known.memberships.gather(members), return_counts=True)
    affinity = shared**2 / (len(members) * known.sizes[complexes])
    holds_all = shared == len(members)
    resembles = (shared > 1) & ((affinity >= MATCH) | (2 * shared > len(members)))
    if not resembles.any():
        return NearestComplex(-1, [])
    is_contender = holds_all if holds_all.any() else resembles
    best = int(complexes[(affinity * is_contender).argmax()])
    # Curators list a complex once for each choice of paralogues, and those are no discovery.
    memberships = known.memberships.gather(known.members[best])
    overlapping, common = np.unique(memberships, return_counts=True)
    larger = np.maximum(known.sizes[overlapping], known.sizes[best])
    variants = overlapping[2 * common > larger]
    extra = np.setdiff1d(members, known.members.gather(variants))
    return NearestComplex(best, extra.tolist())
