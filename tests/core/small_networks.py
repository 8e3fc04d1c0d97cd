"""Networks and annotations that are small enough to check by slow means."""

from itertools import combinations

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from ppiscope.core.arrays import Ragged
from ppiscope.core.graph.network import Network
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.dag import Dag

# The size of a random corpus.
PROTEINS = 60
TERMS = 12


def network_of(pairs, size=None):
    a, b = np.array(sorted(map(sorted, pairs))).T
    return Network(size or int(b.max()) + 1, a, b)


@st.composite
def weighted(draw, most=14):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    size = draw(st.integers(2, most))
    density = draw(st.sampled_from([0.1, 0.3, 0.7]))
    pairs = {(0, 1), *(pair for pair in combinations(range(size), 2) if random.random() < density)}
    network = network_of(pairs, size)
    weights = random.uniform(0.02, 1, network.edge_count)
    graph = nx.empty_graph(size)
    graph.add_weighted_edges_from(zip(network.a.tolist(), network.b.tolist(), weights, strict=True))
    return network, weights, graph


def flat_corpus(terms_by_protein, term_count):
    """Term 0 is the root, and every other hangs from it."""
    parents = Ragged.from_lists([[], *[[0]] * (term_count - 1)], term_count)
    dag = Dag(parents, np.zeros(term_count - 1, bool), np.array([0] + [1] * (term_count - 1)))
    rows = [(protein, term) for protein, terms in enumerate(terms_by_protein) for term in terms]
    return Corpus(dag, *np.array(rows).T, len(terms_by_protein), 1)


def random_corpus(seed):
    """Every term hangs from the root, except that the last is under the first."""
    parents = Ragged.from_lists([[], *[[0]] * (TERMS - 2), [1]], TERMS)
    dag = Dag(parents, np.zeros(TERMS - 1, dtype=bool), np.array([0, *[1] * (TERMS - 2), 2]))
    random = np.random.default_rng(seed)
    return Corpus(
        dag, random.integers(0, PROTEINS, 130), random.integers(2, TERMS, 130), PROTEINS, 2
    )
