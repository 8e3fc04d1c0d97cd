"""Which clusters are listed, and in what order."""

import math
import re
from dataclasses import dataclass
from typing import Any

from ppiscope.analysis.clusters.records import Cluster
from ppiscope.core.errors import UsageError
from ppiscope.core.methods.clustering.novelty import STATUSES
from ppiscope.core.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class ClusterFilter(Settings):
    sort: str = setting(
        "best",
        "List the best first, or the largest, or by name or status. Pairs come last.",
        choices=("best", "size", "name", "status"),
    )
    match: str = setting(
        "", "Keep clusters that have these words in a name or a member's symbol.", metavar="TEXT"
    )
    status: str | None = setting(None, "Keep clusters of this status.", choices=STATUSES)
    at_least: int = setting(
        0, "Keep clusters of at least so many proteins.", bounds=(0, math.inf), metavar="N"
    )
    at_most: int = setting(
        0, "Keep clusters of at most so many proteins.", bounds=(0, math.inf), metavar="N"
    )
    outermost: bool = setting(False, "Leave out clusters that lie within a larger one.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.at_most < self.at_least:
            raise UsageError(f"No cluster has at least {self.at_least} and at most {self.at_most}.")

    @classmethod
    def parse(cls, text: str) -> "ClusterFilter":
        """From a line such as "proteasome extended 5+ outermost". A size may also be 3-10."""
        values: dict[str, Any] = {}
        words = []
        for word in text.split():
            if word.casefold() in STATUSES:
                values["status"] = word.casefold()
            elif word.casefold() == "outermost":
                values["outermost"] = True
            elif sizes := re.fullmatch(r"(\d{1,6})(?:\+|-(\d{1,6}))", word):
                values |= {"at_least": int(sizes[1]), "at_most": int(sizes[2] or 0)}
            else:
                words.append(word)
        return cls(match=" ".join(words), **values)

    def admits_size(self, size: int) -> bool:
        return self.at_least <= size <= (self.at_most or size)

    def admits(self, cluster: Cluster) -> bool:
        known = cluster.known.name if cluster.known else ""
        text = " ".join([cluster.name, known, *(p.symbol for p in cluster.members)]).casefold()
        has_words = all(word in text for word in self.match.casefold().split())
        return has_words and self.status in (None, cluster.status)

    def summary(self) -> str:
        parts = [f'"{self.match}"'] if self.match else []
        if self.status:
            parts.append(self.status)
        if self.at_least:
            parts.append(f"{self.at_least} or more")
        if self.at_most:
            parts.append(f"{self.at_most} or fewer")
        if self.outermost:
            parts.append("outermost")
        if self.sort != "best":
            parts.append(f"by {self.sort}")
        return " · ".join(parts)
