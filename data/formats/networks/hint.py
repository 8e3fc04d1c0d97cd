"""Read HINT's interactome tables."""

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks.interactions import Assays, Interactions
from ppiscope.data.names.records import Record
from ppiscope.data.tables.cells.provider_rows import data_rows, find_header, heading_key, listed

_METHODS = {
    "0004": "affinity chromatography",
    "0007": "anti tag coimmunoprecipitation",
    "0018": "two hybrid",
    "0019": "coimmunoprecipitation",
    "0090": "protein complementation assay",
    "0096": "pull down",
    "0114": "x-ray crystallography",
    "0397": "two hybrid array",
    "0398": "two hybrid pooling approach",
}


def _evidence_heading(header: list[str]) -> str:
    return next((heading for heading in header if heading.startswith("pmid:method")), "")


def recognises(text: TextFile) -> bool:
    _, header = find_header(text, "uniprot_a")
    return "uniprot_b" in header and bool(_evidence_heading(header))


def read(text: TextFile, interactions: Interactions) -> None:
    header_line, header = find_header(text, "uniprot_a")
    evidence_heading = _evidence_heading(header)
    for number, cells in data_rows(text, header_line):
        if header[0] and heading_key(cells[0]) == header[0]:  # joined files repeat their header
            continue
        row = dict(zip(header, map(str.strip, cells), strict=False))
        if not row.keys() >= {"uniprot_a", "uniprot_b", evidence_heading}:
            raise text.error(number, "a HINT row has too few columns.", "The file may be cut off.")
        if not (row["uniprot_a"] and row["uniprot_b"]):
            interactions.drop("only one protein")
            continue
        a = _node(row, "a", interactions)
        b = _node(row, "b", interactions)
        interactions.add(a, b, experiments=_experiments(row[evidence_heading]))


def _experiments(cell: str) -> Assays:
    """Parse entries of the form `paper:method code:quality`, which `|` joins."""
    experiments = []
    for entry in cell.split("|"):
        if ":" in entry:
            paper, code, *_ = entry.split(":")
            experiments.append((_METHODS.get(code, f"MI:{code}"), paper))
    return tuple(experiments)


def _node(row: dict[str, str], side: str, interactions: Interactions) -> int:
    accession = row[f"uniprot_{side}"]
    key = f"hint\t{accession}"
    if key in interactions.numbers:
        return interactions.numbers[key]
    symbol = row.get(f"gene_{side}", "").partition("|")[0]
    other_names = listed(row.get(f"orf_{side}", "")) + listed(row.get(f"alias_{side}", ""))
    record = Record(accession, symbol, cross_references=other_names)
    return interactions.add_node(key, record)
