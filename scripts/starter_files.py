"""Turn the providers' files into the rows of the files that the starter is built from."""

import csv
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ppiscope import api
from ppiscope.data.files.text import open_text
from ppiscope.data.formats.go.gaf import gaf_rows, is_negated, is_protein
from ppiscope.data.formats.ids import hgnc
from ppiscope.data.names.syntax import bare

Row = Sequence[str]
Records = list[dict[str, str]]

# Columns of a GAF file, counted from 0.
DATABASE = 0
ACCESSION = 1
SYMBOL = 2
REFERENCES = 5
EVIDENCE = 6
PARTNERS = 7
DESCRIPTION = 9
SYNONYMS = 10
PRODUCT_TYPE = 11

HUMAN = "9606"
MOUSE = "10090"
YEAST = "4932"
OTHER_SPECIES = {"Mus musculus": MOUSE, "Saccharomyces cerevisiae": YEAST}
# Between yeast and human the eight methods disagree. A lead counts if half of them back it.
VOTES_FOR_A_LEAD = {MOUSE: 0, YEAST: 4}


def records(path: Path, separator: str = "\t") -> Records:
    """Read a table's rows as dicts, skipping its comment lines."""
    with path.open(encoding="utf-8") as file:
        lines = (line for line in file if not line.startswith("#"))
        return list(csv.DictReader(lines, delimiter=separator, quoting=csv.QUOTE_NONE))


def save(path: Path, rows: Iterable[Row]) -> Path:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


def _protein_rows(gaf: Path) -> list[list[str]]:
    with open_text(gaf) as text:
        return [
            cells for cells in gaf_rows(text) if is_protein(cells[DATABASE], cells[PRODUCT_TYPE])
        ]


def _partners(cells: Row) -> list[str]:
    return [bare(name) for name in re.split("[|,]", cells[PARTNERS])]


def ipi_edges(gaf: Path) -> Iterator[Row]:
    """Yield an edge, with its papers, wherever an IPI row names another protein of the file."""
    rows = _protein_rows(gaf)
    proteins = {cells[ACCESSION] for cells in rows}
    papers: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for cells in rows:
        if cells[EVIDENCE] != "IPI" or is_negated(cells):
            continue
        protein = cells[ACCESSION]
        references = cells[REFERENCES].split("|")
        cited = {paper.removeprefix("PMID:") for paper in references if paper.startswith("PMID:")}
        for partner in _partners(cells):
            if partner in proteins and partner != protein:
                papers[tuple(sorted((protein, partner)))] |= cited
    yield "protein_a", "protein_b", "method", "pubmed"
    for (a, b), cited in sorted(papers.items()):
        yield a, b, "physical interaction (IPI)", "|".join(sorted(cited, key=int))


def edges_by_id(dataset: api.Dataset, pairs: list[tuple[str, str]]) -> Iterator[Row]:
    """Yield the pairs as ids, leaving out names that match no human protein or only a synonym."""
    names = sorted({name for pair in pairs for name in pair})
    ids = {
        entry.name.text: entry.protein.id
        for entry in api.match_names(dataset, names, species="human")
        if entry.protein and entry.matched_by != "synonym"
    }
    print(f"{len(ids):,} of {len(names):,} names match", file=sys.stderr)
    yield "protein_a", "protein_b"
    yield from sorted({(ids[a], ids[b]) for a, b in pairs if a in ids and b in ids})


def gene_sets(table: Records) -> Iterator[Row]:
    """Gather a table with a row for each member into the rows of a GMT file."""
    members = defaultdict(list)
    for row in table:
        name = " ".join(row["name"].split())
        members[name, row["key"]].append(row["member"])
    return ([name, key, *genes] for (name, key), genes in members.items())


def usual_products(gaf: Path, hgnc_file: Path) -> dict[str, hgnc.HgncGene]:
    """Find the genes that are annotated as an isoform, though interactions name another product.

    Returns:
        Each gene by that isoform's accession. The gene's first accession is its usual product.
    """
    rows = _protein_rows(gaf)
    descriptions = {cells[ACCESSION]: cells[DESCRIPTION] for cells in rows}
    interactions = (cells for cells in rows if cells[EVIDENCE] == "IPI")
    mentions = Counter(partner for cells in interactions for partner in _partners(cells))
    with open_text(hgnc_file) as text:
        genes = [gene for gene in hgnc.read_genes(text) if len(gene.accessions) > 1]
    products = {}
    for gene in genes:
        gene.accessions.sort(key=lambda name: (-mentions[name], name not in descriptions))
        annotated = [name for name in gene.accessions if name in descriptions]
        if len(annotated) != 1:
            continue
        [accession] = annotated
        if accession != gene.accessions[0] and "isoform" in descriptions[accession]:
            products[accession] = gene
    return products


def with_usual_products(gaf: Path, products: dict[str, hgnc.HgncGene]) -> Iterator[Row]:
    """Yield the GAF's lines, with these genes' annotations moved to their usual products."""
    with open_text(gaf) as text:
        for _, line in text.lines():
            cells = line.split("\t")
            if len(cells) > ACCESSION and cells[ACCESSION] in products:
                gene = products[cells[ACCESSION]]
                cells[ACCESSION] = gene.accessions[0]
                cells[DESCRIPTION] = gene.description
            yield cells


def mouse_accessions(gaf: Path) -> dict[str, set[str]]:
    """Return the UniProt accessions of each mouse symbol, and of each unambiguous synonym."""
    by_symbol = defaultdict(set)
    by_synonym = defaultdict(set)
    with open_text(gaf) as text:
        for cells in gaf_rows(text):
            if cells[DATABASE] == "UniProtKB":
                by_symbol[cells[SYMBOL]].add(cells[ACCESSION])
                for synonym in cells[SYNONYMS].split("|"):
                    by_synonym[synonym].add(cells[ACCESSION])
    unambiguous = {name: ids for name, ids in by_synonym.items() if len(ids) == 1}
    return unambiguous | by_symbol


def orthologues(alliance: Records, hcop: Records, accessions: dict[str, set[str]]) -> Iterator[Row]:
    """Yield the Alliance's pairs in its format, with the genes' ids and best pairs from HCOP."""
    ids: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    support = {}
    for row in hcop:
        gene = row["taxon_id"], row["symbol"] or row["ensembl"]
        ids[gene] |= {row["ensembl"], row["entrez"]} - {""}
        support[gene, row["human_symbol"]] = int(row["support_n"])
    partners = defaultdict(list)
    for row in alliance:
        if taxon := OTHER_SPECIES.get(row["species_name"]):
            partners[taxon, row["species_symbol"]].append(row["human_symbol"])
    parts = ("ID", "Symbol", "SpeciesTaxonID", "SpeciesName")
    yield [*(f"Gene{side}{part}" for side in "12" for part in parts), "IsBestScore"]
    for gene, symbols in partners.items():
        taxon, symbol = gene
        names = set(ids[gene])
        if taxon == MOUSE:
            names |= accessions.get(symbol, set())
        votes = {human: support.get((gene, human), 0) for human in symbols}
        most = max(votes.values())
        least = most if most >= VOTES_FOR_A_LEAD[taxon] else most - 1
        for human in symbols:
            verdict = "Yes" if votes[human] >= least else "No"
            yield "|".join(sorted(names)), symbol, taxon, "", "", human, HUMAN, "", verdict


def families(genes: Records) -> Iterator[Row]:
    """Yield HGNC's gene groups for each gene that has any."""
    yield "hgnc_id", "family"
    yield from (
        (row["hgnc_id"], row["gene_group"].strip('"')) for row in genes if row["gene_group"]
    )


def diseases(links: Records, names: Records) -> Iterator[Row]:
    """Yield the gene and the disease's name for each of Orphanet's links."""
    name_of = {row["database_id"]: row["disease_name"] for row in names}
    pairs = {(row["ncbi_gene_id"], row["disease_id"]) for row in links}
    yield "geneid", "disease"
    yield from sorted(
        (gene, name_of[disease])
        for gene, disease in pairs
        if disease.startswith("ORPHA:") and disease in name_of
    )
