"""A drawn network, and moving from node to node in it."""

from dataclasses import dataclass

from ppiscope.present.drawing.terminal.canvas import CELL_ASPECT, Box, Canvas


@dataclass(frozen=True)
class Picture:
    canvas: Canvas
    boxes: dict[int, Box]  # where each drawn node stands
    hidden_edges: int = 0
    frozen: tuple[int, int] = (0, 0)  # columns and rows of headings, which do not pan


def neighbour_toward(boxes: dict[int, Box], node: int, across: int, down: int) -> int | None:
    """The nearest node in that quarter of the compass, a rule by which keys reach every node.

    If the quarter is empty, any node that lies at all that way will do.
    """
    if node not in boxes:
        return min(boxes, default=None)
    x, y = boxes[node].centre
    costs = {}
    for other, box in boxes.items():
        other_x, other_y = box.centre
        dx, dy = other_x - x, (other_y - y) * CELL_ASPECT
        ahead = dx * across + dy * down
        aside = abs(dx * down + dy * across)
        if ahead > 0:
            outside_quarter = aside > ahead
            costs[other] = (outside_quarter, dx * dx + dy * dy)
    return min(costs, key=lambda other: costs[other], default=None)
