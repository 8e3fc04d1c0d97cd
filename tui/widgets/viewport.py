"""The part of a picture that is in sight."""

from dataclasses import dataclass, field, replace

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from ppiscope.present.drawing.terminal.canvas import Box, Canvas
from ppiscope.present.drawing.terminal.picture import Picture
from ppiscope.present.text.styles import ROLES

_LEAST_BODY_ROWS = 4  # with fewer left, a picture's headings pan like the rest


@dataclass(frozen=True)
class Viewport:
    picture: Picture = field(default_factory=lambda: Picture(Canvas(0, 0), {}))
    room: tuple[int, int] = (1, 1)
    corner: tuple[int, int] = (0, 0)
    _strips: dict[tuple[int, Style], Strip] = field(default_factory=dict, init=False, compare=False)

    @property
    def _frozen(self) -> tuple[int, int]:
        columns, rows = self.picture.frozen
        return columns, rows if self.room[1] - rows >= _LEAST_BODY_ROWS else 0

    def at(self, x: int, y: int) -> "Viewport":
        canvas, (width, height) = self.picture.canvas, self.room
        corner = max(min(x, canvas.width - width), 0), max(min(y, canvas.height - height), 0)
        return replace(self, corner=corner)

    def around(self, box: Box) -> "Viewport":
        return self.at(box.x - self.room[0] // 2, box.y - self.room[1] // 2)

    def showing(self, box: Box) -> "Viewport":
        """Moves only along an axis on which the box is out of sight."""
        (x, y), (width, height), (columns, rows) = self.corner, self.room, self._frozen
        if not columns and not x <= box.x <= x + width - box.width:
            x = box.x + (box.width - width) // 2
        if not y + rows <= box.y < y + height:
            y = box.y - (height + rows) // 2
        return self.at(x, y)

    def node_at(self, x: int, y: int) -> int | None:
        x, y = x + self.corner[0], y + self.corner[1]
        boxes = self.picture.boxes.items()
        return next((n for n, box in boxes if box.y == y and box.x <= x < box.x + box.width), None)

    def strip(self, y: int, base: Style) -> Strip:
        if (y, base) not in self._strips:
            self._strips[y, base] = self._cut(y, base).adjust_cell_length(self.room[0], base)
        return self._strips[y, base]

    def _cut(self, y: int, base: Style) -> Strip:
        canvas, (left, top), (columns, rows) = self.picture.canvas, self.corner, self._frozen
        row, width = y if y < rows else y + top, self.room[0]
        if row >= canvas.height:
            return Strip([])
        runs = [*canvas.runs(row, 0, columns), *canvas.runs(row, left + columns, left + width)]
        strip = Strip([Segment(text, base + ROLES[role]) for text, role in runs])
        if columns:
            return strip
        # A name that the frame cuts must not pass for a shorter one.
        more = Strip([Segment("…", base)])
        for box in self.picture.boxes.values():
            if box.y == row and box.x < left + width < box.x + box.width:
                strip = strip.crop(0, width - 1) + more
            if box.y == row and box.x < left < box.x + box.width:
                strip = more + strip.crop(1)
        return strip
