"""Hold the options with which a build reads its network files."""

from dataclasses import dataclass

from ppiscope.core.errors import UsageError

GREATEST_SCORE = 1000


@dataclass(frozen=True)
class NetworkOptions:
    """The options that choose a network file's layout, and which of its rows are kept."""

    min_score: float | None = None  # 0 to 1, or above 1 on STRING's scale of 1000
    include_genetic: bool = False
    network_format: str | None = None
    columns: tuple[str, ...] = ()
    confidence: str | None = None
    sheet: str | None = None  # the title or number of a workbook's sheet

    def __post_init__(self) -> None:
        if self.min_score is not None and not 0 <= self.min_score <= GREATEST_SCORE:
            raise UsageError(f"`min_score=` must be 0 to {GREATEST_SCORE}, not {self.min_score:g}.")
