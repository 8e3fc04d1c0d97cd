"""The command that lists, pins and removes datasets."""

import click

from ppiscope import api, present
from ppiscope.cli import options
from ppiscope.cli.output import note, print_table


def _dataset_option(name: str, purpose: str) -> options.Decorator:
    return click.option(name, metavar="NAME", shell_complete=options.complete_dataset, help=purpose)


@click.command(epilog=options.examples("datasets", "datasets --pin yeast@2026-08-05"))
@_dataset_option("--pin", "Make the species' name mean this release, not the newest.")
@_dataset_option("--unpin", "Let this species' name mean its newest release again.")
@_dataset_option("--remove", "Delete this dataset.")
def datasets(pin: str | None, unpin: str | None, remove: str | None) -> None:
    """List, pin or remove your datasets."""
    if unpin:
        api.unpin_dataset(unpin)
        note(f"Unpinned {unpin}.")
    if pin:
        api.pin_dataset(pin)
        note(f"Pinned {pin}.")
    if remove:
        api.remove_dataset(remove)
        note(f"Removed {remove}.")
    print_table(present.datasets_table(api.list_datasets()))
    note(f"The starter never changes; `{api.CURRENT_DATA}` gets current data.")
