"""The lines that frame every view: header, tabs and footer."""

import time
from collections.abc import Mapping, Sequence

from rich.text import Text

from ppiscope.api import Settings
from ppiscope.present.drawing.terminal.canvas import bar
from ppiscope.present.text.lines import fit, line
from ppiscope.present.text.styles import ACCENT, CURSOR, HEADING, MUTED, NOTICE, STRONG
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.state.settings import summary

_BAR_WIDTH = 12
_PROGRESS_WIDTH = 32  # the bar, its percentage and the key that cancels


def _spread(left: Text, right: Text, width: int) -> Text:
    return left + line(" " * max(width - left.cell_len - right.cell_len, 1)) + right


def header(explorer: Explorer, width: int) -> Text:
    left = line(("ppiscope  ", HEADING))
    if not (dataset := explorer.dataset):
        return left
    left += line(dataset.title.replace(", ", " · "))
    asides = [dataset.name]
    if dataset.is_starter:
        asides = ["d: newer data or another species", "d: other data"]
    aside = next((text for text in asides if left.cell_len + len(text) + 2 <= width), "")
    return _spread(left, line((aside, MUTED)), width) if aside else left


def settings_line(settings: Settings, filtered: str) -> Text:
    changed = summary(settings)
    return line((filtered, NOTICE), " · " if filtered and changed else "", (changed, ACCENT))


def tabs(titles_by_key: Mapping[str, str], current: str | None, width: int) -> Text:
    """Make the row of tabs. Where not all the titles fit, only the current one shows."""
    labels = {key: f" {key} {title} " for key, title in titles_by_key.items()}
    if sum(map(len, labels.values())) > width:
        labels = {key: label if key == current else f" {key} " for key, label in labels.items()}
    return line(
        *((label, CURSOR + STRONG if key == current else MUTED) for key, label in labels.items())
    )


def footer(explorer: Explorer, hints: Sequence[str], width: int) -> Text:
    """Progress while there is any; otherwise as many hints as fit, and always the last."""
    if task := explorer.tasks.in_footer:
        fraction = task.fraction
        done = f"{time.monotonic() - task.started:.0f} s"
        if fraction is not None:
            done = f"{bar(fraction, _BAR_WIDTH)} {fraction:4.0%}"
        stage = fit(task.stage, width - _PROGRESS_WIDTH).rstrip()
        progress = line((f"{stage}  ", NOTICE), (done, ACCENT))
        return _spread(progress, line(("Esc", STRONG), " cancel"), width)
    *optional, last = hints
    fitting: list[str] = []
    for hint in optional:
        if sum(len(text) + 2 for text in (*fitting, hint)) + len(last) <= width:
            fitting.append(hint)
    text = line()
    for hint in (*fitting, last):
        keys, _, words = hint.partition(" ")
        text += line((keys, HEADING), f" {words}  ")
    text.rstrip()
    return text
