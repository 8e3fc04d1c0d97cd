"""The two ways to draw a network's edges: braille curves, and ASCII wires."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from ppiscope.core.arrays import Floats, best_first
from ppiscope.present.drawing.layout.scene import MEDIUM, STRONG, WEAK, Scene
from ppiscope.present.drawing.terminal.canvas import (
    CELL_ASPECT,
    DOTS_ACROSS,
    DOTS_DOWN,
    Box,
    Canvas,
    Role,
)
from ppiscope.present.drawing.terminal.curves import Router
from ppiscope.present.drawing.terminal.grid import GridLayout
from ppiscope.present.drawing.terminal.wires import Board, Wire

# How much dearer than a straight wire each kind of edge may be, before it is left out.
_SLACK_OF_A_MAIN_EDGE, _SLACK_OF_AN_EXTRA, _SLACK_WHEN_SELECTED = 110, 16, 45
_SLACK_WHEN_CHOSEN = 150


class Curves:
    def __init__(self, scene: Scene, layout: GridLayout) -> None:
        self._scene, self._router = scene, Router(layout, len(scene))

    def draw(self, canvas: Canvas, roles: Mapping[int, Role]) -> int:
        """Draw the edges, the most important on top, and count those that found a way."""
        scene, lines_by_role = self._scene, defaultdict[Role, list[Floats]](list)
        for edge in sorted(roles, key=lambda edge: (roles[edge], scene.strength[edge])):
            if (points := self._router.route(*scene.ends(edge))) is not None:
                lines_by_role[roles[edge]].append(_braille_line(points, scene.strength[edge]))
        for role, lines in lines_by_role.items():
            canvas.dots(np.vstack(lines), role)
        return sum(map(len, lines_by_role.values()))


def _braille_line(points: Floats, strength: int) -> Floats:
    """The dots of an edge. A weak line is dotted, and a strong one is doubled."""
    if strength == WEAK:
        return points[::2]
    if strength == MEDIUM:
        return points
    run, rise = np.abs(points[-1] - points[0])
    is_shallow = run > rise * CELL_ASPECT
    one_dot_aside = (0, 1 / DOTS_DOWN) if is_shallow else (1 / DOTS_ACROSS, 0)
    return np.concatenate([points, points + one_dot_aside])


class Wires:
    """Edges in ASCII. The backbone is laid once, so it stays still as the selection moves."""

    def __init__(self, scene: Scene, layout: GridLayout) -> None:
        boxes = layout.first_boxes(len(scene))
        self._scene, self._board = scene, Board(boxes, layout.width, layout.height)
        self._laid: dict[int, Wire] = {}

        def span(edge: int) -> float:
            (x, y), (far_x, far_y) = (boxes[end].centre for end in scene.ends(edge))
            return abs(x - far_x) + CELL_ASPECT * abs(y - far_y)

        placed = [e for e in best_first(scene.weights).tolist() if {*scene.ends(e)} <= boxes.keys()]
        if scene.is_fan:
            self._lay_spokes(boxes)
        main = sorted((edge for edge in placed if scene.skeleton[edge]), key=span)
        extras = [edge for edge in placed if scene.backbone[edge] and not scene.skeleton[edge]]
        wired = {end for edge in self._laid for end in scene.ends(edge)}
        for edge in (*main, *extras):
            # An edge may cross others only if one of its ends would hang loose without it.
            is_needed = scene.skeleton[edge] and not (scene.is_fan and {*scene.ends(edge)} <= wired)
            if edge not in self._laid:
                self._lay(edge, _SLACK_OF_A_MAIN_EDGE if is_needed else _SLACK_OF_AN_EXTRA)

    def _lay(self, edge: int, slack: int) -> None:
        if wire := self._board.lay(*self._scene.ends(edge), slack):
            self._laid[edge] = wire

    def _lay_spokes(self, boxes: Mapping[int, Box]) -> None:
        """Lay the query's edges to its best partners, from the nearest row out, so they nest."""
        edge_to = self._scene.edge_to_neighbours(0)
        best = sorted(edge_to.keys() & boxes.keys())[: 2 * boxes[0].width + 2]
        for node in sorted(best, key=lambda node: abs(boxes[node].y - boxes[0].y)):
            self._lay(edge_to[node], _SLACK_OF_A_MAIN_EDGE)

    def draw(self, canvas: Canvas, roles: Mapping[int, Role]) -> int:
        """Draw the edges, and count those that found a way."""
        scene, board, wires = self._scene, self._board.copy(), dict(self._laid)
        for edge, role in roles.items():
            if edge not in wires and role > Role.EDGE:
                slack = _SLACK_WHEN_CHOSEN if role == Role.CHOSEN_EDGE else _SLACK_WHEN_SELECTED
                if wire := board.lay(*scene.ends(edge), slack):
                    wires[edge] = wire
        for edge, wire in wires.items():
            level = "=" if scene.strength[edge] == STRONG else "-"
            for (x, y), glyph in wire.items():
                if canvas.codes[y, x] != ord("|"):  # at a crossing, the upright wire is on top
                    canvas.write(x, y, level if glyph == "-" else glyph, roles.get(edge, Role.EDGE))
        return len(wires)
