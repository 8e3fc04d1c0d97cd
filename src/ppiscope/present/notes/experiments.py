"""The wording of the notes on an experiment's comparisons."""

from ppiscope.analysis.experiments.note_kinds import (
    BackgroundNote,
    HitCounts,
    RankedRows,
    SuggestedCut,
)
from ppiscope.core.parameters import parameter
from ppiscope.data.tables.reading import RANK
from ppiscope.present.notes.wording import sentence


def _rows_for(comparison: str) -> str:
    return f"rows for {comparison}" if comparison else "rows"


@sentence.register
def _hit_counts(note: HitCounts) -> str:
    rows = _rows_for(note.comparison)
    if note.cut:
        text = f"{note.hits:,} of {note.tested:,} tested {rows} pass {note.cut}"
    else:
        text = f"All {note.tested:,} {rows} are hits"
    if note.up is not None:
        return f"{text}: {note.up:,} up and {note.down:,} down by {note.value_label}."
    return f"{text}." if note.cut else f"{text}, with no cut."


@sentence.register
def _ranked_rows(note: RankedRows) -> str:
    basis = "their order" if note.value_label == RANK else f"the column {note.value_label}"
    rows = _rows_for(note.comparison)
    return f"The {note.tested:,} {rows} are a ranking by {basis}, with no cut."


@sentence.register
def _suggested_cut(note: SuggestedCut) -> str:
    return f"{parameter('where', str(note.test))} makes hits of its strongest {note.hits:,}."


@sentence.register
def _background_note(note: BackgroundNote) -> str:
    return f"Background: {sentence(note.note)}"
