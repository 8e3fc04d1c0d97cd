"""How an association network grows as its threshold falls."""

from dataclasses import dataclass

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import numbers_of
from ppiscope.analysis.proteins.associates import Association, with_top
from ppiscope.analysis.proteins.filter import PartnerFilter
from ppiscope.analysis.result import Result
from ppiscope.core.arrays import Ints
from ppiscope.core.methods.ranking.calibration import BAND, Calibration, calibrations
from ppiscope.core.methods.ranking.thresholds import sizes_by_threshold, suggest_threshold


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Result):
    """The size of an association's network at every whole threshold."""

    dataset: Dataset
    association: Association
    thresholds: Ints
    associate_counts: Ints
    edge_counts: Ints
    suggested: float
    count_at_suggested: int
    calibrations: list[Calibration]  # how often each score proved right in validation, by species


def sweep(association: Association) -> Sweep:
    """Count a ranking's associates and edges at every whole threshold.

    Args:
        association: From `associate`.

    Returns:
        The counts as a table and a plot, and a `suggested` threshold.
    """
    association = association.filtered(PartnerFilter()).avoiding(())
    track_records = calibrations(association.settings.method)
    calibrated_up_to = max((BAND * len(record.right) for record in track_records), default=0)
    queries = numbers_of(association.queries)
    thresholds, associate_counts, edge_counts = sizes_by_threshold(
        association.propagation, queries, association.scores, calibrated_up_to
    )
    suggested = suggest_threshold(association.scores[association.ranking])
    count_at_suggested = with_top(association, None).at_threshold(suggested).count
    return Sweep(
        association.dataset,
        association,
        thresholds,
        associate_counts,
        edge_counts,
        suggested,
        count_at_suggested,
        track_records,
    )
