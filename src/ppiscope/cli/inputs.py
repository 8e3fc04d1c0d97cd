"""The proteins that a command is asked about: typed, in lists or tables, or piped."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ppiscope import api
from ppiscope.cli import options
from ppiscope.cli.output import progress


@dataclass(frozen=True)
class GivenList:
    """The names, the files and the way to read them that `protein_list`'s options gave."""

    typed: options.Names
    files: tuple[Path, ...]
    reading: api.Reading

    def only_name(self, dataset: api.Dataset) -> str | None:
        """Return the typed name, if a single protein's name was given and nothing else."""
        if len(self.typed) != 1 or self.files or self.reading != api.Reading():
            return None
        [text] = self.typed
        if text == "-" or api.names_a_file(dataset, text):
            return None
        return text

    def open(
        self, dataset: api.Dataset, choices: Mapping[str, str] | None = None
    ) -> api.Experiment:
        """Read the files, the typed names and any piped input as one experiment."""
        named_files = [text for text in self.typed if api.names_a_file(dataset, text)]
        names = [api.Name(text) for text in self.typed if text not in (*named_files, "-")]
        paths = [*self.files, *map(Path, named_files)]
        if "-" in self.typed:
            if not paths:
                paths = [Path("-")]
            elif Path("-") not in paths:  # beside a file, piped input only adds names
                names += api.read_list(dataset, "-")
        if not (names or paths):
            raise api.UsageError("Name a protein, or give a file.")
        reading = replace(self.reading, choices=choices or {})
        if paths:
            with progress() as monitor:
                return api.open_table(dataset, paths, reading, monitor=monitor, also=names)
        if reading.sheet or reading.comparison or any(reading.of_columns.values()):
            raise api.UsageError("The options that say how to read a table go with a file.")
        return api.listed_table(dataset, names, reading)


_reading = options.bundle(
    "reading",
    api.Reading,
    click.option("--column", help="The heading or number of that file's column of names."),
    click.option(
        "--sheet",
        help="The title or number of that workbook's sheet. Default: each that holds a table.",
    ),
    click.option(
        "--value",
        metavar="COLUMN",
        help="The table's column of values, log2(COLUMN) or `none`. Default: its fold change.",
    ),
    click.option(
        "--significance",
        metavar="COLUMN",
        help="The column to cut at 0.05. Default: its adjusted p-value, or its tool's own test.",
    ),
    click.option(
        "--where",
        metavar="TEST",
        multiple=True,
        help="Narrow the hits, as 'abs(logFC)>=1' does. A test of significance, such as "
        "'padj<=0.1', replaces the cut. Several must all hold; `and` or `or` joins conditions.",
    ),
    click.option("--all-rows", is_flag=True, help="Count every row as a hit, before any --where."),
    click.option(
        "--by",
        metavar="COLUMN",
        multiple=True,
        help="The column that tells stacked comparisons apart, or `none` to pool them.",
    ),
    click.option(
        "--comparison",
        metavar="NAME",
        multiple=True,
        help="Take this comparison; repeatable. Default: each on its own.",
    ),
    click.option(
        "--bait",
        metavar="LABEL[=PROTEIN]",
        help="Take one bait's rows of a pull-down, or give the bait of a plain list.",
    ),
    click.option(
        "--species",
        metavar="NAME",
        help="Whose genes these are, such as mouse. Another species' are carried over to their "
        "orthologues. Default: told from the names.",
    ),
    click.option(
        "--background",
        type=options.FILE,
        help="A file of the proteins that could have been hits, for `triage` and `enrich`; or "
        "`tested` or `annotated`. Default: a whole table's tested rows, or else all annotated.",
    ),
    click.option("--background-column", help="The heading or number of its column of names."),
    click.option("--background-sheet", help="The title or number of its sheet."),
)
protein_list = options.bundle(
    "listed",
    GivenList,
    options.protein("typed", nargs=-1, metavar="[PROTEINS|FILES]..."),
    click.option(
        "--from",
        "files",
        type=options.FILE,
        multiple=True,
        help="Read a list, a result table or a workbook, or - for input; repeatable.",
    ),
    _reading,
)
