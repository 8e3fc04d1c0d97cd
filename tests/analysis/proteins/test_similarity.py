"""Scoring pairs of proteins."""

import math

import pytest

from ppiscope import api


def test_unknown_unannotated_filtered_and_zero_are_different_answers(small):
    without_iea = api.Weighting(exclude_evidence=("IEA",))
    pairs = [("CDC5", other) for other in ("NOSUCH1", "ORPHAN1", "ISU1", "SEC3")]
    rows = api.similarities(small, pairs, without_iea).table().rows
    assert [math.isnan(row[2]) for row in rows] == [True, True, True, False] and rows[3][2] == 0
    for row, word in zip(rows, ("unknown", "unannotated", "only on IEA evidence", ""), strict=True):
        assert word in row[5]
    with pytest.raises(api.PpiscopeError, match="Did you mean CDC5"):
        api.similarity(small, "CCD5", "TEM1")


@pytest.mark.parametrize("measure", api.MEASURES)
def test_one_pair_scores_as_its_edge_does(small, measure):
    alone = api.similarity(small, "CLB2", "ESP1", api.Weighting(measure=measure))
    assert alone == pytest.approx(
        api.explain(small, "CLB2", "ESP1", api.Blend(measure=measure)).link.similarity
    )
