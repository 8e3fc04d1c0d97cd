"""Read gold standards and other tools' clusters, for `evaluate`."""

import re
from dataclasses import dataclass

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.gene_sets import accessions
from ppiscope.data.formats.member_rows import group_column, members_by_group
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import SPACES, number, split
from ppiscope.data.tables.columns.names import NameColumns
from ppiscope.data.tables.columns.pairs import pair_columns

_MEMBERS_HEADING = re.compile(r"members|node ids|expanded participant list|subunits.*", re.I)
_CATEGORY = re.compile(r"\d\d(\.\d\d+)*")
_HEADER_LINES = 40


def read_complexes(text: TextFile, identify: Identify) -> list[list[str]]:
    """Return each complex's members.

    The file is a table with a column of members (Complex Portal, ClusterONE, MCODE, ours), a table
    with one member a row (CYC2008), or one complex a line (MCL).
    """
    lines = [line for _, line in text.lines() if line.strip()]
    complexes = _complexes_in_table(lines, identify)
    if complexes is None:
        return _complexes_by_line(lines, identify)
    return complexes


def _complexes_in_table(lines: list[str], identify: Identify) -> list[list[str]] | None:
    """Return the complexes under a known header, or None if the first proteins have none above."""
    for index, line in enumerate(lines[:_HEADER_LINES]):
        separator = next((mark for mark in "\t;," if mark in line), SPACES)
        header = split(line.lstrip("#"), separator)
        if any(identify(cell) is not None for cell in header):
            return None
        rows = (split(row, separator) for row in lines[index + 1 :])
        for column, heading in enumerate(header):
            if _MEMBERS_HEADING.fullmatch(heading) and len(header) > 1:
                cells = (row[column] for row in rows if column < len(row))
                if "participant" in heading.lower():  # Complex Portal
                    return [accessions(cell) for cell in cells]
                return [_members(cell, identify) for cell in cells]
        group = group_column(header)
        if group is not None:
            return list(members_by_group(header, list(rows), group, identify).values())
    return None


def _complexes_by_line(lines: list[str], identify: Identify) -> list[list[str]]:
    complexes = [_members(line, identify) for line in lines if not line.startswith("#")]
    # A first cell that is never a protein is the complex's name.
    if all(identify(members[0]) is None for members in complexes if members):
        complexes = [_members(_without_first_cell(line), identify) for line in lines]
    return [members for members in complexes if members]


def _without_first_cell(line: str) -> str:
    separator = "\t" if "\t" in line else None
    return line.split(separator, maxsplit=1)[-1]


def _members(cell: str, identify: Identify) -> list[str]:
    """Split a list of names. A comma within a known name, such as ARG5,6, separates nothing."""
    names: list[str] = []
    for word in re.split(r"[\s|;]+", cell):
        word = word.strip('",')
        if identify(word) is None:
            names += word.split(",")
        else:
            names.append(word)
    return [name.strip('"') for name in names if name]


def read_categories(text: TextFile) -> list[tuple[str, str]]:
    """Return pairs of a protein's name and a FunCat category, such as 10.01.03."""
    categories = []
    for line_number, line in text.lines():
        cells = [cell for cell in re.split(r'[\s,;|"]+', line) if cell]
        if len(cells) >= 2 and _CATEGORY.fullmatch(cells[1]):
            protein, category = cells[:2]
            categories.append((protein, category))
        elif cells and categories and not line.startswith("#"):
            raise text.error(line_number, "expected a protein, then a category such as 10.01.03.")
    if not categories:
        raise InputError(f"{text.name} has no rows of a protein and a FunCat category.")
    return categories


@dataclass
class PairTable:
    """Pairs of proteins' names, with each numeric column's values by its heading."""

    pairs: list[tuple[str, str]]
    numbers: dict[str, list[float | None]]


def read_pair_table(text: TextFile, identify: Identify) -> PairTable:
    """Read a table of pairs of proteins, with every column that holds numbers."""
    table = RawTable(text, identify)
    first, second = pair_columns(NameColumns(table.head(), identify))
    numeric = {
        table.heading(column) or f"column {column + 1}": column
        for column in range(table.width)
        if column not in (first, second)
        and any(number(value) is not None for value in table.values(column))
    }
    rows = [cells for _, cells in table.rows() if len(cells) > second]
    return PairTable(
        [(cells[first], cells[second]) for cells in rows],
        {name: [number(cells[column]) for cells in rows] for name, column in numeric.items()},
    )
