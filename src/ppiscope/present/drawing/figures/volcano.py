"""A volcano plot, with its groups in the legend and its strongest hits named."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ppiscope.core.arrays import Bools, Floats
from ppiscope.core.text import printable
from ppiscope.present.drawing.figures.content import VolcanoFigure
from ppiscope.present.drawing.figures.plots import as_plain_numbers, plain_page
from ppiscope.present.drawing.figures.style import (
    COLOURS,
    FAINT,
    GREY,
    POINTS_PER_INCH,
    SMALL,
    text_width,
    wrapped,
)

_MARKERS = "osD^vPX<>"
_MOST_GROUPS = len(COLOURS)
_MOST_NAMED = 30
_LEGEND_COLUMNS = 34
_FEW_POINTS = 2000  # more of the grey ones go into an image, so that the file stays small
_SKEW = 10  # ratios reach over so many times their median
_DOT_RADIUS = 3
_ANGLES = np.radians([0, 180, 45, 135, -45, -135, 90, -90])
_REACHES = (4, 12, 22, 34)  # points between a dot and its name
_LEADER = {"arrowstyle": "-", "linewidth": 0.3, "color": GREY, "shrinkA": 0, "shrinkB": 2}


def draw_volcano(content: VolcanoFigure, credit: str) -> Figure:
    floor = content.p_values[content.p_values > 0].min(initial=1) / 3
    x, y = content.values, -np.log10(np.maximum(content.p_values, floor))
    is_skewed = x.min() >= 0 and x.max() > _SKEW * np.median(x) > 0
    is_ratio = is_skewed and "log" not in content.value_label.lower()
    caption = [f"{len(x):,} rows."]
    if content.p_values.min() <= 0:
        caption.append(f"A p-value of 0 is drawn at {floor:.1g}.")
    if is_ratio and x.min() == 0:
        caption.append(f"A value of 0 is drawn at {x[x > 0].min():.1g}.")
    if is_ratio:
        x = np.maximum(x, x[x > 0].min())
    figure, axes = plain_page(content.title, 4.6, " ".join([*caption, f"Data: {credit}."]))
    keys = {}

    def add(name: str, rows: Bools, **style: object) -> None:
        if rows.any():
            points = axes.scatter(x[rows], y[rows], linewidths=0.3)
            points.update(style)
            keys[points] = wrapped(f"{name} ({rows.sum():,})", _LEGEND_COLUMNS)

    is_grouped = (content.group_of >= 0) & (content.group_of < _MOST_GROUPS)
    add("no hit", ~content.is_hit, sizes=[5], color=FAINT, rasterized=len(x) > _FEW_POINTS)
    others = "other hits" if is_grouped.any() else "hits"
    if content.cut:
        others += f": {content.cut}"
    are_many = content.is_hit.sum() > _FEW_POINTS
    add(others, content.is_hit & ~is_grouped, sizes=[8], color=GREY, rasterized=are_many)
    for group, name in enumerate(content.group_names[:_MOST_GROUPS]):
        rows, marker = content.group_of == group, _MARKERS[group]
        points = axes.scatter(
            x[rows], y[rows], 22, COLOURS[group], marker=marker, edgecolors="white", linewidths=0.3
        )
        keys[points] = wrapped(name, _LEGEND_COLUMNS)
    axes.set(xlabel=printable(content.value_label), ylabel=printable(f"−log10 {content.p_label}"))
    axes.set_xscale("log" if is_ratio else "linear")
    axes.margins(0.1, 0.08)
    if is_ratio:
        as_plain_numbers(axes, "x")
    axes.legend(keys, keys.values(), loc="upper left", bbox_to_anchor=(1.01, 1))
    # Names are placed in points, so the layout must stand still from here on.
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    _name_hits(axes, content, np.column_stack([x, y]))
    return figure


def _name_hits(axes: Axes, content: VolcanoFigure, points: Floats) -> None:
    """Name the hits, the most extreme first. A name with no free place nearby is left out."""
    to_points = POINTS_PER_INCH / axes.figure.dpi
    hits = np.flatnonzero(content.is_hit)
    places, frame = axes.transData.transform(points) * to_points, axes.bbox.get_points() * to_points
    remoteness = np.hypot(*(places[hits] - np.median(places, axis=0)).T)
    centres, halves = places[hits], np.full((len(hits), 2), float(_DOT_RADIUS))
    directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    for row in hits[np.argsort(-remoteness, kind="stable")][:_MOST_NAMED].tolist():
        name = printable(content.names[row])
        half = np.array([text_width(name, SMALL) / 2 + 1, SMALL / 2 + 1])
        offsets = np.vstack([directions * reach + directions.round() * half for reach in _REACHES])
        tried = places[row] + offsets
        is_free = ~(np.abs(tried[:, None] - centres) < halves + half).all(axis=2).any(axis=1)
        is_free &= ((tried - half > frame[0]) & (tried + half < frame[1])).all(axis=1)
        if is_free.any():
            best = int(is_free.argmax())
            axes.annotate(
                name,
                tuple(points[row]),
                tuple(offsets[best]),
                textcoords="offset points",
                size=SMALL,
                ha="center",
                va="center",
                bbox={"pad": 0, "alpha": 0},
                arrowprops=_LEADER if best >= len(directions) else None,
            )
            centres, halves = np.vstack([centres, tried[best]]), np.vstack([halves, half])
