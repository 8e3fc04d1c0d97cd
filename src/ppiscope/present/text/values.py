"""A user's own value, with a sign that does not rest on its colour."""

from math import isnan

from ppiscope.present.text.lines import Span
from ppiscope.present.text.styles import DOWN, PLAIN, UP

WIDTH = 9


def figure(value: float) -> str:
    return f"{value:.2f}" if 0.01 <= abs(value) < 1000 else f"{value:.1g}"


def signed(value: float | None, width: int = WIDTH) -> Span:
    if value is None or isnan(value):
        return " " * width
    arrow, style = ("▲", UP) if value > 0 else ("▼", DOWN) if value < 0 else (" ", PLAIN)
    return f"{figure(value)} {arrow}".rjust(width), style
