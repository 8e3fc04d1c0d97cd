"""The known complexes that a list holds more of than chance would give."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, numbers_of, symbols
from ppiscope.analysis.enrichment.enriched_sets import (
    FOLDED,
    MAX_Q,
    NAME,
    P_VALUE,
    Q_VALUE,
    TERM,
    EnrichedSet,
    described,
)
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.core.stats.overrepresentation import Background
from ppiscope.core.stats.set_tests import Hits, discoveries, tested_sets
from ppiscope.data.export.table import Column, Table

_MOST_MISSING_NAMED = 8


@dataclass(frozen=True, eq=False)
class FoundComplex(EnrichedSet):
    """Its `size` counts subunits, each once however many paralogues can fill its place.

    A bait and untested subunits count too, though not in its test.
    """

    lacking: list[list[Protein]]  # each missing subunit's paralogues

    @property
    def missing(self) -> list[Protein]:
        return [protein for paralogues in self.lacking for protein in paralogues]

    @property
    def found(self) -> int:
        return self.size - len(self.lacking)

    @property
    def missing_names(self) -> list[str]:
        return ["/".join(symbols(paralogues)) for paralogues in self.lacking]

    def __str__(self) -> str:
        text = f"{self.term.name}, {self.found} of its {self.size} subunits"
        is_worth_naming = 0 < len(self.lacking) <= _MOST_MISSING_NAMED
        return f"{text}; missing {', '.join(self.missing_names)}" if is_worth_naming else text


def complexes_in(
    dataset: Dataset,
    hits: Sequence[Protein],
    background: Sequence[Protein] | None,
    present: Collection[Protein] = (),
) -> list[FoundComplex]:
    """Find the enriched complexes, the best matched first.

    The `present`, such as a bait, are not missing but count in no test.
    """
    library = complex_library(dataset)
    pool = numbers_of(background) if background else np.arange(dataset.manifest.known_proteins)
    # A protein that is in no complex is as good a draw as any, so it stays in the background.
    make = partial(Background, library.sets, pool, keeps_uncovered=True)
    universe = make() if background else dataset.remember("all for complexes", make)
    unordered = Hits("", np.sort(numbers_of(hits)), np.ones(len(hits)))
    tests = tested_sets(universe, unordered, library.is_complex(), greatest_p=MAX_Q, least=2)
    there, complexes = {*hits, *present}, []
    for discovery in discoveries([tests], MAX_Q):
        row = described(library, tests, discovery, tests.hits(discovery.row))
        members = sorted(map(dataset.protein, row.members.tolist()), key=attrgetter("symbol"))
        subunits = library.subunits(members)
        whole = replace(row, proteins=[p for p in members if p in there], size=len(subunits))
        lacking = [paralogues for paralogues in subunits if there.isdisjoint(paralogues)]
        if len(subunits) - len(lacking) > 1:  # several paralogues of one subunit are only a family
            complexes.append(FoundComplex(**vars(whole), lacking=lacking))
    complexes.sort(key=lambda own: -len(own.proteins) * own.found / own.size)
    return _without_variants(complexes)


def _without_variants(complexes: list[FoundComplex]) -> list[FoundComplex]:
    """One that has no hit of its own, or the same term and most hits, folds under a better one."""
    kept: list[FoundComplex] = []
    for own in complexes:
        for better in kept:
            shared = len(set(own.proteins).intersection(better.proteins))
            is_variant = own.term == better.term and 2 * shared > len(own.proteins)
            if is_variant or shared == len(own.proteins):
                if own.term not in (better.term, *better.folded):
                    better.under.append(own)
                break
        else:
            kept.append(own)
    return kept


def complex_table(complexes: Sequence[FoundComplex], source: Comparison) -> Table:
    columns: list[Column[Any]] = [
        replace(TERM, name="complex"),
        NAME,
        Column("hits", int, lambda row: row.found),
        Column("size", int, lambda row: row.size),
        Column("missing", list, lambda row: row.missing_names),
        Column("symbols", list, lambda row: symbols(row.proteins), is_minor=True),
        P_VALUE,
        Q_VALUE,
        Column("mean_value", float, lambda row: source.mean_value(row.proteins), is_minor=True),
        FOLDED,
    ]
    return Table(columns, complexes)
