"""Which of a protein's terms are typical."""

import numpy as np
import pytest
from small_networks import flat_corpus
from triangle import NETWORK

from ppiscope.core.arrays import Ragged
from ppiscope.core.ontology.term_ranking import Typicality


@pytest.mark.parametrize(("closeness", "leader"), [([1, 0.01, 1, 1], 2), ([0.01, 1, 1, 1], 1)])
def test_a_typical_term_is_the_one_that_close_partners_have(closeness, leader):
    # Terms 1 and 2 are equally rare. Protein 1 has term 2, and protein 2 has term 1.
    terms = [[1, 2], [2], [1], [3]]
    annotations = Ragged.from_lists(terms, 4)
    ranker = Typicality(
        flat_corpus(terms, 4), annotations, np.zeros(5, int), NETWORK, np.array(closeness)
    )
    assert ranker.direct_terms(0)[0] == leader
