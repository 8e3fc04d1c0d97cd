"""Lay out the paths between two proteins in layers, from left to right."""

from itertools import pairwise

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.present.drawing.layout.scene import Scene

_START, _END = range(2)  # the two queries are a scene's first nodes
_OUTWARD = 1.01  # of two rows equally near, the one further from the middle wins


def route_places(scene: Scene) -> Floats:
    """Return a column and a row for each node, so that paths run rightward and seldom cross."""
    columns = _node_columns(scene)
    return np.column_stack([columns, _node_rows(scene, columns)])


def _node_columns(scene: Scene) -> Floats:
    """Layer the nodes by longest path, ignoring any step that would close a cycle."""
    columns = np.zeros(len(scene))
    steps: list[tuple[int, int]] = []
    for route in scene.routes:
        for step in pairwise(route):
            lengths = _longest_paths([*steps, step], len(scene))
            if lengths is not None:
                steps.append(step)
                columns = lengths
    last_inner_column = columns[scene.query_count :].max(initial=0)
    columns[_END] = max(columns[_END], last_inner_column + 1)
    return columns


def _node_rows(scene: Scene, columns: Floats) -> list[int]:
    """Give each node the free row nearest to that of the node before it. Row 0 is the middle."""
    row_of = {_START: 0, _END: 0}
    taken: set[tuple[float, int]] = set()  # columns and rows
    all_rows = range(-len(scene), len(scene))
    for route in scene.routes:
        for before, node in pairwise(route):
            if node not in row_of:
                ideal = row_of[before] * _OUTWARD
                free = [row for row in all_rows if (columns[node], row) not in taken]
                row_of[node] = min(free, key=lambda row: abs(row - ideal))
                taken.add((columns[node], row_of[node]))
            # A step that passes over columns needs its row there too.
            step_row = row_of[node] if row_of[node] != 0 else row_of[before]
            for passed in np.arange(columns[before] + 1, columns[node]).tolist():
                taken.add((passed, step_row))
    return [row_of.get(node, 0) for node in range(len(scene))]


def _longest_paths(steps: list[tuple[int, int]], count: int) -> Floats | None:
    """Return the longest path to each node, by Bellman-Ford, or None if there is a cycle."""
    lengths = np.zeros(count)
    starts, ends = np.array(steps).T
    for _ in range(count + 1):
        before = lengths.copy()
        np.maximum.at(lengths, ends, before[starts] + 1)
        if (lengths == before).all():
            return lengths
    return None


def route_rows(scene: Scene) -> int:
    """Return how many lines of the terminal the paths need: three for each row of nodes."""
    _, rows = route_places(scene).T
    return 3 * (int(np.ptp(rows)) + 1)
