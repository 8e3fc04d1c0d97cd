"""The network as nodes and lines."""

from dataclasses import dataclass

import numpy as np

from ppiscope.present.drawing.layout.routes import route_rows
from ppiscope.present.drawing.layout.scene import HIGH_SCORE, MIDDLE_SCORE, Scene
from ppiscope.present.drawing.terminal.canvas import Canvas, Role
from ppiscope.present.drawing.terminal.grid import MARK_WIDTH, GridLayout
from ppiscope.present.drawing.terminal.labels import node_mark, node_role, node_text, sign_role
from ppiscope.present.drawing.terminal.picture import Picture
from ppiscope.present.drawing.terminal.strokes import Curves, Wires

ZOOM_STEP = 1.5
_MOST_ACTIVE_EDGES = 30  # of the selected node

# The size of a still picture.
_LABEL_PADDING = 4
_CELLS_PER_LABEL_CELL = 11
_ROWS_PER_NODE_SIDE = 4  # if the nodes stood in a square


def legend(scene: Scene, is_brief: bool = False) -> str:
    """The key to the nodes and edges. The brief form has only the edges."""
    if scene.ascii_only:
        nodes = f"<query> [{HIGH_SCORE}+] ({MIDDLE_SCORE}+) {{less}}"
        added, signs, lines = "<chosen> {added}", "+ up - down", "=== strong --- other"
    else:
        nodes = f"◆ query ● {HIGH_SCORE}+ ◐ {MIDDLE_SCORE}+ ○ less"
        added, signs, lines = "◆ chosen ○ added", "▲ up ▼ down", "⠶⠶⠶ strong ⠒⠒⠒ medium ⠂⠂⠂ weak"
    if scene.values is not None:
        nodes = signs if scene.has_directions else f"{signs[0]} above 0"
    elif scene.routes:
        nodes = added
    elif np.isnan(scene.scores).all():
        is_brief = True
    return lines if is_brief else f"{nodes}  {lines}"


@dataclass(frozen=True)
class _Zoomed:
    """What stays the same while only the selection moves."""

    zoom: int
    node_count: int  # of the whole scene
    visible: Scene  # the part that fits
    layout: GridLayout
    edges: Curves | Wires


class Drawing:
    """Pictures of one ranking at any threshold and zoom, with every node staying in its place."""

    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self._layout_by_zoom = {0: GridLayout.of(scene, width, height)}
        self._last_view: _Zoomed | None = None

    def draw(self, scene: Scene, zoom: int, selected: int, far_end: int | None) -> Picture:
        """Draw the scene. `far_end` chooses one of the selected node's edges."""
        view = self._view(scene, zoom)
        visible, layout = view.visible, view.layout
        canvas = Canvas(layout.width, layout.height, scene.ascii_only)
        edge_to = visible.edge_to_neighbours(selected)
        roles = _edge_roles(visible, edge_to, far_end)
        if scene.is_faint and far_end is None:
            roles = dict.fromkeys(roles, Role.EDGE)
        drawn = view.edges.draw(canvas, roles)
        # Blanks look alike in any role, and in this one a row is a few long runs, quick to send.
        canvas.roles[canvas.roles == Role.PLAIN] = Role.EDGE

        boxes = layout.first_boxes(len(visible))
        for node, box in boxes.items():
            role = node_role(scene, node, selected)
            if node == far_end:
                role = Role.SELECTED
            elif far_end is None and node in edge_to and not scene.is_faint:
                role = role.as_neighbour()
            text = node_mark(scene, node) if box.width == MARK_WIDTH else node_text(scene, node)
            canvas.write(box.x, box.y, text, role)
            if role >= Role.GROUP_1 and (sign := sign_role(scene, node)):
                bracket_width = 1 if scene.ascii_only and box.width > MARK_WIDTH else 0
                canvas.roles[box.y, box.x + bracket_width] = sign
        return Picture(canvas, boxes, hidden_edges=len(scene.a) - drawn)

    def _view(self, scene: Scene, zoom: int) -> _Zoomed:
        last = self._last_view
        if last is not None and last.zoom == zoom and last.node_count == len(scene):
            return last
        if scene.is_fan:  # it has no gaps to grow into
            first, factor = self._layout_by_zoom[0], ZOOM_STEP**zoom
            size = round(first.width * factor), round(first.height * factor)
            self._layout_by_zoom[zoom] = GridLayout.of(scene, *size)
        elif zoom not in self._layout_by_zoom:
            self._layout_by_zoom[zoom] = self._layout_by_zoom[0].scaled(scene, ZOOM_STEP**zoom)
        layout = self._layout_by_zoom[zoom]
        visible = layout.extend(scene)
        edges = (Wires if scene.ascii_only else Curves)(visible, layout)
        self._last_view = _Zoomed(zoom, len(scene), visible, layout, edges)
        return self._last_view


def draw_still(scene: Scene, width: int) -> Picture:
    """A picture for printing: as tall as its nodes need, with the query's edges shown."""
    label_cells = sum(len(node_text(scene, node)) + _LABEL_PADDING for node in range(len(scene)))
    rows_for_labels = label_cells * _CELLS_PER_LABEL_CELL // max(width, 1)
    rows_for_edges = round(_ROWS_PER_NODE_SIDE * len(scene) ** 0.5)
    height = route_rows(scene) if scene.is_between_two else max(rows_for_labels, rows_for_edges)
    if scene.is_fan:
        height = len(scene) + 1
    return Drawing(scene, width, height).draw(scene, zoom=0, selected=0, far_end=None)


def _edge_roles(scene: Scene, edge_to: dict[int, int], far_end: int | None) -> dict[int, Role]:
    """The edges to draw. `edge_to` holds the selected node's, strongest first, by neighbour."""
    roles = dict.fromkeys(np.flatnonzero(scene.backbone).tolist(), Role.EDGE)
    if far_end is None:
        for edge in list(edge_to.values())[:_MOST_ACTIVE_EDGES]:
            roles[edge] = Role.ACTIVE_EDGE
    elif far_end in edge_to:
        roles[edge_to[far_end]] = Role.CHOSEN_EDGE
    return roles
