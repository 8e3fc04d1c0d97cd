"""Results go to standard output or a file; progress and notes to standard error."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
import textwrap
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ppiscope import api
from ppiscope.cli.streams import stdout_is_abandoned
from ppiscope.core.parameters import as_option, spell
from ppiscope.core.text import printable
from ppiscope.data.export.text import tsv_lines
from ppiscope.present.drawing.terminal.canvas import Canvas

_WIDTH_WHEN_PIPED = 100
_QUIET_SECONDS = 0.3  # work that ends sooner shows no bar


def wants_ascii(ascii_only: bool = False) -> bool:
    """Whether to draw in ASCII. Only Python's UTF-8 mode shows that it replaced LANG=C."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next(filter(None, names), "C")
    was_coerced = sys.flags.utf8_mode and not os.environ.get("PYTHONUTF8")
    return bool(ascii_only or was_coerced or not re.search("utf-?8", locale, re.I))


def note(text: str) -> None:
    text = printable(spell(text, as_option))
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns
        text = textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)
    click.echo(text, err=True)


@contextmanager
def progress(announce: bool = False) -> Iterator[api.Monitor]:
    """A bar on a terminal. Elsewhere, with `announce`, a line for each new stage."""
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def log(stage: str, fraction: float | None) -> None:
            if announce and (stage := stage.partition(" (")[0]) not in seen:
                seen.add(stage)
                note(f"{stage}...")

        yield api.Monitor(log)
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = [TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()]
    if wants_ascii():
        columns[1] = TextColumn("{task.percentage:.0f}%")
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("Working", total=1)

    def show(stage: str, fraction: float | None) -> None:
        bar.update(task, description=printable(stage), completed=fraction or 0)

    timer = threading.Timer(_QUIET_SECONDS, bar.start)
    timer.start()
    try:
        yield api.Monitor(show)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()


@dataclass(frozen=True)
class Job:
    """Which dataset a command reads, and where its result goes."""

    db: str | None
    output: Path | None
    force: bool
    title: str | None = None

    @property
    def _file(self) -> Path | None:
        return None if str(self.output) == "-" else self.output

    def open_dataset(self) -> api.Dataset:
        """Open the dataset, and refuse a bad output path now, before any long work."""
        if self._file:
            api.destination(self._file, force=self.force, inputs=_input_files())
        with progress(announce=True) as monitor:
            dataset = api.open_dataset(self.db, monitor=monitor)
        title = dataset.title
        if dataset.is_starter:
            title += f"; for current data run `{api.CURRENT_DATA}`"
        note(f"Dataset: {dataset.name} ({title})")
        return dataset

    def emit(self, result: api.Result, is_printed: bool = False) -> None:
        saved = []
        if not (self._file or is_printed):
            print_table(result.table())
        with progress() as monitor:
            if self._file:
                path = result.save(self._file, self.force, title=self.title or "", monitor=monitor)
                saved.append(f"Saved {path}")
            notes = result.notes()
        for text in (*saved, *notes):
            note(text)

    def show_aside(self, table: api.Table) -> None:
        """Dimmed rows that are no part of the result, and so only for a reader at a terminal."""
        if sys.stdout.isatty() and not self._file:
            from ppiscope.cli.tables import wrapped_table

            sys.stdout.write(wrapped_table(table, wants_ascii(), style="dim"))
            sys.stdout.flush()


def _input_files() -> list[Path]:
    """Every file on the running command's line, apart from its output."""
    files = []
    for name, given in click.get_current_context().params.items():
        if name != "output":
            values = given if isinstance(given, tuple) else (given,)
            files += [Path(own) for own in values if isinstance(own, Path) or name == "typed"]
    return files


def report_build(dataset: api.Dataset, notes: Iterable[str] = ()) -> None:
    for what, count in dataset.manifest.counts.items():
        note(f"{count:>12,}  {what}")
    for text in (*dataset.manifest.notes, *notes):
        note(text)
    sizes = f"{dataset.network_size:,} proteins, {dataset.manifest.interactions:,} interactions"
    note(f"Ready: {dataset.name} ({dataset.title}): {sizes}, in {dataset.path}")
    note(f"To explore it, run: {shlex.join(['ppiscope', '--db', dataset.name])}")


def print_table(table: api.Table) -> None:
    if sys.stdout.isatty():
        from ppiscope.cli.tables import wrapped_table

        with progress() as monitor:
            monitor.step("Laying out the table")
            text = wrapped_table(table, wants_ascii())
        sys.stdout.write(text)
    else:
        for line in tsv_lines(table):
            sys.stdout.write(line)
            if stdout_is_abandoned():  # rows may be computed as they are read
                break
    sys.stdout.flush()


def print_canvas(canvas: Canvas) -> None:
    click.echo(canvas.text().strip("\n"))


def picture_width() -> int:
    return shutil.get_terminal_size((_WIDTH_WHEN_PIPED, 0)).columns


def print_network(network: api.Subnetwork, ascii_only: bool) -> None:
    from ppiscope.present.drawing.terminal.graph import draw_still, legend

    scene = replace(network.scene, ascii_only=ascii_only)
    picture = draw_still(scene, picture_width())
    print_canvas(picture.canvas)
    click.echo(f"\n{legend(scene)}\n{network.caption(picture)}")
