from itertools import product
from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppiscope.core import arrays
from ppiscope.core.arrays import Ragged
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.dag import Dag
from ppiscope.core.ontology.similarity import protein_pairs, tcss, term_pairs
from ppiscope.core.ontology.similarity.measures import MEASURES
from slow_measures import Reference


def corpus_of(parents, direct):
    level = []
    for links in parents.values():
        level.append(1 + max((level[parent] for parent in links), default=-1))
    assert level == sorted(level)
    part_of = np.array([part for links in parents.values() for part in links.values()], dtype=bool)
    dag = Dag(
        Ragged.from_lists([list(p) for p in parents.values()], len(parents)),
        part_of,
        np.array(level),
    )
    rows = (
        np.array([(p, t) for p, terms in direct.items() for t in terms]).reshape(-1, 2).astype(int)
    )
    return Corpus(dag, rows[:, 0], rows[:, 1], len(direct), int(dag.depth.max()))


@st.composite
def worlds(draw):
    parents = {0: {}}
    previous = [0]
    for width in draw(st.lists(st.integers(1, 3), min_size=1, max_size=5)):
        earlier = list(parents)
        level = range(len(parents), len(parents) + width)
        for term in level:
            chosen = [
                draw(st.sampled_from(previous)),
                *draw(st.lists(st.sampled_from(earlier), max_size=2)),
            ]
            parents[term] = {parent: draw(st.booleans()) for parent in chosen}
        previous = list(level)
    terms = st.lists(st.integers(1, len(parents) - 1), max_size=4)
    return parents, dict(enumerate(draw(st.lists(terms, min_size=2, max_size=6))))


@pytest.mark.parametrize("name", MEASURES)
@settings(max_examples=25)
@given(world=worlds(), combine=st.sampled_from(["bma", "avg", "max"]), tiny=st.booleans())
def test_matches_the_slow_reference_and_is_symmetric_and_in_range(name, world, combine, tiny):
    corpus = corpus_of(*world)
    reference = Reference(*world)
    size = len(world[1])
    a, b = np.array(list(product(range(size), repeat=2))).T
    with pytest.MonkeyPatch.context() as patch:
        if tiny:  # force the code that works in blocks to use several
            patch.setattr(term_pairs, "_BLOCK_CELLS", 8)
            patch.setattr(protein_pairs, "_BATCH_CELLS", 4)
            patch.setattr(arrays, "_LOOKUP_CELLS", 8)
        scores = MEASURES[name].score(corpus, a, b, combine)
    expected = [reference.score(name, p, q, combine) for p, q in zip(a, b, strict=True)]
    assert scores == pytest.approx(expected, abs=1e-9, nan_ok=True)
    square = scores.reshape(size, size)
    np.testing.assert_allclose(square, square.T, atol=1e-12)
    defined = scores[~np.isnan(scores)]
    assert (defined >= 0).all() and (defined <= MEASURES[name].range.ceiling(corpus) + 1e-12).all()


# 0 is the root, over 1, 2 and 3. Term 4 is under 1; term 5 under 1 and 2; term 6 under 4 and 2.
DIAMOND = {0: {}, 1: {0: False}, 2: {0: False}, 3: {0: False}, 4: {1: False}}
DIAMOND |= {5: {1: False, 2: False}, 6: {4: False, 2: False}}
PROTEINS = {0: [5], 1: [6], 2: [2], 3: [3]}
IC_1 = log(4 / 2)
IC_2 = log(4 / 3)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("grasm", (IC_1 + IC_2 + 0) / 3),  # the root avoids 1 by way of 2, and 2 by way of 1
        ("dishin", IC_1),  # all three common ancestors have a path difference of 0
        ("path", 1 / 3),  # through term 2
        ("path-norm", -log(3 / 5)),
        ("depth", 1),
        ("wu-palmer", 2 / (2 + 1 + 1)),
        ("overlap", 3),
        ("tcss", IC_1 / log(4)),  # 5 and 6 head subgraphs, and meet at 1 on the meta-graph
        ("intelligo", 0.5),  # one term each, so the cosine is their wu-palmer
    ],
)
def test_values_worked_out_on_paper(name, expected):
    score = MEASURES[name].score(corpus_of(DIAMOND, PROTEINS), np.array([0]), np.array([1]), None)
    assert score[0] == pytest.approx(expected)


@settings(max_examples=150)
@given(world=worlds(), cutoff=st.sampled_from([0.1, 0.35, 0.5, 0.65, 0.8]))
def test_tcss_matches_the_slow_reference_at_any_cutoff(world, cutoff):
    parents, direct = world
    # With a protein for each term, every pair of terms is compared.
    direct = dict(enumerate([*([term] for term in parents if term), *direct.values()]))
    corpus = corpus_of(parents, direct)
    reference = Reference(parents, direct)
    a, b = np.triu_indices(len(parents) - 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(tcss.CUTOFFS, "BP", cutoff)
        scores = MEASURES["tcss"].score(corpus, a, b, None)
    expected = [reference.score("tcss", p, q, "max", cutoff) for p, q in zip(a, b, strict=True)]
    assert scores == pytest.approx(expected)


@pytest.mark.parametrize(("is_part", "expected"), [(False, 1.6 / 3.6), (True, 1.4 / 3.4)])
def test_wang_tells_is_a_from_part_of(is_part, expected):
    corpus = corpus_of({0: {}, 1: {0: False}, 2: {0: is_part}}, {0: [1], 1: [2]})
    assert MEASURES["wang"].score(corpus, np.array([0]), np.array([1]), None)[0] == pytest.approx(
        expected
    )


def test_bma_pools_five_maxima_for_one_term_against_four():
    corpus = corpus_of(
        {0: {}} | {t: {0: False} for t in range(1, 6)}, {0: [1], 1: [1, 2, 3, 4], 2: [5]}
    )
    score = MEASURES["resnik"].score(corpus, np.array([0]), np.array([1]), "bma")
    assert score[0] == pytest.approx(2 * log(3 / 2) / 5)


@given(world=worlds())
def test_a_few_proteins_score_as_they_do_in_the_whole_corpus(world):
    whole = corpus_of(*world)
    a = np.array([0])
    b = np.array([1])
    few = corpus_of(*world).only(np.array([0, 1]), whole.size)
    for measure in (m for m in MEASURES.values() if not m.needs_all_terms):
        np.testing.assert_allclose(measure.score(few, a, b, None), measure.score(whole, a, b, None))


def test_one_pair_builds_a_table_of_its_own_terms_only():
    tables = term_pairs.TermTables(corpus_of(DIAMOND, PROTEINS), np.array([5, 6]))
    assert tables.best_shared(term_pairs.information_content)[0].size == 4
