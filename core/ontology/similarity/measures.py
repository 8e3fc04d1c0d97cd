"""The table of measures. The command line, the app and the docs all read it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.similarity import formulas
from ppiscope.core.ontology.similarity.protein_pairs import (
    COMBINATIONS,
    ProteinPairs,
    TermScore,
    score_pairs,
)
from ppiscope.core.ontology.similarity.tcss import tcss


@dataclass(frozen=True)
class Range:
    """A measure's range in words, and a function that gives its greatest value in a corpus."""

    text: str
    ceiling: Callable[[Corpus], float]


UNIT = Range("0 to 1", lambda corpus: 1.0)
UP_TO_IC = Range("0 to ln(annotated proteins)", lambda corpus: float(np.log(corpus.total or 1)))


@dataclass(frozen=True)
class Measure:
    """A similarity measure. It scores pairs of `terms`, or else compares `proteins` whole."""

    name: str
    family: str
    source: str
    range: Range
    terms: TermScore | None = None
    proteins: Callable[[ProteinPairs], Floats] | None = None
    default_combination: str = "bma"
    needs_all_terms: bool = False  # more than the two proteins' ancestors
    is_costly: bool = False  # it looks at every common ancestor
    version: int = 1  # raise it when the values change, so that no stored ones are served

    def score(
        self, corpus: Corpus, a: Ints, b: Ints, combine: str | None, monitor: Monitor = SILENT
    ) -> Floats:
        """Return a value per pair of proteins; NaN where either has no terms."""
        return score_pairs(corpus, a, b, monitor, lambda pairs: self.of(pairs, combine)).ravel()

    def of(self, pairs: ProteinPairs, combine: str | None = None) -> Floats:
        """Score pairs of proteins that are all annotated."""
        if self.proteins:
            return self.proteins(pairs)
        assert self.terms
        combination = COMBINATIONS[combine or self.default_combination]
        return pairs.combine_terms(self.terms, combination, self.is_costly)


def _ones(pairs: ProteinPairs) -> Floats:
    return np.ones(len(pairs.corpus.dag))


# fmt: off
MEASURES = {measure.name: measure for measure in [
    Measure("icnd", "M-Finder", "Cho et al. 2013", UP_TO_IC,
            terms=lambda pairs: pairs.ic_shared / (pairs.ic_distance + 1)),
    Measure("icnp", "M-Finder", "Cho et al. 2013", UP_TO_IC,
            terms=lambda pairs: pairs.ic_shared / (pairs.path_length + 1)),
    Measure("resnik", "annotation", "Resnik 1995", UP_TO_IC,
            terms=lambda pairs: pairs.ic_shared),
    Measure("lin", "annotation", "Lin 1998", UNIT,
            terms=formulas.lin),
    Measure("jiang", "annotation", "Jiang and Conrath 1997", UNIT,
            terms=lambda pairs: 1 / (pairs.ic_distance + 1)),
    Measure("rel", "annotation", "Schlicker et al. 2006", UNIT,
            terms=lambda pairs: formulas.lin(pairs) * (1 - np.exp(-pairs.ic_shared))),
    Measure("grasm", "annotation", "Couto et al. 2005", UP_TO_IC,
            terms=formulas.grasm, is_costly=True),
    Measure("dishin", "annotation", "Couto and Silva 2011", UP_TO_IC,
            terms=formulas.dishin, is_costly=True),
    Measure("path", "edge", "our reading of Rada et al. 1989", UNIT,
            terms=lambda pairs: 1 / (pairs.path_length + 1)),
    Measure("path-norm", "edge", "our reading of Leacock and Chodorow 1998",
            Range("0 to ln(2 × greatest depth + 1)", formulas.path_norm_ceiling),
            terms=formulas.path_norm),
    Measure("depth", "edge", "our reading of Cho et al. 2013",
            Range("0 to the greatest depth", lambda corpus: corpus.greatest_depth),
            terms=lambda pairs: pairs.best_shared(formulas.depths)),
    Measure("wu-palmer", "edge", "our reading of Wu and Palmer 1994", UNIT,
            terms=formulas.wu_palmer, is_costly=True),
    Measure("overlap", "node", "Mistry and Pavlidis 2008",
            Range("1 to the largest closure", lambda corpus: int(corpus.closure.lengths.max())),
            proteins=lambda pairs: pairs.over_shared(_ones(pairs))),
    Measure("ui", "node", "Gentleman 2005", UNIT,
            proteins=lambda pairs: formulas.jaccard(pairs, _ones(pairs))),
    Measure("gic", "integrative", "Pesquita et al. 2007", UNIT,
            proteins=lambda pairs: formulas.jaccard(pairs, pairs.corpus.ic)),
    Measure("wang", "integrative", "Wang et al. 2007 (G-SESAME)", UNIT,
            terms=formulas.wang, is_costly=True),
    Measure("tcss", "integrative", "Jain and Bader 2010", UNIT,
            terms=tcss, default_combination="max", needs_all_terms=True, version=2),
    Measure("intelligo", "integrative", "our reading of Benabderrahmane et al. 2010", UNIT,
            proteins=formulas.intelligo),
]}
# fmt: on
