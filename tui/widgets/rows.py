"""A list with a cursor that draws only the rows in sight, however many there are."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

from rich.text import Text
from textual import events
from textual.strip import Strip

from ppiscope.present.text.lines import heading, line
from ppiscope.present.text.styles import CURSOR, MUTED, PLAIN, QUERY
from ppiscope.tui.errors import RECOVERABLE_ERRORS
from ppiscope.tui.keys import key
from ppiscope.tui.widgets.lines import LineWidget, error_lines, is_brief

_DIALOG_FRAME = 7  # rows that a dialog needs around its list
_WHEEL_ROWS = 3


@dataclass(frozen=True)
class Row:
    """One line of a list. The cursor rests only on rows that have a value."""

    text: Text
    value: Any = None


@dataclass(frozen=True)
class Content:
    count: int
    row: Callable[[int], Row]
    heading: tuple[Text, ...] = ()  # stays in place above the rows

    @classmethod
    def of(cls, rows: list[Row], heading: list[Text] | None = None) -> "Content":
        return cls(len(rows), rows.__getitem__, tuple(heading or ()))

    @classmethod
    def message(cls, lines: list[Text]) -> "Content":
        return cls.of([Row(text) for text in lines])


@dataclass(frozen=True)
class RowGroup:
    title: str
    items: Sequence[Any]
    row: Callable[[Any], Row]
    is_counted: bool = True


class RowGroups:
    """Lists under headings, whose rows are made only as they come into sight."""

    _LEAD = 2  # a blank row and the heading

    def __init__(self, sections: Sequence[RowGroup], is_counted: bool = True) -> None:
        self._is_counted = is_counted
        self._sections = [section for section in sections if section.items]
        heights = (self._LEAD + len(section.items) for section in self._sections)
        *self._tops, self._count = accumulate(heights, initial=0)

    def content(self, top: list[Text]) -> Content:
        return Content(self._count, self._row, tuple(top))

    def start_after(self, index: int) -> int:
        """The first item of the next section, or 0 after the last."""
        return next((top + self._LEAD for top in self._tops if top + self._LEAD > index), 0)

    def start_of(self, title: str) -> int:
        tops = {section.title: top for section, top in zip(self._sections, self._tops, strict=True)}
        return tops.get(title, 0) + self._LEAD

    def _row(self, index: int) -> Row:
        position = bisect_right(self._tops, index) - 1
        section, within = self._sections[position], index - self._tops[position]
        if within >= self._LEAD:
            return section.row(section.items[within - self._LEAD])
        title = heading(section.title)
        if self._is_counted and section.is_counted:
            title += line((f"  {len(section.items):,}", MUTED))
        return Row(title if within else line())


class Rows(LineWidget, can_focus=True):
    """A list with a cursor. With no row to rest on, the keys scroll."""

    SCROLLS_ONLY = False  # no row has a value, so none need be made to look for one
    BINDINGS = [
        key("down,j", "move(1)", "Move down"),
        key("up,k", "move(-1)", "Move up"),
        key("pagedown,ctrl+f", "page(1)", "Next page"),
        key("pageup,ctrl+b", "page(-1)", "Previous page"),
        key("home,g", "end(-1)", "First row"),
        key("end,G", "end(1)", "Last row"),
    ]

    def __init__(
        self, source: Callable[[int], Content] | None = None, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._source = source
        self.content = Content.of([])
        self.cursor = self.top = 0

    def make_content(self, width: int) -> Content:
        assert self._source
        return self._source(width)

    def tag(self, value: Any) -> str:
        """Words for the end of the row that has this value."""
        return ""

    def cursor_moved(self) -> None:
        """The user moved the cursor."""

    def action_activate(self) -> None:
        """The user clicked the row that the cursor was on."""

    @property
    def value(self) -> Any:
        return self.content.row(self.cursor).value if self.cursor < self.content.count else None

    @property
    def _room(self) -> int:
        return max(self.size.height - len(self.content.heading), 1)

    def reload(self, cursor: int | None = None) -> None:
        width = self.size.width or self.app.size.width
        try:
            self.content = self.make_content(width)
            self.place_cursor(self.cursor if cursor is None else cursor)
        except RECOVERABLE_ERRORS as error:
            if not is_brief(error):
                self.content = Content.message([line(), *error_lines(error, width)])
                self.top = 0
                self.repaint()

    def on_resize(self) -> None:
        self.reload()

    def place_cursor(self, index: int, direction: int = 1) -> None:
        """Put the cursor on the nearest row with a value, looking first in `direction`."""
        count, room = self.content.count, self._room
        index = max(min(index, count - 1), 0)
        ahead, behind = range(index, count), range(min(index, count - 1), -1, -1)
        order = chain(ahead, behind) if direction > 0 else chain(behind, ahead)
        resting_places = (row for row in order if self.content.row(row).value is not None)
        nearest = None if self.SCROLLS_ONLY else next(resting_places, None)
        last_top = max(count - room, 0)
        if nearest is None:
            self.cursor = self.top = min(index, last_top)
        else:
            self.cursor = nearest
            is_on_first_page = index == 0 and nearest < room
            if is_on_first_page or not self.size.height:
                self.top = 0
            elif not self.top <= nearest < self.top + room:
                self.top = nearest - room // 2  # by half a page: most moves then repaint two rows
        self.top = max(min(self.top, last_top), 0)
        self.repaint()

    def move_to(self, index: int, direction: int = 1) -> None:
        self.place_cursor(index, direction)
        self.cursor_moved()

    def action_move(self, step: int) -> None:
        self.move_to(self.cursor + step, step)

    def action_page(self, step: int) -> None:
        self.action_move(step * self._room)

    def action_end(self, step: int) -> None:
        self.action_move(step * self.content.count)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-_WHEEL_ROWS)

    def on_click(self, event: events.Click) -> None:
        index = self.top + event.y - len(self.content.heading)
        if index == self.cursor:
            self.action_activate()
        elif index >= self.top:
            self.move_to(index)

    def get_content_height(self, container: Any, viewport: Any, width: int) -> int:
        content = self.content
        try:
            content = self.make_content(width)
        except RECOVERABLE_ERRORS as error:
            if not is_brief(error):
                content = Content.message(error_lines(error, width))
        room = int(viewport.height) - _DIALOG_FRAME
        return max(min(content.count + len(content.heading), room), 1)

    def line_at(self, y: int) -> Strip:
        fixed = self.content.heading
        if y < len(fixed):
            return self.strip(fixed[y])
        index = self.top + y - len(fixed)
        if index >= self.content.count:
            return self.strip(Text())
        row = self.content.row(index)
        is_cursor = index == self.cursor and row.value is not None
        text = Text(row.text.plain) if is_cursor else row.text
        end = line((f" {tag}", QUERY)) if (tag := self.tag(row.value)) else line()
        if y == self.last_y and (below := self.content.count - index - 1):
            end += line((f" ↓ {below:,} more", MUTED))
        if end:
            text = text.copy()
            text.truncate(max(self.size.width - end.cell_len, 1), overflow="crop", pad=True)
            text += Text(end.plain) if is_cursor else end
        return self.strip(text, CURSOR if is_cursor else PLAIN)
