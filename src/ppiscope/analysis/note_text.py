"""Notes as text, for the few records of an analysis that must hold text."""

from collections.abc import Iterable

from ppiscope.core.notes import Note


def as_text(notes: Iterable[Note]) -> str:
    """Have `present` word some notes at once, as for the advice of an error."""
    from ppiscope.present.notes.wording import in_words

    return " ".join(in_words(notes))
