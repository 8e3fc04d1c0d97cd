"""Whether a cluster is a known complex, extends one, or is new."""

import numpy as np
import pytest

from ppiscope.core.arrays import Ragged
from ppiscope.core.methods.clustering.novelty import nearest_complex
from ppiscope.core.ontology.gene_sets import GeneSets

KNOWN = [[0, 1, 2, 3], [0, 1, 2, 4], list(range(10, 40)), [5, 6]]


@pytest.mark.parametrize(
    ("members", "best", "extra"),
    [
        ([0, 1, 2, 3], 0, []),
        ([0, 1, 2, 3, 4], 0, []),  # 4 stands in for 3 in a variant
        ([0, 1, 2, 4, 9], 1, [9]),
        ([10, 11], 2, []),  # a small part of a large complex
        ([10, 11, 12, 9], 2, [9]),
        ([5, 9], -1, []),  # one member in common is no likeness
        ([10, 11, 7, 8, 9], -1, []),
        ([7, 8, 9], -1, []),
    ],
)
def test_a_cluster_s_likeness_to_known_complexes(members, best, extra):
    nearest = nearest_complex(np.array(members), GeneSets.of_members(Ragged.from_lists(KNOWN, 40)))
    assert (nearest.complex, nearest.extra) == (best, extra)
