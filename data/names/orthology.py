"""Infer which species a list of names is of, and find their orthologues in a dataset."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ppiscope.data.names.conventions import count_species_forms
from ppiscope.data.names.records import Kind, NameRow, Orthologue
from ppiscope.data.names.species import SHARE_SYMBOLS

_LEAST_TELLING_SHARE = 0.15  # of the names must be that species' alone
_LEAST_SHARE_IN_CAPITALS = 0.01  # most such symbols are human ones too


@dataclass(frozen=True)
class Orthology:
    """The look-ups that carry other species' genes over to a dataset's proteins.

    `claims` gives the dataset's proteins that go by a name, and `foreign` the orthologues of other
    species' genes of that name. Both ignore case.
    """

    species: str
    other_species: Sequence[str]
    claims: Callable[[str], Sequence[NameRow]]
    foreign: Callable[[str], Sequence[Orthologue]]

    def species_of(self, names: Sequence[str]) -> str:
        """Return the other species that the names are of, or an empty string for the dataset's.

        A name that two species have, such as MCM2, counts for neither.
        """
        votes = self._votes_by_spelling(names) | self._votes_in_capitals(names)
        species = max(votes, key=lambda species: votes[species], default="")
        if species in ("mouse", "rat") and self.species not in ("mouse", "rat"):
            return _rodent_of(names, species, self.other_species)
        return species

    def _is_ours(self, name: str) -> bool:
        return any(row.spelling == name and row.kind <= Kind.ALIAS for row in self.claims(name))

    def _votes_by_spelling(self, names: Sequence[str]) -> Counter[str]:
        """Count the names that only the likeliest other species spells so, if they are enough."""
        theirs_only = Counter[str]()
        shared = Counter[str]()
        ours = 0
        for name in names:
            species = {row.species for row in self.foreign(name) if row.name == name}
            if self._is_ours(name):
                ours += 1
                shared.update(species)
            else:
                theirs_only.update(species)
        likeliest = max(self.other_species, key=lambda species: theirs_only[species], default="")
        least_count = 2 if len(names) > 1 else 1
        needed = max(least_count, _LEAST_TELLING_SHARE * len(names))
        ours_only = ours - shared[likeliest]
        return _votes_if_enough(likeliest, theirs_only[likeliest], ours_only, needed)

    def _votes_in_capitals(self, names: Sequence[str]) -> Counter[str]:
        """Count the mouse symbols in capitals, as some programs write Trp53 as TRP53."""
        capitals = [name for name in names if name.isupper()]
        if self.species != "human" or 2 * len(capitals) < len(names):
            return Counter()
        theirs_only = 0
        ours_only = 0
        for name in capitals:
            orthologues = {row.protein for row in self.foreign(name) if row.species == "mouse"}
            if not orthologues:
                ours_only += self._is_ours(name)
            elif orthologues.isdisjoint(row.protein for row in self.claims(name)):
                theirs_only += 1
        needed = max(2, _LEAST_SHARE_IN_CAPITALS * len(names))
        return _votes_if_enough("mouse", theirs_only, ours_only, needed)

    def orthologues(self, name: str, species: str) -> list[int]:
        """Return the orthologues of a gene, preferring its exact spelling and then a namesake."""
        if species == "rat" and species not in self.other_species:
            species = "mouse"  # their committee gives orthologues one symbol
        rows = [row for row in self.foreign(name) if row.species == species]
        exact_rows = [row for row in rows if row.name == name]
        proteins = {row.protein for row in exact_rows or rows}
        namesakes = proteins & self._holders(name)
        return sorted(namesakes or proteins)

    def namesakes(self, name: str, species: str) -> list[int]:
        """Return the proteins with this symbol, if the two species share their symbols."""
        shares_symbols = species in SHARE_SYMBOLS and self.species in SHARE_SYMBOLS
        return sorted(self._holders(name)) if shares_symbols else []

    def _holders(self, symbol: str) -> set[int]:
        return {row.protein for row in self.claims(symbol) if row.kind <= Kind.SYMBOL}


def _rodent_of(names: Sequence[str], likeliest: str, other_species: Sequence[str]) -> str:
    """Tell rat from mouse. They share most symbols, so the forms that only one has decide."""
    forms = count_species_forms(names)
    if forms["rat"] > forms["mouse"]:
        return "rat"
    if forms["mouse"] > forms["rat"] and "mouse" in other_species:
        return "mouse"
    return likeliest


def _votes_if_enough(species: str, theirs_only: int, ours_only: int, needed: float) -> Counter[str]:
    is_telling = theirs_only >= needed and theirs_only > 2 * ours_only
    return Counter({species: theirs_only} if is_telling else {})
