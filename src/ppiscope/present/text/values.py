"""Writing a user's own value, with an arrow so that its sign does not rest on its colour."""

from math import isnan

from ppiscope.present.text.lines import Span
from ppiscope.present.text.styles import DOWN, PLAIN, UP

_WIDTH = 9


def figure(value: float) -> str:
    """Write a value with two decimals, or with one significant digit if it is tiny or huge."""
    if 0.01 <= abs(value) < 1000:
        return f"{value:.2f}"
    return f"{value:.1g}"


def signed(value: float | None, width: int = _WIDTH) -> Span:
    """Write a value and its arrow, aligned to the right. A missing value is blank."""
    if value is None or isnan(value):
        return " " * width
    if value > 0:
        return f"{figure(value)} ▲".rjust(width), UP
    if value < 0:
        return f"{figure(value)} ▼".rjust(width), DOWN
    return f"{figure(value)}  ".rjust(width), PLAIN
