"""What the open table says of one protein, in each of its comparisons."""

from __future__ import annotations

from dataclasses import dataclass
from math import isnan

from rich.text import Text

from ppiscope import api
from ppiscope.present.text.lines import Span, fit, heading, line
from ppiscope.present.text.styles import ACCENT, MUTED, STRONG
from ppiscope.present.text.values import signed

_FIGURES_WIDTH = 24


@dataclass(frozen=True)
class Measured:
    protein: api.Protein
    file: str
    measurements: list[api.Measurement]

    def lines(self, width: int, height: int) -> list[Text]:
        """With room for one line, as many comparisons as it holds."""
        title, every = f"{self.protein.symbol} in {self.file}", self.measurements
        if not every:
            return [line((f"{self.protein.symbol} has no row in {self.file}", MUTED))]
        hits_first = sorted(every, key=lambda own: not own.is_hit)
        if height == 1:
            parts = (part for own in hits_first for part in ("  ", *_brief(own)))
            return [heading(self.protein.symbol) + line(*parts)]
        shown = every if len(every) < height else hits_first[: height - 1]
        more = f"  {len(shown)} of {len(every)}; i shows all" if len(shown) < len(every) else ""
        room = min(max(len(_name(own)) for own in shown), max(width - _FIGURES_WIDTH, 1))
        rows = [line(fit(_name(own), room), signed(own.value), *_verdict(own)) for own in shown]
        return [heading(title) + line((more, MUTED)), *rows]


def measured(table: api.Experiment | None, protein: api.Protein) -> Measured | None:
    """None if no table is open; a plain list has nothing to show."""
    if not (table and table.sources[0].has_columns):
        return None
    return Measured(protein, table.sources[0].name, table.measurements(protein))


def _name(own: api.Measurement) -> str:
    comparison = own.comparison
    return comparison.name if comparison.is_one_of_several else comparison.value_label


def _verdict(own: api.Measurement) -> list[Span]:
    significance = "" if isnan(own.significance) else f"  {own.significance:.2g}"
    rows = f"  best of {own.rows} rows" if own.rows > 1 else ""
    return [(f"{significance:<10}", ACCENT), (" hit" if own.is_hit else "", STRONG), (rows, MUTED)]


def _brief(own: api.Measurement) -> list[Span]:
    significance = "" if isnan(own.significance) else f" ({own.significance:.1g})"
    return [(f"{_name(own)} ", STRONG if own.is_hit else MUTED), signed(own.value, 0), significance]
