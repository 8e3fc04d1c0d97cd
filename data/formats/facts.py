"""Read each protein's summary, families and diseases from providers' tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.names.records import DISEASE, FAMILY, SUMMARY
from ppiscope.data.names.species import organism_name
from ppiscope.data.names.syntax import SGD_ID
from ppiscope.data.tables.cells.provider_rows import data_rows, find_header, first_rows, listed

# The most reliable kind of name comes first.
_NAME_HEADINGS = ("hgnc_id", "geneid", "string_protein_id", "preferred_name", "symbol", "gene")
_KIND_BY_HEADING = {
    "annotation": SUMMARY,
    "summary": SUMMARY,
    "gene_group": FAMILY,
    "family": FAMILY,
    "disease": DISEASE,
}
# Columns of SGD's features, from 0.
_SGD_ID_COLUMN = 0
_SGD_SYSTEMATIC_NAME = 3
_SGD_DESCRIPTION = 15
_NO_TEXT = ("", "-", "annotation not available")
_CITATION = re.compile(r"\s*\((?:By similarity|PubMed:[^()]*)\)|\s*\[provided by [^\]]*\]")


class Statement(NamedTuple):
    """A summary, a family or a disease of one protein, before its names are matched."""

    names: list[str]  # of one protein
    kind: str
    text: str


def read_statements(text: TextFile, species: str) -> tuple[str, Iterator[Statement]]:
    """Return the file's format, and its statements on this species' proteins."""
    if any(SGD_ID.fullmatch(row[_SGD_ID_COLUMN]) for row in first_rows(text)):
        return "SGD features", _sgd_statements(text)
    header_line, header = find_header(text, *_NAME_HEADINGS)
    if "hgnc_id" not in header and _KIND_BY_HEADING.keys().isdisjoint(header):
        advice = "Give STRING's protein.info, NCBI's gene_summary, or columns `gene` and `summary`."
        raise InputError(f"{text.name} has no column of summaries.", advice)
    return "table", _table_statements(text, header_line, header, species)


def _sgd_statements(text: TextFile) -> Iterator[Statement]:
    for _, cells in data_rows(text):
        if len(cells) > _SGD_DESCRIPTION and cells[_SGD_DESCRIPTION]:
            names = [cells[_SGD_ID_COLUMN], cells[_SGD_SYSTEMATIC_NAME]]
            yield Statement(names, SUMMARY, cells[_SGD_DESCRIPTION])


def _table_statements(
    text: TextFile, header_line: int, header: list[str], species: str
) -> Iterator[Statement]:
    for _, cells in data_rows(text, header_line):
        row = dict(zip(header, cells, strict=False))
        taxon = _stated_taxon(row)
        if species and taxon and organism_name(taxon) != species:
            continue
        names = [row[heading] for heading in _NAME_HEADINGS if row.get(heading)]
        for heading in row.keys() & _KIND_BY_HEADING.keys():
            kind = _KIND_BY_HEADING[heading]
            content = _CITATION.sub("", row[heading]).strip()
            if content.casefold() in _NO_TEXT:
                continue
            if kind == FAMILY:
                yield from (Statement(names, kind, family) for family in listed(content))
            else:
                yield Statement(names, kind, content)


def _stated_taxon(row: dict[str, str]) -> str:
    """Return NCBI's `tax_id`, or else the prefix of a STRING id such as 9606.ENSP00000269305."""
    if row.get("tax_id"):
        return row["tax_id"]
    prefix, dot, _ = row.get("string_protein_id", "").partition(".")
    return prefix if dot else ""
