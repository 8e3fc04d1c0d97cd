"""The command that scores pairs."""

from collections.abc import Sequence
from pathlib import Path

import click

from ppiscope import api
from ppiscope.cli import options
from ppiscope.cli.output import Job, progress


@click.command(
    epilog=options.examples(
        "similarity TP53 MDM2", "similarity --pairs pairs.tsv --measure lin --aspect MF"
    )
)
@options.protein("proteins", nargs=-1, metavar="[A B]")
@click.option(
    "--pairs", type=options.FILE, help="A file with two names on each row, or - for input."
)
@options.settings(api.Weighting)
@options.job
def similarity(
    proteins: options.Names, pairs: Path | None, settings: api.Weighting, job: Job
) -> None:
    """Score the GO similarity of a pair of proteins, or of many."""
    names_needed = 0 if pairs else 2
    if len(proteins) != names_needed:
        raise api.UsageError("Name two proteins, or give --pairs FILE.")
    dataset = job.open_dataset()
    named_pairs: Sequence[tuple[api.ProteinLike, api.ProteinLike]]
    if pairs:
        named_pairs = api.read_pair_names(dataset, pairs)
        source = {"pairs": str(pairs)}
    else:
        # A typed name that matches nothing is an error, while a file's only gets no score.
        a, b = proteins
        named_pairs = [(api.find_protein(dataset, a), api.find_protein(dataset, b))]
        source = None
    with progress() as monitor:
        scores = api.similarities(dataset, named_pairs, settings, monitor=monitor, source=source)
    job.emit(scores)
