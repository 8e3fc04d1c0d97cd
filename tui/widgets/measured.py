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
    """One protein's value and significance in each comparison of the open table."""

    protein: api.Protein
    file: str
    measurements: list[api.Measurement]

    def lines(self, width: int, height: int) -> list[Text]:
        """Give a line to each comparison. Where they do not all fit, the hits come first."""
        symbol = self.protein.symbol
        if not self.measurements:
            return [line((f"{symbol} has no row in {self.file}", MUTED))]
        hits_first = sorted(self.measurements, key=lambda measurement: not measurement.is_hit)
        if height == 1:
            spans: list[Span] = []
            for measurement in hits_first:
                spans += ["  ", *_in_brief(measurement)]
            return [heading(symbol) + line(*spans)]
        total = len(self.measurements)
        shown = self.measurements if total < height else hits_first[: height - 1]
        more = f"  {len(shown)} of {total}; i shows all" if len(shown) < total else ""
        longest_name = max(len(_name(measurement)) for measurement in shown)
        name_width = min(longest_name, max(width - _FIGURES_WIDTH, 1))
        rows = [_in_full(measurement, name_width) for measurement in shown]
        return [heading(f"{symbol} in {self.file}") + line((more, MUTED)), *rows]


def measured(table: api.Experiment | None, protein: api.Protein) -> Measured | None:
    """Look a protein up in the open table. There is nothing to show for no table or a list."""
    if not (table and table.sources[0].has_columns):
        return None
    return Measured(protein, table.sources[0].name, table.measurements(protein))


def _name(measurement: api.Measurement) -> str:
    comparison = measurement.comparison
    return comparison.name if comparison.is_one_of_several else comparison.value_label


def _in_full(measurement: api.Measurement, name_width: int) -> Text:
    significance = "" if isnan(measurement.significance) else f"  {measurement.significance:.2g}"
    verdict = " hit" if measurement.is_hit else ""
    rows = f"  best of {measurement.rows} rows" if measurement.rows > 1 else ""
    return line(
        fit(_name(measurement), name_width),
        signed(measurement.value),
        (f"{significance:<10}", ACCENT),
        (verdict, STRONG),
        (rows, MUTED),
    )


def _in_brief(measurement: api.Measurement) -> list[Span]:
    significance = "" if isnan(measurement.significance) else f" ({measurement.significance:.1g})"
    style = STRONG if measurement.is_hit else MUTED
    return [(f"{_name(measurement)} ", style), signed(measurement.value, 0), significance]
