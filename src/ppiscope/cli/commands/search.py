"""The command that finds proteins."""

import click

from ppiscope import api
from ppiscope.cli import options
from ppiscope.cli.output import Job


@click.command(
    epilog=options.examples("search p53", 'search "cyclin kinase"', "search --terms fanconi")
)
@click.argument("text", nargs=-1, required=True)
@click.option("--terms", is_flag=True, help="Find GO terms, pathways and complexes instead.")
@options.top
@options.job
def search(text: options.Names, terms: bool, top: int | None, job: Job) -> None:
    """Find proteins by symbol, id, alias or description."""
    dataset = job.open_dataset()
    job.emit(api.search_table(dataset, " ".join(text), top=top, terms=terms))
