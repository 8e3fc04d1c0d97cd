"""A table's values against its p-values, with its hits and their groups."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.findings.groups import Group
from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.errors import UsageError
from ppiscope.core.text import printable
from ppiscope.data.export.table import Column, Table
from ppiscope.present.drawing.figures.content import VolcanoFigure
from ppiscope.present.presenter import RecordedResult
from ppiscope.present.request import Request


@dataclass(frozen=True, eq=False, repr=False)
class Volcano(RecordedResult):
    dataset: Dataset
    source: Comparison
    groups: list[Group]
    recorded: Request
    remarks: list[str]

    def __post_init__(self) -> None:
        if not has_volcano(self.source):
            advice = "Choose them with `value=` and `significance=`."
            raise UsageError("A volcano plot needs a column of values and one of p-values.", advice)

    @cached_property
    def _group_of(self) -> dict[Protein, Group]:
        return {protein: group for group in self.groups for protein in group.members}

    @cached_property
    def _rows(self) -> Ints:
        rows = self.source.rows
        return np.flatnonzero(rows.is_measured & ~np.isnan(rows.values + _heights(self.source)))

    def _protein(self, row: int) -> Protein | None:
        number = self.source.numbers.item(row)
        return self.dataset.protein(number) if number >= 0 else None

    def _name(self, row: int) -> str:
        protein = self._protein(row)
        return protein.symbol if protein else printable(self.source.rows.names[row])

    def _own_name(self, row: int) -> str:
        protein = self._protein(row)
        return self.source.names_of([protein])[0] if protein else self._name(row)

    def _group(self, row: int) -> Group | None:
        protein = self._protein(row) if self.source.rows.is_hit[row] else None
        return self._group_of.get(protein) if protein else None

    def table(self) -> Table:
        rows = self.source.rows
        name: Column[Group] = Column("group_name", str, lambda group: group.title, blank="")
        columns: list[Column[int]] = [
            Column("input", str, rows.names.__getitem__),
            Column("symbol", str, self._name),
            Column("value", float, rows.values.item),
            Column("p_value", float, rows.p_values.item),
            Column("hit", bool, rows.is_hit.item),
            name.through(self._group),
            Column("q_value", float, rows.q_values.item),
        ]
        return self.source.labelled(Table(columns, self._rows.tolist()))

    def figure(self) -> VolcanoFigure:
        table, shown = self.source, self._rows
        if not len(shown):
            raise UsageError("No row has both a value and a p-value.")
        groups = [self._group(row) for row in shown.tolist()]
        is_of_the_cut = np.array_equal(_heights(table), table.rows.significance, equal_nan=True)
        return VolcanoFigure(
            table.name if table.is_one_of_several or table.bait else table.source.name,
            table.value_label,
            table.rows.significance_label if is_of_the_cut else "p-value",
            table.rows.values[shown],
            _heights(table)[shown],
            table.rows.is_hit[shown],
            [self._own_name(row) if table.rows.is_hit[row] else "" for row in shown.tolist()],
            np.array([group.number - 1 if group else -1 for group in groups]),
            [group.title for group in self.groups],
            table.rows.cutoff,
        )


def _heights(table: Comparison) -> Floats:
    """The adjusted p-values, or else the raw ones."""
    rows = table.rows
    return rows.p_values if np.isnan(rows.q_values).all() else rows.q_values


def has_volcano(table: Comparison) -> bool:
    return bool(table.value_label) and not np.isnan(_heights(table)).all()
