"""When a group of proteins gets a name."""

import pytest

from ppiscope import api
from term_checks import named_by_chance


def test_a_group_that_no_term_covers_has_no_name(starter):
    assert api.name_group(starter, ["CCT2", "CCT3", "CCT4"]).name.startswith("chaperonin")
    assert api.name_group(starter, ["CCT2", "CCT3", "INS", "HBB", "RHO", "ALB"]) is None


@pytest.mark.parametrize("size", [5, 40])
def test_random_groups_are_seldom_named(starter, size):
    assert named_by_chance(starter, size, by_degree=True, count=200) <= 0.05
