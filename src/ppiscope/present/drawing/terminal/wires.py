"""Edges in ASCII, as level and upright wires that never share a stretch.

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

_STEPS: tuple[Direction, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1))
_ROW_COST, _TURN_COST, _CROSSING_COST, _CRAMPED_COST = 2, 3, 20, 20
_LEVEL, _UPRIGHT, _CORNER = "-", "|", "."


class Board:
    """The labels, and the wires laid so far."""

    def __init__(self, boxes: Mapping[int, Box], width: int, height: int) -> None:
        self._boxes, self._width, self._height = boxes, width, height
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
        if a not in self._boxes or b not in self._boxes or not (way := self._search(a, b, slack)):
            return None
        glyphs = {}
        for cell, arrival, departure in way:
            if arrival != departure:
                kind, glyph = _CORNER, "." if arrival[1] < 0 or departure[1] > 0 else "'"
            else:
                kind = glyph = _UPRIGHT if arrival[1] else _LEVEL
            self._taken[cell] = _CORNER if cell in self._taken else kind  # a crossing is full
            glyphs[cell] = glyph
        return glyphs

    def _ports(self, node: int) -> Iterator[Approach]:
        box = self._boxes[node]
        yield (box.x - 1, box.y), (-1, 0)
        yield (box.x + box.width, box.y), (1, 0)
        for x in range(box.x, box.x + box.width):
            yield (x, box.y - 1), (0, -1)
            yield (x, box.y + 1), (0, 1)

    def _cost(
        self, cell: Position, arrival: Direction, departure: Direction, ends: tuple[int, int]
    ) -> int | None:
        """The cost of passing through a cell; None where that cannot be, or could be misread."""
        x, y = cell
        if not (0 <= x < self._width and 0 <= y < self._height) or cell in self._label_at:
            return None
        if cell in self._beside_a_label and self._seems_to_touch(cell, arrival, departure, ends):
            return None
        cost, occupant = _ROW_COST if departure[1] else 1, self._taken.get(cell)
        if arrival != departure:
            if cell in self._beside_a_label:
                cost += _CRAMPED_COST
            return None if occupant else cost + _TURN_COST
        if occupant:
            is_across = occupant == (_LEVEL if arrival[1] else _UPRIGHT)
            return cost + _CROSSING_COST if is_across and cell not in self._beside_a_label else None
        return cost

    def _seems_to_touch(
        self, cell: Position, arrival: Direction, departure: Direction, ends: tuple[int, int]
    ) -> bool:
        """Whether a wire beside a label neither ends there nor runs level above or below it."""
        for dx, dy in _STEPS:
            node = self._label_at.get((cell[0] + dx, cell[1] + dy))
            starts, stops = arrival == (-dx, -dy), departure == (dx, dy)
            ends_there = (node == ends[0] and starts) or (node == ends[1] and stops)
            runs_by = dy and arrival == departure and not arrival[1]
            if node is not None and not ends_there and not runs_by:
                return True
        return False

    def _search(self, a: int, b: int, slack: int) -> list[Passage]:
        """Find the cheapest way from a to b by A* search; empty if there is none."""
        goal = self._boxes[b]

        def remaining(cell: Position) -> int:
            across = max(goal.x - cell[0], cell[0] - (goal.x + goal.width - 1), 0)
            return across + _ROW_COST * abs(cell[1] - goal.y)

        queue: list[tuple[int, int, Approach, Approach | None]] = [
            (remaining(cell), 0, (cell, step), None) for cell, step in self._ports(a)
        ]
        heapq.heapify(queue)
        limit = queue[0][0] + slack
        came_from: dict[Approach, Approach | None] = {}
        while queue:
            _, negated_cost, state, before = heapq.heappop(queue)
            if state in came_from:
                continue
            came_from[state] = before
            cell, arrival = state
            if self._label_at.get(cell) == b and before:
                return _way_to(state, came_from)
            for step in _STEPS:
                onward = (cell[0] + step[0], cell[1] + step[1]), step
                if step == (-arrival[0], -arrival[1]) or onward in came_from:
                    continue
                if (cost := self._cost(cell, arrival, step, (a, b))) is not None:
                    estimate = cost - negated_cost + remaining(onward[0])
                    if estimate <= limit:
                        heapq.heappush(queue, (estimate, negated_cost - cost, onward, state))
        return []


def _way_to(state: Approach, came_from: Mapping[Approach, Approach | None]) -> list[Passage]:
    way = []
    while before := came_from[state]:
        way.append((*before, state[1]))
        state = before
    return way[::-1]
