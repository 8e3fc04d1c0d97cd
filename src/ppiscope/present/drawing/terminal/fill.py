"""Stretching an arrangement of nodes so that it fills a frame evenly."""

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.present.drawing.layout.stress import squared_distances
from ppiscope.present.drawing.terminal.canvas import CELL_ASPECT

# Room for one node, in cell widths. A few nodes do not fly to the corners of a large frame.
_MOST_ROOM_ACROSS, _MOST_ROOM_DOWN = 30, 16
_MOST_MARGIN = 0.25  # of the frame's width
_LEAST_EXTENT = 1e-9  # for points that lie on one line

# Blending a coordinate with its rank opens up dense clumps.
_POSITION_SHARE, _RANK_SHARE = 0.7, 0.3

_INNER_RING = 0.45  # of the way from the middle to the rim
_ROOM_OUTSIDE, _LONGEST_SPOKE = 12, 18  # columns beyond a fan, and from its middle to a side
_LONGEST_STEP = 26, 4  # between columns and between rows

_FEWEST_TO_DRIFT = 5
_BASE_DRIFT_ROUNDS = 2
_NODES_PER_DRIFT_ROUND = 12
_SAMPLES_PER_NODE_SIDE = 4
_TERRITORY_SCALE = (0.7, 1)  # distance across counts for less, because labels are wide


def spread(
    points: Floats, longest_label: int, width: int, height: int, is_centred: bool = False
) -> Floats:
    """The centres of the nodes, in cells. With `is_centred`, the first is in the middle."""
    nodes_per_side = len(points) ** 0.5
    margin = min(longest_label / 2 + 1, width * _MOST_MARGIN)
    available = (width - 2 * margin, (height - 1) * CELL_ASPECT)
    needed = (_MOST_ROOM_ACROSS * nodes_per_side, _MOST_ROOM_DOWN * nodes_per_side)
    frame = np.minimum(available, needed)

    is_centred = is_centred and len(points) >= _FEWEST_TO_DRIFT
    points = (_round_the_first(points) if is_centred else _in_unit_square(points)) * frame
    if len(points) >= _FEWEST_TO_DRIFT:
        points = _drifted(points, frame, is_centred)
    from_middle = (points - frame / 2) / (1, CELL_ASPECT)
    centres: Floats = from_middle + (width / 2, height / 2)
    return centres


def in_columns(places: Floats, longest_label: int, width: int, height: int) -> Floats:
    """The centres of nodes that each have a column and a row."""
    room = np.maximum((width - longest_label - 4, height - 1), 1)
    steps = np.minimum(room / np.maximum(np.ptp(places, axis=0), 1), _LONGEST_STEP)
    steps[1] = max(int(steps[1]), 1)
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    return np.asarray((places - middle) * steps + (width / 2, height / 2))


def fanned(points: Floats, widths: list[int], width: int, height: int) -> list[tuple[float, int]]:
    """The first in the middle, and the others in their order round it, down each side."""
    x, y = (points[1:] - points[0]).T
    in_order = (np.argsort(np.arctan2(y, x), kind="stable") + 1).tolist()
    left, right = in_order[: (len(in_order) + 1) // 2], in_order[(len(in_order) + 1) // 2 :]
    pitch = 2 if 4 * len(left) > height else 4
    top = max(height - 1 - pitch * (len(left) - 1), 0) // 2
    reach = min(max(width / 2 - max(widths) - _ROOM_OUTSIDE, widths[0] / 2 + 3), _LONGEST_SPOKE)
    places = {0: (width / 2, top + pitch * (max(len(left) - 1, 0) // 2))}
    for side, nodes in ((-1, left), (1, right[::-1])):
        for row, node in enumerate(nodes):
            places[node] = width / 2 + side * (reach + widths[node] / 2), top + pitch * row
    return [places[node] for node in range(len(points))]


def _round_the_first(points: Floats) -> Floats:
    """In the unit square. The others keep their order round the first, but go all the way round."""
    x, y = (points[1:] - points[0]).T
    angles, count = np.arctan2(y, x), len(x)
    even = 2 * np.pi * np.argsort(np.argsort(angles)) / count
    angles = even + np.angle(np.exp(1j * (angles - even)).sum())
    outward = (np.argsort(np.argsort(np.hypot(x, y))) + 1) / count
    radii = np.sqrt(_INNER_RING**2 + (1 - _INNER_RING**2) * outward)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    others = directions / np.abs(directions).max(axis=1, keepdims=True) * radii[:, None]
    return np.asarray(np.vstack([[0, 0], others]) / 2 + 0.5)


def _in_unit_square(points: Floats) -> Floats:
    if len(points) == 1:
        return np.array([[0.5, 0.5]])
    ranks = np.argsort(np.argsort(points, axis=0), axis=0) / (len(points) - 1)
    extent = np.maximum(np.ptp(points, axis=0), _LEAST_EXTENT)
    positions = (points - points.min(axis=0)) / extent
    blended: Floats = _POSITION_SHARE * positions + _RANK_SHARE * ranks
    return blended


def _drifted(points: Floats, frame: Floats, is_centred: bool) -> Floats:
    """Lloyd's relaxation: each node drifts to the middle of the samples nearest to it."""
    count = len(points)
    nodes_per_side = count**0.5
    overhang = 0.5 / nodes_per_side  # half a territory, so that outer nodes stay at the rim
    steps = np.linspace(-overhang, 1 + overhang, int(_SAMPLES_PER_NODE_SIDE * nodes_per_side))
    samples = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) * frame
    for _ in range(_BASE_DRIFT_ROUNDS + count // _NODES_PER_DRIFT_ROUND):
        distances = squared_distances(samples * _TERRITORY_SCALE, points * _TERRITORY_SCALE)
        owner = distances.argmin(axis=1)
        sums = np.stack([np.bincount(owner, axis, count) for axis in samples.T], axis=1)
        owned = np.bincount(owner, minlength=count)
        # A node counts as a sample of its own, so one without territory stays where it is.
        points = (points + sums) / (1 + owned[:, None])
        if is_centred:
            points[0] = frame / 2
    return points
