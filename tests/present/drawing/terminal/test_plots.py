"""Plots in characters."""

import numpy as np

from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.drawing.terminal.plot import draw_plot


def series(*points):
    x, y = np.array(points, dtype=float).T
    return x, y


def cells_holding(canvas, symbol):
    return {(x, y) for y, x in np.argwhere(canvas.codes == ord(symbol)).tolist()}


def small_plot(plot, ascii_only=False):
    """The data fill columns 7 to 27 and rows 1 to 5."""
    return draw_plot(plot, 30, 9, ascii_only)


def test_a_plots_line_mark_and_ticks_land_where_their_values_say():
    plot = Plot("size", "count", {"all": series((0, 8), (10, 8), (10, 2), (20, 2))}, {"cut": 15})
    assert small_plot(plot, ascii_only=True).text().split("\n") == [
        "count",
        "     8|***********    |",
        "      |          *    |",
        "     4|          *    |",
        "      |          *****|*****",
        "     0|               |",
        "      `---------------------",
        "       0    5   10   15   20",
        "       size   | cut 15",
    ]


def test_a_lone_series_is_a_braille_line_from_corner_to_corner():
    canvas = small_plot(Plot("x", "y", {"all": series((0, 0), (1, 1))}))
    rows, columns = np.nonzero(canvas.codes > 0x2800)
    assert set(columns) == set(range(7, 28))
    assert rows[columns == 7].tolist() == [5]
    assert rows[columns == 27].tolist() == [1]


def test_several_series_have_a_symbol_and_a_key_each():
    lines = {"high": series((0, 1), (1, 1)), "half": series((0, 0.5), (1, 0.5))}
    canvas = small_plot(Plot("x", "y", lines))
    assert cells_holding(canvas, "*") == {(x, 1) for x in range(7, 28)} | {(7, 9)}
    assert cells_holding(canvas, "o") == {(x, 3) for x in range(7, 28)} | {(7, 10)}
    assert canvas.text().split()[-4:] == ["*", "high", "o", "half"]


def test_a_log_scale_puts_ten_halfway_to_a_hundred():
    plot = Plot("x", "y", {"all": series((0, 1), (1, 10), (2, 100))}, log_y=True)
    assert {(7, 5), (17, 3), (27, 1)} <= cells_holding(small_plot(plot, ascii_only=True), "*")
    assert plot.ticks()[1] == {0: "1", 0.5: "10", 1: "100"}
