"""A column's cells as numbers, whatever locale or spreadsheet wrote them."""

import re
from collections.abc import Sequence
from math import inf, nan, nextafter
from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import Floats
from ppiscope.data.tables.cells.syntax import is_measurement, is_missing, number

_NO_NUMBER = re.compile(
    r"#(DIV/0!|NUM!|VALUE!|REF!|NAME\?|NULL!|NV|ZAHL!|WERT!)|n\.?[ad]\.?|-?nan|filtered|[-–—]+",
    re.I,
)
_NOT_SIGNIFICANT = re.compile(r"n\.?s\.?|no[nt][- ]?sig\w*\.?", re.I)
_BOUNDS = {"<=": 0, ">=": 0, "≤": 0, "≥": 0, "<": -inf, ">": inf}  # and the way to go from each
_DIGIT_GAP = re.compile(r"(?<=\d)[ \xa0\u202f'’](?=\d{3}\b)")
_LARGEST = 1e300  # Cuffdiff and Excel write the largest float for infinity


def _only_decimal(mark: str) -> re.Pattern[str]:
    """Matches a line that can be a number only if `mark` is the decimal mark."""
    mark, other = re.escape(mark), "," if mark == "." else r"\."
    could_be_thousands = rf"[1-9]\d{{0,2}}{mark}\d{{3}}$"
    fraction = rf"(?!{could_be_thousands})[\d{other}]*{mark}\d+(?:[eE][-+]?\d+)?%?"
    return re.compile(rf"^[-+−<>]?(?:{fraction}|[1-9]\d{{0,2}}(?:{other}\d{{3}}){{2,}})$", re.M)


_ONLY_DECIMAL = {mark: _only_decimal(mark) for mark in ".,"}
_THOUSANDS = {
    mark: re.compile(rf"[-+−<>]?[1-9]\d{{0,2}}(\{other}\d{{3}})+(\{mark}\d+)?")
    for mark, other in (".,", ",.")
}


class Numbers(NamedTuple):
    values: Floats  # NaN where a cell holds none
    unreadable: list[int]  # the rows that hold something else than a number or a mark for none


def stands_for_a_number(cell: str) -> bool:
    """Tell whether a cell is a measurement, or a mark that takes one's place, such as NA or ns."""
    is_mark = _NO_NUMBER.fullmatch(cell) or _NOT_SIGNIFICANT.fullmatch(cell)
    return is_missing(cell) or bool(is_mark) or is_measurement(cell)


def decimal_mark(cells: Sequence[str]) -> str:
    """The mark that these cells show to be decimal; empty if, like 1,234, none tells."""
    text = "\n".join(cells)
    points, commas = (len(_ONLY_DECIMAL[mark].findall(text)) for mark in ".,")
    if points == commas:
        return ""
    return "." if points > commas else ","


def read_numbers(cells: Sequence[str], mark: str, is_p_value: bool = False) -> Numbers:
    """A bound such as <0.001 counts as just beyond its number. A p-value of ns or >0.05 is 1."""
    if mark == ",":
        cells = [_without_thousands(cell, mark) if "." in cell else cell for cell in cells]
    values, unreadable = [], []
    for row, cell in enumerate(cells):
        try:
            values.append(float(cell) if cell else nan)
        except ValueError:
            value = _unusual_number(cell, mark, is_p_value)
            values.append(nan if value is None else value)
            if value is None:
                unreadable.append(row)
    array = np.array(values, dtype=float)
    array[np.abs(array) > _LARGEST] *= inf
    return Numbers(array, unreadable)


def _without_thousands(cell: str, mark: str) -> str:
    return (
        cell.replace("," if mark == "." else ".", "") if _THOUSANDS[mark].fullmatch(cell) else cell
    )


def _unusual_number(cell: str, mark: str, is_p_value: bool) -> float | None:
    if is_missing(cell) or _NO_NUMBER.fullmatch(cell):
        return nan
    if _NOT_SIGNIFICANT.fullmatch(cell) or (is_p_value and cell.startswith((">", "≥"))):
        return 1.0 if is_p_value else nan
    if not mark and _THOUSANDS["."].fullmatch(cell):
        return None
    cell = _without_thousands(_DIGIT_GAP.sub("", cell), mark or ".")
    for sign, toward in _BOUNDS.items():
        if cell.startswith(sign):
            bound = number(cell.removeprefix(sign).strip())
            return nextafter(bound, toward) if toward and bound is not None else bound
    return number(cell)
