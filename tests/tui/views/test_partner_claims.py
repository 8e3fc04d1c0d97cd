"""What the partners' view and the threshold's dialog show, checked against the API's ranking."""

import re

import pytest

from journeys import using
from ppiscope import api

pytestmark = pytest.mark.anyio


async def test_the_ranking_goes_on_under_the_rule_with_no_protein_left_out(small, small_path):
    association = api.associate(small, "CDC5")
    every = api.symbols(association.at_threshold(0).proteins)
    assert 0 < association.count < len(every)
    async with using(small_path, (120, 50), names=("CDC5",)) as user:
        over, _, under = user.screen.partition(" threshold 20: ")
    ranked = r"(?m)^ +\d+ (\S+) +\d+\.\d "
    assert re.findall(ranked, over) == every[: association.count]
    assert re.findall(ranked, under) == every[association.count :]


async def test_the_dialog_names_what_a_nearby_threshold_would_lose_and_add(starter):
    partners = api.associate(starter, "MCM2", api.Blend(threshold=0), top=1000).partners
    lost = [partner.protein.symbol for partner in partners if 20 < partner.score <= 25]
    added = [partner.protein.symbol for partner in partners if 15 < partner.score <= 20]
    async with using("starter", names=("MCM2",)) as user:
        await user.press("t")
        user.sees(f"5 higher loses {len(lost)}  {' '.join(lost[:3])}")
        user.sees(f"5 lower adds {len(added)}  {' '.join(added[:3])}")
