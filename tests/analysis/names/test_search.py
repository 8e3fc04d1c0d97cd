"""Finding proteins and terms by name."""

import pytest

from ppiscope import api
from ppiscope.analysis.names.search import FoundBy


@pytest.mark.parametrize(
    ("text", "matched"),
    [("cdc5", "symbol CDC5"), ("ymr001", "start of id YMR001C"), ("pkx2", "synonym PKX2"),
     ("cdc5 prot", "description"), ("CCD5", "spelled like CDC5")],
)  # fmt: skip
def test_search_says_why(small, text, matched):
    hit = api.search(small, text)[0]
    assert (hit.protein.symbol, hit.matched) == ("CDC5", matched)


@pytest.mark.parametrize(
    "text", ["[/]", '"', "*", "%", "AND", "NEAR(", "_", "\\", "\0", "\udcff", ""]
)
def test_search_takes_punctuation_literally(small, text):
    assert api.search(small, "SEC")  # a wildcard would find these
    assert {hit.found_by for hit in api.search(small, text)} <= {FoundBy.SPELLING}
    assert api.search_terms(small, text) == []


def test_terms_are_found_by_name_id_and_retired_id(small):
    assert api.search_terms(small, "[2Fe-2S] clus")[0].id == "GO:0000031"
    assert api.search_terms(small, "GO:0000099")[0].name == "vesicle tethering"
