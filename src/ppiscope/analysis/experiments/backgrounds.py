"""A background that the user gives: the proteins that could have been hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.names.match import Entry, match_names
from ppiscope.analysis.names.notes import match_notes, matched_proteins
from ppiscope.core.errors import InputError, UnclearTableError
from ppiscope.core.text import count
from ppiscope.data.tables.reading import Reading


@dataclass(frozen=True, eq=False)
class BackgroundFile:
    """Every row counts, whatever else the file holds. It is read when it is first needed."""

    dataset: Dataset
    reading: Reading

    @cached_property
    def _read(self) -> tuple[list[Entry], list[str]]:
        from ppiscope.analysis.names.lists import read_table

        reading = self.reading
        assert reading.background
        try:
            table = read_table(
                self.dataset,
                reading.background,
                reading.background_column,
                sheet=reading.background_sheet,
            )
        except UnclearTableError as error:
            answers = [a._replace(parameter=f"background_{a.parameter}") for a in error.answers]
            raise UnclearTableError(error.cause, answers) from error
        return match_names(self.dataset, table.names, species=reading.species), table.notes

    @cached_property
    def proteins(self) -> list[Protein]:
        return matched_proteins(self.dataset, self._read[0])

    def notes(self) -> list[str]:
        entries, notes = self._read
        return [f"Background: {note}" for note in (*notes, *match_notes(self.dataset, entries))]


def require_some_hit(background: Sequence[Protein], hits: Sequence[Protein]) -> None:
    if hits and set(background).isdisjoint(hits):
        raise InputError(
            f"The background holds none of the {count(len(hits), 'hit')}.",
            "It must list all that could have been hits, with the hits among them.",
        )
