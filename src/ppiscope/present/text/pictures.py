"""A canvas as styled lines."""

from rich.text import Text

from ppiscope.present.drawing.terminal.canvas import Canvas
from ppiscope.present.text.lines import line
from ppiscope.present.text.styles import ROLES


def canvas_lines(canvas: Canvas) -> list[Text]:
    rows = map(canvas.runs, range(canvas.height))
    return [line(*((text, ROLES[role]) for text, role in runs)) for runs in rows]
