"""What a measure may ask about pairs of terms. Nothing is computed until it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ppiscope.core.arrays import Floats, Ints, group_max, group_sum
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.corpus import Corpus

T = TypeVar("T")
TermValues = Callable[[Corpus], Floats]
RankTable = tuple[Ints, Floats]  # a rank for each pair of terms, and the value of each rank

_BLOCK_CELLS = 1 << 25


class TermTables:
    """Square lookup tables over just the terms in use, so one pair costs almost nothing.

    A term's row is its parents' rows combined, corrected where the term is itself an ancestor
    of the column. Values are stored as small ranks: 12,000 terms take 290 MB.
    """

    def __init__(self, corpus: Corpus, terms: Ints, monitor: Monitor = SILENT) -> None:
        self.corpus = corpus
        self.terms = terms
        self.slot = np.zeros(len(corpus.dag), dtype=np.int64)
        self.slot[terms] = np.arange(len(terms))
        self.monitor = monitor
        self._remembered: dict[Callable[[TermTables], Any], Any] = {}
        self._best: dict[TermValues, RankTable] = {}

    def once(self, compute: Callable[["TermTables"], T]) -> T:
        """Run a measure's precomputation only once. Pass a named function: it is the key."""
        if compute not in self._remembered:
            self._remembered[compute] = compute(self)
        result: T = self._remembered[compute]
        return result

    def best_shared(self, term_values: TermValues) -> RankTable:
        """Return the rank of each pair's best common ancestor, and the value of each rank."""
        if term_values not in self._best:
            values, ranks = np.unique(term_values(self.corpus), return_inverse=True)
            ranks = ranks.astype(np.min_scalar_type(len(values)))
            entries = ranks[self.corpus.dag.ancestors.values]
            self._best[term_values] = self._fill(entries, np.maximum, step=0), values
        return self._best[term_values]

    @cached_property
    def path_lengths(self) -> Ints:
        dag = self.corpus.dag
        entries = dag.steps.astype(np.min_scalar_type(2 * int(dag.level.max()) + 1))
        return self._fill(entries, np.minimum, step=1)

    def _fill(self, entries: Ints, choose: np.ufunc, step: int) -> Ints:
        """Build a table from a value per (term, ancestor); `step` is the cost of an edge down."""
        dag = self.corpus.dag
        rows = dag.with_ancestors(self.terms)
        above = dag.subgraph(rows).parents
        starts = above.starts.tolist()
        parents = above.values.tolist()
        table = np.empty((len(self.terms),) * 2, dtype=entries.dtype)
        block = min(len(self.terms), max(1, _BLOCK_CELLS // len(rows)))
        work = np.empty((len(rows), block), dtype=entries.dtype)
        worst_value = np.iinfo(entries.dtype).max if step else 0
        for low in range(0, len(self.terms), block):
            self.monitor.step("Comparing terms", low, len(self.terms))
            columns = self.terms[low : low + block]
            part = work[:, : len(columns)]
            part.fill(worst_value)
            column, position = dag.ancestors.expand(columns)
            part[np.searchsorted(rows, dag.ancestors.values[position]), column] = entries[position]
            lines = list(part)
            for line, first, last in zip(lines, starts, starts[1:], strict=False):
                for parent in parents[first:last]:
                    inherited = lines[parent]
                    if step:
                        inherited = inherited + step
                    choose(line, inherited, out=line)
            table[:, low : low + block] = part[np.searchsorted(rows, self.terms)]
        return table.ravel()


@dataclass(frozen=True)
class CommonAncestors:
    """The common ancestors of pairs of terms, with an entry for each ancestor of each pair."""

    pair: Ints
    term: Ints
    from_a: Ints  # positions in Dag.ancestors, and so in Dag.steps and its like
    from_b: Ints
    shape: tuple[int, ...]

    @property
    def pair_count(self) -> int:
        return int(np.prod(self.shape))

    def sum(self, values: Floats) -> Floats:
        return group_sum(self.pair, values, self.pair_count).reshape(self.shape)

    def max(self, values: Floats) -> Floats:
        return group_max(self.pair, values, self.pair_count).reshape(self.shape)


def information_content(corpus: Corpus) -> Floats:
    return corpus.ic


class TermPairs:
    """Pairs of terms (a, b), as two arrays that broadcast against each other."""

    def __init__(self, tables: TermTables, a: Ints, b: Ints) -> None:
        self.tables = tables
        self.corpus = tables.corpus
        self.a = a
        self.b = b

    def _cells(self) -> Ints:
        slot = self.tables.slot
        return slot[self.a] * len(self.tables.terms) + slot[self.b]

    def best_shared(self, term_values: TermValues) -> Floats:
        """Return the greatest value among each pair's common ancestors.

        Pass a named function, since it is the key of a cached table.
        """
        return self.look_up(self.tables.best_shared(term_values))

    def look_up(self, table: RankTable) -> Floats:
        """Return each pair's value in a table."""
        ranks, values = table
        return np.asarray(values.take(ranks.take(self._cells())))

    @cached_property
    def ic_shared(self) -> Floats:
        """Return IC(m), where m is the most informative common ancestor (MICA)."""
        return self.best_shared(information_content)

    @property
    def ic_distance(self) -> Floats:
        return self.corpus.ic[self.a] + self.corpus.ic[self.b] - 2 * self.ic_shared

    @property
    def path_length(self) -> Floats:
        """Return the fewest edges from a up to a common ancestor and down to b."""
        return np.asarray(self.tables.path_lengths.take(self._cells()), dtype=float)

    @cached_property
    def common(self) -> CommonAncestors:
        a, b = np.broadcast_arrays(self.a, self.b)
        ancestors = self.corpus.dag.ancestors
        pair, from_a, from_b = ancestors.intersect(a.ravel(), b.ravel())
        return CommonAncestors(pair, ancestors.values[from_a], from_a, from_b, a.shape)
