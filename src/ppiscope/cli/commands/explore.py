"""The command that opens the app."""

import gc
import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from ppiscope.api import HitOptions, PpiscopeError
from ppiscope.cli import options, output
from ppiscope.cli.hit_options import findings_options


@click.command(
    epilog=options.examples("TP53", "explore --db yeast CDC5", "--from hits.txt --ascii")
)
@options.protein("proteins", nargs=-1)
@click.option(
    "--from", "source", type=options.FILE, help="Open a list or a result table; - reads input."
)
@findings_options
@options.db
@options.ascii_only
def explore(
    proteins: tuple[str, ...],
    source: Path | None,
    hit_options: HitOptions,
    db: str | None,
    ascii_only: bool,
) -> None:
    """Open the app, on a protein, a list or a result table if you name one."""
    is_piped = "-" in proteins or str(source) == "-"
    if not _has_terminal(is_piped):
        raise PpiscopeError(
            "The app needs an interactive terminal (over SSH, `ssh -t`).",
            "Without one, use the command line: `ppiscope associate TP53`, `ppiscope --help`.",
        )
    os.environ.setdefault("TEXTUAL_FPS", "250")  # at 60, a key waits up to two frames for its paint
    gc.disable()  # until the first paint: start-up makes many objects and no garbage
    from ppiscope.tui.app import Start
    from ppiscope.tui.launch import run_app

    if is_piped:
        start = Start(db, pasted=_read_piped_input())
    elif len(proteins) == 1 and not source and _is_file_name(proteins[0]):
        start = Start(db, list_file=Path(proteins[0]))
    else:
        start = Start(db, names=proteins, list_file=source)
    run_app(replace(start, hit_options=hit_options), output.wants_ascii(ascii_only))


def _has_terminal(is_piped: bool) -> bool:
    if os.environ.get("TERM", "") in ("dumb", "unknown", ""):
        return False
    has_keyboard = is_piped or sys.stdin.isatty()  # after a pipe, the terminal is opened anew
    return has_keyboard and sys.stdout.isatty() and sys.stderr.isatty()


def _is_file_name(word: str) -> bool:
    path = Path(word)
    return bool(path.suffix) and os.path.isfile(path)  # noqa: PTH113  Path's raises on a long name


def _read_piped_input() -> str:
    """Read all of stdin, and then attach stdin to the terminal, for the keys."""
    from ppiscope.data.files.text import open_text

    with open_text(Path("-")) as text:
        piped = "\n".join(line for _, line in text.lines())
    terminal = os.open(os.ctermid(), os.O_RDWR)
    os.dup2(terminal, 0)
    return piped
