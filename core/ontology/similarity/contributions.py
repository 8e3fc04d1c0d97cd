"""Which pairs of terms make up the similarity of two proteins."""

from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import Floats, best_first
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.similarity.protein_pairs import TermScore
from ppiscope.core.ontology.similarity.term_pairs import TermPairs, TermTables


class Contribution(NamedTuple):
    """A pair of terms, one from each protein, and its part in the proteins' similarity."""

    a: int
    b: int
    ancestor: int  # their most informative common one
    score: float
    part: float  # the parts add up to the similarity


def contributions(
    corpus: Corpus, first: int, second: int, score: TermScore, combine: str
) -> list[Contribution]:
    """Return the pairs of terms that count towards the similarity, largest part first."""
    rows = corpus.terms[first]
    columns = corpus.terms[second]
    if not (len(rows) and len(columns)):
        return []
    tables = TermTables(corpus, np.union1d(rows, columns))
    scores = score(TermPairs(tables, rows[:, None], columns[None]))
    counted = _times_counted(scores, combine)
    parts = scores * counted / counted.sum()
    term_pairs = []
    for row, column in np.argwhere(counted)[best_first(parts[counted > 0])]:
        a, b = int(rows[row]), int(columns[column])
        common = np.intersect1d(corpus.dag.ancestors[a], corpus.dag.ancestors[b])
        ancestor = int(corpus.most_specific(common)[0])
        pair_score = float(scores[row, column])
        part = float(parts[row, column])
        term_pairs.append(Contribution(a, b, ancestor, pair_score, part))
    return term_pairs


def _times_counted(scores: Floats, combine: str) -> Floats:
    """Return how many times the combination uses each cell of a table of scores."""
    counted = np.zeros(scores.shape)
    rows, columns = scores.shape
    if combine == "bma":
        counted[np.arange(rows), scores.argmax(axis=1)] += 1
        counted[scores.argmax(axis=0), np.arange(columns)] += 1
    elif combine == "max":
        counted.flat[scores.argmax()] = 1
    else:
        counted[:] = 1
    return counted
