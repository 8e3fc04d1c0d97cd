"""Draw a network's edges, as braille curves or as ASCII wires."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from ppiscope.core.arrays import Floats, best_first
from ppiscope.present.drawing.layout.scene import MEDIUM, STRONG, WEAK, Scene
from ppiscope.present.drawing.terminal.canvas import (
    CELL_ASPECT,
    DOTS_ACROSS,
    DOTS_DOWN,
    Canvas,
    Role,
)
from ppiscope.present.drawing.terminal.curves import Router
from ppiscope.present.drawing.terminal.grid import GridLayout
from ppiscope.present.drawing.terminal.wires import Board, Wire

# How much more than a straight wire each kind of edge may cost, before it is left out.
_SLACK_OF_A_MAIN_EDGE = 110
_SLACK_OF_AN_EXTRA = 16
_SLACK_WHEN_SELECTED = 45
_SLACK_WHEN_CHOSEN = 150


class Curves:
    """This draws edges as lines of braille dots, which bend round other labels."""

    def __init__(self, scene: Scene, layout: GridLayout) -> None:
        self._scene = scene
        self._router = Router(layout, len(scene))

    def draw(self, canvas: Canvas, roles: Mapping[int, Role]) -> int:
        """Draw the edges, the most important on top, and count those that found a way."""
        scene = self._scene
        lines_by_role: defaultdict[Role, list[Floats]] = defaultdict(list)
        for edge in sorted(roles, key=lambda edge: (roles[edge], scene.strength[edge])):
            points = self._router.route(*scene.ends(edge))
            if points is not None:
                lines_by_role[roles[edge]].append(_braille_line(points, scene.strength[edge]))
        for role, lines in lines_by_role.items():
            canvas.dots(np.vstack(lines), role)
        return sum(map(len, lines_by_role.values()))


def _braille_line(points: Floats, strength: int) -> Floats:
    """Return the dots of an edge. A weak line is dotted, and a strong one is doubled."""
    if strength == WEAK:
        return points[::2]
    if strength == MEDIUM:
        return points
    run, rise = np.abs(points[-1] - points[0])
    is_shallow = run > rise * CELL_ASPECT
    one_dot_aside = (0, 1 / DOTS_DOWN) if is_shallow else (1 / DOTS_ACROSS, 0)
    return np.concatenate([points, points + one_dot_aside])


class Wires:
    """This draws edges in ASCII. It lays the backbone once, so the selection cannot move it."""

    def __init__(self, scene: Scene, layout: GridLayout) -> None:
        self._scene = scene
        self._boxes = layout.first_boxes(len(scene))
        self._board = Board(self._boxes, layout.width, layout.height)
        self._laid: dict[int, Wire] = {}
        if scene.is_fan:
            self._lay_spokes()
        self._lay_backbone()

    def _lay_backbone(self) -> None:
        """Lay the skeleton, shortest edge first, and then the extra edges, strongest first."""
        scene = self._scene
        strongest_first = best_first(scene.weights).tolist()
        placed = [edge for edge in strongest_first if set(scene.ends(edge)) <= self._boxes.keys()]
        skeleton = [edge for edge in placed if scene.skeleton[edge]]
        extras = [edge for edge in placed if scene.backbone[edge] and not scene.skeleton[edge]]
        on_a_spoke = {end for edge in self._laid for end in scene.ends(edge)}
        for edge in sorted(skeleton, key=self._length):
            # An edge may cross others only if one of its ends would hang loose without it.
            is_needed = not on_a_spoke.issuperset(scene.ends(edge))
            self._lay(edge, _SLACK_OF_A_MAIN_EDGE if is_needed else _SLACK_OF_AN_EXTRA)
        for edge in extras:
            self._lay(edge, _SLACK_OF_AN_EXTRA)

    def _length(self, edge: int) -> float:
        """Return the Manhattan distance between an edge's ends, in cell widths."""
        a, b = self._scene.ends(edge)
        x, y = self._boxes[a].centre
        far_x, far_y = self._boxes[b].centre
        return abs(x - far_x) + CELL_ASPECT * abs(y - far_y)

    def _lay(self, edge: int, slack: int) -> None:
        if edge in self._laid:
            return
        if wire := self._board.lay(*self._scene.ends(edge), slack):
            self._laid[edge] = wire

    def _lay_spokes(self) -> None:
        """Lay the query's edges to its best partners, from the nearest row out, so they nest."""
        boxes = self._boxes
        query_box = boxes[0]
        edge_to = self._scene.edge_to_neighbours(0)
        port_count = 2 * query_box.width + 2  # above, below and at each end
        best = sorted(edge_to.keys() & boxes.keys())[:port_count]
        for node in sorted(best, key=lambda node: abs(boxes[node].y - query_box.y)):
            self._lay(edge_to[node], _SLACK_OF_A_MAIN_EDGE)

    def draw(self, canvas: Canvas, roles: Mapping[int, Role]) -> int:
        """Draw the edges, and count those that found a way."""
        scene = self._scene
        board = self._board.copy()  # the selection's wires are for this picture only
        wires = dict(self._laid)
        for edge, role in roles.items():
            if edge not in wires and role > Role.EDGE:
                slack = _SLACK_WHEN_CHOSEN if role == Role.CHOSEN_EDGE else _SLACK_WHEN_SELECTED
                if wire := board.lay(*scene.ends(edge), slack):
                    wires[edge] = wire
        for edge, wire in wires.items():
            level = "=" if scene.strength[edge] == STRONG else "-"
            role = roles.get(edge, Role.EDGE)
            for (x, y), glyph in wire.items():
                if canvas.codes[y, x] != ord("|"):  # at a crossing, the upright wire is on top
                    canvas.write(x, y, level if glyph == "-" else glyph, role)
        return len(wires)
