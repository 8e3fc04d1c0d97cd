"""How often scores like a given one proved right in validation."""

from dataclasses import dataclass

from ppiscope.core.methods.ranking.fitted.calibrations import RECORDS

BAND = 10  # points of score


@dataclass(frozen=True)
class Calibration:
    """The share of associates that proved right in one species, by band of score."""

    species: str
    data: str  # a sentence on the networks, and on what counted as right
    right: list[float]  # the share, in each band of scores from the lowest

    def at(self, score: float) -> float:
        """Return the share that proved right in this score's band."""
        band = min(int(score // BAND), len(self.right) - 1)
        return self.right[band]


def calibrations(method: str) -> list[Calibration]:
    """Return the method's calibration in each species; none if its scores have no fixed scale."""
    return [Calibration(*record) for record in RECORDS.get(method, ())]
