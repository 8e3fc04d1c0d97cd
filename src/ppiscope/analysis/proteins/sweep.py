"""How an association network grows as its threshold falls."""

from dataclasses import dataclass, replace
from functools import cached_property

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.proteins.associates import Association
from ppiscope.analysis.proteins.filter import PartnerFilter
from ppiscope.core.arrays import Ints
from ppiscope.core.methods.ranking.calibration import BAND
from ppiscope.core.methods.ranking.thresholds import (
    FEWEST,
    MOST,
    sizes_by_threshold,
    suggest_threshold,
)
from ppiscope.data.export.table import Table
from ppiscope.present.drawing.figures.content import LineFigure
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.presenter import FIGURES, OldResult, Section
from ppiscope.present.request import Request


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(OldResult):
    dataset: Dataset
    association: Association

    @cached_property
    def _counts(self) -> tuple[Ints, Ints, Ints]:
        association = self.association
        whole_scale = max(
            (BAND * len(record.right) for record in association.calibrations), default=0
        )
        return sizes_by_threshold(
            association.propagation, association.query_numbers, association.scores, whole_scale
        )

    @cached_property
    def suggested(self) -> float:
        return suggest_threshold(self.association.scores[self.association.ranking])

    @property
    def subject(self) -> str:
        return self.association.subject

    def sections(self) -> list[Section]:
        return [self.as_section("sweep", "Sweep"), self.as_section("sweep-plot", "Plot", FIGURES)]

    def table(self) -> Table:
        records = self.association.calibrations
        kinds: dict[str, type] = {"threshold": int, "associates": int, "edges": int}
        kinds |= {f"right_in_{record.species}": float for record in records}
        counts = zip(*(values.tolist() for values in self._counts), strict=True)
        rows = [(*row, *(record.at(row[0]) for record in records)) for row in counts]
        table, source = Table.of_rows(kinds, rows), self.association.source
        return source.labelled(table) if source else table

    def plot(self) -> Plot:
        thresholds, associates, _ = self._counts
        marks = {"now": self.association.settings.threshold, "suggested": self.suggested}
        curves = {"associates": (thresholds, associates)}
        records = self.association.calibrations
        strips = {
            record.species: {
                BAND * (band + 0.5): f"{right:.0%}" for band, right in enumerate(record.right)
            }
            for record in records
        }
        return Plot(
            "threshold",
            "associates",
            curves,
            marks,
            log_y=True,
            strips=strips,
            strips_title="How often a partner with that score was right",
            footnotes=tuple(record.data for record in records),
        )

    def figure(self) -> LineFigure:
        return LineFigure(f"Network size against threshold: {self.association.title}", self.plot())

    def request(self) -> Request:
        request = replace(self.association, top=None, as_edges=False).request()
        return request.with_options(sweep=True)

    def notes(self) -> list[str]:
        count = replace(self.association, top=None).at_threshold(self.suggested).count
        return [
            f"Suggested threshold: {self.suggested:g}, which keeps {count}. It lies in the widest "
            f"gap in the scores that leaves {FEWEST} to {MOST} associates.",
            *(record.data for record in self.association.calibrations),
        ]


def sweep(association: Association) -> Sweep:
    """Count a ranking's associates and edges at every whole threshold.

    Args:
        association: From `associate`.

    Returns:
        The counts as a table and a plot, and a `suggested` threshold.
    """
    return Sweep(association.dataset, association.filtered(PartnerFilter()).avoiding(()))
