"""The groups of `triage`, in a network of separate cliques, where their chances can be counted."""

from itertools import combinations
from math import comb, sqrt
from pathlib import Path

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy import stats

from ppiscope import api
from support import build_from, gaf_row, parse_tsv, write

SIZE, RANDOM_LISTS = 8, 999
CLIQUES = [[f"CLQ{clique}M{member}" for member in range(SIZE)] for clique in range(100)]
HUBS = [f"HUB{number}" for number in range(24)]  # one larger clique


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """All have the same term, so no clique's edges are stronger than another's."""
    names = [name for own in (*CLIQUES, HUBS) for name in own]
    gaf = "".join(gaf_row(f"S{number:09}", name, 11) for number, name in enumerate(names))
    gaf += gaf_row("S999999999", "LONER1", 21)
    edges = "".join(f"{a}\t{b}\n" for own in (*CLIQUES, HUBS) for a, b in combinations(own, 2))
    return build_from(tmp_path_factory.mktemp("cliques"), edges, gaf="!gaf-version: 2.2\n" + gaf)


def hits_by_clique(*counts):
    return [name for own, count in zip(CLIQUES, counts, strict=False) for name in own[:count]]


def table(hits, tested):
    rows = (f"{name},1,{0.001 if name in hits else 0.6}\n" for own in tested for name in own)
    return write(Path("results.csv"), "gene,log2FoldChange,padj\n" + "".join(rows))


def chance_of_a_group(size, hits, cliques):
    """That so many hits, drawn from so many cliques, hold `size` or more of any one."""
    ways_with_fewer = Polynomial([comb(SIZE, count) for count in range(size)]) ** cliques
    return 1 - ways_with_fewer.coef[hits] / comb(SIZE * cliques, hits)


def sampling_error(chance, lists):
    return 4 * sqrt(chance * (1 - chance) / lists) + 1 / RANDOM_LISTS


@pytest.fixture
def groups(cli, world):
    def p_values_by_members(path, *words):
        result = cli("triage", "--from", path, "--groups", *words, db=world.path)
        assert result.exit_code == 0, result.stderr
        return {
            frozenset(row["symbols"].split("|")): float(row["p_value"])
            for row in parse_tsv(result.stdout)
        }

    return p_values_by_members


def test_a_planted_group_is_reported_with_the_least_p_that_the_lists_allow(world, groups):
    hits = hits_by_clique(8, 2, *[1] * 10)
    assert chance_of_a_group(8, len(hits), 50) < 1e-9
    path = table(hits, CLIQUES[:50])
    assert groups(path) == {frozenset(CLIQUES[0]): 1 / (RANDOM_LISTS + 1)}
    found = api.triage(world, api.open_table(world, path))
    assert found.connectedness.p_value == 1 / (RANDOM_LISTS + 1)


def test_a_group_s_p_is_the_chance_of_one_as_large_among_the_tested_rows(groups):
    hits, seeds = hits_by_clique(5, *[1] * 17), range(5)
    path, exact = table(hits, CLIQUES[:20]), chance_of_a_group(5, len(hits), 20)
    found = [groups(path, "--seed", seed) for seed in seeds]
    assert all(set(own) == {frozenset(hits[:5])} for own in found)
    p_values = [own[frozenset(hits[:5])] for own in found]
    assert len(set(p_values)) > 1
    error = sampling_error(exact, len(seeds) * RANDOM_LISTS)
    assert np.mean(p_values) == pytest.approx(exact, abs=error)


def test_a_group_that_the_tested_rows_explain_is_not_reported(groups):
    hits = hits_by_clique(5, 3, 3, 2, 2)
    assert chance_of_a_group(5, len(hits), 5) > 0.3 > 0.001 > chance_of_a_group(5, len(hits), 100)
    assert not groups(table(hits, CLIQUES[:5]))
    assert frozenset(hits[:5]) in groups(table(hits, CLIQUES))


def test_hubs_that_are_linked_as_any_hubs_are_make_no_group(world, groups):
    path = table([*HUBS[:12], *hits_by_clique(*[1] * 6)], [*CLIQUES, HUBS])
    assert not groups(path)
    found = api.triage(world, api.open_table(world, path)).connectedness
    assert (found.edges, found.p_value) == (comb(12, 2), 1)


def test_the_hits_interactions_are_compared_with_draws_from_the_tested_rows(world):
    counts = [3, 3, 3, 3, 2, 2, 1, 1, 1, 1]
    path = table(hits_by_clique(*counts), CLIQUES[:15])
    found = api.triage(world, api.open_table(world, path)).connectedness
    draws = stats.multivariate_hypergeom.rvs([SIZE] * 15, sum(counts), 100_000, random_state=0)
    edges = (draws * (draws - 1) // 2).sum(axis=1)
    assert found.edges == sum(comb(count, 2) for count in counts)
    assert found.expected == pytest.approx(edges.mean(), abs=4 * edges.std() / sqrt(RANDOM_LISTS))
    chance = np.mean(edges >= found.edges)
    assert found.p_value == pytest.approx(chance, abs=sampling_error(chance, RANDOM_LISTS))
