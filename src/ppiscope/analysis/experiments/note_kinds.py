"""The kinds of note on an experiment's comparisons."""

from dataclasses import dataclass

from ppiscope.core.notes import Note
from ppiscope.data.tables.comparisons.cut import ColumnTest, Cut


@dataclass(frozen=True)
class HitCounts(Note):
    """So many of a comparison's tested rows are hits."""

    comparison: str  # empty if its experiment has no other
    tested: int
    hits: int
    cut: Cut
    value_label: str
    up: int | None  # None if the values have no direction, as for `down`
    down: int | None


@dataclass(frozen=True)
class RankedRows(Note):
    """A comparison's rows are a ranking, which has no cut and so no hits."""

    comparison: str  # empty if its experiment has no other
    tested: int
    value_label: str


@dataclass(frozen=True)
class SuggestedCut(Note):
    """This test would make hits of a ranking's strongest rows."""

    test: ColumnTest
    hits: int


@dataclass(frozen=True)
class BackgroundNote(Note):
    """Another note is about the background's file, and not the table's."""

    note: Note
