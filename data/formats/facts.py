"""What is said of each protein in words: a summary, its families and its diseases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.records import DISEASE, FAMILY, SUMMARY
from ppiscope.data.names.species import organism_name
from ppiscope.data.names.syntax import SGD_ID
from ppiscope.data.tables.cells.provider_rows import data_rows, find_header, first_rows, listed

# The headings of the names, the surest first; and those of what is said, with its kind.
_NAMES = ("hgnc_id", "geneid", "string_protein_id", "preferred_name", "symbol", "gene")
_KINDS = {
    "annotation": SUMMARY,
    "summary": SUMMARY,
    "gene_group": FAMILY,
    "family": FAMILY,
    "disease": DISEASE,
}
_SGD_DESCRIPTION = 15
_NO_TEXT = ("", "-", "annotation not available")
_CITATION = re.compile(r"\s*\((?:By similarity|PubMed:[^()]*)\)|\s*\[provided by [^\]]*\]")


class Statement(NamedTuple):
    names: list[str]  # of one protein
    kind: str
    text: str


def read_statements(text: TextFile, species: str) -> tuple[str, Iterator[Statement]]:
    """The file's format, and what it says of this species' proteins."""
    if any(SGD_ID.fullmatch(row[0]) for row in first_rows(text)):
        return "SGD features", _sgd(text)
    header_line, header = find_header(text, *_NAMES)
    if "hgnc_id" not in header and _KINDS.keys().isdisjoint(header):
        advice = "Give STRING's protein.info, NCBI's gene_summary, or columns `gene` and `summary`."
        raise InputError(f"{text.name} has no column of summaries.", advice)
    return "table", _table(text, header_line, header, species)


def _sgd(text: TextFile) -> Iterator[Statement]:
    for _, cells in data_rows(text):
        if len(cells) > _SGD_DESCRIPTION and cells[_SGD_DESCRIPTION]:
            yield Statement([cells[0], cells[3]], SUMMARY, cells[_SGD_DESCRIPTION])


def _table(
    text: TextFile, header_line: int, header: list[str], species: str
) -> Iterator[Statement]:
    for _, cells in data_rows(text, header_line):
        row = dict(zip(header, cells, strict=False))
        taxon = (
            row.get("tax_id")
            or row.get("string_protein_id", "").rpartition(".")[0].partition(".")[0]
        )
        if species and taxon and organism_name(taxon) != species:
            continue
        names = [row[heading] for heading in _NAMES if row.get(heading)]
        for heading in row.keys() & _KINDS.keys():
            kind, said = _KINDS[heading], _CITATION.sub("", row[heading]).strip()
            if said.casefold() not in _NO_TEXT:
                for part in listed(said) if kind == FAMILY else [said]:
                    yield Statement(names, kind, part)
