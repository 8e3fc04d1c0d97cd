"""Hiding annotations."""

import numpy as np

from ppiscope import api
from ppiscope.api.evaluation import without_annotations
from support import GENES, build_from, gaf_text


def test_hiding_annotations_equals_building_without_them(small, tmp_path):
    rebuilt = build_from(tmp_path, gaf=gaf_text(GENES | {"SEC3": ("YER008C", "", "8150/ND")}))
    blinded = without_annotations(small, [api.find_protein(small, "SEC3").number])
    scores = [api.associate(dataset, "SEC3").scores for dataset in (rebuilt, blinded, small)]
    assert np.allclose(scores[0], scores[1]) and not np.allclose(scores[0], scores[2])
