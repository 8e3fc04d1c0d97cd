"""What each kind of figure shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ppiscope.core.arrays import Bools, Floats, Ints

if TYPE_CHECKING:
    from ppiscope.present.drawing.layout.plot import Plot
    from ppiscope.present.drawing.layout.scene import Scene

MOST_BARS = 20


@dataclass(frozen=True)
class NetworkFigure:
    title: str
    scene: "Scene"
    value_label: str
    group_meaning: str  # for the legend
    query_meaning: str
    remark: str = ""
    plain_kind: str = ""  # what a node is that has none of the scene's kinds
    preys: Sequence[int] = ()  # the nodes that the user's own experiment joins to the first
    contents: str = ""  # what is drawn, unless it is all of the proteins and interactions


@dataclass(frozen=True)
class LineFigure:
    title: str
    plot: "Plot"


@dataclass(frozen=True)
class Bar:
    label: str
    length: float
    direction: str  # up, down or empty
    remark: str  # at its end


@dataclass(frozen=True)
class BarFigure:
    title: str
    bars: list[Bar]
    x_label: str
    caption: str


@dataclass(frozen=True)
class GridFigure:
    """A dot wherever a row meets a column. Each array has a row for each of `rows`."""

    title: str
    rows: list[str]
    columns: list[str]
    values: Floats  # the colour; NaN for no dot
    sizes: Floats  # from 0 to 1
    value_label: str  # empty if the colour says nothing
    size_keys: dict[str, float]
    caption: str
    bands: Sequence[tuple[str, int, int]] = ()  # a name, and its first and last row


@dataclass(frozen=True)
class VolcanoFigure:
    """Each array has a value for every row of a table."""

    title: str
    value_label: str
    p_label: str
    values: Floats
    p_values: Floats
    is_hit: Bools
    names: list[str]
    group_of: Ints  # an index of `group_names`, or -1
    group_names: list[str]
    cut: str


FigureContent = NetworkFigure | LineFigure | BarFigure | GridFigure | VolcanoFigure
