"""A protein's terms, and a term's relatives."""

import math

import pytest

from ppiscope import api


def test_a_term_of_another_dataset_is_refused(small, starter):
    foreign = api.search_terms(starter, "exocytosis")[0]
    with pytest.raises(api.PpiscopeError, match="another dataset"):
        api.term_page(small, foreign)


def test_browsing_the_ontology(small):
    [use] = api.terms_of(small, "TEM1")
    assert (use.size, use.evidence, use.ic) == (4, ("IDA",), pytest.approx(math.log(17 / 4)))
    page = api.term_page(small, use.term)
    lineage = [(above.use.term.name, above.relation) for above in page.ancestors]
    assert lineage == [
        ("biological_process", "is a"),
        ("cell cycle", "is a"),
        ("mitosis", "part of"),
    ]
    siblings = api.term_page(small, page.ancestors[-1].use.term).children
    assert (use.term, "part of") in [(child.use.term, child.relation) for child in siblings]
    assert {small.protein(n).symbol for n in page.proteins} == {"CDC5", "TEM1", "ESP1", "CDC14"}
