"""BioGRID TAB3 and TAB2, which agree on their first 20 columns."""

import re

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks.interactions import GENETIC, Interactions
from ppiscope.data.names.records import Record
from ppiscope.data.names.species import without_locus_prefix
from ppiscope.data.names.syntax import YEAST_ORF
from ppiscope.data.tables.cells.provider_rows import data_rows, find_header, listed

# Columns, from 0. Interactor B's follows A's, but for the accessions, which come in threes.
_ENTREZ, _BIOGRID_ID, _SYSTEMATIC, _SYMBOL, _SYNONYMS, _TAXON = 1, 3, 5, 7, 9, 15
_SYSTEM, _SYSTEM_TYPE, _PAPER = 11, 12, 14
_SWISS_PROT, _TREMBL = (23, 26), (24, 27)
_LEAST_COLUMNS, _TAB3_COLUMNS = 17, 37

_FIRST_HEADING = "biogrid_interaction_id"
_RNA_SYSTEMS = {"Affinity Capture-RNA", "Protein-RNA"}


def recognises(text: TextFile) -> bool:
    """Tell BioGRID's whole table. A few columns cut from it are an edge list."""
    _, header = find_header(text, _FIRST_HEADING)
    return bool(header) and len(header) - header.index(_FIRST_HEADING) >= _LEAST_COLUMNS


def release(text: TextFile) -> str:
    version = re.search(r"\d+\.\d+\.\d+", text.member or text.name)
    return f"BioGRID {version[0]}" if version else "BioGRID"


def read(text: TextFile, interactions: Interactions) -> None:
    header_line, header = find_header(text, _FIRST_HEADING)
    added = header.index(_FIRST_HEADING)  # as R and pandas put row numbers first
    least = min(len(header) - added, _TAB3_COLUMNS)
    for number, row in data_rows(text, header_line):
        cells = row[added:]
        if len(cells) < least:
            cause = f"a BioGRID row has {len(cells)} tab-separated columns, too few."
            raise text.error(number, cause, "The file may be cut off.")
        system_type = cells[_SYSTEM_TYPE].strip().lower()
        if system_type == "experimental system type":  # joined files repeat their header
            continue
        if system_type not in ("physical", "genetic"):
            cause = f"BioGRID's column 13 says physical or genetic, and this has {system_type!r}."
            raise text.error(number, cause, "Use the file with its columns as BioGRID gives them.")
        if not interactions.accepts_taxa(cells[_TAXON], cells[_TAXON + 1]):
            continue
        if system_type == "genetic" and not interactions.options.include_genetic:
            interactions.drop(GENETIC)
        elif cells[_SYSTEM] in _RNA_SYSTEMS:
            interactions.drop("protein-RNA")
        else:
            paper = "" if cells[_PAPER] == "-" else cells[_PAPER].removeprefix("PUBMED:")
            a, b = _node(cells, 0, interactions), _node(cells, 1, interactions)
            interactions.add(a, b, experiments=((cells[_SYSTEM], paper),))


def _node(cells: list[str], side: int, interactions: Interactions) -> int:
    key = f"biogrid\t{cells[_BIOGRID_ID + side]}\t{cells[_SYMBOL + side]}"
    if key in interactions.numbers:
        return interactions.numbers[key]
    locus_tags = listed(cells[_SYSTEMATIC + side])
    systematic = [without_locus_prefix(name) for name in locus_tags]
    symbol = [without_locus_prefix(name) for name in listed(cells[_SYMBOL + side])]
    is_yeast = interactions.organism == "yeast" or any(map(YEAST_ORF.fullmatch, systematic))
    spellings = systematic + symbol if is_yeast else symbol + systematic
    accessions, entrez = _accessions(cells, side, interactions), listed(cells[_ENTREZ + side])
    record = Record(
        next(iter(spellings), f"BioGRID:{cells[_BIOGRID_ID + side]}"),
        next(iter(symbol), ""),
        cross_references=[*accessions, *systematic, *locus_tags, *entrez],
        synonyms=listed(cells[_SYNONYMS + side]),
    )
    return interactions.describe(key, record)


def _accessions(cells: list[str], side: int, interactions: Interactions) -> list[str]:
    """Swiss-Prot's accessions, and if none is known TrEMBL's: most worm genes have no other."""
    if len(cells) < _TAB3_COLUMNS:
        return []
    reviewed = listed(cells[_SWISS_PROT[side]])
    if any(interactions.identify(accession) is not None for accession in reviewed):
        return reviewed
    return reviewed + listed(cells[_TREMBL[side]])
