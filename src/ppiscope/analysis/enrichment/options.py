"""The options of an analysis of hits, which every front end passes on as one record."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from ppiscope.analysis.gene_sets import ALL

MAX_Q = 0.05
SEED = 1


@dataclass(frozen=True, kw_only=True)
class HitOptions:
    """How a list's or a table's hits are analysed, in `enrich`, `triage`, `report` and the app.

    Attributes:
        sets: BP, MF, CC, complexes, a stored library, a GMT file or "all".
        max_q: The greatest corrected p-value of a theme.
        fold: Fold the sets into themes. Otherwise all that pass are listed.
        ranked: Test every row's value, with no cut. A table that has no cut always is.
        seed: Of the random lists that a list's groups are compared with.
    """

    sets: Sequence[str | PathLike[str]] = (ALL,)
    max_q: float = MAX_Q
    fold: bool = True
    ranked: bool = False
    seed: int = SEED

    def __post_init__(self) -> None:
        is_one = isinstance(self.sets, str | PathLike)
        sets = (self.sets,) if is_one else tuple(self.sets)
        object.__setattr__(self, "sets", sets or (ALL,))
