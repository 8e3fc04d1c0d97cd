"""GO's gene product information files, GPI 1.1, 1.2 and 2.0."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.go.gaf import is_protein
from ppiscope.data.names.records import Record
from ppiscope.data.names.syntax import bare
from ppiscope.data.tables.cells.provider_rows import data_rows, listed

_VERSION = re.compile(r'"?!+\s*gpi-version:\s*(\d\.\d)', re.I)
_HEADER_LINES = 100
_LEAST_COLUMNS, _MOST_COLUMNS = 6, 11

# GPI 2.0 gives types as ontology ids: protein-coding gene, gene, polypeptide, gene segment,
# pseudogene and genetic marker. The Sequence Ontology's other types in it are of RNAs.
_MAY_CODE = {"SO:0001217", "SO:0000704", "SO:0000104", "SO:3000000", "SO:0000336", "SO:0001645"}
_MESSENGER_RNA = "SO:0000234"
# MGI also lists every sequenced fragment of an mRNA, and nobody names a protein by those.
_TRANSCRIPT_DATABASES = {"ensembl", "refseq"}
_ENTREZ = {"ncbi_gene", "ncbigene", "geneid", "entrezgene"}


@dataclass
class _GpiRow:
    record: Record
    parents: list[str]  # the genes that encode it, or the protein of which it is a form
    is_canonical: bool  # GPI 2.0 says so by giving an entry as its own parent protein


def version(text: TextFile) -> str:
    """The version in the header; empty for a file that is no GPI."""
    headers = (_VERSION.match(line) for line in text.head[:_HEADER_LINES])
    return next((header[1] for header in headers if header), "")


def read_genes(text: TextFile) -> list[Record]:
    """One record for each gene, which also bears the names of its proteins and isoforms."""
    entries = dict(_entries(text))
    for entry in entries.values():
        if entry.is_canonical and entries.keys().isdisjoint(entry.parents):
            # UniProt's files list proteins alone, and name their genes by Ensembl or HGNC id.
            entry.record.cross_references += map(_name, entry.parents)
            entry.parents = []
    genes = {key: entry.record for key, entry in entries.items() if not entry.parents}
    for key, entry in entries.items():
        if not entry.parents:
            continue
        product = entry.record
        for gene_key in _genes_of(key, entries):
            if gene_key not in genes:
                genes[gene_key] = Record(_name(gene_key), product.symbol, product.description)
            genes[gene_key].cross_references += [product.id, *product.cross_references]
            genes[gene_key].synonyms += [product.symbol, *product.synonyms]
    return list(genes.values())


def _genes_of(key: str, entries: dict[str, _GpiRow]) -> list[str]:
    lineage, genes = [key], []
    for member in lineage:
        parents = entries[member].parents if member in entries else []
        if not parents:
            genes.append(member)
        lineage += [parent for parent in parents if parent not in lineage]
    return genes or [min(lineage)]  # entries that name each other as parents are one gene


def _entries(text: TextFile) -> Iterator[tuple[str, _GpiRow]]:
    layout = version(text)
    for number, cells in data_rows(text):
        if len(cells) < _LEAST_COLUMNS:
            raise text.error(number, "a GPI row has too few columns.", "The file may be cut off.")
        cells = [cell.strip() for cell in cells] + [""] * _MOST_COLUMNS
        if layout.startswith("2"):
            database, _, identifier = cells[0].partition(":")
            parents, references = listed(cells[6]) or listed(cells[7]), listed(cells[9])
        else:
            # Version 1.1 gives the database in its header only, so its types come a column sooner.
            has_database = not cells[5].lower().startswith(("taxon:", "ncbitaxon:"))
            database = cells.pop(0) if has_database else ""
            identifier, parents, references = cells[0], listed(cells[6]), listed(cells[7])
        if _names_a_protein(database, cells[4], has_parent=bool(parents)):
            key = f"{database}:{identifier}" if database else identifier
            if not database:
                parents = [parent.partition(":")[2] for parent in parents]
            names = [_name(reference) for reference in references]
            record = Record(bare(identifier), cells[1], cells[2], names, listed(cells[3]))
            parents = [parent for parent in parents if parent != key]
            yield key, _GpiRow(record, parents, is_canonical=cells[7] == key)


def _names_a_protein(database: str, object_type: str, has_parent: bool) -> bool:
    if object_type == _MESSENGER_RNA:
        return has_parent and database.lower() in _TRANSCRIPT_DATABASES
    if object_type.startswith(("SO:", "GO:")):
        return object_type in _MAY_CODE
    return is_protein(database, object_type)


def _name(reference: str) -> str:
    """An id less its database. A number keeps that, or it would pass for an Entrez id."""
    database, _, identifier = reference.partition(":")
    if not identifier or (identifier.isdecimal() and database.lower() not in _ENTREZ):
        return reference
    return bare(identifier)
