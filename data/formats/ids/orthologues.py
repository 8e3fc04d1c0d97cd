"""Other species' genes, each with its counterpart in ours: the Alliance's file, or a table."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.species import species_in, species_of
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.provider_rows import data_rows, find_header, listed
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import is_missing, number

_NO_NAMES = re.compile(r"type|confidence|score|%|chrom|start|end\b|descr|support|taxon", re.I)
_SPECIES_HEADING = re.compile(r"(species|organism)([ _]name)?", re.I)
_VERSION = re.compile(r"#\s*Alliance Database Version:\s*(\S+)")
_BANNER_LINES = 50
_ADVICE = "Head each column with its species, as in human_symbol and mouse_symbol."


class Pairing(NamedTuple):
    species: str
    theirs: list[str]  # the names of one gene of that species
    ours: list[str]  # those of its orthologue, the surest first
    is_best: bool = True  # of that gene's orthologues in our species


def read_pairings(text: TextFile, species: str, identify: Identify) -> tuple[str, list[Pairing]]:
    """The file's format, and its rows that join another species to this one."""
    header_line, header = find_header(text, "gene1symbol")
    if header:
        kind, pairings = "Alliance", list(_alliance(text, header_line, header, species))
    else:
        kind, pairings = "table", list(_plain(RawTable(text, identify), species))
    if not pairings:
        raise InputError(f"{text.name} has no orthologues of {species or 'these'} genes.")
    return kind, pairings


def _alliance(
    text: TextFile, header_line: int, header: list[str], species: str
) -> Iterator[Pairing]:
    """Read the Alliance's file, which lists each pair both ways and scores its second gene."""
    parts = ("id", "symbol", "speciestaxonid", "speciesname")
    needed = {f"gene{side}{part}" for side in "12" for part in parts}
    if lacking := sorted(needed - set(header)):
        raise InputError(f"{text.name} lacks the Alliance's column {lacking[0]}.")
    organisms: dict[str, str] = {}

    def organism(row: dict[str, str], side: int) -> str:
        taxon, latin = row[f"gene{side}speciestaxonid"], row[f"gene{side}speciesname"]
        if taxon not in organisms:
            known = species_of(taxon.rpartition(":")[2])
            organisms[taxon] = known.name if known else species_in(latin) or latin
        return organisms[taxon]

    def names(row: dict[str, str], side: int) -> list[str]:
        return [*listed(row[f"gene{side}id"]), *listed(row[f"gene{side}symbol"])]

    for line, cells in data_rows(text, header_line):
        row = dict(zip(header, cells, strict=False))
        if not row.keys() >= needed:
            raise text.error(line, "a row has too few columns.", "The file may be cut off.")
        for theirs, ours, verdict in ((1, 2, "isbestscore"), (2, 1, "isbestrevscore")):
            if organism(row, ours) == species != organism(row, theirs):
                is_best = row.get(verdict, "Yes").startswith("Yes")
                yield Pairing(organism(row, theirs), names(row, theirs), names(row, ours), is_best)


def _plain(table: RawTable, species: str) -> Iterator[Pairing]:
    headings = [table.heading(column) for column in range(table.width)]
    named = next((c for c, head in enumerate(headings) if _SPECIES_HEADING.fullmatch(head)), None)
    columns = [
        column
        for column, heading in enumerate(headings)
        if column != named and _holds_names(table, column) and not _NO_NAMES.search(heading)
    ]
    theirs = {c: other for c in columns if (other := species_in(headings[c])) not in ("", species)}
    ours = [column for column in columns if column not in theirs]
    if not theirs:
        ours, unnamed = _sides_by_names(table, columns, species)
        in_file_name = species_in(table.text.name.replace(species, "") if species else "")
        theirs = dict.fromkeys(unnamed, in_file_name or Path(table.text.name).stem)
    if not ours:
        raise InputError(f"{table.text.name} has no column of {species} genes.", _ADVICE)
    for _, cells in table.rows():
        our_names = [cells[column] for column in ours if not is_missing(cells[column])]
        for other in dict.fromkeys(theirs.values()):
            names = [cells[c] for c in theirs if theirs[c] == other and not is_missing(cells[c])]
            label = other if named is None else species_in(cells[named]) or cells[named]
            if our_names and names and label != species:
                yield Pairing(label, names, our_names)


def _holds_names(table: RawTable, column: int) -> bool:
    cells = table.values(column)
    is_numeric = all(number(cell) is not None for cell in cells)
    return not is_numeric or bool(re.search("entrez|gene", table.heading(column), re.I))


def _sides_by_names(
    table: RawTable, columns: list[int], species: str
) -> tuple[list[int], list[int]]:
    """Our columns and theirs, where no heading names the other species."""
    headed = [column for column in columns if species_in(table.heading(column)) == species != ""]
    if 0 < len(headed) < len(columns):
        return headed, [column for column in columns if column not in headed]
    if len(columns) != 2:
        cause = f"{table.text.name} has {len(columns)} columns of names, and names no species."
        raise InputError(cause, _ADVICE)
    known = [sum(map(table.knows, table.values(column))) for column in columns]
    if known[0] == known[1]:
        raise InputError(f"Either column of {table.text.name} could be {species}.", _ADVICE)
    ours, theirs = columns if known[0] > known[1] else reversed(columns)
    return [ours], [theirs]


def release(text: TextFile) -> str:
    """The version that the Alliance gives in its file's banner."""
    versions = filter(None, map(_VERSION.match, text.head[:_BANNER_LINES]))
    return next((f"Alliance {version[1]}" for version in versions), "")
