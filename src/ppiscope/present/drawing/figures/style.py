"""The look that all figures share."""

import re
import textwrap
from functools import cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ppiscope.core.text import printable

POINTS_PER_INCH = 72
SMALL, NORMAL, LARGE = 7, 8, 10  # font sizes
INK, GREY, FAINT = "#1f2933", "#616e7c", "#c9d0d8"
# Paul Tol's muted colours, which colour-blind readers can tell apart.
COLOURS = (
    "#332288",
    "#cc6677",
    "#117733",
    "#88ccee",
    "#882255",
    "#44aa99",
    "#999933",
    "#aa4499",
    "#ddcc77",
)
BY_DIRECTION = {"up": "#d55e00", "down": "#0072b2", "": GREY}

SETTINGS = {
    # Sizes are measured in matplotlib's own font. The stand-ins of an SVG are narrower.
    "font.family": ["sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Arial", "Helvetica"],
    "font.size": NORMAL,
    "text.parse_math": False,
    "text.color": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": LARGE,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": SMALL,
    "legend.title_fontsize": SMALL,
    "svg.fonttype": "none",
    "svg.hashsalt": "ppiscope",
    "pdf.fonttype": 42,
}


def colour_of(group: int) -> str:
    """No two groups share a colour, so the last ones have none."""
    return COLOURS[group] if group < len(COLOURS) else GREY


@cache
def text_width(text: str, size: float, is_bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if is_bold else "normal")
    return max(
        text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]
        for line in text.split("\n")
    )


def wrapped(text: str, columns: int) -> str:
    """Wrap text to four lines at most. A count such as "(4 of these 5)" stays whole."""
    joined = re.sub(
        r"\(\d+ of these \d+\)", lambda own: own[0].replace(" ", "\xa0"), printable(text)
    )
    return textwrap.fill(joined, columns, max_lines=4, placeholder="…").replace("\xa0", " ")
