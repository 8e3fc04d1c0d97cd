"""Gold standards, and other tools' clusters. Only `evaluate` reads them."""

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


def read_complexes(text: TextFile, identify: Identify) -> list[list[str]]:
    """Read each complex's members from a table with a column of them (Complex Portal, ClusterONE,
    MCODE, ours), a table with one member a row (CYC2008), or one complex a line (MCL)."""
    lines = [line for _, line in text.lines() if line.strip()]
    for index, line in enumerate(lines[:40]):
        separator = next((s for s in "\t;," if s in line), SPACES)
        header = split(line.lstrip("#"), separator)
        if any(identify(cell) is not None for cell in header):
            break
        rows = (split(row, separator) for row in lines[index + 1 :])
        for column, heading in enumerate(header):
            if _MEMBERS_HEADING.fullmatch(heading) and len(header) > 1:
                portal = "participant" in heading.lower()
                cells = (row[column] for row in rows if row[column:])
                return [accessions(cell) if portal else _members(cell, identify) for cell in cells]
        if (group := group_column(header)) is not None:
            return list(members_by_group(header, list(rows), group, identify).values())
    complexes = [_members(line, identify) for line in lines if not line.startswith("#")]
    # A first cell that is never a protein is the complex's name.
    if all(identify(members[0]) is None for members in complexes if members):
        named = (line.split("\t", 1) if "\t" in line else line.split(None, 1) for line in lines)
        complexes = [_members(parts[-1], identify) for parts in named]
    return [members for members in complexes if members]


def _members(cell: str, identify: Identify) -> list[str]:
    words = (word.strip('",') for word in re.split(r"[\s|;]+", cell))
    parts = ([word] if identify(word) is not None else word.split(",") for word in words)
    return [name.strip('"') for names in parts for name in names if name]


def read_categories(text: TextFile) -> list[tuple[str, str]]:
    """Proteins and their FunCat categories, such as 10.01.03."""
    categories = []
    for line_number, line in text.lines():
        cells = [cell for cell in re.split(r'[\s,;|"]+', line) if cell]
        if len(cells) >= 2 and _CATEGORY.fullmatch(cells[1]):
            categories.append((cells[0], cells[1]))
        elif cells and categories and not line.startswith("#"):
            raise text.error(line_number, "expected a protein, then a category such as 10.01.03.")
    if not categories:
        raise InputError(f"{text.name} has no rows of a protein and a FunCat category.")
    return categories


@dataclass
class PairTable:
    pairs: list[tuple[str, str]]
    numbers: dict[str, list[float | None]]


def read_pair_table(text: TextFile, identify: Identify) -> PairTable:
    """Pairs of proteins, with every column that holds numbers."""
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
