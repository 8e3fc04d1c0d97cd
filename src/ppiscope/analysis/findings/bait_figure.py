"""Baits by preys, as a dot plot that is clustered and has its complexes marked."""

from collections.abc import Mapping, Sequence
from itertools import islice, zip_longest

import numpy as np

from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.enrichment.complexes import FoundComplex
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.strength import hits_by_direction
from ppiscope.core.arrays import Bools
from ppiscope.core.errors import UsageError
from ppiscope.present.drawing.figures.content import GridFigure

_MOST_PREYS, _MOST_IN_COMPLEXES, _LEAST_IN_A_BAND, _MOST_IN_A_BAND = 66, 48, 3, 14
_SIZES = {"a hit": 1.0, "seen, but no hit": 0.0}


def bait_figure(baits: Mapping[str, tuple[Comparison, Sequence[FoundComplex]]]) -> GridFigure:
    tables = [table for table, _ in baits.values()]
    hits = [set(table.proteins) for table in tables]
    complexes = _best_complexes([own for _, own in baits.values()], set().union(*hits))
    others = _strongest(tables, [prey for members in complexes.values() for prey in members])
    preys: list[Protein] = []
    bands = []
    for name, members in [*complexes.items(), ("", others)]:
        is_hit = np.array([[prey in own for own in hits] for prey in members])
        bands += [(name, len(preys), len(preys) + len(members) - 1)] if name else []
        preys += [members[index] for index in _alike_together(is_hit)]
    if not preys:
        raise UsageError("No bait has a prey to draw.")
    is_hit = np.array([[prey in own for own in hits] for prey in preys])
    values = np.array([[table.values.get(prey, np.nan) for table in tables] for prey in preys])
    values = np.where(is_hit & np.isnan(values), 0, values)
    if values[is_hit].min() >= 0:  # a row that is no hit must not turn the scale into a signed one
        values = np.maximum(values, 0)
    order, first = _alike_together(is_hit.T), tables[0]
    own_names = {prey: name for table in tables for prey, name in table.own_names.items()}
    caption = (
        f"{len(preys)} of {len(set().union(*hits)):,} preys: the best complexes, and then each "
        f"bait's strongest. Baits with like hits stand together. {first.species_remark()}"
    )
    return GridFigure(
        "Preys by baits",
        [own_names.get(prey, prey.symbol) for prey in preys],
        [list(baits)[index] for index in order],
        values[:, order],
        is_hit[:, order].astype(float),
        first.value_label,
        {name: size for name, size in _SIZES.items() if size or first.value_label},
        caption.strip(),
        bands,
    )


def _best_complexes(
    found: Sequence[Sequence[FoundComplex]], preys: set[Protein]
) -> dict[str, list[Protein]]:
    """Each prey stands once, in the most nearly whole complex that any bait brought down."""
    bands: dict[str, list[Protein]] = {}
    left = set(preys)
    for own in sorted(
        (own for of_bait in found for own in of_bait), key=lambda own: -(own.found**2) / own.size
    ):
        members = [prey for prey in own.proteins if prey in left][:_MOST_IN_A_BAND]
        is_new = own.term.name not in bands and len(members) >= _LEAST_IN_A_BAND
        is_mostly_left = 2 * len(left.intersection(own.proteins)) >= len(own.proteins)
        if (
            is_new
            and is_mostly_left
            and sum(map(len, bands.values())) + len(members) <= _MOST_IN_COMPLEXES
        ):
            bands[own.term.name] = members
            left -= set(own.proteins)
    return bands


def _strongest(tables: Sequence[Comparison], taken: list[Protein]) -> list[Protein]:
    ranked = (side.proteins.tolist() for table in tables for side in hits_by_direction(table)[:1])
    in_turn = dict.fromkeys(n for numbers in zip_longest(*ranked) for n in numbers if n is not None)
    preys = (prey for prey in map(tables[0].dataset.protein, in_turn) if prey not in taken)
    return list(islice(preys, _MOST_PREYS - len(taken)))


def _alike_together(rows: Bools) -> list[int]:
    """The order of the leaves of average linkage, by the Jaccard distance."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(rows) < 3:
        return list(range(len(rows)))
    return list(leaves_list(linkage(rows, "average", "jaccard", optimal_ordering=True)))
