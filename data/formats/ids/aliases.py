"""Files that join names: SGD features, STRING's aliases and info, GPI, HGNC and plain tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.build_log import BuildLog
from ppiscope.data.formats.ids import gpi, hgnc
from ppiscope.data.formats.ids.alias_table import AliasRow, read_alias_rows
from ppiscope.data.formats.networks import string_db
from ppiscope.data.names.records import Record
from ppiscope.data.names.syntax import SGD_ID, Identify, bare
from ppiscope.data.tables.cells.provider_rows import data_rows, find_header, first_rows, listed

# STRING's sources that name structures, enzymes or sequence records, or describe in prose.
_STRING_NOISE = re.compile(
    r"PDB|_EC$|EMBL$|UniParc|_Full|PRODUCT|description|protein_id|transcript|KEGGID$|STRING"
    r"|MEROPS|ChEMBL|Reactome|Paralog|_PHI|trans_name|RefSeq$"
)
_STRING_SYNONYM = re.compile(r"name|synonym|symbol|short|EntrezGene", re.I)
_SGD_COLUMNS = 15  # or 16, with a description
_STRING_HEADINGS = ("string_protein_id", "protein_external_id")


@dataclass
class Aliases:
    """Providers' records by provider and id, and the rows of plain tables."""

    records: defaultdict[str, dict[str, Record]] = field(default_factory=lambda: defaultdict(dict))
    rows: list[AliasRow] = field(default_factory=list)
    approved: list[hgnc.HgncGene] = field(default_factory=list)

    def record(self, provider: str, identifier: str) -> Record:
        records = self.records[provider]
        if identifier not in records:
            records[identifier] = Record(bare(identifier))
        return records[identifier]


def read_aliases(text: TextFile, aliases: Aliases, identify: Identify, log: BuildLog) -> None:
    _, string_header = find_header(text, *_STRING_HEADINGS)
    is_string = bool(string_header) and string_header[0] in _STRING_HEADINGS
    if is_string and "alias" in string_header:
        kind = "STRING aliases"
        _read_string_aliases(text, aliases)
    elif is_string:
        kind = "STRING info"
        _read_string_info(text, aliases)
    elif hgnc.recognises(text):
        kind = "HGNC"
        aliases.approved = hgnc.read_genes(text)
    elif gpi.version(text):
        kind = "GPI"
        aliases.records[str(text.path)] = {gene.id: gene for gene in gpi.read_genes(text)}
    elif any(len(row) >= _SGD_COLUMNS and SGD_ID.fullmatch(row[0]) for row in first_rows(text)):
        kind = "SGD features"
        _read_sgd_features(text, aliases)
    else:
        kind = "table"
        aliases.rows += read_alias_rows(text, identify, log)
    log.add_source("aliases", text, kind, string_db.release(text) if is_string else "")


def _rows(text: TextFile, least: int, width: int) -> Iterator[list[str]]:
    header_line, _ = find_header(text, *_STRING_HEADINGS)
    for number, cells in data_rows(text, header_line):
        if len(cells) < least:
            raise text.error(number, "too few columns.", "The file may be cut off.")
        yield cells + [""] * (width - len(cells))


def _read_string_aliases(text: TextFile, aliases: Aliases) -> None:
    for identifier, alias, source, *_ in _rows(text, 3, 3):
        if not _STRING_NOISE.search(source):
            record = aliases.record("STRING", identifier)
            names = record.synonyms if _STRING_SYNONYM.search(source) else record.cross_references
            if alias not in names:
                names.append(alias)


def _read_string_info(text: TextFile, aliases: Aliases) -> None:
    for cells in _rows(text, 2, 4):
        record = aliases.record("STRING", cells[0])
        record.symbol, record.description = cells[1], cells[3]


def _read_sgd_features(text: TextFile, aliases: Aliases) -> None:
    for cells in _rows(text, 4, 16):
        if cells[3] and re.search(r"ORF|gene|reading_frame", cells[1]) and "RNA" not in cells[1]:
            record = aliases.record("SGD", cells[0])
            record.symbol, record.description = cells[4] or cells[3], cells[15]
            record.cross_references, record.synonyms = [cells[3]], listed(cells[5])
