"""The kinds of note on how a comparison's rows were read and cut."""

from dataclasses import dataclass

from ppiscope.core.notes import Note
from ppiscope.data.tables.cells.notes import FileNote


@dataclass(frozen=True)
class RowsRead(FileNote):
    """A file's rows were read by one column of names."""

    count: int
    name_column: str
    tool: str = ""  # the program that wrote it


@dataclass(frozen=True)
class NamesFromDescriptions(Note):
    """The names were taken from the GN= of a column of FASTA headers."""

    column: str


@dataclass(frozen=True)
class InfiniteValues(Note):
    """Infinite values were clipped to the largest finite size."""

    count: int
    largest: float


@dataclass(frozen=True)
class PValuesAdjusted(Note):
    """A column of raw p-values was adjusted by Benjamini-Hochberg."""

    column: str


@dataclass(frozen=True)
class PValuesNotAdjusted(Note):
    """A column of raw p-values was cut as it is."""

    column: str


@dataclass(frozen=True)
class AuthorsCutKept(Note):
    """The table was cut at a lenient limit before it came, and that limit was kept."""

    limit: float


@dataclass(frozen=True)
class FlaggedRows(Note):
    """Rows were set aside because their program flagged them or did not test them."""

    count: int


@dataclass(frozen=True)
class OneConditionRows(Note):
    """Rows were set aside because they were seen in one condition only."""

    count: int
    including_test: str  # the `where` that would count them


@dataclass(frozen=True)
class HiddenRows(Note):
    """Rows that a sheet hides were read like the others."""

    count: int
    excluding_test: str  # the `where` that would leave them out
