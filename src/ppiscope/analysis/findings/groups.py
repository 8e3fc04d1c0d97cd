"""The groups of hits that are more connected than chance would have them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term, ids, numbers_of, symbols
from ppiscope.analysis.enrichment.complexes import complexes_in
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.strength import hits_by_direction
from ppiscope.analysis.gene_sets.group_names import UNNAMED, GroupName, name_groups
from ppiscope.core.arrays import Ints
from ppiscope.core.methods.clustering.refined import Refined
from ppiscope.core.monitor import Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.stats.modules import MAX_P, Connectedness, find_groups, levels_of
from ppiscope.core.stats.set_tests import Hits
from ppiscope.data.export.table import Column

STRONGEST = 300  # of one direction's hits; among thousands, nearly all are linked


@dataclass(frozen=True)
class Group:
    number: int
    members: tuple[Protein, ...]
    p_value: float  # corrected for the whole search
    mean_value: float | None
    term: Term | None  # that names it
    holders: int  # how many members have that term
    direction: str = ""  # of all its members

    @property
    def name(self) -> str:
        return GroupName(self.term, self.holders).title(len(self.members)) if self.term else UNNAMED

    @property
    def title(self) -> str:
        """For a picture, where several would be unnamed."""
        return self.name if self.term else f"group {self.number}"


GROUP_COLUMNS: list[Column[Group]] = [
    Column("group", int, lambda group: group.number),
    Column("size", int, lambda group: len(group.members)),
    Column("p_value", float, lambda group: group.p_value),
    Column("name", str, lambda group: group.name),
    Column("members", list, lambda group: ids(group.members), is_minor=True),
    Column("symbols", list, lambda group: symbols(group.members)),
    Column("mean_value", float, lambda group: group.mean_value),
    Column("direction", str, lambda group: group.direction),
]


def groups_beyond_chance(
    table: Comparison, weighting: Weighting, seed: int, monitor: Monitor
) -> tuple[list[Group], Connectedness]:
    dataset = table.dataset
    pool = np.flatnonzero(dataset.network.degree)
    if table.background:
        pool = np.intersect1d(pool, numbers_of([*table.background, *table.proteins]))
    weigh = partial(Refined.within(weighting).weights, dataset.evidence, monitor)
    levels = dataset.remember(("levels", weighting), lambda: levels_of(dataset.network, weigh()))
    lists = {side.direction: _strongest(side, pool) for side in hits_by_direction(table)}
    lists = {direction: hits for direction, hits in lists.items() if len(hits) > 1}
    found, tests = [], []
    for direction, hits in lists.items():
        modules, test = find_groups(dataset.network, levels, hits, pool, seed, monitor)
        found += [(direction, module, module.p_value * len(lists)) for module in modules]
        tests.append(test)
    found = sorted(
        (own for own in found if own[2] <= MAX_P), key=lambda own: (own[2], -own[1].score)
    )
    members = [tuple(map(dataset.protein, module.members.tolist())) for _, module, _ in found]
    names = _names(dataset, members, weighting, monitor)
    groups: list[Group] = []
    for (direction, _, p_value), proteins, name in zip(found, members, names, strict=True):
        term, holders = (name.term, name.holders) if name else (None, 0)
        mean = table.mean_value(proteins)
        groups.append(Group(len(groups) + 1, proteins, p_value, mean, term, holders, direction))
    return groups, Connectedness.of_all(tests)


def _strongest(side: Hits, pool: Ints) -> Ints:
    """Those that are linked. Equals are not divided, so a list with no order stays whole."""
    is_linked = np.isin(side.proteins, pool)
    proteins, strengths = side.proteins[is_linked], side.strengths[is_linked]
    return np.sort(proteins[strengths >= strengths[:STRONGEST].min(initial=np.inf)])


def _names(
    dataset: Dataset, groups: list[tuple[Protein, ...]], weighting: Weighting, monitor: Monitor
) -> list[GroupName | None]:
    """A known complex that holds most of a group names it better than GO's wider term does."""
    names = name_groups(dataset, groups, weighting, monitor)
    for index, members in enumerate(groups):
        for known in complexes_in(dataset, members, None)[:1]:
            if 2 * len(known.proteins) > len(members) and 2 * known.found >= known.size:
                names[index] = GroupName(known.term, len(known.proteins))
    return names
