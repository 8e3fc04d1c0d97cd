"""A column that has a role, and its cells as that role reads them."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import nan

import numpy as np

from ppiscope.core.arrays import Bools, Floats
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.numbers import Numbers
from ppiscope.data.tables.columns.tools import ScoreCut
from ppiscope.data.tables.role_words import ColumnRole, HeadingWords

SIGNIFICANT = 0.05
LENIENT = 0.1  # the greatest p-value at which authors usually cut a table

_PREFIX = r"(?:sig\w*[ ._-]?)?"
_UP = re.compile(rf"{_PREFIX}(?:up|increased?|enriched|induced|higher|↑)(?:[ ._-]?reg\w*|[ _].*)?")
_DOWN = re.compile(
    rf"{_PREFIX}(?:down|dn|decreased?|depleted|repressed|lower|↓)(?:[ ._-]?reg\w*|[ _].*)?"
)
_YES = re.compile(r"\+|y(es)?|t(rue)?|wahr|vrai|1|x|\*+|sig\w*|hit")
_NO = re.compile(
    r"|-|n|no|not|f(alse)?|falsch|faux|0|n\.?s\.?|na|nan|none|unchanged|stable|normal|insig\w*|"
    r"no[nt]?[- _.]?(sig|change|de|diff|hit|reg)[\w ]*"
)
_MOST_MARKS = 12
_MOST_ROWS_SHORT = 5  # the gap under a threshold is seldom wider than so many rows' spacing
_LEAST_REACH = 0.05  # of the lesser side of 0, as a share of the greater side's


@dataclass(frozen=True, eq=False)
class KnownColumn:
    """A column of a frame, read in one role."""

    frame: Frame
    column: int
    words: HeadingWords
    cut: ScoreCut | None = None  # of a score
    is_linear: bool = False  # it is a ratio, of which the logarithm is taken
    may_exceed_one: bool = False  # though it is a p-value

    @property
    def role(self) -> ColumnRole:
        return self.words.role

    @property
    def label(self) -> str:
        return self.frame.labels[self.column]

    @property
    def description(self) -> str:
        """Its label, or log2(label) where the logarithm is taken."""
        return f"log2({self.label})" if self.is_linear else self.label

    @property
    def cells(self) -> Numbers:
        return self.frame.read(self.column, self.role.is_p_value and not self.words.log_base)

    @property
    def unreadable(self) -> list[int]:
        return [] if self.role.is_marked else self.cells.unreadable

    @cached_property
    def numbers(self) -> Floats:
        """A p-value as a probability, a ratio as its log, and a flag as 0 if set and else 1."""
        if self.role.is_marked:
            return self._marks_as_numbers()
        written = self.cells.values
        if self.role == ColumnRole.RANK:
            return np.asarray(np.nanmean(written) - written)
        if self.words.log_base:
            return np.asarray(self.words.log_base ** -np.abs(written))
        if self.is_linear:
            with np.errstate(divide="ignore"):  # some programs write a halving as -2
                return np.asarray(np.log2(np.abs(written)) * np.where(written < 0, -1, 1))
        if self._lacks_percent_signs:
            return written / 100
        return np.minimum(written, 1) if self.may_exceed_one else written

    def _marks_as_numbers(self) -> Floats:
        cells = self.frame.columns[self.column]
        as_number = _direction if self.role == ColumnRole.DIRECTION else _zero_if_set
        numbers = {cell: as_number(cell.casefold()) for cell in set(cells)}
        return np.array([numbers[cell] for cell in cells])

    @property
    def _lacks_percent_signs(self) -> bool:
        return self.words.is_percent and "%" not in "".join(self.frame.filled(self.column))

    @cached_property
    def significance(self) -> Floats:
        """A test's numbers, turned so that the least is the most significant."""
        return -self.numbers if self.role == ColumnRole.SCORE else self.numbers

    @cached_property
    def passes(self) -> Bools:
        """Whether each row passes a test's usual threshold, as its cells stand."""
        if not self.cut:
            return self.numbers <= SIGNIFICANT
        if self.cut.sign == ">":
            return self.numbers > self.cut.limit
        return self.numbers >= self.cut.limit

    @cached_property
    def known(self) -> Floats:
        return self.numbers[~np.isnan(self.numbers)]

    @cached_property
    def greatest(self) -> float:
        return float(self.known.max(initial=-np.inf))

    @cached_property
    def stops_at(self) -> float | None:
        """The usual threshold that a test's values run right up to and never pass, if any."""
        for limit in (0.01, SIGNIFICANT, LENIENT):
            if self.greatest <= limit:
                upper_half = len(np.unique(self.known[self.known > limit / 2]))
                if upper_half < _MOST_ROWS_SHORT:
                    return None
                spacing = limit / 2 / upper_half
                return limit if limit - self.greatest <= _MOST_ROWS_SHORT * spacing else None
        return None

    @cached_property
    def is_two_sided(self) -> bool:
        """Whether it goes both ways from 0, by more than rounding would."""
        finite = self.known[np.isfinite(self.known)]
        reaches = finite.max(initial=0), -finite.min(initial=0)
        return bool(min(reaches) > _LEAST_REACH * max(reaches))

    @property
    def fits_its_cells(self) -> bool:
        if self.role.is_marked:
            return self._has_marks()
        if len(self.known) <= len(self.unreadable):
            return False
        written = self.cells.values
        if self.words.log_base:
            return not ((written < 0).any() and (written > 0).any())
        if self._lacks_percent_signs and not (written > 1).any():
            return False  # these may be fractions, which a spreadsheet showed as percentages
        is_probability = self.role.is_p_value or bool(self.cut and self.cut.limit < 1)
        return not is_probability or bool(self.known.min() >= 0 and self.greatest <= 1 + 1e-9)

    def _has_marks(self) -> bool:
        if len(set(self.frame.filled(self.column))) > _MOST_MARKS:
            return False
        marks = {cell.casefold() for cell in set(self.frame.columns[self.column])}
        unset = set(filter(_NO.fullmatch, marks))
        if self.role == ColumnRole.DIRECTION:
            # "Up in A" and "up in B" are opposite directions, and do not say which is which.
            directions = [_direction(mark) for mark in marks - unset]
            return sorted(directions) in ([-1], [1], [-1, 1])
        if any(map(_zero_if_set, marks - unset)):
            return False
        return self.role == ColumnRole.FLAG or (bool(unset) and unset != marks)


def _direction(mark: str) -> float:
    if _UP.fullmatch(mark):
        return 1
    return -1 if _DOWN.fullmatch(mark) else nan


def _zero_if_set(mark: str) -> float:
    is_set = _YES.fullmatch(mark) or _UP.fullmatch(mark) or _DOWN.fullmatch(mark)
    return 0 if is_set else 1
