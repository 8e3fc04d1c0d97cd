"""Tables from genes to GO ids: plain, topGO's, Blast2GO's, UniProt's, InterProScan's, eggNOG's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.tables.cells.provider_rows import cells_of, data_rows, heading_key, separator_of
from ppiscope.data.tables.name_headings import heads_names

GO_ID = re.compile(r"\bGO[:_](\d{7})\b", re.I)

_SYMBOL_HEADING = re.compile(r"(gene_?)?symbol|gene_names?(_\(primary\))?|external_gene_name")
_DESCRIPTION_HEADING = re.compile(r"(gene_|seq\.?_?)?description|protein_names?")
_PROSE_HEADING = re.compile(r"defin|comment|note")  # may cite other terms
_OTHER_HEADING = re.compile(r"(^|_)(go|gos|term|tax|taxon|ontology)(_|$|id)")
_INTERPROSCAN_DIGEST = re.compile(r"[0-9a-f]{32}", re.I)


@dataclass(frozen=True)
class GoRow:
    id: str
    symbol: str
    description: str
    synonyms: list[str]
    terms: list[str]
    is_negated: bool
    taxon: str


class GoTable:
    def __init__(self, text: TextFile) -> None:
        self._text, separator = text, separator_of(text)
        rows = [(index, cells_of(line, separator)) for index, line in enumerate(text.head, 1)]
        rows = [(index, cells) for index, cells in rows if any(map(str.strip, cells))]
        samples = [cells for _, cells in rows if _is_annotation(cells)]
        if not samples:
            cause = f"{text.name} is no GAF, and its first rows hold no GO id such as GO:0006260."
            raise InputError(cause, "InterProScan writes them only when it is given -goterms.")
        self._header_line, self._header = _find_header(rows)
        if len(self._header) == len(samples[0]) - 1 and samples[0][0].isdecimal():
            self._header.insert(0, "")  # R writes no heading over its row numbers
        self.kind = self._tool(samples[0])
        self._name = self._name_column(samples)
        self._symbol = self._headed(_SYMBOL_HEADING, besides=self._name)
        self._description = self._headed(_DESCRIPTION_HEADING)
        self._prose = {
            index for index, key in enumerate(self._header) if _PROSE_HEADING.search(key)
        }
        # eggNOG gives each paralogue its orthologue's name, so that can be no symbol.
        self._synonym = self._headed(re.compile("preferred_name"))
        self._qualifier = self._headed(re.compile("qualifier"))
        self._taxon = self._headed(re.compile(r"tax(on)?_?id|organism_\(id\)"))

    def _tool(self, sample: list[str]) -> str:
        if "seed_ortholog" in self._header or "seed_eggnog_ortholog" in self._header:
            return "eggNOG-mapper"
        is_interproscan = len(sample) > 1 and _INTERPROSCAN_DIGEST.fullmatch(sample[1])
        return "InterProScan" if is_interproscan else "GO table"

    def _headed(self, heading: re.Pattern[str], besides: int = -1) -> int | None:
        columns = (column for column, key in enumerate(self._header) if heading.fullmatch(key))
        return next((column for column in columns if column != besides), None)

    def _name_column(self, samples: list[list[str]]) -> int:
        named = [
            column
            for column, cell in enumerate(samples[0])
            if not GO_ID.match(cell.strip())
            and any(row[column:] and row[column] for row in samples)
        ]
        headings = {column: key for column, key in enumerate(self._header) if column in named}
        likely = [c for c, key in headings.items() if key and not _OTHER_HEADING.search(key)]
        headed = [column for column in likely if heads_names(headings[column])]
        if not named:
            raise InputError(f"{self._text.name} has GO ids, but no column of genes.")
        return (headed or likely or named)[0]

    def rows(self) -> Iterator[GoRow]:
        for number, cells in data_rows(self._text, self._header_line):
            if self._header and heading_key(cells[0]) == self._header[0] != "":
                continue  # joined files repeat their header
            name = GO_ID.split(_cell(cells, self._name))[0].strip(" ,;")  # "gene1 GO:0006260"
            cited = (cell for column, cell in enumerate(cells) if column not in self._prose)
            terms = [f"GO:{digits}" for cell in cited for digits in GO_ID.findall(cell)]
            if not name and terms:
                raise self._text.error(number, "a row has GO ids but no gene.")
            symbol, *synonyms = _cell(cells, self._symbol).split() or [""]
            if name:
                yield GoRow(
                    name,
                    symbol,
                    _cell(cells, self._description),
                    [*synonyms, *_cell(cells, self._synonym).split()],
                    list(dict.fromkeys(terms)),
                    "NOT" in re.split(r"[ |]", _cell(cells, self._qualifier).upper()),
                    _cell(cells, self._taxon),
                )


def _is_annotation(cells: list[str]) -> bool:
    return not cells[0].startswith(("#", "!")) and any(map(GO_ID.search, cells))


def _find_header(rows: list[tuple[int, list[str]]]) -> tuple[int, list[str]]:
    """The last line above the first annotation that heads a column of GO ids, if any does."""
    header: tuple[int, list[str]] = 0, []
    for number, cells in rows:
        if _is_annotation(cells):
            break
        keys = [re.sub(r"[.-]", "_", heading_key(cell)) for cell in cells]
        is_headed = any(_OTHER_HEADING.search(key) or heads_names(key) for key in keys)
        if len(keys) > 1 and is_headed and not any(re.search(r"\d\d", key) for key in keys):
            header = number, keys
    return header


def _cell(cells: list[str], column: int | None) -> str:
    cell = cells[column].strip() if column is not None and column < len(cells) else ""
    return "" if cell in ("-", "NA") else cell
