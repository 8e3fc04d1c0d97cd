"""The command that lists the similarity measures."""

from typing import Any

import click

from ppiscope.api import MEASURES, Column, Table
from ppiscope.cli.options import examples
from ppiscope.cli.output import print_table


@click.command(epilog=examples("measures"))
def measures() -> None:
    """List the measures of GO similarity, with their ranges and sources."""
    columns: list[Column[Any]] = [
        Column("measure", str, lambda measure: measure.name),
        Column("family", str, lambda measure: measure.family),
        Column("range", str, lambda measure: measure.range.text),
        Column("combine", str, _combination),
        Column("source", str, lambda measure: measure.source),
    ]
    print_table(Table(columns, MEASURES.values()))


def _combination(measure: Any) -> str:
    """Name how a measure combines its terms' scores. One of whole proteins has no such step."""
    return str(measure.default_combination) if measure.terms else "none"
