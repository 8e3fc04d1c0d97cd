"""Wording why no path joins some proteins."""

from ppiscope.analysis.dataset.records import symbols
from ppiscope.analysis.proteins.unjoined import BlockedEnds, IsolatedEnds, UnreachableEnds
from ppiscope.core.text import examples, listed
from ppiscope.present.notes.wording import sentence


@sentence.register
def _isolated(note: IsolatedEnds) -> str:
    verb = "has" if len(note.ends) == 1 else "have"
    return f"{examples(symbols(note.ends))} {verb} no interactions in this dataset, so no path."


@sentence.register
def _blocked(note: BlockedEnds) -> str:
    return (
        f"Every path from {note.start.symbol} to {examples(symbols(note.ends))} runs through a "
        f"protein that is set aside: {listed(symbols(note.avoided))}."
    )


@sentence.register
def _unreachable(note: UnreachableEnds) -> str:
    start = note.start.symbol
    return (
        f"No path joins {start} and {examples(symbols(note.ends))}. They lie in separate parts "
        f"of the network: {start} in one of {note.start_component_size:,} proteins, and "
        f"{note.ends[0].symbol} in one of {note.end_component_size:,}."
    )
