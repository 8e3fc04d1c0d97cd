"""One file, paste or list of an experiment: its rows by comparison, and what its names mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.names.match import Meanings, Name
from ppiscope.analysis.names.resolve import identifier
from ppiscope.core.arrays import Ints
from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.comparisons.contrasts import Contrast
from ppiscope.data.tables.reading import NONE, Reading

if TYPE_CHECKING:
    from ppiscope.data.tables.comparisons.chosen_columns import ColumnChoices

_READINGS_KEPT = 3


@dataclass(frozen=True, eq=False)
class TableSource:
    dataset: Dataset
    reading: Reading
    frame: Frame | None  # None for names that were given one by one
    typed: Sequence[Name] = ()  # always hits
    path: str = "-"
    sha256: str = ""
    sheet: str = ""  # its title, where a workbook has several
    unused_sheets: Sequence[str] = ()
    # Kept from one reading to the next, by what each depends on.
    _contrasts: dict[object, list[Contrast]] = field(default_factory=dict, repr=False)
    _meanings: dict[object, Meanings] = field(default_factory=dict, repr=False)

    def read_as(self, reading: Reading) -> "TableSource":
        return replace(self, reading=reading)

    @property
    def name(self) -> str:
        return self.frame.name if self.frame else "the list"

    @property
    def file_name(self) -> str:
        """The name of its file, without its sheet."""
        return Path(self.path).name if self.sheet else self.name

    @property
    def stem(self) -> str:
        return "list" if self.path == "-" else Path(self.path.removesuffix(".gz")).stem

    @property
    def has_columns(self) -> bool:
        return bool(self.frame and self.frame.width > 1)

    @property
    def contrasts(self) -> list[Contrast]:
        reading = self.reading
        key = (
            *reading.of_columns.values(),
            bool(reading.comparison),
            bool(reading.bait),
            reading.background,
        )
        if (contrasts := self._contrasts.get(key)) is None:
            contrasts = self._read()
            if len(self._contrasts) >= _READINGS_KEPT:
                self._contrasts.clear()
            self._contrasts[key] = contrasts
        return contrasts

    def _read(self) -> list[Contrast]:
        reading = self.reading
        asks_for_columns = (
            reading.where or reading.significance or reading.value not in (None, NONE)
        )
        if asks_for_columns and not self.has_columns:
            raise UsageError("This is a plain list of names, with no column for a value or a cut.")
        typed = Contrast.of_list([n.text for n in self.typed], [n.line for n in self.typed])
        if not self.frame:
            return [typed]
        from ppiscope.data.tables.comparisons.table_reader import (
            read_contrasts,
        )  # slow, for one typed name

        contrasts = read_contrasts(self.frame, reading, identifier(self.dataset))
        if self.typed and any(contrast.is_ranking for contrast in contrasts):
            raise UsageError(f"{self.name} is a ranking, to which no hit can be added.")
        return [contrast.followed_by(typed) for contrast in contrasts] if self.typed else contrasts

    def meanings(self, monitor: Monitor = SILENT) -> Meanings:
        reading = self.reading
        columns = frozenset(contrast.name_label for contrast in self.contrasts)
        key = columns, reading.column, reading.species, frozenset(reading.choices.items())
        if (meanings := self._meanings.get(key)) is None:
            names = chain.from_iterable(contrast.names for contrast in self.contrasts)
            meanings = Meanings(self.dataset, names, reading.species, reading.choices, monitor)
            self._meanings[key] = meanings
        return meanings

    def column_choices(self) -> "ColumnChoices":
        from ppiscope.data.tables.comparisons.chosen_columns import column_choices

        assert self.frame
        return column_choices(self.frame, identifier(self.dataset))

    @cached_property
    def baits(self) -> list[str]:
        return list(dict.fromkeys(contrast.bait for contrast in self.contrasts if contrast.bait))

    @cached_property
    def has_whole_baits(self) -> bool:
        return any(contrast.bait and contrast.is_whole for contrast in self.contrasts)

    @cached_property
    def tested_preys(self) -> Ints:
        """The proteins that were tested for any bait."""
        meanings = self.meanings()
        numbers = [meanings.numbers(own.names)[own.is_tested] for own in self.contrasts]
        return np.setdiff1d(np.concatenate(numbers), [-1])

    @cached_property
    def bait_counts(self) -> Counter[int]:
        """For how many baits each protein is a hit."""
        meanings = self.meanings()
        pairs = {
            (contrast.bait, number)
            for contrast in self.contrasts
            for number in meanings.numbers(contrast.names)[contrast.is_hit].tolist()
        }
        return Counter(number for bait, number in pairs if bait)
