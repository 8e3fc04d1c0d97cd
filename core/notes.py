"""The base of the notes that results carry."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    """Something that a reader should know. Its class is its kind, and its fields are its values.

    Code tests the kind, and never the sentence. `present/notes/` words each kind.
    """
