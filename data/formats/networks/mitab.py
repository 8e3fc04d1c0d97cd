"""PSI-MITAB 2.5 to 2.8. A cell holds `database:value(text)` fields joined by `|`."""

import re
from functools import lru_cache
from math import nan
from typing import NamedTuple

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks import psi_mi
from ppiscope.data.formats.networks.interactions import GENETIC, Interactions
from ppiscope.data.formats.networks.psi_mi import Molecule
from ppiscope.data.names.records import Record
from ppiscope.data.names.species import without_locus_prefix
from ppiscope.data.tables.cells.provider_rows import data_rows, first_rows
from ppiscope.data.tables.cells.syntax import number

# Columns, from 0. Interactor B's follows A's.
_ID, _OTHER_IDS, _ALIASES, _TAXON, _INTERACTOR_TYPE = 0, 2, 4, 9, 20
_METHOD, _PAPERS, _INTERACTION_TYPE, _CONFIDENCE, _NEGATIVE = 6, 8, 11, 14, 35
_LEAST_COLUMNS = 15

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_FIELD = re.compile(rf'({_QUOTED}|[^:|"]+):({_QUOTED}|[^|(]*)(?:\(({_QUOTED}|[^|]*)\))?')
# BioGRID leaves the brackets of l(2)gl and Su(H) unquoted.
_BIOGRID_FIELD = re.compile(r'(entrez gene/locuslink):([^|"]+?)(?:\((gene name[^|()]*)\))?(?=\||$)')
_ENTREZ = {"entrez gene/locuslink", "entrezgene/locuslink", "entrezgene", "entrez", "geneid"}
_CHECKSUMS = {"rogid", "crogid"}
_SCORES = {"intact-miscore", "miscore", "mint-score"}
_SYMBOL_ROLES = ("gene name", "public_name", "display_short")  # the best first


class _Field(NamedTuple):
    database: str
    value: str
    role: str


def recognises(text: TextFile) -> bool:
    return any(map(_looks_like_a_row, first_rows(text)))


def _looks_like_a_row(cells: list[str]) -> bool:
    if len(cells) < _LEAST_COLUMNS or ":" not in cells[_ID]:
        return False
    return "taxid:" in cells[_TAXON] + cells[_TAXON + 1] or "MI:" in cells[_METHOD]


@lru_cache(maxsize=4096)
def _fields(cell: str) -> list[_Field]:
    fields, position = [], 0
    while match := _FIELD.search(cell, position):
        match = _BIOGRID_FIELD.match(cell, match.start()) or match
        database, value, role = (part.strip('" ') for part in match.groups(""))
        fields.append(_Field(database.lower(), value, role))
        position = match.end()
    return fields


def read(text: TextFile, interactions: Interactions) -> None:
    in_header = True
    for line_number, cells in data_rows(text):
        is_row = len(cells) > 1 and ":" in cells[_ID] + cells[_ID + 1]
        if in_header and not is_row:
            continue
        in_header = False
        if len(cells) < _LEAST_COLUMNS:
            cause = f"a MITAB row has at least {_LEAST_COLUMNS} columns, and this has {len(cells)}."
            raise text.error(line_number, cause, "The file may be cut off.")
        cells += [""] * (_NEGATIVE + 1 - len(cells))
        if why := _reason_to_drop(cells, interactions.options.include_genetic):
            interactions.drop(why)
        elif interactions.accepts_taxa(*_taxa(cells)):
            experiment = (_method(cells[_METHOD]), _paper(cells[_PAPERS]))
            a, b = _node(cells, 0, interactions), _node(cells, 1, interactions)
            interactions.add(a, b, _score(cells[_CONFIDENCE]), (experiment,))


def _reason_to_drop(cells: list[str], include_genetic: bool) -> str:
    ids = _fields(cells[_ID]), _fields(cells[_ID + 1])
    if not all(ids):
        return "only one protein"
    kind = cells[_INTERACTION_TYPE]
    if cells[_NEGATIVE].strip().lower() == "true" or psi_mi.reports_no_interaction(kind):
        return "negative"
    molecules = [
        psi_mi.molecule(ids[side][0].database, cells[_INTERACTOR_TYPE + side]) for side in (0, 1)
    ]
    others = [molecule for molecule in molecules if molecule != Molecule.PROTEIN]
    if psi_mi.is_genetic(kind, cells[_METHOD]):
        if not include_genetic:
            return GENETIC
        # The partners of a genetic interaction are genes, and stand for their proteins.
        others = [molecule for molecule in others if molecule != Molecule.GENE_OR_DNA]
    if len(others) == len(molecules):
        return "no protein"
    return others[0].value if others else ""


def _taxa(cells: list[str]) -> tuple[str, str]:
    """The two taxon ids. An interactor of no stated species is taken to be of its partner's."""
    first, second = (
        next((field.value for field in _fields(cells[_TAXON + side])), "") for side in (0, 1)
    )
    return first or second, second or first


def _method(cell: str) -> str:
    return psi_mi.term_name(cell) or next((f.role or f.value for f in _fields(cell)), "")


def _score(cell: str) -> float:
    scores = (number(field.value) for field in _fields(cell) if field.database in _SCORES)
    return next((score for score in scores if score is not None and 0 <= score <= 1), nan)


def _paper(cell: str) -> str:
    by_database = {field.database: field.value for field in _fields(cell)}
    if by_database.get("pubmed", "").isdecimal():
        return by_database["pubmed"]
    return f"DOI:{by_database['doi']}" if "doi" in by_database else ""


def _node(cells: list[str], side: int, interactions: Interactions) -> int:
    key = f"mitab\t{cells[_ID + side]}"
    if key in interactions.numbers:
        return interactions.numbers[key]
    primary, *others = (
        field for column in (_ID, _OTHER_IDS, _ALIASES) for field in _fields(cells[column + side])
    )
    record = Record(_name(primary), without_locus_prefix(_symbol(others)))
    for field in others:
        if field.database in _CHECKSUMS:
            continue
        if not field.role or "locus" in field.role or "orf" in field.role:
            record.cross_references.append(without_locus_prefix(_name(field)))
        elif "synonym" in field.role:
            record.synonyms.append(field.value)
    return interactions.describe(key, record)


def _name(field: _Field) -> str:
    """The field's value. A number keeps its database, or it would pass for an Entrez id."""
    if field.value.isdecimal() and field.database not in _ENTREZ:
        return f"{field.database}:{field.value}"
    return field.value


def _symbol(fields: list[_Field]) -> str:
    for role in _SYMBOL_ROLES:
        for field in fields:
            if field.role == role:
                return field.value
    # BioGRID and iRefIndex give the symbol no role, but list it first under these databases.
    for field in fields:
        is_number = field.value.removeprefix("HGNC:").isdecimal()
        if field.database in (*_ENTREZ, "hgnc") and not field.role and not is_number:
            return field.value
    return ""
