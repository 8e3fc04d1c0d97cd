"""Read a table of names, such as BioMart's or HGNC's, in which each row names one gene."""

import re
from dataclasses import dataclass

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.build_log import BuildLog
from ppiscope.data.names.syntax import MISSING, Identify, bare
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import number
from ppiscope.data.tables.name_headings import is_heading

_SAMPLE_ROWS = 2000
_MOST_ROWS_PER_NAME = 25  # on average; a gene has fewer transcripts, and a category more members
_BETWEEN_NAMES = re.compile(r"\s*[|;]\s*|,\s+")
_ENTREZ_HEADING = re.compile(r"entrez|ncbi.?gene|^gene.?id$|^eg(.?id)?$", re.I)
_SYNONYM_HEADING = re.compile(r"synonym|alias|prev|^gene names$", re.I)
_WORDS_HEADING = re.compile(r"gene names", re.I)  # UniProt separates these with spaces
_PROPERTY_HEADING = re.compile(
    r"chrom|strand|band|location|type\b|status|descr|species|organism|taxon|source|\bdate|family"
    r"|group|class|pathway|domain|ontology|\bgo\b|pubmed|pfam|interpro|pdb|enzyme"
    r"|ortholog|homolog|paralog",
    re.I,
)


@dataclass(slots=True)
class AliasRow:
    """The names that one row of a table gives to one gene."""

    ids: list[list[str]]  # the names in each column of ids
    synonyms: list[str]  # too often shared to say which gene the row is about


def read_alias_rows(text: TextFile, identify: Identify, log: BuildLog) -> list[AliasRow]:
    table = RawTable(text, identify)
    rows = [cells for _, cells in table.rows()]
    columns = _name_columns(table, rows[:_SAMPLE_ROWS])
    if table.width > len(columns):
        used = ", ".join(table.heading(column) or str(column + 1) for column in columns)
        log.notes.append(f"{text.name}: names were read from the columns {used}.")
    synonym_columns = [
        column for column in columns if _SYNONYM_HEADING.search(table.heading(column))
    ]
    if len(columns) - len(synonym_columns) < 2:  # it takes two columns of ids to join names
        synonym_columns = []
    id_columns = [column for column in columns if column not in synonym_columns]
    return [
        AliasRow(
            ids=[_names(table, column, cells) for column in id_columns],
            synonyms=[name for column in synonym_columns for name in _names(table, column, cells)],
        )
        for cells in rows
    ]


def _names(table: RawTable, column: int, cells: list[str]) -> list[str]:
    cell = cells[column] if column < len(cells) else ""
    if " " in cell and _WORDS_HEADING.match(table.heading(column)):
        cell = cell.replace(" ", "|")
    names = _BETWEEN_NAMES.split(cell)
    return [name for name in names if name.casefold() not in MISSING or table.knows(name)]


def _name_columns(table: RawTable, rows: list[list[str]]) -> list[int]:
    """Choose columns by what they hold, as only another file may tie them to the annotations."""
    columns = {column for column in range(table.width) if _holds_names(table, column, rows)}
    filled = [column for column in range(table.width) if table.values(column)]
    if len(filled) > 2 and _counts_rows(table.values(filled[0])):
        del filled[0]
    if not table.header:
        columns.update(filled[:2])  # these may be Entrez ids, with no heading to say so
    spare = [column for column in filled if column not in columns]
    spare.sort(key=lambda column: not is_heading(table.heading(column)))
    shortfall = max(2 - len(columns), 0)
    return sorted([*columns, *spare[:shortfall]])


def _counts_rows(cells: list[str]) -> bool:
    """Tell whether the cells are row numbers, from 0 or from 1."""
    numbers = [str(row) for row in range(len(cells) + 1)]
    return cells in (numbers[:-1], numbers[1:])


def _holds_names(table: RawTable, column: int, rows: list[list[str]]) -> bool:
    heading = table.heading(column)
    if _PROPERTY_HEADING.search(heading.replace("_", " ")):
        return False
    names = [name for cells in rows for name in _names(table, column, cells)]
    if not names:
        return False
    if 2 * sum(number(name) is not None for name in names) > len(names):
        # Positions, row numbers and other databases' numbers would all pass for Entrez ids.
        return bool(_ENTREZ_HEADING.search(heading)) and bare(names[0]).isdecimal()
    if 2 * sum(" " in name for name in names) > len(names):
        return False
    distinct = set(names)
    if 2 * sum(map(table.knows, distinct)) > len(distinct):
        return True
    is_constant = len(distinct) == 1 and len(names) > 1
    return not is_constant and len(names) <= _MOST_ROWS_PER_NAME * len(distinct)
