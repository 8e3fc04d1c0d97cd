"""The tests that a user gives for a table's rows, such as padj<=0.05. None is ever run as code."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Bools, Floats
from ppiscope.core.errors import UsageError
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.syntax import is_missing, number
from ppiscope.data.tables.comparisons.cut import ColumnTest

_OPERATORS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_SPELLINGS = {"=": "==", "≤": "<=", "≥": ">=", "=<": "<=", "=>": ">="}
_SIGN = re.compile(r"[<>!=]=|=[<>]|[<>=≤≥]")
_ABSOLUTE = re.compile(r"abs\((.*)\)|\|(.*)\|", re.I)
_AND = re.compile(r"\s+and\s+|\s*&&?\s*", re.I)
_OR = re.compile(r"\s+or\s+", re.I)
_QUOTED = re.compile(r"""(["']).*\1""")
_COMMA_OF_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_FORM = "A test is a column, a comparison and a value, such as padj<=0.05 or abs(logFC)>=1."


@dataclass(frozen=True)
class Condition:
    """One comparison of a column with a number or a text."""

    subject: str  # a column, as the user wrote it
    is_absolute: bool
    sign: str
    operand: str

    def on_column(self, label: str) -> ColumnTest:
        """Record it for a cut, with the label of the column that its subject turned out to be."""
        return ColumnTest(label, self.sign, self.operand, self.is_absolute)

    @property
    def limit(self) -> float | None:
        """The number that it compares with, or None if it compares text."""
        return number(self.operand)

    def holds_for_numbers(self, numbers: Floats) -> Bools:
        compared = np.abs(numbers) if self.is_absolute else numbers
        assert self.limit is not None
        return np.asarray(_OPERATORS[self.sign](compared, self.limit) & ~np.isnan(numbers))

    def holds_for_text(self, cells: Sequence[str]) -> Bools:
        """Compare cells in any case. NA stands for every mark of an empty cell."""
        wanted = self.operand.casefold()
        if wanted in ("na", "nan", ""):
            is_equal = np.array(list(map(is_missing, cells)), dtype=bool)
        else:
            is_equal = np.array([cell.casefold() == wanted for cell in cells], dtype=bool)
        return is_equal if self.sign == "==" else ~is_equal


# Every test must hold, and a test holds if any of its conditions does.
Where = list[list[Condition]]


def parse_where(frame: Frame, texts: Sequence[str]) -> Where:
    """Parse tests, each of which may join conditions with either `and` or `or`."""
    tests = []
    for text in texts:
        all_of = _split(_AND, text)
        alternatives = [_split(_OR, part) for part in all_of]
        if len(all_of) > 1 and any(len(parts) > 1 for parts in alternatives):
            cause = f"{text!r} has both `and` and `or`, which can be read in two ways."
            raise UsageError(cause, "Give each test that must hold as a `where=` of its own.")
        tests += [[_parse_condition(frame, part) for part in parts] for parts in alternatives]
    return tests


def _split(conjunction: re.Pattern[str], text: str) -> list[str]:
    """Split a text into conditions, unless the conjunction is part of a heading or a value."""
    parts = conjunction.split(text)
    return parts if all(map(_SIGN.search, parts)) else [text]


def _parse_condition(frame: Frame, text: str) -> Condition:
    signs = list(_SIGN.finditer(text))
    if not signs:
        raise UsageError(f"{text!r} is no test.", f"{_FORM} The columns: {frame.listed()}.")
    # A heading may itself hold a sign, as "p<0.05" does.
    after_a_label = [sign for sign in signs if text[: sign.start()].strip() in frame.by_label]
    sign = after_a_label[-1] if after_a_label else signs[0]
    subject = text[: sign.start()].strip()
    operand = text[sign.end() :].strip()
    if _QUOTED.fullmatch(operand):
        operand = operand[1:-1]
    elif _SIGN.search(operand):
        advice = "Join conditions with `and` or `or`, and quote a value that holds a sign."
        raise UsageError(f"{text!r} is more than one condition.", advice)
    if _COMMA_OF_THOUSANDS_OR_DECIMALS.fullmatch(operand):
        cause = f"In {text!r}, the comma could mark decimals or thousands."
        raise UsageError(cause, f"Write {operand.replace(',', '')} or {operand.replace(',', '.')}.")
    absolute = None if subject in frame.by_label else _ABSOLUTE.fullmatch(subject)
    if absolute:
        subject = absolute[1] or absolute[2] or ""
    usual_sign = _SPELLINGS.get(sign[0], sign[0])
    condition = Condition(subject.strip("\"'`"), bool(absolute), usual_sign, operand)
    if condition.limit is None and (absolute or usual_sign not in ("==", "!=")):
        raise UsageError(f"{text!r} compares with {operand!r}, which is no number.", _FORM)
    return condition
