"""Line plots, and bars of themes."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from ppiscope.core.text import printable
from ppiscope.present.drawing.figures.content import BarFigure, LineFigure
from ppiscope.present.drawing.figures.style import BY_DIRECTION, COLOURS, FAINT, GREY, INK, SMALL

WIDTH = 7.0  # inches: two columns of a journal
_DASHES = ("solid", "dashed", "dotted")
_CAPTION_COLUMNS, _TERM_COLUMNS = 118, 52
_ROOM_FOR_REMARKS = 0.1
_TITLE_COLUMNS = 78
_STRIP_ROW = 11  # points


def plain_page(
    title: str, height: float, caption: str, width: float = WIDTH
) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(
        textwrap.fill(printable(title), _TITLE_COLUMNS), x=0.01, ha="left", weight="bold"
    )
    lines = (textwrap.fill(printable(line), _CAPTION_COLUMNS) for line in caption.split("\n"))
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", size=SMALL, color=GREY)
    return figure, figure.subplots()


def as_plain_numbers(axes: Axes, which: str) -> None:
    """Label a log axis with plain numbers. matplotlib's are formulas, which are not parsed here."""
    axis = axes.xaxis if which == "x" else axes.yaxis
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 60 else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def marker_key(marker: str, size: float, colour: str) -> Line2D:
    return Line2D([], [], marker=marker, markersize=size, color=colour, linestyle="none")


def draw_lines(content: LineFigure, credit: str) -> Figure:
    plot = content.plot
    figure, axes = plain_page(content.title, 4, "\n".join([*plot.footnotes, f"Data: {credit}."]))
    lines = []
    for number, (x, y) in enumerate(plot.series.values()):
        lap, place = divmod(number, len(COLOURS))
        lines += axes.plot(x, y, color=COLOURS[place], linestyle=_DASHES[lap % len(_DASHES)])
    for dash, x_of_mark in zip(_DASHES, plot.marks.values(), strict=False):
        lines.append(axes.axvline(x_of_mark, color=GREY, linestyle=dash, linewidth=0.8))
    left, right, _, top = plot.limits()
    axes.set(xlabel=printable(plot.x_label), ylabel=printable(plot.y_label), xlim=(left, right))
    if plot.log_y:
        axes.set(ylim=(0.8, 10**top), yscale="log")
        as_plain_numbers(axes, "y")
    axes.grid(axis="y", color=FAINT, linewidth=0.4)
    names = [*map(printable, plot.series), *(f"{name} {x:g}" for name, x in plot.marks.items())]
    axes.legend(lines, names, loc="upper left", bbox_to_anchor=(1.01, 1))
    rows = [(plot.strips_title, {}), *plot.placed_strips().items()] if plot.strips else []
    for row, (name, labels) in enumerate(rows):
        for across, text in {0.0 if not labels else -0.06: name, **labels}.items():
            axes.annotate(
                text,
                (across, 0),
                (0, -42 - _STRIP_ROW * row),
                "axes fraction",
                "offset points",
                ha="center" if labels else "left",
                size=SMALL,
            )
    return figure


def draw_bars(content: BarFigure, credit: str) -> Figure:
    """Those that go up come first. Each label stands beside its bar, so none can be cut."""
    bars = sorted(content.bars, key=lambda bar: bar.direction == "down")
    labels = [
        textwrap.fill(printable(bar.label), _TERM_COLUMNS, max_lines=3, placeholder="…")
        for bar in bars
    ]
    heights = np.array([0.5 + 0.5 * len(label.splitlines()) for label in labels])
    places, caption = heights.cumsum() - heights / 2, f"{content.caption} Data: {credit}."
    figure, axes = plain_page(content.title, 0.21 * heights.sum() + 1.3, caption)
    lengths = [-bar.length if bar.direction == "down" else bar.length for bar in bars]
    drawn = axes.barh(places, lengths, 0.7, color=[BY_DIRECTION[bar.direction] for bar in bars])
    axes.bar_label(drawn, [bar.remark for bar in bars], padding=2, size=SMALL, color=GREY)
    axes.set_yticks(places, labels, size=SMALL)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.axvline(0, color=INK, linewidth=0.6)
    low, high = min(*lengths, 0), max(*lengths, 0)
    room = _ROOM_FOR_REMARKS * (high - low) or 1
    axes.set(
        xlim=(low - room * (low < 0), high + room * (high > 0 or not low)), ylim=(heights.sum(), 0)
    )
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{abs(value):g}"))
    sides = {bar.direction for bar in bars}
    down, up = "◀ down  |  " * ("down" in sides), "  |  up ▶" * ("up" in sides)
    axes.set_xlabel(f"{down}{content.x_label}{up}")
    return figure
