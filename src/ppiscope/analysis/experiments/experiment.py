"""A user's own experiment: its comparisons, from one table or several."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments.backgrounds import BackgroundFile
from ppiscope.analysis.experiments.baits import chosen_label
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.table_source import TableSource
from ppiscope.analysis.names.match import require_chosen_among
from ppiscope.core.errors import Answer, UnclearTableError, UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.text import count, examples
from ppiscope.data.tables.reading import Reading

_MOST_NAMED = 40


class Measurement(NamedTuple):
    """A protein's row in one comparison; of several, the most significant hit's."""

    comparison: Comparison
    value: float  # NaN where there is none, as for `significance`
    significance: float
    is_hit: bool
    rows: int


@dataclass(frozen=True, eq=False)
class Experiment:
    """Names are matched when they are first needed, so a table of any species can be summarised."""

    sources: Sequence[TableSource]

    def __post_init__(self) -> None:
        names = chain.from_iterable(own.rows.names for own in self.all)
        require_chosen_among(names, self.reading.choices)
        _ = self.comparisons  # a wrong choice fails now

    @property
    def dataset(self) -> Dataset:
        return self.sources[0].dataset

    @property
    def reading(self) -> Reading:
        return self.sources[0].reading

    def changed(self, **changes: Any) -> "Experiment":
        """The same rows, read otherwise. Another `sheet` needs `open_table`."""
        return self.read_as(replace(self.reading, **changes))

    def read_as(self, reading: Reading) -> "Experiment":
        if reading == self.reading:
            return self
        return Experiment([source.read_as(reading) for source in self.sources])

    def matched(self, monitor: Monitor = SILENT) -> "Experiment":
        """Match the names now, with progress."""
        for source in self.sources:
            source.meanings(monitor)
        return self

    @cached_property
    def all(self) -> list[Comparison]:
        """Every comparison, whether the reading chooses it or not."""
        sources = self.sources
        if len({(source.path, source.sheet) for source in sources}) < len(sources):
            raise UsageError("The same file is given twice.")
        stems = Counter({source.path: source.stem for source in sources}.values())
        has_several_files = stems.total() > 1
        background = None
        if self.reading.background_file:
            background = BackgroundFile(self.dataset, self.reading)
        comparisons = []
        for source in sources:
            file = source.stem if stems[source.stem] == 1 else source.path
            has_others = len(sources) > 1 or len(source.contrasts) > 1
            for rows in source.contrasts:
                parts = [file if has_several_files else "", source.sheet, rows.name]
                name = " / ".join(filter(None, parts)) or file
                comparisons.append(Comparison(name, rows, source, sources, has_others, background))
        return comparisons

    @property
    def file_names(self) -> list[str]:
        return list(dict.fromkeys(source.file_name for source in self.sources))

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Those that the reading chooses."""
        reading, chosen = self.reading, self.all
        if reading.comparison:
            chosen = [self[name] for name in dict.fromkeys(reading.comparison)]
        if reading.bait and (baits := [own.rows.bait for own in chosen if own.rows.bait]):
            label = chosen_label(self.dataset, list(dict.fromkeys(baits)), reading.bait)
            chosen = [own for own in chosen if own.rows.bait == label]
        return chosen

    def __getitem__(self, name: str) -> Comparison:
        for simplify in (str, str.casefold):
            alike = [own for own in self.all if simplify(own.name) == simplify(name.strip())]
            if len(alike) == 1:
                return alike[0]
        names = [own.name for own in self.all]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        advice = f"Choose from: {', '.join(names[:_MOST_NAMED])}{more}."
        raise UsageError(f"There is no comparison {name!r}.", advice)

    def one(self) -> Comparison:
        """The only chosen comparison, for work that cannot take several."""
        first, *others = self.comparisons
        if others:
            answers = [Answer("comparison", own.name, own.summary()) for own in self.comparisons]
            cause = f"This needs one comparison, and there are {len(answers):,}."
            raise UnclearTableError(cause, answers)
        return first

    def how_read(self) -> str:
        """In a line, which says nothing of a plain list."""
        first, *others = self.comparisons
        rows = first.rows
        file = first.source.file_name
        if not first.source.has_columns:
            return ""
        start = f"{first.name} of {file}" if first.is_one_of_several and not others else file
        facts = [rows.tool, count(len(self.comparisons), "comparison") if others else ""]
        if len({own.rows.cutoff for own in self.comparisons}) > 1:
            facts.append(f"hits by cuts like {rows.cutoff}")
        elif rows.is_ranking:
            facts.append("a ranking")
        else:
            facts.append(rows.cutoff or "every row is a hit")
        facts += [rows.value_label and f"values {rows.value_label}", f"names {rows.name_label}"]
        if rows.unused:
            facts.append(f"unused {examples(list(rows.unused))}")
        return f"{start}: {', '.join(filter(None, facts))}"

    def notes_by(self, notes_of: Callable[[Comparison], Iterable[str]]) -> list[str]:
        """Each note once, after the names of its comparisons unless it holds for a whole file."""
        owners: defaultdict[str, list[Comparison]] = defaultdict(list)
        for comparison in self.comparisons:
            for note in notes_of(comparison):
                owners[note].append(comparison)
        of_file = Counter(comparison.source for comparison in self.comparisons)
        notes = []
        for note, own in owners.items():
            is_general = len(own) == len(self.comparisons) or (
                own[0].source.name in note and len(own) == of_file[own[0].source]
            )
            notes.append(note if is_general else f"{examples([c.name for c in own])}: {note}")
        return notes

    def measurements(self, protein: Protein) -> list[Measurement]:
        """The protein in each comparison that has a row for it."""
        found = []
        for comparison in self.all:
            rows, own = comparison.rows, np.flatnonzero(comparison.numbers == protein.number)
            if len(own):
                best = own[np.lexsort((rows.significance[own], ~rows.is_hit[own]))[0]]
                figures = rows.values.item(best), rows.significance.item(best)
                found.append(Measurement(comparison, *figures, rows.is_hit.item(best), len(own)))
        return found

    def __repr__(self) -> str:
        names = ", ".join(self.file_names)
        return f"<Experiment {names}: {count(len(self.comparisons), 'comparison')}>"
