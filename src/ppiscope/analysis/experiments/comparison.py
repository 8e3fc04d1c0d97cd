"""One contrast, cluster, bait or list of an experiment, with its names matched to proteins."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments import wording
from ppiscope.analysis.experiments.backgrounds import BackgroundFile, require_some_hit
from ppiscope.analysis.experiments.baits import Bait, bait_of
from ppiscope.analysis.experiments.recording import reading_facts, reading_options
from ppiscope.analysis.experiments.table_source import TableSource
from ppiscope.analysis.names.match import Entry, Meanings, Name
from ppiscope.analysis.names.notes import match_notes, matched_proteins
from ppiscope.core.arrays import Bools, Ints, group_sum
from ppiscope.core.errors import InputError, UnknownNameError, UsageError
from ppiscope.core.text import count, examples
from ppiscope.data.export.table import Column, Table
from ppiscope.data.names.id_kinds import usual_kind
from ppiscope.data.tables.comparisons.contrasts import Contrast
from ppiscope.data.tables.reading import ANNOTATED, Reading
from ppiscope.present.request import Request

_BY_NAME = "symbol", "alias", "synonym", "orthologue"
_ONE_NAME = re.compile(r"[^;,|\s]{1,20}")
_LEAST_KNOWN_SHARE = 0.05
_NAMES_THAT_SHOW_WHY = 1000


@dataclass(frozen=True, eq=False)
class Comparison:
    """A plain list is a comparison whose rows are all hits."""

    name: str
    rows: Contrast  # as the table has them
    source: TableSource
    sources: Sequence[TableSource]  # all of its experiment's
    is_one_of_several: bool
    background_file: BackgroundFile | None

    @property
    def dataset(self) -> Dataset:
        return self.source.dataset

    @property
    def reading(self) -> Reading:
        return self.source.reading

    @property
    def name_in_its_file(self) -> str:
        """What it is called when its file is opened alone."""
        parts = filter(None, [self.source.sheet, self.rows.name])
        return " / ".join(parts) or self.source.stem

    @property
    def value_label(self) -> str:
        return self.rows.value_label

    @cached_property
    def _meanings(self) -> Meanings:
        return self.source.meanings()

    @property
    def species(self) -> str:
        """Empty for the dataset's own."""
        return self._meanings.species

    @cached_property
    def bait(self) -> Bait | None:
        return bait_of(self.dataset, self.rows.bait, self.reading.bait, self.species)

    def entry(self, row: int) -> Entry:
        return self._meanings.entry(Name(self.rows.names[row], self.rows.lines.item(row)))

    @cached_property
    def entries(self) -> list[Entry]:
        """One for every row."""
        return list(map(self.entry, range(len(self.rows.names))))

    @cached_property
    def numbers(self) -> Ints:
        """Each row's protein, or -1."""
        return self._meanings.numbers(self.rows.names)

    @cached_property
    def hit_rows(self) -> list[int]:
        return np.flatnonzero(self.rows.is_hit).tolist()

    @cached_property
    def hits(self) -> list[Entry]:
        return list(map(self.entry, self.hit_rows))

    def _proteins_in(self, numbers: Ints) -> list[Protein]:
        return list(map(self.dataset.protein, dict.fromkeys(numbers[numbers >= 0].tolist())))

    @cached_property
    def proteins(self) -> list[Protein]:
        return self._proteins_in(self.numbers[self.rows.is_hit])

    @cached_property
    def own_names(self) -> dict[Protein, str]:
        """What the user calls each hit, unless that is an id or a list of names."""
        named = (entry for entry in self.hits if entry.matched_by in _BY_NAME)
        texts = {entry.protein: entry.name.text for entry in named if entry.protein}
        return {
            own: text
            for own, text in texts.items()
            if _ONE_NAME.fullmatch(text) and not usual_kind([text])
        }

    def names_of(self, proteins: Iterable[Protein]) -> list[str]:
        return [self.own_names.get(protein, protein.symbol) for protein in proteins]

    def species_remark(self) -> str:
        """For a figure's caption."""
        by_orthology = f"taken by their {self.dataset.species} orthologues"
        return self.species and f"These are {self.species} genes, {by_orthology}."

    @cached_property
    def background(self) -> list[Protein] | None:
        """What could have been a hit. None where only all annotated proteins can stand in."""
        if self.background_file:
            require_some_hit(self.background_file.proteins, self.proteins)
            return self.background_file.proteins
        if self.reading.background == ANNOTATED:
            return None
        if self.source.has_whole_baits:
            return self._proteins_in(self.source.tested_preys)
        return self._proteins_in(self.numbers[self.rows.is_tested]) if self.rows.is_whole else None

    def mean_values(self, rows: Bools) -> dict[Protein, float]:
        """Each protein's mean over these rows."""
        rows = rows & ~np.isnan(self.rows.values) & (self.numbers >= 0)
        numbers, index, counts = np.unique(
            self.numbers[rows], return_inverse=True, return_counts=True
        )
        means = group_sum(index, self.rows.values[rows], len(numbers)) / counts
        return dict(zip(self._proteins_in(numbers), means.tolist(), strict=True))

    @cached_property
    def values(self) -> dict[Protein, float]:
        """Also of the proteins that are no hits. A hit's comes from its rows that pass."""
        return self.mean_values(self.numbers >= 0) | self.mean_values(self.rows.is_hit)

    @property
    def value_column(self) -> Column[Protein]:
        return Column("value", float, self.values.get)

    def mean_value(self, proteins: Iterable[Protein]) -> float | None:
        known = [self.values[protein] for protein in proteins if protein in self.values]
        return sum(known) / len(known) if known else None

    def require_dataset(self, dataset: Dataset) -> None:
        if self.dataset.manifest.checksum != dataset.manifest.checksum:
            raise UsageError(f"The table was opened with another dataset than {dataset.name}.")

    def require_known_names(self) -> None:
        """Findings from the odd name that matches by chance would look like the table's."""
        share = self._meanings.share_known
        if share < _LEAST_KNOWN_SHARE and not (share and self.reading.species):
            first_rows = range(min(len(self.rows.names), _NAMES_THAT_SHOW_WHY))
            notes = match_notes(self.dataset, list(map(self.entry, first_rows)))
            advice = wording.unknown_names_advice(self.source, self.rows)
            cause = f"{'Next to no' if share else 'No'} name in {self.source.name} can be used."
            raise UnknownNameError(cause, " ".join([*notes[:3], advice]).strip())

    def require_hits(self) -> None:
        self.require_known_names()
        if self.rows.is_ranking:
            raise UsageError(self.summary(), wording.cut_advice(self.rows))
        if not self.hit_rows:
            whose = f" for {self.name}" if self.is_one_of_several else ""
            raise InputError(
                f"No row of {self.source.name} passes {self.rows.cutoff or 'its own flags'}{whose}"
                f"{wording.nearest_miss(self.rows)}.",
                "Choose another cut with `where=`, or use every value in a ranked enrichment.",
            )

    def usable_proteins(self) -> list[Protein]:
        """The hits' proteins. If there are none, the error says why."""
        self.require_hits()
        return matched_proteins(self.dataset, self.hits)

    def summary(self) -> str:
        """Which rows are hits, and where the values come from; empty for a plain list."""
        whose = self.name if self.is_one_of_several else ""
        return wording.counts_sentence(self.rows, whose) if self.source.has_columns else ""

    def background_note(self, is_counted: bool = True) -> str:
        words = wording.background_words(self.source, self.rows)
        size = f" ({count(len(self.background), 'protein')})" if self.background else ""
        return f"The background is {words}{size if is_counted else ''}."

    def file_notes(self, lists_all_unused: bool = False) -> list[str]:
        """Say how its file was read."""
        notes = wording.file_notes(self.source, self.rows)
        notes += wording.unused_notes(self.source, self.rows, lists_all_unused)
        notes += self.rows.notes
        if self.background_file:
            notes += self.background_file.notes()
        return notes

    def repeat_notes(self) -> list[str]:
        """On the proteins that have several rows among the hits, as sites or probes give."""
        rows = self.rows.is_hit & (self.numbers >= 0)
        numbers, values = self.numbers[rows], self.rows.values[rows]
        repeated = int((np.bincount(numbers) > 1).sum())
        if not (repeated and self.value_label):
            return []
        note = f"Proteins with several hit rows, whose mean is their value: {repeated:,}."
        both = self._proteins_in(np.intersect1d(numbers[values > 0], numbers[values < 0]))
        if both and self.rows.has_direction:
            names = examples([protein.symbol for protein in both])
            note += f" With rows of opposite sign, both up and down: {len(both):,} ({names})."
        return [note]

    def notes(self) -> list[str]:
        return [*self.file_notes(), *filter(None, [self.summary()]), *self.repeat_notes()]

    def labelled(self, table: Table) -> Table:
        """With a first column of this comparison's name, where its experiment has others."""
        if not self.is_one_of_several:
            return table
        column: Column[Any] = Column("comparison", str, lambda _: self.name, is_minor=True)
        return Table([column, *table.fields], table.records)

    def request(self, command: str, options: Mapping[str, Any], names: Iterable[str]) -> Request:
        """A command that reads the table again if it matters, and otherwise lists the `names`."""
        rows, own = self.rows, reading_options(self.sources)
        if not (rows.cutoff or rows.value_label or rows.bait or self.is_one_of_several):
            # Other commands list ids, which need no species, and have no use for a bait.
            kept = ("background", "bait", "species") if command == "triage" else ("background",)
            own = {name: value for name, value in own.items() if name.startswith(kept)}
            return Request(command, tuple(names), {**own, **options})
        if self.is_one_of_several and not self.reading.bait:
            own["comparison"] = [self.name]
        facts = reading_facts(self.source, rows)
        facts["background"] = len(self.background) if self.background else None
        return Request(
            command, tuple(name.text for name in self.source.typed), own | dict(options), facts
        )

    def __repr__(self) -> str:
        hits, rows = count(len(self.hit_rows), "hit"), count(len(self.rows.names), "row")
        return f"<Comparison {self.name}: {hits} in {rows}>"
