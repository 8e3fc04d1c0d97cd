"""Which of a ranking's partners are listed, and in what order."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ppiscope.core.settings import Settings, setting


class Support(NamedTuple):
    """What stands behind a protein's direct links with the queries."""

    papers: int
    sources: list[str] | None  # None where the dataset does not say

    @property
    def source_count(self) -> int | None:
        return None if self.sources is None else len(self.sources)


@dataclass(frozen=True, kw_only=True)
class PartnerFilter(Settings):
    sort: str = setting(
        "score",
        "List the partners by their score, or by their number of papers or sources.",
        choices=("score", "papers", "sources"),
    )
    direct: bool = setting(False, "Keep only partners that have a recorded interaction.")
    min_papers: int = setting(
        0,
        "Keep only partners whose interaction has so many papers.",
        bounds=(0, math.inf),
        metavar="N",
    )
    min_sources: int = setting(
        0,
        "Keep only partners whose interaction has so many sources.",
        bounds=(0, math.inf),
        metavar="N",
    )

    @property
    def leaves_some_out(self) -> bool:
        return bool(self.direct or self.min_papers or self.min_sources)

    def admits(self, support: Support) -> bool:
        """Whether a partner with a direct link has enough papers and sources."""
        return support.papers >= self.min_papers and (support.source_count or 0) >= self.min_sources

    def merit(self, support: Support) -> int:
        return support.papers if self.sort == "papers" else support.source_count or 0

    def summary(self) -> str:
        parts = ["direct"] if self.direct else []
        if self.min_papers:
            parts.append(f"{self.min_papers}+ papers")
        if self.min_sources:
            parts.append(f"{self.min_sources}+ sources")
        if self.sort != "score":
            parts.append(f"by {self.sort}")
        return " · ".join(parts)
