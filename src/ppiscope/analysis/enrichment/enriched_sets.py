"""From a list's hits to its enriched sets: tested, corrected and folded into themes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import log2
from typing import NamedTuple

import numpy as np

from ppiscope.analysis.dataset.records import Protein, Term
from ppiscope.analysis.enrichment.options import HitOptions
from ppiscope.analysis.gene_sets.base import Library
from ppiscope.core.arrays import Bools, Ints
from ppiscope.core.monitor import Monitor
from ppiscope.core.stats.overrepresentation import Background
from ppiscope.core.stats.set_tests import Discovery, Hits, SetTests, discoveries, tested_sets
from ppiscope.core.stats.themes import EnrichedCandidate, choose_themes
from ppiscope.data.formats.set_matching import COMPLEXES, HALLMARK

FIRST_PAGE = 10  # themes

# In a long list, a state or a process tells more than a place or an activity does.
_LIBRARY_WEIGHTS = {HALLMARK: 1.5, "MF": 0.6, "CC": 0.6}
_SHORT_LIST = 200
_LARGEST_SMALL_COMPLEX = 50


@dataclass(frozen=True, eq=False)
class EnrichedSet:
    """One gene set that holds more hits than chance would give, with the figures of its test."""

    term: Term
    direction: str  # up or down; empty for hits that have none
    proteins: list[Protein]  # its hits in that direction, the strongest first
    size: int  # its proteins in the background
    tested: int  # hits of that direction that are in this library's background
    background: int
    top: int  # how many of the strongest hits gave its least p-value
    top_hits: int
    fold_enrichment: float  # among those
    p_value: float
    q_value: float
    members: Ints = field(repr=False)  # the numbers of all its proteins
    # The sets that are folded under a theme, best first.
    under: list["EnrichedSet"] = field(default_factory=list, repr=False, kw_only=True)

    @property
    def folded(self) -> list[Term]:
        return [enriched.term for enriched in self.under]

    @property
    def score(self) -> float:
        """The log2 of its fold enrichment, made negative if its hits go down."""
        sign = -1 if self.direction == "down" else 1
        return sign * log2(self.fold_enrichment)

    @property
    def title(self) -> str:
        return f"{self.term.name} ({self.direction})" if self.direction else self.term.name


class SetsFound(NamedTuple):
    """The sets that pass, and how many were tried in each direction."""

    terms: list[EnrichedSet]
    tried: int


def enriched_set(
    library: Library, tests: SetTests, discovery: Discovery, hits: Ints
) -> EnrichedSet:
    """Gather the figures of one discovery, whose proteins are to be these hits."""
    term = int(tests.terms[discovery.row])
    size = int(tests.background.size[term])
    top = int(tests.tops[discovery.row])
    top_hits = int(tests.top_hits[discovery.row])
    return EnrichedSet(
        term=library.term(term),
        direction=tests.direction,
        proteins=list(map(library.dataset.protein, hits.tolist())),
        size=size,
        tested=len(tests.ranked),
        background=tests.background.total,
        top=top,
        top_hits=top_hits,
        fold_enrichment=top_hits / top / (size / tests.background.total),
        p_value=float(tests.p_values[discovery.row]),
        q_value=discovery.q_value,
        members=library.sets.members[term],
    )


def find_enriched_sets(
    backgrounds: Mapping[Library, Background],
    sides: Sequence[Hits],
    options: HitOptions,
    monitor: Monitor,
    correlation: float = 0,
) -> SetsFound:
    """Test each library in each direction, correct all tests together, and choose the themes."""
    pairs = list(product(backgrounds, sides))
    all_tests = [
        tested_sets(
            backgrounds[library],
            side,
            library.is_theme_sized(),
            greatest_p=options.max_q,
            correlation=correlation,
        )
        for library, side in monitor.each("Testing terms", pairs)
    ]
    is_of_disease = {library: library.is_of_disease() for library in backgrounds}
    is_small_complex = {library: _is_small_complex(library) for library in backgrounds}
    passing = []
    candidates = []
    for discovery in discoveries(all_tests, options.max_q):
        library, side = pairs[discovery.tests]
        tests = all_tests[discovery.tests]
        leading = tests.leading(discovery.row)
        hits = tests.hits(discovery.row) if side.is_cut else leading
        enriched = enriched_set(library, tests, discovery, hits)
        term = tests.terms[discovery.row]
        counts_as_complex = bool(is_small_complex[library][term]) and enriched.tested <= _SHORT_LIST
        weight = 1 if counts_as_complex else _LIBRARY_WEIGHTS.get(library.name, 1)
        passing.append(enriched)
        candidates.append(
            EnrichedCandidate(
                enriched.direction,
                leading,
                enriched.members,
                discovery.expected,
                enriched.fold_enrichment,
                weight,
                counts_as_complex,
                bool(is_of_disease[library][term]),
            )
        )
    tried = sum(tests.tried for tests in all_tests) // max(len(sides), 1)
    if not options.fold:
        return SetsFound(passing, tried)
    monitor.step("Choosing themes")
    themes = [
        replace(passing[theme], under=[passing[position] for position in folded])
        for theme, folded in choose_themes(candidates).items()
    ]
    return SetsFound(themes, tried)


def _is_small_complex(library: Library) -> Bools:
    holds_complexes = library.name in ("CC", COMPLEXES)
    return np.asarray((library.sets.sizes <= _LARGEST_SMALL_COMPLEX) & holds_complexes)
