"""Which enriched sets become themes."""

import numpy as np

from ppiscope.core.stats.themes import EnrichedCandidate, choose_themes


def candidate(
    hits, expected=1e-6, fold=8, direction="up", is_small_complex=False, is_of_disease=False
):
    hits = np.array(hits)
    return EnrichedCandidate(
        direction, hits, hits, expected, fold, 1, is_small_complex, is_of_disease
    )


def test_a_specific_set_leads_a_vague_one_with_more_evidence():
    vague = candidate(range(40), 1e-9, fold=1.5)
    specific = candidate(range(10))
    assert list(choose_themes([vague, specific])) == [1, 0]


def test_a_set_folds_only_if_over_half_of_its_hits_are_the_theme_s_in_one_direction():
    theme = candidate(range(10), 1e-20)
    others = (
        candidate(range(4, 14)),
        candidate(range(5, 15)),
        candidate(range(10), direction="down"),
    )
    assert choose_themes([theme, *others]) == {0: [1], 2: [], 3: []}


def test_new_hits_come_before_a_retelling():
    first = candidate(range(10), 1e-20)
    overlapping = candidate(range(5, 15), 1e-8)
    assert list(choose_themes([first, overlapping, candidate(range(20, 30), 1e-6)])) == [0, 2, 1]


def test_a_complex_keeps_its_row_under_a_process():
    process = candidate(range(10), 1e-20)
    small_complex = candidate(range(5), is_small_complex=True)
    assert choose_themes([process, small_complex]) == {0: [], 1: []}


def test_a_disease_names_only_what_nothing_else_holds():
    influenza = candidate(range(10), 1e-30, is_of_disease=True)
    ribosome = candidate(range(9))
    assert choose_themes([influenza, ribosome]) == {1: [0]}
    assert list(choose_themes([influenza, candidate(range(20, 30))])) == [0, 1]
