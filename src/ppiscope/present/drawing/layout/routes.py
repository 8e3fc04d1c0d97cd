"""Where the nodes of paths between two proteins stand."""

from itertools import pairwise

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.present.drawing.layout.scene import Scene

_OUTWARD = 1.01  # of two lanes equally near, the one further from the middle wins


def route_places(scene: Scene) -> Floats:
    """A column and a row for each node, so that the paths run rightward and seldom cross."""
    column, steps = np.zeros(len(scene)), list[tuple[int, int]]()
    for step in (step for route in scene.routes for step in pairwise(route)):
        if (longer := _columns([*steps, step], len(scene))) is not None:  # else it turns back
            steps, column = [*steps, step], longer
    column[1] = max(column[1], column[2:].max(initial=0) + 1)
    row, taken = {0: 0, 1: 0}, set[tuple[float, int]]()
    for route in scene.routes:
        for before, node in pairwise(route):
            if node not in row:
                ideal = row[before] * _OUTWARD
                lanes = sorted(range(-len(scene), len(scene)), key=lambda lane: abs(lane - ideal))
                row[node] = next(lane for lane in lanes if (column[node], lane) not in taken)
                taken.add((column[node], row[node]))
            # A step that passes over columns needs its lane there too.
            lane = row[node] or row[before]
            taken |= {(over, lane) for over in np.arange(column[before] + 1, column[node]).tolist()}
    return np.column_stack([column, [row.get(node, 0) for node in range(len(scene))]])


def _columns(steps: list[tuple[int, int]], count: int) -> Floats | None:
    """Each node's greatest number of steps from a start; None if the steps run in a circle."""
    column = np.zeros(count)
    starts, ends = np.array(steps).T
    for _ in range(count + 1):
        before = column.copy()
        np.maximum.at(column, ends, before[starts] + 1)
        if (column == before).all():
            return column
    return None


def route_rows(scene: Scene) -> int:
    """The height in which the paths have room to spare."""
    return 3 * int(np.ptp(route_places(scene)[:, 1])) + 3
