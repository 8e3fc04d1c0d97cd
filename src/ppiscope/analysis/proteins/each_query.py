"""The associates of many proteins, each ranked apart."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, symbols
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import takes_experiments
from ppiscope.analysis.experiments.selection import ProteinsLike, Selection, select
from ppiscope.analysis.proteins.associates import Association, associate, default_settings
from ppiscope.analysis.proteins.filter import PartnerFilter
from ppiscope.core.methods.base import Ranking
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.text import examples
from ppiscope.data.export.table import Cell, Table
from ppiscope.present.presenter import OldResult
from ppiscope.present.request import Request


@dataclass(frozen=True, repr=False)
class EachAssociation(OldResult):
    """Many proteins, each ranked apart. Rows are computed as they are read."""

    dataset: Dataset
    queries: tuple[Protein, ...]
    settings: Ranking
    top: int | None
    monitor: Monitor
    remarks: tuple[str, ...]
    source: Comparison | None
    unanswered: dict[Protein, None] = field(default_factory=dict)
    partner_filter: PartnerFilter = field(default_factory=PartnerFilter)

    def filtered(self, partner_filter: PartnerFilter) -> Self:
        return replace(self, partner_filter=partner_filter)

    def _associate(self, query: Protein) -> Association:
        association = associate(
            self.dataset, query, self.settings, top=self.top, monitor=self.monitor.quietly()
        )
        return association.filtered(self.partner_filter)

    def __iter__(self) -> Iterator[Association]:
        for done, query in enumerate(self.queries):
            self.monitor.step("Ranking associates", done, len(self.queries))
            result = self._associate(query)
            if not result.count:
                self.unanswered[query] = None
            yield result

    def _rows(self) -> Iterator[tuple[Cell, ...]]:
        for result in self:
            yield from result.table().rows

    def table(self) -> Table:
        columns = self._associate(self.queries[0]).columns
        kinds = {
            name: str if column.kind is list else column.kind for name, column in columns.items()
        }
        table = Table.of_rows(kinds, self._rows())
        return self.source.labelled(table) if self.source else table

    def request(self) -> Request:
        options = {**self.settings.record(), "top": self.top, "each": True}
        selection = Selection(list(self.queries), table=self.source)
        return selection.request("associate", options | self.partner_filter.options())

    def notes(self) -> list[str]:
        notes = list(self.remarks)
        if names := symbols(self.unanswered):
            notes.append(f"No associate over the threshold for {len(names)}: {examples(names)}.")
        return notes


@takes_experiments
def associate_each(
    dataset: Dataset,
    proteins: ProteinsLike,
    settings: Ranking | None = None,
    *,
    top: int | None = None,
    monitor: Monitor = SILENT,
) -> EachAssociation:
    """Rank the associates of many proteins, each on its own.

    Args:
        dataset, proteins, settings, top, monitor: As for `associate`.

    Returns:
        An iterable of each protein's `Association`, computed as it is read, and one table of all.
    """
    settings = settings or default_settings(top)
    selection = select(dataset, proteins, must_interact=True)
    dataset.propagation(settings, monitor)
    queries = tuple(selection.proteins)
    return EachAssociation(
        dataset, queries, settings, top, monitor, selection.notes, selection.table
    )
