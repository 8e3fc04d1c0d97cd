"""A grid of dots: themes by comparisons, or preys by baits."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from ppiscope.core.arrays import Floats
from ppiscope.core.text import printable
from ppiscope.present.drawing.figures.content import GridFigure
from ppiscope.present.drawing.figures.plots import marker_key
from ppiscope.present.drawing.figures.style import (
    BY_DIRECTION,
    FAINT,
    GREY,
    INK,
    LARGE,
    POINTS_PER_INCH,
    SMALL,
    text_width,
    wrapped,
)

# Lengths are in points.
_MARGIN, _LINE, _LEAST_WIDTH = 10, 9.5, 430
_ROW, _NARROWEST, _WIDEST, _ROOM_FOR_COLUMNS = 11.5, 12, 26, 190
_KEY_HEIGHT, _BAR_WIDTH = 44, 110
_ROW_COLUMNS, _COLUMN_COLUMNS, _BAND_COLUMNS = 48, 40, 38
_LARGEST_AREA, _LEAST_AREA = 70, 7
_CLIPPED_QUANTILE = 0.9
_CHARACTER_WIDTH = 0.58  # on average, of the font's size
_UP = "#fbe3cf", BY_DIRECTION["up"], "#7a2e00"
_RISING = LinearSegmentedColormap.from_list("rising", _UP)
_SIGNED = LinearSegmentedColormap.from_list(
    "signed", ["#003a63", BY_DIRECTION["down"], "#f4f4f4", *_UP[1:]]
)


def _area(size: float) -> float:
    return _LEAST_AREA + (_LARGEST_AREA - _LEAST_AREA) * size


def draw_grid(content: GridFigure, credit: str) -> Figure:
    rows = [wrapped(label, _ROW_COLUMNS) for label in content.rows]
    columns = [wrapped(label, _COLUMN_COLUMNS) for label in content.columns]
    bands = [wrapped(name, _BAND_COLUMNS) for name, *_ in content.bands]
    heights = np.array([_ROW + (_LINE - 1) * label.count("\n") for label in rows])
    for name, (_, first, last) in zip(bands, content.bands, strict=True):
        lacking = _LINE * len(name.splitlines()) + 2 - heights[first : last + 1].sum()
        heights[first : last + 1] += max(lacking, 0) / (last + 1 - first)
    step = float(np.clip(_ROOM_FOR_COLUMNS / len(columns), _NARROWEST, _WIDEST))
    step = max(step, _LINE * max(len(label.splitlines()) for label in columns) + 2)
    right, bottom = step * len(columns), float(heights.sum())
    left = -max(text_width(label, SMALL) for label in rows) - 4 - _MARGIN
    beside = max((text_width(name, SMALL) + 12 for name in bands), default=0)
    width = max(right + beside + _MARGIN - left, _LEAST_WIDTH)
    title = _filled(content.title, width, LARGE * 1.15)
    caption = _filled(f"{content.caption} Data: {credit}.", width, SMALL)
    top = -max(text_width(label, SMALL) for label in columns) - 8
    head = top - 1.3 * LARGE * len(title.splitlines()) - 2 * _MARGIN
    foot = bottom + _KEY_HEIGHT + _LINE * len(caption.splitlines()) + 2 * _MARGIN
    figure = Figure(figsize=(width / POINTS_PER_INCH, (foot - head) / POINTS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, left + width), ylim=(foot, head))
    axes.set_axis_off()
    axes.text(left + _MARGIN, head + _MARGIN, title, size=LARGE, weight="bold", va="top")
    axes.text(left + _MARGIN, bottom + _KEY_HEIGHT + _MARGIN, caption, size=SMALL, c=GREY, va="top")

    x, ends = step * (np.arange(len(columns)) + 0.5), heights.cumsum()
    y = ends - heights / 2
    axes.hlines(y, 0, right, FAINT, linewidth=0.3, zorder=1)
    axes.vlines(x, 0, bottom, FAINT, linewidth=0.3, zorder=1)
    for place, label in zip(y, rows, strict=True):
        axes.text(-4, place, label, size=SMALL, ha="right", va="center", linespacing=1.05)
    for place, label in zip(x, columns, strict=True):
        axes.text(place, -4, label, size=SMALL, rotation=90, ha="center", va="bottom")
    for name, (_, first, last) in zip(bands, content.bands, strict=True):
        start, end = ends[first] - heights[first] + 1.5, ends[last] - 1.5
        axes.vlines(right + 4, start, end, INK, linewidth=1.5)
        axes.text(right + 9, (start + end) / 2, name, size=SMALL, va="center")
    scale = _draw_dots(axes, content, x, y)
    _draw_keys(axes, content, scale, left + _MARGIN, bottom + _MARGIN)
    return figure


def _filled(text: str, width: float, size: float) -> str:
    return textwrap.fill(printable(text), int((width - 2 * _MARGIN) / (_CHARACTER_WIDTH * size)))


def _draw_dots(axes: Axes, content: GridFigure, x: Floats, y: Floats) -> ScalarMappable:
    """Where values go both ways they are triangles, since a print may have no colour."""
    row, column = np.nonzero(~np.isnan(content.values))
    values, areas = (
        content.values[row, column],
        np.array(list(map(_area, content.sizes[row, column]))),
    )
    limit = float(np.quantile(np.abs(values), _CLIPPED_QUANTILE)) or 1
    scale, shapes = ScalarMappable(Normalize(0, limit), _RISING), {"o": values >= 0}
    if values.min() < 0:
        scale = ScalarMappable(Normalize(-limit, limit), _SIGNED)
        shapes = {"^": values >= 0, "v": values < 0}
    for marker, own in shapes.items():
        colours = scale.to_rgba(values[own]) if content.value_label else GREY
        axes.scatter(
            x[column[own]],
            y[row[own]],
            areas[own],
            colours,
            marker=marker,
            edgecolors=INK,
            linewidths=0.3,
        )
    return scale


def _draw_keys(axes: Axes, content: GridFigure, scale: ScalarMappable, x: float, y: float) -> None:
    keys = {
        name: marker_key("o", _area(size) ** 0.5, GREY) for name, size in content.size_keys.items()
    }
    if content.value_label:
        axes.text(x, y, printable(content.value_label), size=SMALL, va="top")
        room = axes.inset_axes((x, y + 12, _BAR_WIDTH, 7), transform=axes.transData)
        extend = "both" if scale.cmap is _SIGNED else "max"
        bar = axes.figure.colorbar(scale, cax=room, orientation="horizontal", extend=extend)
        bar.ax.tick_params(labelsize=SMALL, length=2)
        x += _BAR_WIDTH + 2 * _MARGIN
    axes.legend(
        keys.values(),
        keys,
        ncols=len(keys),
        loc="upper left",
        bbox_to_anchor=(x, y + 9),
        bbox_transform=axes.transData,
        borderaxespad=0,
        handletextpad=0.1,
        columnspacing=1,
    )
