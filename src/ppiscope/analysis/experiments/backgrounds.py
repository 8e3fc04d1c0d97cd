"""A background that the user gives: the proteins that could have been hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments.note_kinds import BackgroundNote
from ppiscope.analysis.names.match import Entry, match_names
from ppiscope.analysis.names.notes import match_notes, matched_proteins
from ppiscope.core.errors import InputError, UnclearTableError
from ppiscope.core.notes import Note
from ppiscope.core.text import count
from ppiscope.data.tables.reading import Reading

if TYPE_CHECKING:
    from ppiscope.analysis.names.lists import NameList


@dataclass(frozen=True, eq=False)
class BackgroundFile:
    """A file of which every row could have been a hit. It is read when it is first needed."""

    dataset: Dataset
    reading: Reading

    @cached_property
    def _names(self) -> "NameList":
        from ppiscope.analysis.names.lists import read_table  # slow to import

        reading = self.reading
        assert reading.background
        try:
            return read_table(
                self.dataset,
                reading.background,
                reading.background_column,
                sheet=reading.background_sheet,
            )
        except UnclearTableError as error:
            answers = [
                answer._replace(parameter=f"background_{answer.parameter}")
                for answer in error.answers
            ]
            raise UnclearTableError(error.cause, answers) from error

    @cached_property
    def _entries(self) -> list[Entry]:
        return match_names(self.dataset, self._names.names, species=self.reading.species)

    @cached_property
    def proteins(self) -> list[Protein]:
        """List the distinct proteins that its names mean."""
        return matched_proteins(self.dataset, self._entries)

    def notes(self) -> list[Note]:
        """Note how the file was read, and how its names matched."""
        notes = [*self._names.reading_notes, *match_notes(self.dataset, self._entries)]
        return [BackgroundNote(note) for note in notes]


def require_some_hit(background: Sequence[Protein], hits: Sequence[Protein]) -> None:
    """Refuse a background that holds none of the hits."""
    if hits and set(background).isdisjoint(hits):
        raise InputError(
            f"The background holds none of the {count(len(hits), 'hit')}.",
            "It must list all that could have been hits, with the hits among them.",
        )
