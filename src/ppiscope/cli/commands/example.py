"""The command that makes a table to practise on."""

from dataclasses import replace

import click

from ppiscope.api import EXAMPLE_KINDS, STARTER, example_table
from ppiscope.cli import options
from ppiscope.cli.output import Job


@click.command(
    epilog=options.examples("example -o simulated.tsv", "example pull-down -o baits.tsv")
)
@click.argument(
    "kind",
    type=click.Choice(EXAMPLE_KINDS),
    default=EXAMPLE_KINDS[0],
    metavar=f"[{'|'.join(EXAMPLE_KINDS)}]",
)
@options.job
def example(kind: str, job: Job) -> None:
    """Make a simulated table of human genes, to try ppiscope on."""
    dataset = replace(job, db=job.db or STARTER).open_dataset()
    job.emit(example_table(dataset, kind))
