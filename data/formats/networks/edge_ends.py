"""Find where an edge list names the two ends of each edge, and refuse layouts that are unclear."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from ppiscope.core.errors import InputError
from ppiscope.data.formats.networks.interactions import Interactions
from ppiscope.data.names.baits import bait_name
from ppiscope.data.names.syntax import bare
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import is_missing, number
from ppiscope.data.tables.columns.baits import bait_column
from ppiscope.data.tables.columns.names import NameColumns, name_columns
from ppiscope.data.tables.columns.pairs import pair_columns

_RELATION_HEADING = re.compile(r"(shared )?interaction|relation|edge.?type", re.I)
_CYTOSCAPE_EDGE = re.compile(r"(?P<source>.+?) \((?P<relation>.+?)\) (?P<target>.+)")  # A (pp) B
_SIF_ADVICE = "Pass `network_format='sif'`, or `network_format='edges'` with `columns=`."


class EdgeEnds(NamedTuple):
    """The columns that name an edge's ends, and the function that reads them from a row."""

    columns: list[int]
    read: Callable[[list[str]], tuple[str, str, str]]  # gives two names and their relation


def find_ends(table: RawTable, interactions: Interactions) -> EdgeEnds:
    """Find the ends in Cytoscape's names of edges, or else in two columns."""
    if not interactions.options.columns:
        column = _edge_name_column(table)
        if column is not None:
            return EdgeEnds([column], partial(_split_edge_name, column))
    return _ends_in_two_columns(table, interactions)


def _edge_name_column(table: RawTable) -> int | None:
    """Find the column of names like "TP53 (pp) MDM2". Cytoscape exports none for either end."""
    for column in [table.find_column("name"), table.find_column("shared name")]:
        if column is None:
            continue
        values = table.values(column)
        if values and all(map(_CYTOSCAPE_EDGE.fullmatch, values)):
            return column
    return None


def _split_edge_name(column: int, cells: list[str]) -> tuple[str, str, str]:
    edge = _CYTOSCAPE_EDGE.fullmatch(cells[column])
    if not edge:
        return "", "", ""
    return edge["source"], edge["target"], edge["relation"]


def _ends_in_two_columns(table: RawTable, interactions: Interactions) -> EdgeEnds:
    options = interactions.options
    columns = NameColumns(table.head(), table.identify)
    bait = bait_column(columns.frame)
    if options.columns:
        end_columns = [table.column(name) for name in options.columns]
    else:
        end_columns = _bait_and_prey(columns, bait) or pair_columns(columns)
    _refuse_measurements(table, end_columns)
    if not (options.network_format or options.columns or table.header):
        _refuse_ambiguity(table, columns, end_columns)
    relation_column = _relation_column(table)
    # A twin names the same proteins: BioPlex writes UNKNOWN for an accession, but gives the symbol.
    columns_by_side = [[column, *columns.twins(column)] for column in end_columns]

    @cache
    def bait_protein(label: str) -> str:
        protein = _bait_protein(label, table)
        if protein != label:
            interactions.log.notes.append(f"{table.text.name}: the bait {label} is {protein}.")
        return protein

    def first_name(cells: list[str], side: int) -> str:
        for column in columns_by_side[side]:
            if column < len(cells) and not table.is_blank(cells[column]):
                return bait_protein(cells[column]) if column == bait else cells[column]
        return ""

    def read(cells: list[str]) -> tuple[str, str, str]:
        relation = "" if relation_column is None else cells[relation_column]
        return first_name(cells, 0), first_name(cells, 1), relation

    return EdgeEnds(end_columns, read)


def _relation_column(table: RawTable) -> int | None:
    for column in range(table.width):
        if _RELATION_HEADING.fullmatch(table.heading(column)):
            return column
    return None


def _bait_protein(label: str, table: RawTable) -> str:
    """Return the name of a bait's node."""
    if protein := bait_name(label, table.knows):
        return protein
    if table.knows(label):  # a virus's Tat must not pass for the human TAT
        return f"{label} (bait)"
    return label


def _bait_and_prey(columns: NameColumns, bait: int | None) -> list[int]:
    """Return the bait's column and the first other column of names, or none if either is absent."""
    if bait is None or not columns.candidates:
        return []
    for column in name_columns(columns):
        if column != bait and not columns.are_twins(bait, column):
            return [bait, column]
    return []


def _refuse_measurements(table: RawTable, end_columns: list[int]) -> None:
    """Raise an error if an end's column mostly holds numbers that cannot be Entrez ids."""
    for column in end_columns:
        values = table.values(column)
        numbers = [value for value in values if number(value) is not None]
        measurements = sum(value in ("0", "1") or not bare(value).isdecimal() for value in numbers)
        if 2 * measurements > len(table.sample) and not any(map(table.knows, values[1:])):
            cause = f"{table.text.name}: column {column + 1} holds measurements, not names."
            raise InputError(cause, "Is it a matrix? An edge list has a pair of names on each row.")


def _refuse_ambiguity(table: RawTable, columns: NameColumns, end_columns: list[int]) -> None:
    """Raise an error if a table with no header could be read in two ways.

    Three columns of names may be SIF, an adjacency list or a bait with two preys.
    """
    file = table.text.name
    first, second = end_columns[:2]
    for column in range(first, table.width):
        if column in end_columns:
            continue
        values = table.values(column)
        is_text = bool(values) and all(map(_is_text, values))
        is_mostly_known = 2 * columns.known_rows(column) > len(table.sample)
        may_hold_names = is_mostly_known or columns.known_rows(second) == 0
        if table.width == 3 and is_text and may_hold_names:
            cause = f"{file} could be SIF or an edge list with a third column."
            raise InputError(cause, _SIF_ADVICE)
        if _is_split_decimal(table, column):
            cause = f"{file} seems to use commas both between cells and as decimal marks."
            raise InputError(cause, "Save it with tabs or semicolons, or add a header.")


def _is_text(cell: str) -> bool:
    return number(cell) is None and not is_missing(cell)


def _is_split_decimal(table: RawTable, column: int) -> bool:
    """Tell whether this column and the next hold the two halves of numbers such as 0,85."""
    if table.separator != ",":
        return False
    units = set(table.values(column))
    if units not in ({"0"}, {"0", "1"}):
        return False
    decimals = table.values(column + 1)
    return bool(decimals) and all(map(str.isdecimal, decimals))
