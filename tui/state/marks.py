"""The proteins that the user has marked, and those set aside. None is both."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ppiscope import api

Proteins = tuple[api.Protein, ...]


@dataclass(frozen=True)
class Marks:
    """The marked proteins (`chosen`) and those set aside (`avoided`), in the user's order."""

    chosen: Proteins = ()
    avoided: Proteins = ()

    def with_chosen(self, proteins: Sequence[api.Protein]) -> Marks:
        """Mark the proteins, or unmark them if all were marked."""
        return Marks(_toggled(self.chosen, proteins), _without(self.avoided, proteins))

    def with_avoided(self, proteins: Sequence[api.Protein]) -> Marks:
        """Set the proteins aside, or bring them back if all were set aside."""
        return Marks(_without(self.chosen, proteins), _toggled(self.avoided, proteins))

    def tag(self, protein: api.Protein) -> str:
        if protein in self.chosen:
            return "★ marked"
        return "× set aside" if protein in self.avoided else ""

    def summary(self) -> str:
        counts = {"marked": len(self.chosen), "set aside": len(self.avoided)}
        return " · ".join(f"{count:,} {label}" for label, count in counts.items() if count)


def _without(proteins: Proteins, others: Sequence[api.Protein]) -> Proteins:
    gone = set(others)
    return tuple(protein for protein in proteins if protein not in gone)


def _toggled(proteins: Proteins, others: Sequence[api.Protein]) -> Proteins:
    if set(others) <= set(proteins):
        return _without(proteins, others)
    return tuple(dict.fromkeys([*proteins, *others]))
