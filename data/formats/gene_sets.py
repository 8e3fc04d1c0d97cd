"""Named sets of proteins: GMT files, Reactome's tables, Complex Portal and CORUM."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from ppiscope.core.errors import InputError
from ppiscope.core.text import examples
from ppiscope.data.files.text import TextFile
from ppiscope.data.formats import gmt
from ppiscope.data.formats.member_rows import GROUP_HEADINGS, group_column, members_by_group
from ppiscope.data.names.species import COMMON_NAMES, species_in, species_of
from ppiscope.data.names.syntax import MISSING, UNIPROT, Identify
from ppiscope.data.tables.cells.provider_rows import (
    data_rows,
    find_header,
    first_rows,
    separator_of,
)

MOST_SETS = 100_000

REACTOME_ID = re.compile(r"R-[A-Z]{3}-\d+")

_SET_ID = re.compile(r"[A-Za-z]+[:-]\S*\d|[A-Za-z]{2,4}\d{2,}")  # GO:0006260, hsa04110, WP254
_GMT_ADVICE = "A GMT line has a set's name, a description and its members, with tabs between them."
# The heading keys of each part of a complex. The first that a file has is read.
_MEMBERS = (
    "expanded_participant_list",
    "identifiers_(and_stoichiometry)_of_molecules_in_complex",
    "subunits_uniprot_id",
    "subunits(uniprot_ids)",
    "subunits_gene_name",
    "subunits(gene_name)",
    "uniprot",
    "members",
    "subunits",
    "symbols",
    "genes",
)
_ID = ("complex_ac", "complex_id", "complexid", "id")
_NAME = ("recommended_name", "complex_name", "complexname", "name", "complex")
_DESCRIPTION = ("description", "comment_complex", "complex_comment")
_NAMED = COMMON_NAMES.values()
_ORGANISM = ("taxonomy_identifier", "organism")


@dataclass
class NamedSet:
    id: str
    name: str
    description: str = ""
    members: list[str] = field(default_factory=list)


def read_sets(text: TextFile, species: str, identify: Identify) -> tuple[str, list[NamedSet]]:
    """The file's format, and its sets of this species."""
    rows = first_rows(text)
    if rows and all(len(row) == 6 and REACTOME_ID.fullmatch(row[1]) for row in rows):
        return "Reactome", _checked(_reactome_sets(text, species), text)
    return _read_gmt(text, identify, may_lack_names=False)


def read_relations(text: TextFile) -> list[tuple[str, str]]:
    """Reactome's pathways, as pairs of a parent and a child; none for a file of another kind."""
    rows = first_rows(text)
    if not rows or not all(len(row) == 2 and all(map(REACTOME_ID.fullmatch, row)) for row in rows):
        return []
    return [(cells[0], cells[-1]) for _, cells in data_rows(text)]


def read_complex_sets(
    text: TextFile, species: str, identify: Identify
) -> tuple[str, list[NamedSet]]:
    """The file's format, and its complexes. A table with no known header is read as GMT."""
    header_line, header = find_header(text, *_MEMBERS)
    if not header:
        if by_row := _complexes_by_row(text, identify):
            return "table", _checked(by_row, text)
        return _read_gmt(text, identify, may_lack_names=True)
    kind = "table"
    if "complex_ac" in header:
        kind = "Complex Portal"
    elif any(key.startswith(("subunits_", "subunits(")) for key in header):
        kind = "CORUM"
    return kind, _checked(_merged(_complexes(text, header_line, header, kind, species)), text)


def _complexes_by_row(text: TextFile, identify: Identify) -> list[NamedSet]:
    header_line, header = find_header(text, *GROUP_HEADINGS)
    group = group_column(header)
    if group is None:
        return []
    rows = [cells for _, cells in data_rows(text, header_line)]
    groups = members_by_group(header, rows, group, identify)
    return [NamedSet(name, name, "", members) for name, members in groups.items()]


def _merged(complexes: Iterable[NamedSet]) -> list[NamedSet]:
    """Join the rows of each complex, if the table has one member on each row."""
    rows = list(complexes)
    if any(len(row.members) > 1 for row in rows):
        return rows
    by_id: dict[str, NamedSet] = {}
    for row in rows:
        by_id.setdefault(row.id, replace(row, members=[])).members.extend(row.members)
    return list(by_id.values())


def _checked(sets: Iterable[NamedSet], text: TextFile) -> list[NamedSet]:
    sets = list(islice(sets, MOST_SETS + 1))
    if len(sets) > MOST_SETS:
        raise InputError(f"{text.name} is over the limit of {MOST_SETS:,} sets.")
    if not any(gene_set.members for gene_set in sets):
        raise InputError(f"{text.name} has no set with a member.", _GMT_ADVICE)
    return sets


def _read_gmt(
    text: TextFile, identify: Identify, *, may_lack_names: bool
) -> tuple[str, list[NamedSet]]:
    """Read a GMT file. A gene may name a set of its targets, but not a complex that lacks it."""
    rows = first_rows(text)
    if not gmt.holds_members(rows, gmt.DESCRIPTION, identify):
        return "GMT", _checked(_gmt_sets(text), text)
    if may_lack_names and gmt.holds_members(rows, gmt.NAME, identify):
        return "one set a line", _checked(_undescribed_sets(text, gmt.NAME), text)
    return "GMT with no descriptions", _checked(_undescribed_sets(text, gmt.DESCRIPTION), text)


def _undescribed_sets(text: TextFile, first_member: int) -> Iterator[NamedSet]:
    for number, cells in data_rows(text):
        members = [gmt.member_name(cell.strip()) for cell in cells[first_member:] if cell.strip()]
        name = f"complex of line {number}" if first_member == gmt.NAME else cells[0].strip()
        if not name:
            raise text.error(number, "this is no named set.", _GMT_ADVICE)
        yield NamedSet(name, name, "", members)


def _gmt_sets(text: TextFile) -> Iterator[NamedSet]:
    for count, (number, cells) in enumerate(data_rows(text)):
        cells = [cell.strip() for cell in cells]
        if len(cells) < 2 or not cells[0] or (len(cells) == 2 and not count):
            raise text.error(number, "this is no named set.", _GMT_ADVICE)
        name, about = cells[0], "" if cells[1].casefold() in MISSING else cells[1]
        members = [gmt.member_name(cell) for cell in cells[gmt.MEMBERS :] if cell]
        if _SET_ID.fullmatch(about) and not _SET_ID.fullmatch(name):
            yield NamedSet(about, name, "", members)
        elif _SET_ID.fullmatch(name) and about and not about.startswith("http"):
            yield NamedSet(name, about, "", members)
        else:
            yield NamedSet(name, name, about, members)


def _reactome_sets(text: TextFile, species: str) -> list[NamedSet]:
    sets: dict[str, NamedSet] = {}
    is_ours: dict[str, bool] = {}
    for number, cells in data_rows(text):
        if len(cells) < 6:
            raise text.error(number, "a row has too few columns.", "The file may be cut off.")
        member, pathway, _, name, _, organism = cells[:6]
        if organism not in is_ours:
            is_ours[organism] = species_in(organism) == (species if species in _NAMED else "")
        if is_ours[organism]:
            sets.setdefault(pathway, NamedSet(pathway, name.strip())).members.append(member)
    return list(sets.values())


def _complexes(
    text: TextFile, header_line: int, header: list[str], kind: str, species: str
) -> Iterator[NamedSet]:
    def cell(row: dict[str, str], headings: tuple[str, ...]) -> str:
        given = next((row[key].strip() for key in headings if key in row), "")
        return "" if given.casefold() in MISSING else given

    if set(header).isdisjoint(_ID + _NAME):
        raise InputError(f"{text.name} has no column of the complexes' names or ids.")
    members_heading = next(key for key in _MEMBERS if key in header)
    others: dict[str, None] = {}
    has_ours = False
    for number, cells in _table_rows(text, header_line, may_span_lines=kind == "CORUM"):
        row = dict(zip(header, cells, strict=False))
        identifier, name = cell(row, _ID), cell(row, _NAME)
        if members_heading not in row or not (identifier or name):
            cause = "a complex lacks its name or its members."
            raise text.error(number, cause, "The file may be cut off.")
        organism = cell(row, _ORGANISM)
        named = known.name if (known := species_of(organism)) else species_in(organism)
        if species and organism and named != species and (named or kind == "CORUM"):
            others[named or organism] = None
            continue
        has_ours = True
        listing = row[members_heading]
        members = accessions(listing) if kind == "Complex Portal" else _names(listing)
        identifier = f"CORUM:{identifier}" if kind == "CORUM" and identifier else identifier
        yield NamedSet(identifier or name, name or identifier, cell(row, _DESCRIPTION), members)
    if others and not has_ours:
        raise InputError(f"{text.name} has complexes of {examples(list(others))}, not {species}.")


def _table_rows(
    text: TextFile, header_line: int, may_span_lines: bool
) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows. CORUM quotes its comments, and some run over several lines."""
    if not may_span_lines:
        yield from data_rows(text, header_line)
        return
    lines = (f"{line}\n" for number, line in text.lines() if number > header_line)
    rows = csv.reader(lines, delimiter=separator_of(text))
    try:
        yield from (
            (header_line + rows.line_num, cells) for cells in rows if "".join(cells).strip()
        )
    except csv.Error as error:
        raise text.error(header_line + rows.line_num, f"{error}.") from error


def accessions(cell: str) -> list[str]:
    """Complex Portal's participants, less its RNAs, chemicals and stoichiometry."""
    return [match[0] for match in UNIPROT.finditer(re.sub(r"-PRO_\d+|URS\w+", "", cell))]


def _names(cell: str) -> list[str]:
    return [name for name in re.split(r"[\s|;,()]+", cell) if name]
