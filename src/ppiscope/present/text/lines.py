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


def line(*parts: Span) -> Text:
    text = Text(no_wrap=True, overflow="ellipsis", end="")
    for part in parts:
        words, style = (part, PLAIN) if isinstance(part, str) else part
        text.append(printable(words), style)
    return text


def heading(words: str) -> Text:
    return line((words, HEADING))


def linked(words: str, url: str) -> Span:
    return words, Style(link=url, underline=True) if url else PLAIN


def fit(words: str, width: int) -> str:
    """Exactly `width` cells."""
    if cell_len(words) > width > 0:
        return set_cell_size(words, width - 1) + "…"
    return set_cell_size(words, max(width, 0))


def wrapped(text: Text | str, width: int, most: int | None = None, indent: int = 0) -> list[Text]:
    text = line(text) if isinstance(text, str) else text
    room = max(width - indent, 4)
    lines = list(text.wrap(_CONSOLE, room, overflow="fold", no_wrap=False))
    if most is not None and len(lines) > most:
        lines = lines[:most]
        if lines:
            lines[-1].truncate(room - 1, overflow="crop")
            lines[-1].append("…")
    return [line(" " * indent) + part for part in lines] if indent else lines


def paragraphs(texts: Iterable[Text | str], width: int) -> list[Text]:
    return [part for text in texts for part in wrapped(text, width)]


def number(value: float, spec: str = ".2f") -> str:
    return "NA" if isnan(value) else format(value, spec)
