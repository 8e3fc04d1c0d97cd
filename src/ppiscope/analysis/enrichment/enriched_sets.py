"""From a list's hits to its enriched sets: tested, corrected and folded into themes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import log2

import numpy as np

from ppiscope.analysis.dataset.records import Protein, Term
from ppiscope.analysis.gene_sets.base import Library
from ppiscope.core.arrays import Bools, Ints
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.stats.overrepresentation import Background
from ppiscope.core.stats.set_tests import Discovery, Hits, SetTests, discoveries, tested_sets
from ppiscope.core.stats.themes import EnrichedCandidate, choose_themes
from ppiscope.core.text import listed
from ppiscope.data.export.table import Column
from ppiscope.data.formats.set_matching import COMPLEXES, HALLMARK

MAX_Q = 0.05
FIRST_PAGE = 10  # themes

# In a long list, a state or a process tells more than a place or an activity does.
_WEIGHTS = {HALLMARK: 1.5, "MF": 0.6, "CC": 0.6}
_SHORT_LIST, _LARGEST_MACHINE = 200, 50


@dataclass(frozen=True, eq=False)
class EnrichedSet:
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
    under: list["EnrichedSet"] = field(
        default_factory=list, repr=False, kw_only=True
    )  # a theme's, best first

    @property
    def folded(self) -> list[Term]:
        return [row.term for row in self.under]

    @property
    def score(self) -> float:
        """log2 of the fold enrichment, and negative for down."""
        return log2(self.fold_enrichment) * (-1 if self.direction == "down" else 1)

    @property
    def title(self) -> str:
        return f"{self.term.name} ({self.direction})" if self.direction else self.term.name


TERM: Column[EnrichedSet] = Column("term", str, lambda row: row.term.id, is_minor=True)
NAME: Column[EnrichedSet] = Column("name", str, lambda row: row.term.name)
P_VALUE: Column[EnrichedSet] = Column("p_value", float, lambda row: row.p_value, is_minor=True)
Q_VALUE: Column[EnrichedSet] = Column("q_value", float, lambda row: row.q_value)
FOLDED: Column[EnrichedSet] = Column(
    "folded", list, lambda row: [term.id for term in row.folded], is_minor=True
)


def described(library: Library, tests: SetTests, discovery: Discovery, hits: Ints) -> EnrichedSet:
    row, index = discovery.row, int(tests.terms[discovery.row])
    size, top, top_hits = (
        int(own) for own in (tests.background.size[index], tests.tops[row], tests.top_hits[row])
    )
    return EnrichedSet(
        library.term(index),
        tests.direction,
        list(map(library.dataset.protein, hits.tolist())),
        size,
        len(tests.ranked),
        tests.background.total,
        top,
        top_hits,
        top_hits / top / (size / tests.background.total),
        float(tests.p_values[row]),
        discovery.q_value,
        library.sets.members[index],
    )


def enriched_sets(
    backgrounds: Mapping[Library, Background],
    sides: Sequence[Hits],
    max_q: float = MAX_Q,
    *,
    fold: bool = True,
    correlation: float = 0,
    monitor: Monitor = SILENT,
) -> tuple[list[EnrichedSet], str]:
    """The themes, or else every set that passes; and a sentence on what was tried."""
    pairs = list(product(backgrounds, sides))
    every = [
        tested_sets(
            backgrounds[library],
            side,
            library.is_theme_sized(),
            greatest_p=max_q,
            correlation=correlation,
        )
        for library, side in monitor.each("Testing terms", pairs)
    ]
    rows, candidates = [], []
    traits = {library: (library.is_of_disease(), _is_machine(library)) for library in backgrounds}
    for discovery in discoveries(every, max_q):
        (library, side), tests = pairs[discovery.tests], every[discovery.tests]
        leading, index = tests.leading(discovery.row), tests.terms[discovery.row]
        row = described(
            library, tests, discovery, tests.hits(discovery.row) if side.is_cut else leading
        )
        is_of_disease, is_machine = (bool(trait[index]) for trait in traits[library])
        is_machine &= row.tested <= _SHORT_LIST
        weight = 1 if is_machine else _WEIGHTS.get(library.name, 1)
        rows.append(row)
        candidates.append(
            EnrichedCandidate(
                row.direction,
                leading,
                row.members,
                discovery.expected,
                row.fold_enrichment,
                weight,
                is_machine,
                is_of_disease,
            )
        )
    if fold:
        monitor.step("Choosing themes")
        themes = choose_themes(candidates).items()
        rows = [replace(rows[theme], under=[rows[own] for own in under]) for theme, under in themes]
    tried = sum(tests.tried for tests in every) // max(len(sides), 1)
    return rows, f"{tried:,} sets were tried, of {listed([own.name for own in backgrounds])}."


def _is_machine(library: Library) -> Bools:
    return np.asarray(
        (library.sets.sizes <= _LARGEST_MACHINE) & (library.name in ("CC", COMPLEXES))
    )
