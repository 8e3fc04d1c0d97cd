"""Putting notes into words. The other modules of this folder register each kind's sentence."""

from collections.abc import Iterable
from functools import singledispatch

from ppiscope.core.notes import Note


@singledispatch
def sentence(note: Note | str) -> str:
    """Word one note. A dataset's build stores its notes as text, which passes through."""
    if isinstance(note, str):
        return note
    raise NotImplementedError(f"{type(note).__name__} has no wording.")


def in_words(notes: Iterable[Note | str]) -> list[str]:
    """Word some notes, in their order."""
    return list(map(sentence, notes))
