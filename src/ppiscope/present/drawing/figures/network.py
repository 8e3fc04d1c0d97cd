"""A network as a figure. One unit of its axes is one point, so sizes are known beforehand."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch

from ppiscope.core.arrays import Floats
from ppiscope.core.text import printable
from ppiscope.present.drawing.figures.content import NetworkFigure
from ppiscope.present.drawing.figures.plots import as_plain_numbers, marker_key
from ppiscope.present.drawing.figures.style import (
    BY_DIRECTION,
    COLOURS,
    GREY,
    INK,
    LARGE,
    POINTS_PER_INCH,
    SMALL,
    colour_of,
    text_width,
    wrapped,
)
from ppiscope.present.drawing.layout.page import GROUP_PADDING, LABEL_HEIGHT, Arrangement, arrange
from ppiscope.present.drawing.layout.scene import Scene

Colour = str | tuple[float, float, float, float]

_MARGIN, _TITLE_ROOM, _LINE = 10, 22, 9.5
_LEAST_WIDTH = 330
_LEGEND_WIDTH, _BAR_ROOM, _BAR_WIDTH, _LEGEND_ROW = 165, 44, 110, 12
_LABEL_PADDING = 9
_BASELINE_DROP = 0.36  # of the font's size, below the middle of a label
_LONGEST_LABEL, _TITLE_COLUMNS = 40, 34
_QUERY_FILL, _PLAIN_FILL = "#f0e442", "#f1f3f5"
_DASHES = ((0, (3, 1.2)), (0, (1, 1.2)), (0, (5, 1, 1, 1)))
# Only the lighter parts of each scale, so that black text can be read on all of it.
_SCORES = LinearSegmentedColormap.from_list(
    "scores", colormaps["Blues"](np.linspace(0.02, 0.55, 9))
)
_VALUES = LinearSegmentedColormap.from_list("values", ["#4f9bd6", "#ffffff", "#ef8636"])
_RISING = LinearSegmentedColormap.from_list("rising", ["#fff5eb", "#ef8636"])
_WIDE_RATIO = 20
_CLIPPED_QUANTILE = 0.95  # of the values, where their scale ends
_CHARACTER_WIDTH = 0.58  # on average, of the font's size
_GROUP_TINT, _OUTLINE_TINT = 0.35, 0.06
_THINNEST, _THICKEST = 0.55, 1.8
_CLEAR_EDGES = 150  # more are drawn ever fainter
_STRAIGHT = np.linspace(0, 1, 17)[:, None]
_OWN_EDGE: dict[str, Any] = {
    "color": BY_DIRECTION["up"],
    "linewidth": 0.5,
    "linestyle": (0, (4, 2)),
}
_MOST_BENT = 400  # edges; in a denser network a bend would help nobody


@dataclass(frozen=True)
class _Scale:
    label: str
    colours: ScalarMappable
    values: Floats
    is_clipped: bool = False


def _scale(content: NetworkFigure) -> _Scale | None:
    scene = content.scene
    values = np.zeros(0) if scene.values is None else scene.values[scene.query_count :]
    if scene.values is not None and len(known := values[np.isfinite(values)]):
        limit = float(np.quantile(np.abs(known), _CLIPPED_QUANTILE)) or 1
        norm, colours = Normalize(-limit, limit), _VALUES
        if known.min() >= 0:
            norm, colours = Normalize(0, limit), _RISING
        if 0 < known.min() * _WIDE_RATIO < limit:  # as fold changes are
            norm = LogNorm(known.min(), limit)
        return _Scale(content.value_label, ScalarMappable(norm, colours), scene.values, True)
    if np.isfinite(scene.scores).any():
        norm = Normalize(0, max(np.nanmax(scene.scores), 100))
        return _Scale("Score", ScalarMappable(norm, _SCORES), scene.scores)
    return None


def _fills(scene: Scene, scale: _Scale | None) -> list[Colour]:
    fills: list[Colour] = [_PLAIN_FILL] * len(scene)
    for node in range(len(scene)):
        if scene.is_query(node):
            fills[node] = _QUERY_FILL
        elif scale and np.isfinite(scale.values[node]):
            fills[node] = to_rgba(tuple(scale.colours.to_rgba(scale.values[node])))
        elif not scale and (group := scene.group_of.get(node)) is not None:
            fills[node] = _tint(colour_of(group), _GROUP_TINT)
    return fills


def _tint(colour: str, strength: float) -> Colour:
    return to_rgba(tuple(1 - strength * (1 - np.array(to_rgba(colour)))))


def _labels(scene: Scene) -> list[str]:
    """The nodes' labels, with signs if values go both ways, since a print may have no colour."""
    signs = ["" if scene.is_query(node) else scene.sign(node) for node in range(len(scene))]
    names = [printable(label) for label in scene.labels]
    names = [n if len(n) <= _LONGEST_LABEL else f"{n[: _LONGEST_LABEL - 1]}…" for n in names]
    if len(set(signs) - {""}) < 2:
        return names
    return [sign + name for sign, name in zip(signs, names, strict=True)]


def draw_network(content: NetworkFigure, credit: str) -> Figure:
    scene, scale = content.scene, _scale(content)
    labels = _labels(scene)
    widths = np.array([text_width(text, SMALL, scene.is_query(n)) for n, text in enumerate(labels)])
    widths += _LABEL_PADDING
    titles = [wrapped(name, _TITLE_COLUMNS) for name, _ in scene.groups]
    title_sizes = [(text_width(t, SMALL, True), _LINE * (t.count("\n") + 1) + 3) for t in titles]
    places = arrange(_tied_to_bait(scene, content.preys), widths, title_sizes)
    half_sizes = np.column_stack([widths, np.full(len(scene), LABEL_HEIGHT)]) / 2
    label_boxes = np.hstack([places.centres - half_sizes, places.centres + half_sizes])
    boxes = np.vstack([label_boxes, *places.outlines])
    keys = _keys(content, scale, labels)
    caption = f"{len(scene):,} proteins and all {len(scene.a):,} of their interactions."
    if scene.routes:
        caption = f"{len(scene):,} proteins and the {len(scene.a):,} interactions on the paths."
    caption = content.contents or caption
    caption = " ".join(filter(None, (caption, printable(content.remark), f"Data: {credit}.")))
    legend_height = _LEGEND_ROW * len(keys) + (_BAR_ROOM if scale else 0)
    axes, legend_corner = _page(boxes, printable(content.title), caption, legend_height)
    _draw_outlines(axes, places, titles)
    own = [places.centres[[0, prey]] for prey in content.preys]
    axes.add_collection(
        LineCollection(own, zorder=0.5, gid="bait-prey", **_OWN_EDGE), autolim=False
    )
    _draw_edges(axes, scene, places.centres, half_sizes)
    _draw_nodes(axes, scene, boxes, labels, _fills(scene, scale))
    _draw_legend(axes, legend_corner, scale, keys)
    assert isinstance(axes.figure, Figure)
    return axes.figure


def _tied_to_bait(scene: Scene, preys: Sequence[int]) -> Scene:
    """For the layout alone: the weakest of edges from the bait to each prey that lacks one."""
    joined = {*scene.a[scene.b == 0].tolist(), *scene.b[scene.a == 0].tolist()}
    apart = np.array([prey for prey in preys if prey not in joined], dtype=int)
    a, b = np.append(scene.a, 0 * apart), np.append(scene.b, apart)
    return replace(scene, a=a, b=b, weights=np.append(scene.weights, 0.0 * apart))


def _page(boxes: Floats, title: str, caption: str, legend_height: float) -> tuple[Axes, Floats]:
    """Axes that hold the boxes, and the top left corner of the legend beside them."""
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    least = max(_LEAST_WIDTH, text_width(title, LARGE, True))
    width = max(right - left + 2 * _MARGIN + _LEGEND_WIDTH, least) + 2 * _MARGIN
    caption = textwrap.fill(caption, int((width - 2 * _MARGIN) / (_CHARACTER_WIDTH * SMALL)))
    foot = top + max(bottom - top, legend_height) + _MARGIN
    head = top - _TITLE_ROOM - _MARGIN
    height = foot + _LINE * (caption.count("\n") + 1) + _MARGIN - head
    figure = Figure(figsize=(width / POINTS_PER_INCH, height / POINTS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(left - _MARGIN, left - _MARGIN + width), ylim=(head + height, head))
    axes.set_axis_off()
    axes.text(left, head + _MARGIN, title, size=LARGE, weight="bold", va="top")
    axes.text(left, foot, caption, size=SMALL, color=GREY, va="top")
    return axes, np.array([right + 2 * _MARGIN, top])


def _rounded(corners: Floats, radius: float, **style: object) -> FancyBboxPatch:
    left, top, right, bottom = corners.tolist()
    shape = f"round,pad=0,rounding_size={radius}"
    patch = FancyBboxPatch((left, top), right - left, bottom - top, boxstyle=shape)
    patch.update(style)
    return patch


def _draw_outlines(axes: Axes, places: Arrangement, titles: list[str]) -> None:
    for group, (corners, title) in enumerate(zip(places.outlines, titles, strict=True)):
        colour = colour_of(group)
        fill = _tint(colour, _OUTLINE_TINT)
        outline = _rounded(corners, 8, facecolor=fill, edgecolor=colour, linewidth=0.8, zorder=0)
        axes.add_patch(outline)
        backing = {"facecolor": fill, "edgecolor": "none", "pad": 1, "alpha": 0.9}
        x, y = corners[:2] + GROUP_PADDING - (0, 2)
        axes.text(x, y, title, size=SMALL, weight="bold", va="top", bbox=backing, zorder=2)


def _line(start: int, end: int, centres: Floats, half_sizes: Floats) -> Floats:
    """The gentlest arc that passes behind the fewest other labels."""
    along = centres[end] - centres[start]
    aside = along[::-1] * (1, -1) / np.hypot(*along)
    bends = np.array([0, 9, -9, 16, -16, 24, -24])[:, None, None]
    arcs = centres[start] + _STRAIGHT * along + 4 * _STRAIGHT * (1 - _STRAIGHT) * bends * aside
    behind = (np.abs(arcs[:, :, None] - centres) < half_sizes + 3).all(axis=3).any(axis=1)
    behind[:, [start, end]] = False
    return np.asarray(arcs[behind.sum(axis=1).argmin()])


def _draw_edges(axes: Axes, scene: Scene, centres: Floats, half_sizes: Floats) -> None:
    order, count = np.argsort(scene.weights, kind="stable"), len(scene.a)
    if not count:
        return
    rank = scene.weight_ranks[order]
    ends = np.column_stack([scene.a[order], scene.b[order]])
    lines = list(centres[ends])
    if count <= _MOST_BENT:
        lines = [_line(a, b, centres, half_sizes) for a, b in ends.tolist()]
    clarity = min(1, (_CLEAR_EDGES / count) ** 0.3)
    widths = clarity**0.5 * (_THINNEST + (_THICKEST - _THINNEST) * rank**3)
    colours = [to_rgba(GREY, alpha) for alpha in (clarity * (0.6 + 0.35 * rank**2)).tolist()]
    if scene.routes:
        widths, colours = 0.7 + rank, [to_rgba(GREY)]
    edges = LineCollection(lines, linewidths=widths, colors=colours, zorder=1, gid="edges")
    axes.add_collection(edges, autolim=False)


def _kinds(scene: Scene) -> dict[str, tuple[int, tuple[float, ...]]]:
    return dict(zip(sorted(set(scene.kinds) - {""}), _DASHES, strict=False))


def _draw_nodes(
    axes: Axes, scene: Scene, boxes: Floats, labels: list[str], fills: list[Colour]
) -> None:
    pills, dashes = [], _kinds(scene)
    for node, label in enumerate(labels):
        is_query = scene.is_query(node)
        dash = dashes.get(scene.kinds[node]) if scene.kinds else None
        thickness = 0.8 if dash else 0.5
        pill = _rounded(boxes[node], LABEL_HEIGHT / 2, facecolor=fills[node], edgecolor=INK)
        pill.set(linewidth=1.2 if is_query else thickness, linestyle=dash or "solid")
        pills.append(pill)
        x, y = (boxes[node, :2] + boxes[node, 2:]) / 2
        baseline = y + _BASELINE_DROP * SMALL
        weight = "bold" if is_query else "normal"
        axes.text(x, baseline, label, size=SMALL, weight=weight, ha="center", c="black", zorder=4)
    axes.add_collection(PatchCollection(pills, match_original=True, zorder=3), autolim=False)


def _keys(content: NetworkFigure, scale: _Scale | None, labels: list[str]) -> dict[str, Artist]:
    """The legend's keys, one for each mark that the figure has."""
    scene, keys = content.scene, dict[str, Artist]()
    if scene.query_count:
        keys[content.query_meaning] = Patch(facecolor=_QUERY_FILL, edgecolor=INK, linewidth=1.2)
    if scale and not np.isfinite(scale.values[scene.query_count :]).all():
        keys["no value"] = Patch(facecolor=_PLAIN_FILL, edgecolor=INK, linewidth=0.5)
    if any(label.startswith("▼") for label in labels):
        for marker, words in (("^", "value above 0"), ("v", "value below 0")):
            keys[words] = marker_key(marker, 4, "black")
    if content.plain_kind and "" in scene.kinds[scene.query_count :]:
        keys[content.plain_kind] = Patch(facecolor="white", edgecolor=INK, linewidth=0.5)
    for kind, dash in _kinds(scene).items():
        keys[kind] = Patch(facecolor="white", edgecolor=INK, linewidth=0.8, linestyle=dash)
    if scene.groups:
        fill = _tint(COLOURS[0], _OUTLINE_TINT)
        keys[content.group_meaning] = Patch(facecolor=fill, edgecolor=COLOURS[0])
    if content.preys:
        keys["bait and prey, in this experiment"] = Line2D([], [], **_OWN_EDGE)
    if len(scene.a):
        keys["strong known interaction"] = Line2D([], [], color=GREY, linewidth=_THICKEST)
        keys["weak known interaction"] = Line2D([], [], color=GREY, linewidth=0.5, alpha=0.6)
    return keys


def _draw_legend(axes: Axes, corner: Floats, scale: _Scale | None, keys: dict[str, Artist]) -> None:
    x, y = corner.tolist()
    if scale:
        axes.text(x, y, printable(scale.label)[:_TITLE_COLUMNS], size=SMALL, va="top")
        room = axes.inset_axes((x, y + 12, _BAR_WIDTH, 7), transform=axes.transData)
        extend = "neither"
        if scale.is_clipped:
            extend = "both" if scale.colours.cmap is _VALUES else "max"
        bar = axes.figure.colorbar(scale.colours, cax=room, orientation="horizontal", extend=extend)
        if isinstance(scale.colours.norm, LogNorm):
            as_plain_numbers(bar.ax, "x")
        bar.ax.tick_params(labelsize=SMALL, length=2)
        y += _BAR_ROOM - 6
    axes.legend(
        keys.values(),
        keys,
        loc="upper left",
        bbox_to_anchor=(x, y),
        bbox_transform=axes.transData,
        borderaxespad=0,
        borderpad=0,
        handlelength=1.8,
    )
