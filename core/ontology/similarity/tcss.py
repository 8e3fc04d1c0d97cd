"""Topological clustering semantic similarity (Jain and Bader 2010).

Terms with many descendants head subgraphs, and the heads form a meta-graph. Two terms are
compared inside a subgraph that holds both, or by their different heads on the meta-graph.
A term's topological IC is -log10 of the share of used terms at or below it. It lies in the
subgraphs of the lowest heads above it, and a *place* is one term in one of them.
"""

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints, Ragged, distinct, group_max, ratio
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.similarity.term_pairs import RankTable, TermPairs, TermTables

# The defaults of the authors' program: the greatest topological IC that a head may have.
CUTOFFS = {"BP": 3.5, "MF": 3.3, "CC": 2.4}
# A term heads nothing unless its topological IC is at least this many times each parent's.
LEAST_STEP = 1.2


def tcss(pairs: TermPairs) -> Floats:
    """Look up each pair's TCSS in a table that is built on first use."""
    return pairs.look_up(pairs.tables.once(_rank_table))


def _rank_table(tables: TermTables) -> RankTable:
    """Build the TCSS of every two terms: across subgraphs first, and then within each."""
    corpus = tables.corpus
    lowest_heads = _lowest_heads(corpus)
    place_ic = corpus.ic[lowest_heads.owners()]
    greatest_in_subgraph = group_max(lowest_heads.values, place_ic, len(corpus.dag))
    place_values = ratio(place_ic, greatest_in_subgraph[lowest_heads.values])
    values = np.union1d(place_values, _meta_graph_values(corpus))

    table = _across_subgraphs(tables, lowest_heads, values)
    members = _terms_under_places(tables, lowest_heads)
    place_ranks = _ranks(place_values, values)
    for place in np.flatnonzero(members.lengths).tolist():
        cells = np.ix_(members[place], members[place])
        table[cells] = np.maximum(table[cells], place_ranks[place])
    return table.ravel(), values


def _ranks(values: Floats, all_values: Floats) -> Ints:
    """Return each value's index in the sorted `all_values`, in the smallest integer type."""
    return np.searchsorted(all_values, values).astype(np.min_scalar_type(len(all_values)))


def _is_head(corpus: Corpus) -> Bools:
    """Mark the terms that head a subgraph."""
    dag = corpus.dag
    terms_at_or_below = np.bincount(dag.ancestors.values)
    topological_ic = np.log10(len(dag) / terms_at_or_below)
    parent_ic = group_max(dag.parents.owners(), topological_ic[dag.parents.values], len(dag))
    is_broad: Bools = topological_ic <= CUTOFFS[corpus.aspect]
    return is_broad & (topological_ic >= LEAST_STEP * parent_ic)


def _meta_graph_values(corpus: Corpus) -> Floats:
    """Return each head's IC over the greatest of any head; 0 for other terms."""
    head_ic = np.where(_is_head(corpus), corpus.ic, 0)
    return ratio(head_ic, head_ic.max())


def _lowest_heads(corpus: Corpus) -> Ragged:
    """Return each term's subgraphs: the heads above it, except those above another of them."""
    ancestors = corpus.dag.ancestors
    shape = (len(corpus.dag), len(corpus.dag))
    kept = _is_head(corpus)[ancestors.values]
    terms = ancestors.owners()[kept]
    heads = ancestors.values[kept]
    entry, higher_entry, _ = Ragged.from_sorted(terms, heads, shape).intersect(terms, heads)
    is_lowest = np.ones(len(heads), dtype=bool)
    is_lowest[higher_entry[higher_entry != entry]] = False
    return Ragged.from_sorted(terms[is_lowest], heads[is_lowest], shape)


def _across_subgraphs(tables: TermTables, lowest_heads: Ragged, values: Floats) -> Ints:
    """Return, for every two terms, the best meta-graph rank of two different heads of theirs."""
    heads = distinct(lowest_heads.gather(tables.terms))
    meta_graph = TermTables(tables.corpus, heads, tables.monitor)
    meta_ranks, meta_values = meta_graph.best_shared(_meta_graph_values)
    head_by_head = _ranks(meta_values, values)[meta_ranks].reshape(len(heads), len(heads))
    np.fill_diagonal(head_by_head, 0)

    heads_of_terms = [meta_graph.slot[lowest_heads[term]] for term in tables.terms]
    head_by_term = _greatest_of_rows(head_by_head, heads_of_terms).T.copy()
    return _greatest_of_rows(head_by_term, heads_of_terms)


def _greatest_of_rows(table: Ints, row_sets: list[Ints]) -> Ints:
    """Return, for each set of the table's rows, their element-wise maximum."""
    greatest = np.empty((len(row_sets), table.shape[1]), dtype=table.dtype)
    for line, rows in zip(greatest, row_sets, strict=True):
        table[rows].max(axis=0, out=line)
    return greatest


def _terms_under_places(tables: TermTables, lowest_heads: Ragged) -> Ragged:
    """Return, per place, the table's terms that are at or under its term and in its subgraph."""
    ancestors = tables.corpus.dag.ancestors
    slot, position = ancestors.expand(tables.terms)
    entry, _, place = lowest_heads.intersect(tables.terms[slot], ancestors.values[position])
    return Ragged.from_pairs(place, slot[entry], (len(lowest_heads.values), len(tables.terms)))
