"""Building lines of styled text. Data is only ever appended literally, never parsed as markup."""

from collections.abc import Iterable
from math import isnan

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.style import Style
from rich.text import Text

from ppiscope.core.text import printable
from ppiscope.present.text.styles import HEADING, PLAIN

Span = str | tuple[str, Style]

_CONSOLE = Console()
_NARROWEST = 4  # cells to which text is wrapped


def line(*spans: Span) -> Text:
    """Join spans into one line, which ends in an ellipsis where it is too long to show."""
    text = Text(no_wrap=True, overflow="ellipsis", end="")
    for span in spans:
        if isinstance(span, str):
            text.append(printable(span), PLAIN)
        else:
            words, style = span
            text.append(printable(words), style)
    return text


def heading(words: str) -> Text:
    return line((words, HEADING))


def linked(words: str, url: str) -> Span:
    """Make a span that is a hyperlink, or a plain one if there is no address."""
    style = Style(link=url, underline=True) if url else PLAIN
    return words, style


def fit(words: str, width: int) -> str:
    """Pad the words, or cut them with an ellipsis, to exactly `width` cells."""
    if width <= 0:
        return ""
    if cell_len(words) > width:
        return set_cell_size(words, width - 1) + "…"
    return set_cell_size(words, width)


def wrapped(text: Text | str, width: int, most: int | None = None, indent: int = 0) -> list[Text]:
    """Wrap text to a width. If it needs more than `most` lines, the last ends in an ellipsis."""
    if isinstance(text, str):
        text = line(text)
    room = max(width - indent, _NARROWEST)
    lines = list(text.wrap(_CONSOLE, room, overflow="fold", no_wrap=False))
    if most is not None and len(lines) > most:
        lines = lines[:most]
        if lines:
            lines[-1].truncate(room - 1, overflow="crop")
            lines[-1].append("…")
    if indent:
        return [line(" " * indent) + part for part in lines]
    return lines


def paragraphs(texts: Iterable[Text | str], width: int) -> list[Text]:
    """Wrap several texts, each of which starts on a new line."""
    return [part for text in texts for part in wrapped(text, width)]


def number(value: float, spec: str = ".2f") -> str:
    """Format a number, or write NA for NaN."""
    return "NA" if isnan(value) else format(value, spec)
