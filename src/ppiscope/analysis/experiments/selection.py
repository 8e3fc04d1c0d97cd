"""The proteins that a question is about, whether they were named or are a table's hits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, ids, symbols
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.opening import listed_table, open_table
from ppiscope.analysis.names.find import ProteinLike, find_protein, find_proteins, in_network
from ppiscope.analysis.names.match import Name
from ppiscope.analysis.names.notes import match_notes, matched_proteins
from ppiscope.core.errors import UnknownNameError
from ppiscope.core.text import examples
from ppiscope.data.names.syntax import BLANK
from ppiscope.data.tables.cells.python_tables import cell_text, is_python_table, items_of
from ppiscope.data.tables.reading import Reading
from ppiscope.present.request import Request


@dataclass(frozen=True)
class Selection:
    proteins: list[Protein]
    notes: tuple[str, ...] = ()  # on how they were read and matched, and what was left out
    table: Comparison | None = None

    def request(self, command: str, options: Mapping[str, Any]) -> Request:
        if self.table:
            return self.table.request(command, options, ids(self.proteins))
        return Request(command, tuple(ids(self.proteins)), options)


ProteinsLike = ProteinLike | Iterable[ProteinLike] | Comparison | Selection


def select(dataset: Dataset, given: ProteinsLike, *, must_interact: bool = False) -> Selection:
    """Find the proteins. A typed name must match, while a list or a file can do without some."""
    if isinstance(given, Selection):
        return given
    if isinstance(given, Comparison):
        given.require_dataset(dataset)
        return _hits(given, must_interact)
    if is_python_table(given):
        return _hits(open_table(dataset, given).one(), must_interact)
    names = [given] if isinstance(given, Protein | str) else items_of(given)
    if all(isinstance(name, Protein) for name in names):
        proteins = find_proteins(dataset, names)
        return Selection([in_network(dataset, p) for p in proteins] if must_interact else proteins)
    # A list's names are numbered like a file's rows, so that it too can do without some of them.
    first_line = 1 if len(names) > 1 else 0
    rows = [Name(_text_of(dataset, name), line) for line, name in enumerate(names, first_line)]
    return _hits(listed_table(dataset, rows).one(), must_interact)


def _text_of(dataset: Dataset, name: object) -> str:
    if isinstance(name, Protein):
        return find_protein(dataset, name).id
    return cell_text(name) or BLANK


def _hits(table: Comparison, must_interact: bool) -> Selection:
    dataset, lenient = table.dataset, []
    for entry in table.hits:
        if entry.name.line or table.species:
            lenient.append(entry)
        else:
            protein = entry.protein or find_protein(dataset, entry.name.text)
            if must_interact:
                in_network(dataset, protein)
    proteins = table.usable_proteins()
    notes = [*table.notes(), *match_notes(dataset, lenient)]
    outside = [protein for protein in proteins if protein.number >= dataset.network_size]
    if must_interact and outside:
        if len(outside) == len(proteins):
            raise UnknownNameError("No protein of the list has an interaction in this dataset.")
        notes.append(
            f"Left out: {len(outside)} with no interactions: {examples(symbols(outside))}."
        )
        proteins = [protein for protein in proteins if protein.number < dataset.network_size]
    return Selection(proteins, tuple(notes), table)


def select_background(dataset: Dataset, given: ProteinsLike | Experiment) -> Selection:
    """Find a background's proteins. Of a table, every row counts, whatever its cut."""
    if is_python_table(given):
        given = open_table(dataset, given, Reading(all_rows=True))
    if not isinstance(given, Experiment | Comparison):
        return select(dataset, given)
    comparisons = given.all if isinstance(given, Experiment) else [given]
    comparisons[0].require_dataset(dataset)
    entries = list({e.name.text: e for own in comparisons for e in own.entries}.values())
    notes = (*comparisons[0].file_notes(), *match_notes(dataset, entries))
    return Selection(matched_proteins(dataset, entries), notes, comparisons[0])
