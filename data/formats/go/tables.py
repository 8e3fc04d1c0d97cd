"""Read tables of GO ids: plain, topGO's, Blast2GO's, UniProt's, InterProScan's and eggNOG's."""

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
    """One gene's names and GO ids, from one row of a table."""

    id: str
    symbol: str
    description: str
    synonyms: list[str]
    terms: list[str]
    is_negated: bool
    taxon: str


class GoTable:
    """A table of genes and GO ids, whose columns are found by their headings and cells."""

    def __init__(self, text: TextFile) -> None:
        """Find the header and each column's role, from the first rows that hold a GO id."""
        self._text = text
        separator = separator_of(text)
        numbered = enumerate((cells_of(line, separator) for line in text.head), 1)
        rows = [(line_number, cells) for line_number, cells in numbered if "".join(cells).strip()]
        samples = [cells for _, cells in rows if _is_annotation(cells)]
        if not samples:
            cause = f"{text.name} is no GAF, and its first rows hold no GO id such as GO:0006260."
            raise InputError(cause, "InterProScan writes them only when it is given -goterms.")
        first_row = samples[0]
        self._header_line, self._header = _find_header(rows)
        if len(self._header) == len(first_row) - 1 and first_row[0].isdecimal():
            self._header.insert(0, "")  # R writes no heading over its row numbers
        self.file_format = self._format_name(first_row)

        self._name_column = self._find_name_column(samples)
        self._symbol_column = self._headed(_SYMBOL_HEADING, besides=self._name_column)
        self._description_column = self._headed(_DESCRIPTION_HEADING)
        self._prose_columns = {
            column for column, heading in enumerate(self._header) if _PROSE_HEADING.search(heading)
        }
        # eggNOG gives each paralogue its orthologue's name, so that can be no symbol.
        self._synonym_column = self._headed(re.compile("preferred_name"))
        self._qualifier_column = self._headed(re.compile("qualifier"))
        self._taxon_column = self._headed(re.compile(r"tax(on)?_?id|organism_\(id\)"))

    def _format_name(self, sample: list[str]) -> str:
        if "seed_ortholog" in self._header or "seed_eggnog_ortholog" in self._header:
            return "eggNOG-mapper"
        if len(sample) > 1 and _INTERPROSCAN_DIGEST.fullmatch(sample[1]):
            return "InterProScan"
        return "GO table"

    def _headed(self, heading: re.Pattern[str], besides: int = -1) -> int | None:
        """Return the first column whose heading matches, other than the column `besides`."""
        columns = (column for column, key in enumerate(self._header) if heading.fullmatch(key))
        return next((column for column in columns if column != besides), None)

    def _find_name_column(self, samples: list[list[str]]) -> int:
        """Choose among the filled columns that hold no GO ids, preferring one headed as names."""
        candidates = [
            column
            for column, cell in enumerate(samples[0])
            if not GO_ID.match(cell.strip())
            and any(column < len(row) and row[column] for row in samples)
        ]
        if not candidates:
            raise InputError(f"{self._text.name} has GO ids, but no column of genes.")
        headed = [
            column
            for column, key in enumerate(self._header)
            if column in candidates and key and not _OTHER_HEADING.search(key)
        ]
        headed_as_names = [column for column in headed if heads_names(self._header[column])]
        by_preference = headed_as_names + headed + candidates
        return by_preference[0]

    def rows(self) -> Iterator[GoRow]:
        first_heading = self._header[0] if self._header else ""
        for number, cells in data_rows(self._text, self._header_line):
            if first_heading and heading_key(cells[0]) == first_heading:
                continue  # joined files repeat their header
            # The name may share its cell with the terms, as in "gene1 GO:0006260".
            before_terms, *_ = GO_ID.split(_cell(cells, self._name_column))
            name = before_terms.strip(" ,;")
            terms = self._terms(cells)
            if not name:
                if terms:
                    raise self._text.error(number, "a row has GO ids but no gene.")
                continue
            symbols = _cell(cells, self._symbol_column).split()
            qualifiers = re.split(r"[ |]", _cell(cells, self._qualifier_column).upper())
            yield GoRow(
                id=name,
                symbol=symbols[0] if symbols else "",
                description=_cell(cells, self._description_column),
                synonyms=symbols[1:] + _cell(cells, self._synonym_column).split(),
                terms=terms,
                is_negated="NOT" in qualifiers,
                taxon=_cell(cells, self._taxon_column),
            )

    def _terms(self, cells: list[str]) -> list[str]:
        """Return the distinct GO ids in a row, apart from those in its columns of prose."""
        searched = (cell for column, cell in enumerate(cells) if column not in self._prose_columns)
        terms = (f"GO:{digits}" for cell in searched for digits in GO_ID.findall(cell))
        return list(dict.fromkeys(terms))


def _is_annotation(cells: list[str]) -> bool:
    return not cells[0].startswith(("#", "!")) and any(map(GO_ID.search, cells))


def _find_header(rows: list[tuple[int, list[str]]]) -> tuple[int, list[str]]:
    """Return the number and keys of the last line of headings above the first annotation."""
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
    if column is None or column >= len(cells):
        return ""
    cell = cells[column].strip()
    return "" if cell in ("-", "NA") else cell
