"""Widgets that draw themselves a line at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rich.console import Console
from rich.style import Style
from rich.text import Span, Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ppiscope.present.text.lines import line, paragraphs, wrapped
from ppiscope.present.text.styles import NOTICE, PLAIN
from ppiscope.tui.errors import RECOVERABLE_ERRORS, describe
from ppiscope.tui.tasks import NotReadyError
from ppiscope.tui.terminal.adapter import Resilient

_TALL, _MOST_NOTE_ROWS = 30, 4  # rows of the terminal, and of the notes in a tall one
_STRIPS_KEPT = 500
_CONSOLE = Console()


def is_brief(error: Exception) -> bool:
    """Whether the result is so near that what is on the screen can stay until it comes."""
    return isinstance(error, NotReadyError) and error.task.is_young


def note_lines(notes: Iterable[str], style: Style, width: int) -> list[Text]:
    return paragraphs((line((note, style)) for note in notes), width)


def leading_notes(notes: Iterable[str], style: Style, width: int, height: int) -> list[Text]:
    """The notes above an answer, which get one line of a small screen."""
    text = " ".join(notes)
    return (
        wrapped(line((text, style)), width, 1 if height < _TALL else _MOST_NOTE_ROWS)
        if text
        else []
    )


def error_lines(error: Exception, width: int) -> list[Text]:
    return note_lines([describe(error)], NOTICE, width)


@lru_cache(_STRIPS_KEPT)
def _strip(words: str, spans: tuple[Span, ...], style: Style, width: int) -> Strip:
    """Most lines are as they were in the last frame."""
    text = Text(words, end="", spans=list(spans))
    text.truncate(width, overflow="ellipsis")
    return Strip(text.render(_CONSOLE)).apply_style(style).adjust_cell_length(width, style)


class LineWidget(Resilient, Widget):
    """Shows an error in place of its lines: a toast would cause another paint, and so on."""

    ALLOW_SELECT = False
    base_style, line_width, last_y = PLAIN, 1, 0

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painted: dict[int, Strip] = {}

    def line_at(self, y: int) -> Strip:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        self._painted[y] = self.line_at(y)
        return self._painted[y]

    def repaint(self) -> None:
        """Textual takes far longer over a line than we do, so it gets only the changed ones."""
        width, height = self.size
        self.last_y = height - 1
        try:
            changed = [y for y in range(height) if self._painted.get(y) != self.line_at(y)]
        except RECOVERABLE_ERRORS:
            changed = list(range(height))
        if changed or not height:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Looked up once a frame: asking for each line took a third of the time.
        width, height = self.size
        self.base_style, self.line_width, self.last_y = self.rich_style, max(width, 1), height - 1
        try:
            return super().render_lines(crop)
        except RECOVERABLE_ERRORS as error:
            self._painted.clear()
            lines = error_lines(error, self.line_width)
            visible = (lines[y] if y < len(lines) else Text() for y in crop.line_range)
            return [
                self.strip(text).crop_extend(*crop.column_span, self.base_style) for text in visible
            ]

    def strip(self, text: Text, extra: Style = PLAIN) -> Strip:
        return _strip(text.plain, tuple(text.spans), self.base_style + extra, self.line_width)


class Lines(LineWidget):
    """Shows what `source` makes for its width and height, anew after `update` or a resize."""

    def __init__(self, source: Callable[[int, int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._source = source
        self._content: Sequence[Text] = ()

    def on_resize(self) -> None:
        self.update()

    def update(self) -> None:
        try:
            content = self._source(*self.size) if self.display and self.size.area else ()
        except RECOVERABLE_ERRORS as error:
            content = self._content if is_brief(error) else error_lines(error, self.size.width)
        self._content = content
        self.repaint()

    def line_at(self, y: int) -> Strip:
        return self.strip(self._content[y] if y < len(self._content) else Text())
