"""Proteins' GO annotations, from a GAF or a plain table, checked against the ontology."""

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


@dataclass
class Annotations:
    """Row i annotates `records[protein[i]]` with `term[i]`, on evidence `codes[evidence[i]]`."""

    records: list[Record]
    protein: Ints
    term: Ints
    evidence: Ints
    codes: list[str]
    taxon: str  # empty if the file does not say
    # Each complex that Complex Portal's own rows give away: its term, and its proteins.
    complexes: list[tuple[int, list[int]]] = field(default_factory=list)


def read_annotations(text: TextFile, ontology: Ontology, log: BuildLog) -> Annotations:
    collector = _Collector(text.name, ontology)
    if gaf.recognises(text):
        kind, release = "GAF", gaf.gaf_release(text)
        _read_gaf(text, collector)
    else:
        table = GoTable(text)
        kind, release = table.kind, ""
        _read_table(table, collector)
        log.notes.append(f"{text.name} is no GAF, so its annotations all count as IEA.")
    dates = f"The ontology is of {ontology.release or 'no stated date'}, "
    dates += f"the annotations of {release or 'no stated date'}."
    if not collector.kept:
        advice = dates if collector.unknown else ""
        raise InputError(f"{text.name} has no usable annotations.", advice)
    if collector.unknown:
        log.notes.append(f"Terms not in the ontology: {examples(list(collector.unknown))}. {dates}")
    if collector.unknown_codes:
        unknown_codes = examples(list(collector.unknown_codes))
        log.notes.append(f"Evidence codes that GO lacks count as {NOT_RECORDED}: {unknown_codes}.")
    log.add_source("annotations", text, kind, release)
    log.counts["annotation rows kept"] = len(collector.kept) // 3
    log.counts.update({f"annotation rows {why}": count for why, count in collector.counts.items()})
    proteins, terms, evidence = np.array(collector.kept).reshape(-1, 3).T
    [(taxon, _)] = collector.taxa.most_common(1)
    complexes = [
        (term, sorted(own)) for (term, *_), own in collector.complexes.items() if len(own) > 1
    ]
    codes = list(collector.codes)
    return Annotations(collector.records, proteins, terms, evidence, codes, taxon, complexes)


class _Collector:
    def __init__(self, file: str, ontology: Ontology) -> None:
        self.file, self._ontology = file, ontology
        self._is_root = (ontology.dag.level == 0).tolist()
        self._numbers: dict[str, int] = {}
        self.records: list[Record] = []
        self.codes: dict[str, int] = {}
        self.taxa: Counter[str] = Counter()
        self.unknown: dict[str, None] = {}
        self.unknown_codes: dict[str, None] = {}
        self.kept = array("i")  # a protein, a term and an evidence code for each row
        self.counts: Counter[str] = Counter()
        self.complexes: defaultdict[tuple[int, str, str], set[int]] = defaultdict(set)

    def protein(self, identifier: str, taxon: str) -> int:
        key = bare(identifier)
        if key not in self._numbers:
            if len(self.records) == MOST_PROTEINS:
                cause = f"{self.file} is over the limit of {MOST_PROTEINS:,} proteins."
                raise InputError(cause, _ONE_SPECIES)
            self._numbers[key] = len(self.records)
            self.records.append(Record(key))
            self.taxa[taxon] += 1
        return self._numbers[key]

    def name(self, protein: int, symbol: str, description: str, synonyms: list[str]) -> None:
        """Add to a protein's names. Each database in a GAF names it in its own way."""
        record, symbol = self.records[protein], symbol.strip()
        if symbol and record.symbol in ("", record.id):
            record.symbol = symbol
        record.description = record.description or description.strip()
        names = synonyms if symbol in ("", record.symbol) else [symbol, *synonyms]
        record.synonyms = list(dict.fromkeys(record.synonyms + names))

    def annotate(self, protein: int, go_id: str, code: str, is_negated: bool) -> None:
        term = self._ontology.numbers.get(go_id)
        code = code.upper()
        if is_negated:
            self.counts["dropped: NOT"] += 1
        elif code == "ND":
            self.counts["dropped: ND (nothing known)"] += 1
        elif term is None:
            why = "obsolete" if go_id in self._ontology.obsolete else "unknown"
            self.counts[f"dropped: {why} term"] += 1
            self.unknown[go_id] = None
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
        """The rows that one curation made share their term, paper and date."""
        if (term := self._ontology.numbers.get(go_id)) is not None:
            self.complexes[term, paper, date].add(protein)


def _read_gaf(text: TextFile, collector: _Collector) -> None:
    proteins: dict[str, int] = {}  # -1 for what is no protein
    latest_names: dict[int, tuple[str, str, str]] = {}
    for cells in gaf.gaf_rows(text):
        if (protein := proteins.get(cells[1])) is None:
            is_protein = gaf.is_protein(cells[0], cells[11])
            protein = collector.protein(cells[1], gaf.taxon_of(cells)) if is_protein else -1
            proteins[cells[1]] = protein
        if protein < 0:
            collector.counts["dropped: RNAs and complexes"] += 1
            continue
        symbol, description, synonyms = names = cells[2], cells[9], cells[10]
        if latest_names.get(protein) != names:
            latest_names[protein] = names
            collector.name(protein, symbol, description, listed(synonyms))
        collector.annotate(protein, cells[4], cells[6], bool(cells[3]) and gaf.is_negated(cells))
        if cells[14] == "ComplexPortal" and cells[3] == "part_of":
            collector.place_in_complex(protein, cells[4], cells[5], cells[13])


def _read_table(table: GoTable, collector: _Collector) -> None:
    for row in table.rows():
        protein = collector.protein(row.id, row.taxon)
        if len(collector.taxa) > 1:
            taxa = examples(list(collector.taxa))
            raise InputError(f"{collector.file} holds several species: taxa {taxa}.", _ONE_SPECIES)
        collector.name(protein, row.symbol, row.description, row.synonyms)
        for term in row.terms:
            collector.annotate(protein, term, "IEA", row.is_negated)
