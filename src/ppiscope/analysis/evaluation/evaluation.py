"""The base of the evaluations' results."""

from dataclasses import dataclass
from typing import Any

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.result import Result


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Result):
    """The scores of some measures or methods against a gold standard."""

    dataset: Dataset

    def records(self) -> list[dict[str, Any]]:
        """Return the rows of its table, each as a dict by column name."""
        table = self.table()
        return [dict(zip(table.columns, row, strict=True)) for row in table.rows]
