"""Names for clusters and groups: their complex, else a term that covers them, else none."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Term
from ppiscope.analysis.gene_sets import libraries
from ppiscope.analysis.gene_sets.go import curated_components
from ppiscope.analysis.gene_sets.listed import stored_libraries
from ppiscope.analysis.names.find import ProteinLike, find_proteins
from ppiscope.core.arrays import Ints, Ragged
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.settings import Settings
from ppiscope.core.stats import group_names
from ppiscope.data.formats.set_matching import CELLS, HALLMARK, WIKIPATHWAYS

UNNAMED = "unnamed"
# These hold states, diseases and cell types, which make poor names for a complex.
_NOT_FOR_NAMING = HALLMARK, WIKIPATHWAYS, CELLS


@dataclass(frozen=True)
class GroupName:
    """The term that names a group of proteins."""

    term: Term
    holders: int  # how many of the members have the term

    def title(self, members: int) -> str:
        """Return the term's name, with a count if only some of the group's members have it."""
        if self.holders == members:
            return self.term.name
        return f"{self.term.name} ({self.holders} of these {members})"


def name_terms(
    dataset: Dataset, groups: Ragged, settings: Settings, monitor: Monitor = SILENT
) -> tuple[Ints, Ints]:
    """Return, for groups of protein numbers, each one's term number or -1, and its holders."""
    candidates = [
        group_names.candidates(
            library.background(),
            groups,
            library.term_numbers,
            library.is_complex(),
            library.is_of_disease(),
            monitor,
        )
        for name, library in libraries(dataset, settings).items()
        if name not in _NOT_FOR_NAMING
    ]
    stored = [library.term_numbers for library in stored_libraries(dataset).values()]
    curated = dataset.remember("curated components", lambda: curated_components(dataset))
    curated_terms = np.concatenate([curated, *stored])
    return group_names.choose_names(len(groups), candidates, curated_terms)


def name_groups(
    dataset: Dataset,
    groups: Iterable[Iterable[ProteinLike]],
    settings: Settings | None = None,
    monitor: Monitor = SILENT,
) -> list[GroupName | None]:
    """Name each group from every library. Of `settings`, only the evidence filter counts."""
    numbers = [[protein.number for protein in find_proteins(dataset, group)] for group in groups]
    if not numbers:
        return []
    members = Ragged.from_lists(numbers, dataset.annotations.protein_count)
    terms, holders = name_terms(dataset, members, settings or Scope(), monitor)
    return [
        GroupName(dataset.term(term), count) if term >= 0 else None
        for term, count in zip(terms.tolist(), holders.tolist(), strict=True)
    ]


def name_group(
    dataset: Dataset, members: Iterable[ProteinLike], settings: Settings | None = None
) -> Term | None:
    """Name a group of proteins.

    Args:
        dataset: An open dataset.
        members: Names or `Protein`s.
        settings: Only their evidence filter counts.

    Returns:
        The complex that fits the members, else a term that most of them have, else None.
    """
    [name] = name_groups(dataset, [members], settings)
    return name.term if name else None
