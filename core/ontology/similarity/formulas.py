"""The similarity measures that take more than a line. `MEASURES` cites the paper of each."""

import numpy as np

from ppiscope.core.arrays import Floats, Ints, group_max, group_sum, ratio, run_starts
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.similarity.protein_pairs import ProteinPairs
from ppiscope.core.ontology.similarity.term_pairs import TermPairs, TermTables


def lin(pairs: TermPairs) -> Floats:
    """Return twice the IC of the best common ancestor, over the sum of the two terms' ICs."""
    # Halving the terms' own ICs touches far fewer numbers than doubling IC(m).
    half = np.maximum(pairs.corpus.ic[pairs.a], 1e-300) / 2
    return pairs.ic_shared / (half + pairs.corpus.ic[pairs.b] / 2)


def path_norm_ceiling(corpus: Corpus) -> float:
    return float(np.log(2 * corpus.greatest_depth + 1))


def path_norm(pairs: TermPairs) -> Floats:
    """Return the negative log of the path length, scaled by the greatest depth."""
    return np.maximum(path_norm_ceiling(pairs.corpus) - np.log(pairs.path_length + 1), 0)


def depths(corpus: Corpus) -> Floats:
    return corpus.dag.depth.astype(float)


def wu_palmer(pairs: TermPairs, depth: Ints | None = None) -> Floats:
    """Return the best 2d / (2d + path length) over common ancestors, where d is their depth."""
    dag = pairs.corpus.dag
    common = pairs.common
    if depth is None:
        depth = dag.depth
    doubled = 2 * depth[common.term]
    return common.max(ratio(doubled, doubled + dag.steps[common.from_a] + dag.steps[common.from_b]))


def _wang_totals(tables: TermTables) -> Floats:
    return np.add.reduceat(tables.corpus.dag.wang_values, tables.corpus.dag.ancestors.starts[:-1])


def wang(pairs: TermPairs) -> Floats:
    """Return the common ancestors' share of the two terms' semantic values."""
    values = pairs.corpus.dag.wang_values
    totals = pairs.tables.once(_wang_totals)
    shared = pairs.common.sum(values[pairs.common.from_a] + values[pairs.common.from_b])
    return np.minimum(shared / (totals[pairs.a] + totals[pairs.b]), 1)


def _specificity_ranks(tables: TermTables) -> Floats:
    falling = tables.corpus.most_specific(np.arange(len(tables.corpus.dag)))
    return np.argsort(falling[::-1]).astype(float)


def grasm(pairs: TermPairs) -> Floats:
    """Return the mean IC of the disjunctive common ancestors (GraSM, Couto et al. 2005)."""
    dag = pairs.corpus.dag
    common = pairs.common
    count = pairs.common.pair_count
    paths = dag.path_counts
    ranks = pairs.tables.once(_specificity_ranks)
    total = np.zeros(count)
    kept = np.zeros(count)
    best = np.zeros(count, dtype=np.int64)
    left = np.arange(len(common.pair))
    # Each round keeps every pair's best remaining ancestor, and drops those that it blocks.
    while len(left):
        pair = common.pair[left]
        rank = ranks[common.term[left]]
        is_best = rank == group_max(pair, rank, count)[pair]
        best[pair[is_best]] = left[is_best]
        total[pair[is_best]] += pairs.corpus.ic[common.term[left[is_best]]]
        kept[pair[is_best]] += 1
        others = left[~is_best]
        blockers = best[pair[~is_best]]
        position = dag.position(common.term[blockers], common.term[others])
        onward = np.where(position >= 0, paths[position], 0)
        a_avoids = paths[common.from_a[others]] > paths[common.from_a[blockers]] * onward
        b_avoids = paths[common.from_b[others]] > paths[common.from_b[blockers]] * onward
        left = others[a_avoids | b_avoids]
    return ratio(total, kept).reshape(common.shape)


def dishin(pairs: TermPairs) -> Floats:
    """Return the mean IC of the best common ancestor at each difference in path counts."""
    common = pairs.common
    paths = pairs.corpus.dag.path_counts
    difference = np.abs(paths[common.from_a] - paths[common.from_b]).astype(np.int64)
    groups = common.pair * (difference.max() + 1) + difference
    order = np.argsort(groups)
    starts = run_starts(groups[order])
    best = np.maximum.reduceat(pairs.corpus.ic[common.term[order]], starts)
    pair = common.pair[order[starts]]
    mean = ratio(group_sum(pair, best, common.pair_count), np.bincount(pair))
    return mean.reshape(common.shape)


def jaccard(pairs: ProteinPairs, term_values: Floats) -> Floats:
    """Return the weighted Jaccard index of the two proteins' closures."""
    shared = pairs.over_shared(term_values)
    return np.minimum(ratio(shared, pairs.sum_apart(term_values) - shared), 1)


def intelligo(pairs: ProteinPairs) -> Floats:
    """Return the cosine of the proteins' term vectors, on a basis that is not orthogonal."""
    corpus = pairs.corpus

    def products(terms: TermPairs) -> Floats:
        return corpus.ic[terms.a] * corpus.ic[terms.b] * wu_palmer(terms, corpus.dag.level)

    proteins = np.union1d(pairs.a, pairs.b)
    a, b = np.append(pairs.a, proteins), np.append(pairs.b, proteins)
    with_selves = ProteinPairs(corpus, a, b, pairs.monitor)
    dots = with_selves.combine_terms(
        products, lambda tables: tables.sum(axis=(0, 1)), is_costly=True
    )
    norms = np.zeros(len(corpus.terms))
    norms[proteins] = np.sqrt(dots[len(pairs.a) :])
    return np.minimum(ratio(dots[: len(pairs.a)], norms[pairs.a] * norms[pairs.b]), 1)
