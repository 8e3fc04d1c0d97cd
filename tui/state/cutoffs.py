"""A table's cut as a few choices that keys can step through."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

T = TypeVar("T")

LIMITS = (1e-10, 1e-6, 1e-4, 0.001, 0.01, 0.05, 0.1, 0.2, 0.5)
CHANGES = (0, 0.5, 1, 1.5, 2, 3, 5, 10)
DIRECTIONS = ("both", "up", "down")

_LIMIT = re.compile(r"significance<=([\d.]+(?:e-?\d+)?)")
_USUAL_LIMIT = 0.05


def stepped(options: Sequence[T], current: T, step: int) -> T:
    """Return the option a step away, wrapping around. An unknown one counts as the first."""
    index = options.index(current) if current in options else 0
    return options[(index + step) % len(options)]


def _nearby(options: Sequence[float], current: float, step: int) -> float:
    """Return the nearest option in the step's direction, or stay if there is none."""
    beyond = [option for option in options if (option - current) * step > 0]
    return min(beyond, key=lambda option: abs(option - current), default=current)


def _value_test(least_change: float, direction: str) -> str:
    """Write the test for a change of some size and direction. It is empty if any value will do."""
    if least_change:
        size = f"{least_change:g}"
        tests = {"both": f"abs(value)>={size}", "up": f"value>={size}", "down": f"value<=-{size}"}
    else:
        tests = {"both": "", "up": "value>0", "down": "value<0"}
    return tests[direction]


_CHOICES_BY_VALUE_TEST = {
    _value_test(change, direction): (change, direction)
    for change in CHANGES
    for direction in DIRECTIONS
    if _value_test(change, direction)
}


@dataclass(frozen=True)
class Cutoffs:
    """A reading's `where` as a limit, a least change, a direction and any other tests.

    The tests that it writes say `value` and `significance`, and so hold for every comparison.
    """

    typed: tuple[str, ...] = ()
    limit: float | None = None  # None for the table's own cut
    least_change: float = 0
    direction: str = "both"

    @classmethod
    def of(cls, where: Sequence[str]) -> Cutoffs:
        """Sort a reading's tests into those that keys can step through and the rest."""
        cutoffs = cls()
        for test in where:
            if limit := _LIMIT.fullmatch(test):
                cutoffs = replace(cutoffs, limit=float(limit[1]))
            elif test in _CHOICES_BY_VALUE_TEST:
                change, direction = _CHOICES_BY_VALUE_TEST[test]
                cutoffs = replace(cutoffs, least_change=change, direction=direction)
            else:
                cutoffs = replace(cutoffs, typed=(*cutoffs.typed, test))
        return cutoffs

    @property
    def where(self) -> tuple[str, ...]:
        """Write the choices as a reading's tests."""
        tests = []
        if self.limit is not None:
            tests.append(f"significance<={self.limit:g}")
        tests += self.typed
        if value_test := _value_test(self.least_change, self.direction):
            tests.append(value_test)
        return tuple(tests)

    def with_next_limit(self, step: int) -> Cutoffs:
        limit = _nearby(LIMITS, self.limit or _USUAL_LIMIT, step)
        return replace(self, limit=None if limit == _USUAL_LIMIT else limit)

    def with_next_change(self, step: int) -> Cutoffs:
        return replace(self, least_change=_nearby(CHANGES, self.least_change, step))

    def with_next_direction(self, step: int) -> Cutoffs:
        return replace(self, direction=stepped(DIRECTIONS, self.direction, step))
