"""Placing a network's labels on a page so that none overlaps. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.present.drawing.layout.routes import route_places
from ppiscope.present.drawing.layout.scene import Scene
from ppiscope.present.drawing.layout.stress import majorised, squared_distances, turned_wide

LABEL_HEIGHT = 12.0
GROUP_PADDING = 7.0
_CHARACTER_WIDTH, _LABEL_PADDING = 5.0, 8.0  # where no font is at hand
_NODE_COUNTS, _GAPS = (10, 50, 200), (26, 13, 5)  # a large network must still fit a page
_GAP_IN_A_GROUP = 0.8  # of the gap outside
_FILL = 0.7  # of the page, that the boxes and their gaps aim to cover
_SQUASH = np.array([1.12, 0.88])
_WEAK_LENGTH = 2.6  # times that of the strongest edge
# Unconnected boxes lie this far apart: times the farthest pair, and times touching.
_OF_FARTHEST, _OF_TOUCHING = 0.7, 1.5
_ROUNDS = 120
_OVERSHOOT, _PUSH_RATE, _SHRINK = 1.02, 0.6, 0.998  # in each round of pushing boxes apart
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
_SEARCH_STEP, _SEARCH_BATCH = 3.0, 600
_SPIRAL_SPACING = 26.0
_ROUTE_STEP = np.array([26.0, 34.0])  # between columns and between rows


@dataclass(frozen=True)
class Arrangement:
    centres: Floats  # of the nodes; y grows downward
    outlines: list[Floats]  # of the groups: left, top, right and bottom, with room for a title


def arrange(
    scene: Scene, widths: Floats, title_sizes: Sequence[tuple[float, float]]
) -> Arrangement:
    """Lay out each group alone, and then place it as one box among the other nodes."""
    sizes = np.column_stack([widths, np.full(len(scene), LABEL_HEIGHT)])
    if scene.is_between_two:
        return Arrangement(route_places(scene) * (_ROUTE_STEP + (widths.max(), 0)), [])
    ties, centres = _ties(scene), np.zeros((len(scene), 2))
    gap = float(np.interp(len(scene), _NODE_COUNTS, _GAPS))
    boxes = [nodes for _, nodes in scene.groups]
    boxes += [[node] for node in range(len(scene)) if node not in scene.group_of]
    box_sizes = sizes[[nodes[0] for nodes in boxes]]
    for box, (title_width, title_height) in enumerate(title_sizes):
        nodes = boxes[box]
        inner = _placed(sizes[nodes], ties[np.ix_(nodes, nodes)], _GAP_IN_A_GROUP * gap)
        low, high = (inner - sizes[nodes] / 2).min(axis=0), (inner + sizes[nodes] / 2).max(axis=0)
        centres[nodes] = inner - (low + high) / 2 + (0, title_height / 2)
        content = np.maximum(high - low + (0, title_height), (title_width, 0))
        box_sizes[box] = content + 2 * GROUP_PADDING
    between = np.array([ties[nodes].max(axis=0) for nodes in boxes]).T
    between = np.array([between[nodes].max(axis=0) for nodes in boxes])
    places = _placed(box_sizes, between, gap)
    for nodes, place in zip(boxes, places, strict=True):
        centres[nodes] += place
    corners = np.hstack([places - box_sizes / 2, places + box_sizes / 2])
    return Arrangement(centres, list(corners[: len(scene.groups)]))


def _ties(scene: Scene) -> Floats:
    """For every two nodes: 0 with no edge, and up to 1 by the edge's rank."""
    ties = np.zeros((len(scene), len(scene)))
    ties[scene.a, scene.b] = ties[scene.b, scene.a] = scene.weight_ranks
    return ties


def _placed(sizes: Floats, ties: Floats, gap: float) -> Floats:
    """Centres for boxes, which are near each other as they are tied, and at least `gap` apart."""
    if len(sizes) == 1:
        return np.zeros((1, 2))
    sizes = sizes + gap
    points = _by_distances(_wanted_distances(sizes, ties))
    # A disc of this radius would hold them all.
    radius = np.sqrt(sizes.prod(axis=1).sum() / _FILL / np.pi)
    spread = np.sqrt(2 * np.average((points**2).sum(axis=1), weights=sizes.prod(axis=1)))
    points = points * _SQUASH * radius / max(spread, 1e-9)
    return _settled(_pushed_apart(points, sizes), sizes)


def _wanted_distances(sizes: Floats, ties: Floats) -> Floats:
    from scipy.sparse.csgraph import shortest_path

    radii = np.sqrt(sizes.prod(axis=1)) / 2
    touching = radii[:, None] + radii
    slack = 2 * np.median(radii) * (_WEAK_LENGTH - 1) * (1 - ties)
    distances: Floats = shortest_path(np.where(ties > 0, touching + slack, 0), directed=False)
    farthest = distances[np.isfinite(distances)].max()
    unconnected = np.maximum(_OF_FARTHEST * farthest, _OF_TOUCHING * touching)
    distances = np.where(np.isfinite(distances), distances, unconnected)
    np.fill_diagonal(distances, 0)
    return distances


def _by_distances(wanted: Floats) -> Floats:
    """Place points, from classical scaling. A slight spiral parts those that it makes equal."""
    centring = np.eye(len(wanted)) - 1 / len(wanted)
    values, vectors = np.linalg.eigh(-centring @ wanted**2 @ centring / 2)
    start = vectors[:, -2:] * np.sqrt(np.abs(values[-2:])) + _spiral(0, len(wanted))
    return turned_wide(majorised(start, wanted))


def _pushed_apart(points: Floats, sizes: Floats) -> Floats:
    """Overlapping boxes part along the line between them, and the larger moves less."""
    touching, area = (sizes[:, None] + sizes) / 2, sizes.prod(axis=1)
    yields = area / (area[:, None] + area)
    for _ in range(_ROUNDS):
        offsets = points[:, None] - points
        closeness = np.maximum((np.abs(offsets) / touching).max(axis=2), 1e-3)
        push = np.maximum(_OVERSHOOT / closeness - 1, 0) * yields
        np.fill_diagonal(push, 0)
        points = points * _SHRINK + _PUSH_RATE * (push[:, :, None] * offsets).sum(axis=1)
    return points


def _settled(points: Floats, sizes: Floats) -> Floats:
    """Largest and most central first, each box takes the nearest place that is free."""
    off_centre = squared_distances(points, np.zeros((1, 2)))[:, 0]
    order = np.lexsort((off_centre, -sizes[:, 1]))
    settled = points.copy()
    for turn, box in enumerate(order.tolist()):
        others, tried = order[:turn], 0
        touching = (sizes[others] + sizes[box]) / 2
        while True:
            places = points[box] + _SEARCH_STEP * _spiral(tried, _SEARCH_BATCH if tried else 1)
            overlaps = (np.abs(places[:, None] - settled[others]) < touching).all(axis=2)
            if len(free := places[~overlaps.any(axis=1)]):
                settled[box] = free[0]
                break
            tried += len(places)
    return settled


def _spiral(first: int, count: int) -> Floats:
    """Evenly spread points, from the origin outward."""
    turns = np.arange(first, first + count)
    angles = turns * _GOLDEN_ANGLE
    return np.asarray(np.sqrt(turns)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]))


def coordinates(scene: Scene) -> Floats:
    """The nodes' centres, for a program that draws with its own font and larger nodes."""
    if not len(scene):
        return np.zeros((0, 2))
    widths = np.array([_CHARACTER_WIDTH * len(label) + _LABEL_PADDING for label in scene.labels])
    return np.asarray((3 * arrange(scene, widths, [(0, 0)] * len(scene.groups)).centres).round(1))


def spirals(count: int, groups: Sequence[Sequence[int]]) -> Floats:
    """For too many nodes to arrange: a disc for each group, and last one for the rest, in rows."""
    rest = np.setdiff1d(np.arange(count), [node for nodes in groups for node in nodes])
    places, row_width = np.zeros((count, 2)), 4 * count**0.5
    left = top = bottom = 0.0
    for nodes in (*groups, rest.tolist()):
        radius = len(nodes) ** 0.5 + 2
        if left + 2 * radius > row_width:
            left, top = 0.0, bottom
        places[nodes] = _spiral(0, len(nodes)) + (left + radius, top + radius)
        left, bottom = left + 2 * radius, max(bottom, top + 2 * radius)
    return np.asarray((2 * _SPIRAL_SPACING * places).round(1))
