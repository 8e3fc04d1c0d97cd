"""The lines that frame every view: header, tabs and footer."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from ppiscope.api import Settings
from ppiscope.present.drawing.terminal.canvas import bar
from ppiscope.present.text.lines import fit, line
from ppiscope.present.text.styles import ACCENT, CURSOR, HEADING, MUTED, NOTICE, STRONG
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.state.settings import summary
from ppiscope.tui.tasks import Task

_GAP = 2  # columns between two texts
_BAR_WIDTH = 12
_PROGRESS_WIDTH = 32  # the bar, its percentage and the key that cancels


def _spread(left: Text, right: Text, width: int) -> Text:
    """Put two texts at the opposite ends of a line."""
    gap = max(width - left.cell_len - right.cell_len, 1)
    return left + line(" " * gap) + right


def header(explorer: Explorer, width: int) -> Text:
    """Make the top line: the dataset's title, and the longest aside that fits beside it."""
    left = line(("ppiscope  ", HEADING))
    dataset = explorer.dataset
    if not dataset:
        return left
    left += line(dataset.title.replace(", ", " · "))
    asides = [dataset.name]
    if dataset.is_starter:
        asides = ["d: newer data or another species", "d: other data"]
    for aside in asides:
        if left.cell_len + len(aside) + _GAP <= width:
            return _spread(left, line((aside, MUTED)), width)
    return left


def settings_line(settings: Settings, notices: str) -> Text:
    """Make the text beside the search box: notices, then the settings that are not defaults."""
    changes = summary(settings)
    is_both = bool(notices and changes)
    return line((notices, NOTICE), " · " if is_both else "", (changes, ACCENT))


def tabs(titles_by_key: Mapping[str, str], current: str | None, width: int) -> Text:
    """Make the row of tabs. Where not all the titles fit, only the current one shows."""
    labels = {key: f" {key} {title} " for key, title in titles_by_key.items()}
    all_fit = sum(map(len, labels.values())) <= width
    parts = []
    for key, label in labels.items():
        if key == current:
            parts.append((label, CURSOR + STRONG))
        else:
            parts.append((label if all_fit else f" {key} ", MUTED))
    return line(*parts)


def footer(explorer: Explorer, hints: Sequence[str], width: int) -> Text:
    """Make the bottom line: a slow task's progress if there is one, or else the keys' hints."""
    if task := explorer.tasks.in_footer:
        return _progress_line(task, width)
    return _hint_line(hints, width)


def _progress_line(task: Task[Any], width: int) -> Text:
    fraction = task.fraction  # read once, as the task's thread may change it
    if fraction is None:
        done = f"{time.monotonic() - task.started:.0f} s"
    else:
        done = f"{bar(fraction, _BAR_WIDTH)} {fraction:4.0%}"
    stage = fit(task.stage, width - _PROGRESS_WIDTH).rstrip()
    progress = line((f"{stage}  ", NOTICE), (done, ACCENT))
    return _spread(progress, line(("Esc", STRONG), " cancel"), width)


def _hint_line(hints: Sequence[str], width: int) -> Text:
    """Join as many hints as fit, and always the last."""
    *optional, last = hints
    room = width - len(last)
    fitting = []
    for hint in optional:
        if len(hint) + _GAP <= room:
            fitting.append(hint)
            room -= len(hint) + _GAP
    text = line()
    for hint in (*fitting, last):
        keys, _, words = hint.partition(" ")
        text += line((keys, HEADING), f" {words}  ")
    text.rstrip()
    return text
