"""Which species some names are of, and their orthologues here. Lists and builds both ask."""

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
    """Both look-ups ignore case."""

    species: str
    others: Sequence[str]
    own: Callable[[str], Sequence[NameRow]]
    foreign: Callable[[str], Sequence[Orthologue]]

    def species_of(self, names: Sequence[str]) -> str:
        """Empty for our own. A name that two species have, such as MCM2, says nothing."""
        telling = self._by_spelling(names) | self._in_capitals(names)
        species = max(telling, key=telling.__getitem__, default="")
        if species in ("mouse", "rat") and self.species not in ("mouse", "rat"):
            return _rodent_of(names, species, self.others)
        return species

    def _is_ours(self, name: str) -> bool:
        return any(row.spelling == name and row.kind <= Kind.ALIAS for row in self.own(name))

    def _by_spelling(self, names: Sequence[str]) -> Counter[str]:
        """The likely species, if any, with how many names speak for it."""
        theirs_only, shared, ours = Counter[str](), Counter[str](), 0
        for name in names:
            species = {row.species for row in self.foreign(name) if row.name == name}
            if self._is_ours(name):
                ours += 1
                shared.update(species)
            else:
                theirs_only.update(species)
        best = max(self.others, key=theirs_only.__getitem__, default="")
        needed = max(min(2, len(names)), _LEAST_TELLING_SHARE * len(names), 1)
        ours_only = ours - shared[best]
        return _if_telling(best, theirs_only[best], ours_only, needed)

    def _in_capitals(self, names: Sequence[str]) -> Counter[str]:
        """Some programs write the mouse's Trp53 as TRP53."""
        capitals = [name for name in names if name.isupper()]
        if self.species != "human" or 2 * len(capitals) < len(names):
            return Counter()
        theirs_only = ours_only = 0
        for name in capitals:
            orthologues = {row.protein for row in self.foreign(name) if row.species == "mouse"}
            if not orthologues:
                ours_only += self._is_ours(name)
            elif orthologues.isdisjoint(row.protein for row in self.own(name)):
                theirs_only += 1
        needed = max(2, _LEAST_SHARE_IN_CAPITALS * len(names))
        return _if_telling("mouse", theirs_only, ours_only, needed)

    def orthologues(self, name: str, species: str) -> list[int]:
        """Of several equal ones, that which has the gene's own symbol."""
        if species == "rat" and species not in self.others:
            species = "mouse"  # their committee gives orthologues one symbol
        rows = [row for row in self.foreign(name) if row.species == species]
        proteins = {row.protein for row in [row for row in rows if row.name == name] or rows}
        return sorted(proteins & self._holders(name) or proteins)

    def namesakes(self, name: str, species: str) -> list[int]:
        """What stands in for a missing orthologue, between species that share their symbols."""
        shares_symbols = species in SHARE_SYMBOLS and self.species in SHARE_SYMBOLS
        return sorted(self._holders(name)) if shares_symbols else []

    def _holders(self, symbol: str) -> set[int]:
        return {row.protein for row in self.own(symbol) if row.kind <= Kind.SYMBOL}


def _rodent_of(names: Sequence[str], likeliest: str, others: Sequence[str]) -> str:
    """Tell rat from mouse. They share most symbols, so the forms that only one has decide."""
    forms = count_species_forms(names)
    if forms["rat"] > forms["mouse"]:
        return "rat"
    if forms["mouse"] > forms["rat"] and "mouse" in others:
        return "mouse"
    return likeliest


def _if_telling(species: str, theirs_only: int, ours_only: int, needed: float) -> Counter[str]:
    is_telling = theirs_only >= needed and theirs_only > 2 * ours_only
    return Counter({species: theirs_only} if is_telling else {})
