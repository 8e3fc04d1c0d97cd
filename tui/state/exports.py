"""The files that a view or a dialog offers to write."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from ppiscope import api, present
from ppiscope.data.export.text import files_in_the_way

_LONGEST_STEM = 60
_ONLY_TYPED = ".csv", ".xlsx", ".json"


@dataclass(frozen=True)
class Export:
    section: api.Section
    stem: str
    suffix: str

    @property
    def label(self) -> str:
        return f"{self.section.title} ({api.WRITERS[self.suffix].label})"

    def free_name(self) -> str:
        """A safe file name that is not yet taken in the working folder."""
        stem = re.sub(r"[^\w.+-]+", "_", self.stem, flags=re.ASCII).strip("._-")[:_LONGEST_STEM]
        name, copies = f"{stem}{self.suffix}", 1
        while files_in_the_way(Path(name)):
            copies += 1
            name = f"{stem}-{copies}{self.suffix}"
        return name


def exports_of(result: api.Result | None) -> list[Export]:
    """Every section in its main formats. The name that is typed may end in any other."""
    if result is None:
        return []
    return [
        Export(
            section,
            "-".join(filter(None, (present.presenter_of(result).subject, section.name))),
            suffix,
        )
        for section in result.sections()
        for suffix in section.formats
        if suffix not in _ONLY_TYPED
    ]


def report_exports(
    dataset: api.Dataset, subject: api.Experiment | api.Protein, settings: api.Ranking
) -> list[Export]:
    stem = subject.symbol if isinstance(subject, api.Protein) else subject.sources[0].stem
    section = api.Section("report", "Whole report", lambda: api.report(dataset, subject, settings))
    return [Export(section, f"{stem}-report", suffix) for suffix in api.REPORTS]
