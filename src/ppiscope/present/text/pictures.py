"""Turning a drawn canvas into styled lines."""

from rich.text import Text

from ppiscope.present.drawing.terminal.canvas import Canvas
from ppiscope.present.text.lines import line
from ppiscope.present.text.styles import ROLES


def canvas_lines(canvas: Canvas) -> list[Text]:
    """Make a line of each row, with each run of cells in the style of its role."""
    lines = []
    for row in range(canvas.height):
        spans = [(text, ROLES[role]) for text, role in canvas.runs(row)]
        lines.append(line(*spans))
    return lines
