"""Read proteins' GO annotations from a GAF or a table, and check them against the ontology."""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from ppiscope.core.arrays import Ints
from ppiscope.core.errors import InputError
from ppiscope.core.ontology.evidence import EVIDENCE_CODES, NOT_RECORDED
from ppiscope.core.text import examples
from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.build_log import BuildLog
from ppiscope.data.formats.go import gaf
from ppiscope.data.formats.go.obo import Ontology
from ppiscope.data.formats.go.tables import GoTable
from ppiscope.data.names.records import Record
from ppiscope.data.names.syntax import MOST_PROTEINS, bare
from ppiscope.data.tables.cells.provider_rows import listed

_ONE_SPECIES = "Use one species' annotations."
_NOT_A_PROTEIN = -1


@dataclass
class Annotations:
    """Proteins' GO annotations, as parallel arrays.

    Row i annotates `records[protein[i]]` with `term[i]`, on the evidence `codes[evidence[i]]`.
    """

    records: list[Record]
    protein: Ints
    term: Ints
    evidence: Ints
    codes: list[str]
    taxon: str  # empty if the file does not say
    # The term and the proteins of each complex that Complex Portal's rows describe.
    complexes: list[tuple[int, list[int]]] = field(default_factory=list)


def read_annotations(text: TextFile, ontology: Ontology, log: BuildLog) -> Annotations:
    """Read a GAF or a table of GO ids, and log what was kept and dropped."""
    collector = _Collector(text.name, ontology)
    if gaf.recognises(text):
        file_format = "GAF"
        release = gaf.gaf_release(text)
        _read_gaf(text, collector)
    else:
        table = GoTable(text)
        file_format = table.file_format
        release = ""
        _read_table(table, collector)
        log.notes.append(f"{text.name} is no GAF, so its annotations all count as IEA.")
    dates = f"The ontology is of {ontology.release or 'no stated date'}, "
    dates += f"the annotations of {release or 'no stated date'}."
    if not collector.kept:
        advice = dates if collector.unknown_terms else ""
        raise InputError(f"{text.name} has no usable annotations.", advice)
    if collector.unknown_terms:
        unknown_terms = examples(list(collector.unknown_terms))
        log.notes.append(f"Terms not in the ontology: {unknown_terms}. {dates}")
    if collector.unknown_codes:
        unknown_codes = examples(list(collector.unknown_codes))
        log.notes.append(f"Evidence codes that GO lacks count as {NOT_RECORDED}: {unknown_codes}.")
    log.add_source("annotations", text, file_format, release)
    annotations = collector.annotations()
    log.counts["annotation rows kept"] = len(annotations.term)
    for outcome, count in collector.counts.items():
        log.counts[f"annotation rows {outcome}"] += count
    return annotations


class _Collector:
    """An accumulator of proteins and annotations, which counts the rows that it drops."""

    def __init__(self, file: str, ontology: Ontology) -> None:
        self.file = file
        self._ontology = ontology
        self._is_root = (ontology.dag.level == 0).tolist()
        self._numbers: dict[str, int] = {}
        self.records: list[Record] = []
        self.codes: dict[str, int] = {}
        self.taxa: Counter[str] = Counter()
        self.unknown_terms: dict[str, None] = {}
        self.unknown_codes: dict[str, None] = {}
        self.kept = array("i")  # a protein, a term and an evidence code for each row
        self.counts: Counter[str] = Counter()
        self.complexes: defaultdict[tuple[int, str, str], set[int]] = defaultdict(set)

    def protein(self, identifier: str, taxon: str) -> int:
        """Return a protein's number, adding the protein if it is new."""
        key = bare(identifier)
        if key not in self._numbers:
            if len(self.records) == MOST_PROTEINS:
                cause = f"{self.file} is over the limit of {MOST_PROTEINS:,} proteins."
                raise InputError(cause, _ONE_SPECIES)
            self._numbers[key] = len(self.records)
            self.records.append(Record(key))
            self.taxa[taxon] += 1
        return self._numbers[key]

    def add_names(self, protein: int, symbol: str, description: str, synonyms: list[str]) -> None:
        """Add to a protein's names. Each database in a GAF names it in its own way."""
        record = self.records[protein]
        symbol = symbol.strip()
        if symbol and record.symbol in ("", record.id):
            record.symbol = symbol
        record.description = record.description or description.strip()
        if symbol not in ("", record.symbol):
            synonyms = [symbol, *synonyms]
        record.synonyms = list(dict.fromkeys(record.synonyms + synonyms))

    def annotate(self, protein: int, go_id: str, code: str, is_negated: bool) -> None:
        term = self._ontology.numbers.get(go_id)
        code = code.upper()
        if is_negated:
            self.counts["dropped: NOT"] += 1
        elif code == "ND":
            self.counts["dropped: ND (nothing known)"] += 1
        elif term is None:
            status = "obsolete" if go_id in self._ontology.obsolete else "unknown"
            self.counts[f"dropped: {status} term"] += 1
            self.unknown_terms[go_id] = None
        elif self._is_root[term]:
            self.counts["dropped: on a root"] += 1
        else:
            if self._ontology.terms[term].id != go_id:
                self.counts["moved to a term's current id"] += 1
            self.kept.extend((protein, term, self._code_number(code)))

    def _code_number(self, code: str) -> int:
        if code not in self.codes and code not in EVIDENCE_CODES:  # no filter could name it
            self.unknown_codes[code] = None
            code = NOT_RECORDED
        return self.codes.setdefault(code, len(self.codes))

    def place_in_complex(self, protein: int, go_id: str, paper: str, date: str) -> None:
        """Group proteins by term, paper and date, which the rows of one curated complex share."""
        term = self._ontology.numbers.get(go_id)
        if term is not None:
            self.complexes[term, paper, date].add(protein)

    def annotations(self) -> Annotations:
        proteins, terms, evidence = np.array(self.kept).reshape(-1, 3).T
        [(taxon, _)] = self.taxa.most_common(1)
        complexes = [
            (term, sorted(members))
            for (term, _, _), members in self.complexes.items()
            if len(members) > 1
        ]
        codes = list(self.codes)
        return Annotations(self.records, proteins, terms, evidence, codes, taxon, complexes)


def _read_gaf(text: TextFile, collector: _Collector) -> None:
    proteins: dict[str, int] = {}
    latest_names: dict[int, tuple[str, str, str]] = {}  # most rows only repeat these
    for cells in gaf.gaf_rows(text):
        object_id = cells[gaf.OBJECT_ID]
        if object_id not in proteins:
            if gaf.is_protein(cells[gaf.DATABASE], cells[gaf.OBJECT_TYPE]):
                proteins[object_id] = collector.protein(object_id, gaf.taxon_of(cells))
            else:
                proteins[object_id] = _NOT_A_PROTEIN
        protein = proteins[object_id]
        if protein == _NOT_A_PROTEIN:
            collector.counts["dropped: RNAs and complexes"] += 1
            continue
        names = (cells[gaf.SYMBOL], cells[gaf.NAME], cells[gaf.SYNONYMS])
        if latest_names.get(protein) != names:
            latest_names[protein] = names
            symbol, description, synonyms = names
            collector.add_names(protein, symbol, description, listed(synonyms))
        go_id = cells[gaf.GO_ID]
        qualifier = cells[gaf.QUALIFIER]
        is_negated = bool(qualifier) and gaf.is_negated(cells)
        collector.annotate(protein, go_id, cells[gaf.EVIDENCE], is_negated)
        if cells[gaf.ASSIGNED_BY] == "ComplexPortal" and qualifier == "part_of":
            collector.place_in_complex(protein, go_id, cells[gaf.REFERENCE], cells[gaf.DATE])


def _read_table(table: GoTable, collector: _Collector) -> None:
    for row in table.rows():
        protein = collector.protein(row.id, row.taxon)
        if len(collector.taxa) > 1:
            taxa = examples(list(collector.taxa))
            raise InputError(f"{collector.file} holds several species: taxa {taxa}.", _ONE_SPECIES)
        collector.add_names(protein, row.symbol, row.description, row.synonyms)
        for term in row.terms:
            collector.annotate(protein, term, "IEA", row.is_negated)
