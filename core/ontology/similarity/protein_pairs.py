"""Scoring pairs of proteins in bulk: from their term tables, or from their closures."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppiscope.core.arrays import Floats, Ints, distinct, group_sum, offsets, run_starts
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.similarity.term_pairs import TermPairs, TermTables

TermScore = Callable[[TermPairs], Floats]
Combination = Callable[[Floats], Floats]
Reduction = Callable[[Ints, Floats, int], Floats]

STAGE = "Scoring pairs"
_BATCH_CELLS = 1 << 15  # small enough for a measure's temporaries to stay in the CPU cache
_TERM_PAIRS_AT_ONCE = 1 << 14


def best_match_average(tables: Floats) -> Floats:
    """Return the mean, over both proteins' terms, of each term's best score with the other."""
    rows, columns, _ = tables.shape
    pooled: Floats = tables.max(axis=1).sum(axis=0) + tables.max(axis=0).sum(axis=0)
    return pooled / int(rows + columns)


# Each takes tables of shape (a's terms, b's terms, pairs).
COMBINATIONS: dict[str, Combination] = {
    "bma": best_match_average,
    "avg": lambda tables: tables.mean(axis=(0, 1)),
    "max": lambda tables: tables.max(axis=(0, 1)),
}


@dataclass(frozen=True)
class ProteinPairs:
    """Pairs of proteins that are all annotated in the corpus."""

    corpus: Corpus
    a: Ints
    b: Ints
    monitor: Monitor = SILENT

    @cached_property
    def _tables(self) -> TermTables:
        used = self.corpus.terms.gather(distinct(np.concatenate([self.a, self.b])))
        return TermTables(self.corpus, distinct(used), self.monitor)

    def combine_terms(
        self, score: TermScore, combination: Combination, is_costly: bool = False
    ) -> Floats:
        """Score each protein pair's table of term pairs, and combine the table into one value.

        A costly score is computed only once for each distinct pair of terms.
        """
        tables = self._tables
        if is_costly:
            term_pairs = ((a[:, None], b[None]) for _, a, b in self._batches_of_one_shape())
            score = _ScoreCache(tables, term_pairs, score).look_up
        result = np.empty(len(self.a))
        done = 0
        for batch, a_terms, b_terms in self._batches_of_one_shape():
            self.monitor.step(STAGE, done, len(result))
            term_scores = score(TermPairs(tables, a_terms[:, None], b_terms[None]))
            result[batch] = combination(term_scores)
            done += len(batch)
        return result

    def _batches_of_one_shape(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Yield pairs with the same two term counts, which stack into one array with no padding."""
        terms = self.corpus.terms
        order_key = terms.lengths * len(terms) + np.arange(len(terms))
        swap = order_key[self.a] < order_key[self.b]
        a = np.where(swap, self.b, self.a)
        b = np.where(swap, self.a, self.b)
        shapes = terms.lengths[a] * (terms.width + 1) + terms.lengths[b]
        order = np.argsort(shapes * len(terms) + a)
        values = terms.values.astype(np.intp)
        for group in np.split(order, run_starts(shapes[order])[1:]):
            rows = terms.lengths[a[group[0]]]
            columns = terms.lengths[b[group[0]]]
            size = max(1, _BATCH_CELLS // (rows * columns))
            for low in range(0, len(group), size):
                batch = group[low : low + size]
                yield (
                    batch,
                    values[terms.starts[a[batch]] + np.arange(rows)[:, None]],
                    values[terms.starts[b[batch]] + np.arange(columns)[:, None]],
                )

    def over_shared(self, term_values: Floats, reduce: Reduction = group_sum) -> Floats:
        """Return the sum, or other reduction, of `term_values` over the terms in both closures."""
        closure = self.corpus.closure
        result = np.empty(len(self.a))
        done = 0
        for batch, pair, position, _ in closure.intersect_in_batches(self.a, self.b):
            self.monitor.step(STAGE, done, len(result))
            result[batch] = reduce(pair, term_values[closure.values[position]], len(batch))
            done += len(batch)
        return result

    def sum_apart(self, term_values: Floats) -> Floats:
        """Return the sum of `term_values` over a's closure, plus that over b's."""
        closure = self.corpus.closure
        totals = group_sum(closure.owners(), term_values[closure.values], len(closure))
        return totals[self.a] + totals[self.b]


def score_pairs(
    corpus: Corpus, a: Ints, b: Ints, monitor: Monitor, *scorers: Callable[[ProteinPairs], Floats]
) -> Floats:
    """Return a row of values for each scorer; NaN where a protein has no terms."""
    scores = np.full((len(scorers), len(a)), np.nan)
    defined = corpus.annotated[a] & corpus.annotated[b]
    if defined.any():
        pairs = ProteinPairs(corpus, a[defined], b[defined], monitor)
        scores[:, defined] = [scorer(pairs) for scorer in scorers]
    return scores


class _ScoreCache:
    """A sparse cache of term pairs' scores: a bitmap of the lower triangle, indexed by popcount.

    It scores all of `pairs` when it is made. A network's edges use each about four times.
    """

    def __init__(
        self, tables: TermTables, pairs: Iterable[tuple[Ints, Ints]], score: TermScore
    ) -> None:
        # The term with fewer ancestors comes second, which is the quicker way to compare them.
        terms = tables.terms[np.argsort(tables.corpus.dag.ancestors.lengths[tables.terms])]
        self._row_of_term = np.zeros(len(tables.corpus.dag), dtype=np.int64)
        self._row_of_term[terms] = np.arange(len(terms))
        self._row_starts = offsets(np.arange(len(terms)) + 1)

        word_count = self._row_starts[-1] // 64 + 1
        is_used = np.zeros(word_count * 64, dtype=bool)
        for a, b in pairs:
            tables.monitor.check()
            is_used[self._cells(a, b)] = True
        self._words = np.packbits(is_used, bitorder="little").view("<u8")
        self._bits_before_word = offsets(np.bitwise_count(self._words).astype(np.int64))

        cells = np.flatnonzero(is_used)
        self._scores = np.empty(len(cells))
        for low in range(0, len(cells), _TERM_PAIRS_AT_ONCE):
            tables.monitor.step("Comparing terms", low, len(cells))
            batch = cells[low : low + _TERM_PAIRS_AT_ONCE]
            rows = np.searchsorted(self._row_starts, batch, side="right") - 1
            columns = batch - self._row_starts[rows]
            term_pairs = TermPairs(tables, terms[rows], terms[columns])
            self._scores[low : low + len(batch)] = score(term_pairs)

    def _cells(self, a: Ints, b: Ints) -> Ints:
        """Return each pair's cell in the lower triangle of the table of all terms."""
        a, b = self._row_of_term[a], self._row_of_term[b]
        return np.maximum(self._row_starts[a], self._row_starts[b]) + np.minimum(a, b)

    def look_up(self, pairs: TermPairs) -> Floats:
        cells = self._cells(pairs.a, pairs.b)
        words = cells >> 6
        bits_up_to_cell = self._words.take(words) << (63 - (cells & 63)).view(np.uint64)
        indices = self._bits_before_word.take(words) + np.bitwise_count(bits_up_to_cell) - 1
        return np.asarray(self._scores.take(indices))
