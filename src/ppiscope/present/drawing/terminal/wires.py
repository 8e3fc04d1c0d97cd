"""Route edges in ASCII, as level and upright wires that never share a stretch.

A wire turns at . or ', and two wires meet only where one passes straight over the other. So a
reader can follow each from end to end.
"""

import heapq
from collections.abc import Iterator, Mapping
from copy import copy

from ppiscope.present.drawing.terminal.canvas import Box

Position = tuple[int, int]
Direction = tuple[int, int]  # one step across and down
Approach = tuple[Position, Direction]  # a cell, and the direction in which it is entered
Passage = tuple[Position, Direction, Direction]  # those, and the direction in which it is left
Wire = dict[Position, str]  # its glyphs

_RIGHT = (1, 0)
_LEFT = (-1, 0)
_DOWN = (0, 1)
_UP = (0, -1)
_STEPS: tuple[Direction, ...] = (_RIGHT, _LEFT, _DOWN, _UP)
_UPRIGHT_STEPS = (_DOWN, _UP)
_OPPOSITE = {_RIGHT: _LEFT, _LEFT: _RIGHT, _DOWN: _UP, _UP: _DOWN}

_COLUMN_COST = 1
_ROW_COST = 2
_TURN_COST = 3
_CROSSING_COST = 20
_CRAMPED_COST = 20  # of a turn beside a label

# What a cell holds.
_LEVEL = "-"
_UPRIGHT = "|"
_FULL = "full"  # a corner or a crossing, which no other wire may enter


class Board:
    """A board holds the labels and the wires laid so far, and routes new wires among them."""

    def __init__(self, boxes: Mapping[int, Box], width: int, height: int) -> None:
        self._boxes = boxes
        self._width = width
        self._height = height
        self._taken: dict[Position, str] = {}
        self._label_at: dict[Position, int] = {
            (x, box.y): node for node, box in boxes.items() for x in range(box.x, box.x + box.width)
        }
        self._beside_a_label = {(x + dx, y + dy) for x, y in self._label_at for dx, dy in _STEPS}

    def copy(self) -> "Board":
        board = copy(self)
        board._taken = dict(self._taken)
        return board

    def lay(self, a: int, b: int, slack: int) -> Wire | None:
        """Lay a wire from a to b; None if every way costs `slack` more than the straightest."""
        if a not in self._boxes or b not in self._boxes:
            return None
        way = self._search(a, b, slack)
        if not way:
            return None
        wire = {}
        for cell, arrival, departure in way:
            glyph = _glyph(arrival, departure)
            is_full = arrival != departure or cell in self._taken
            self._taken[cell] = _FULL if is_full else glyph
            wire[cell] = glyph
        return wire

    def _ports(self, node: int) -> Iterator[Approach]:
        """Yield each cell that touches a node's label, with the direction away from the label."""
        box = self._boxes[node]
        yield (box.x - 1, box.y), _LEFT
        yield (box.x + box.width, box.y), _RIGHT
        for x in range(box.x, box.x + box.width):
            yield (x, box.y - 1), _UP
            yield (x, box.y + 1), _DOWN

    def _cost(
        self, cell: Position, arrival: Direction, departure: Direction, ends: tuple[int, int]
    ) -> int | None:
        """Return the cost of passing through a cell, or None if it is blocked or would mislead."""
        x, y = cell
        if not (0 <= x < self._width and 0 <= y < self._height) or cell in self._label_at:
            return None
        is_cramped = cell in self._beside_a_label
        if is_cramped and self._seems_to_touch(cell, arrival, departure, ends):
            return None
        cost = _ROW_COST if departure in _UPRIGHT_STEPS else _COLUMN_COST
        occupant = self._taken.get(cell)
        if arrival != departure:
            if occupant:
                return None
            cost += _TURN_COST
            if is_cramped:
                cost += _CRAMPED_COST
        elif occupant:
            crossable = _LEVEL if arrival in _UPRIGHT_STEPS else _UPRIGHT
            if occupant != crossable or is_cramped:
                return None
            cost += _CROSSING_COST
        return cost

    def _seems_to_touch(
        self, cell: Position, arrival: Direction, departure: Direction, ends: tuple[int, int]
    ) -> bool:
        """Tell whether a wire beside a label neither ends there nor runs level past it."""
        x, y = cell
        first_node, last_node = ends
        is_level = arrival == departure and arrival not in _UPRIGHT_STEPS
        for dx, dy in _STEPS:
            node = self._label_at.get((x + dx, y + dy))
            if node is None:
                continue
            starts_there = node == first_node and arrival == (-dx, -dy)
            stops_there = node == last_node and departure == (dx, dy)
            runs_past = is_level and dy != 0
            if not (starts_there or stops_there or runs_past):
                return True
        return False

    def _search(self, a: int, b: int, slack: int) -> list[Passage]:
        """Find the cheapest way from a to b by A* search; empty if there is none."""
        goal = self._boxes[b]
        goal_right = goal.x + goal.width - 1

        def least_remaining(cell: Position) -> int:
            x, y = cell
            columns = max(goal.x - x, x - goal_right, 0)
            return _COLUMN_COST * columns + _ROW_COST * abs(y - goal.y)

        # An entry is the estimated total, the cost so far, the state, and the state before it.
        # The cost is negated so that, of equal estimates, the way that has got furthest goes first.
        queue: list[tuple[int, int, Approach, Approach | None]] = [
            (least_remaining(cell), 0, (cell, step), None) for cell, step in self._ports(a)
        ]
        heapq.heapify(queue)
        limit = min(estimate for estimate, *_ in queue) + slack
        came_from: dict[Approach, Approach | None] = {}
        while queue:
            _, negated_cost, state, before = heapq.heappop(queue)
            if state in came_from:
                continue
            came_from[state] = before
            cell, arrival = state
            if self._label_at.get(cell) == b and before:
                return _way_to(state, came_from)
            x, y = cell
            backward = _OPPOSITE[arrival]
            for step in _STEPS:
                dx, dy = step
                next_cell = (x + dx, y + dy)
                onward = (next_cell, step)
                if step == backward or onward in came_from:
                    continue
                step_cost = self._cost(cell, arrival, step, (a, b))
                if step_cost is None:
                    continue
                cost = step_cost - negated_cost
                estimate = cost + least_remaining(next_cell)
                if estimate <= limit:
                    heapq.heappush(queue, (estimate, -cost, onward, state))
        return []


def _glyph(arrival: Direction, departure: Direction) -> str:
    if arrival == departure:
        return _UPRIGHT if arrival in _UPRIGHT_STEPS else _LEVEL
    joins_cell_below = arrival == _UP or departure == _DOWN
    return "." if joins_cell_below else "'"


def _way_to(goal: Approach, came_from: Mapping[Approach, Approach | None]) -> list[Passage]:
    """Trace the search back from its goal, and return the passages in order from the start."""
    way = []
    _, departure = goal
    state = came_from[goal]
    while state is not None:
        cell, arrival = state
        way.append((cell, arrival, departure))
        departure = arrival
        state = came_from[state]
    return way[::-1]
