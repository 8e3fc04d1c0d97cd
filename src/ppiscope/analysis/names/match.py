"""Matching each name of a list to a protein."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, symbols
from ppiscope.analysis.names.find import describe_choice, find_protein
from ppiscope.analysis.names.resolve import Match, as_foreign_gene, prefetch, resolve
from ppiscope.analysis.names.species import list_species, refuse_heavy_loss
from ppiscope.core.arrays import Ints
from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.text import printable
from ppiscope.data.names.syntax import BLANK, looks_like_date, members, set_aside_as

_NAMES_AT_ONCE = 2000
_MNEMONIC = re.compile(r"(?!\d+$)[A-Z\d]{1,5}")  # UniProt's entry name, less its _HUMAN
_NEARLY_ALL, _MANY_UNKNOWN = 0.95, 0.2


@dataclass(frozen=True)
class Name:
    text: str
    line: int = 0  # in its file; 0 for one that was typed


@dataclass(frozen=True)
class Entry:
    """One input name, and the proteins that it could mean."""

    name: Name
    choices: tuple[Protein, ...]
    matched_by: str = ""  # id, symbol, alias, synonym, orthologue, site, respelling or choice
    chosen: bool = False  # by the user, among several
    species: str = ""  # the other species that the list was taken to be of
    hint: str = ""  # what a missing name is in another species

    @property
    def protein(self) -> Protein | None:
        return self.choices[0] if len(self.choices) == 1 else None

    @property
    def status(self) -> str:
        """matched, ambiguous, missing, contaminant or decoy."""
        if self.choices:
            return "matched" if self.protein else "ambiguous"
        return set_aside_as(self.name.text) or "missing"

    @property
    def remark(self) -> str:
        where = f", line {self.name.line}" if self.name.line else ""
        if len(self.choices) > 1:
            return f"could be {describe_choice(self.choices)}"
        if not self.choices and looks_like_date(self.name.text):
            return f"probably a symbol that a spreadsheet turned into a date{where}"
        return f"the row has no name{where}" if self.name.text == BLANK else self.hint


def match_names(
    dataset: Dataset,
    names: Iterable[Name | str],
    *,
    choices: Mapping[str, str] | None = None,
    monitor: Monitor = SILENT,
    species: str | None = None,
) -> list[Entry]:
    """Match each name of a list to a protein.

    Args:
        dataset: An open dataset.
        names: Strings, or the names that `read_list` and `parse_list` give.
        choices: For ambiguous or missing names, the protein that each is meant to be.
        monitor: Takes progress, and can cancel.
        species: Whose genes these are. By default the names tell. Another species' genes are
            carried over to their orthologues.

    Returns:
        An entry for every name, in order, whether it matched or not.
    """
    given = [Name(name) if isinstance(name, str) else name for name in names]
    texts = [name.text for name in given]
    require_chosen_among(texts, choices or {})
    return list(map(Meanings(dataset, texts, species, choices or {}, monitor).entry, given))


def require_chosen_among(texts: Iterable[str], choices: Mapping[str, str]) -> None:
    chosen = set(map(str.casefold, choices))
    if strays := chosen and sorted(chosen.difference(map(str.casefold, texts))):
        raise UsageError(f"`choices=` names {strays[0]}, which is not in the list.")


class Meanings:
    """What each name of one list means. The list as a whole tells its species and its kind."""

    def __init__(
        self,
        dataset: Dataset,
        texts: Iterable[str],
        species: str | None,
        choices: Mapping[str, str],
        monitor: Monitor,
    ) -> None:
        self._dataset = dataset
        distinct = sorted(set(texts))  # so that the rows' order is of no account
        self.species = list_species(dataset, distinct, species)
        self._matches: dict[str, Match] = {}
        for start in range(0, len(distinct), _NAMES_AT_ONCE):
            monitor.step("Matching names", start, len(distinct))
            prefetch(dataset, batch := distinct[start : start + _NAMES_AT_ONCE])
            self._matches |= {text: resolve(dataset, text, self.species) for text in batch}
        self._hints = {} if self.species else self._withdraw_mnemonics()
        settled = {name.casefold(): meant for name, meant in choices.items()}
        for text in distinct if settled else ():
            if meant := settled.get(text.casefold()):
                self._matches[text] = Match((find_protein(dataset, meant),), "choice")
        if self.species and not species:
            refuse_heavy_loss(dataset, self.species, self._matches)

    def _withdraw_mnemonics(self) -> dict[str, str]:
        """UniProt's IF4E is EIF4E, and by chance also a synonym of EIF4E2."""
        matches = self._matches
        unknown = sum(not match.proteins for match in matches.values())
        short = sum(_MNEMONIC.fullmatch(members(text)[0]) is not None for text in matches)
        if short < _NEARLY_ALL * len(matches) or unknown < max(3, _MANY_UNKNOWN * len(matches)):
            return {}
        hints = {}
        for text, match in matches.items():
            if match.by in ("alias", "synonym"):
                matches[text] = Match()
                others = " or ".join(symbols(match.proteins))
                hints[text] = f"probably UniProt's entry name, though it is also a name of {others}"
        return hints

    @cached_property
    def share_known(self) -> float:
        """Of the different names, less those that are set aside."""
        known = [bool(m.proteins) for text, m in self._matches.items() if not set_aside_as(text)]
        return sum(known) / len(known) if known else 0

    def numbers(self, texts: Iterable[str]) -> Ints:
        """Each name's protein, or -1."""
        return np.fromiter(map(self._numbers.__getitem__, texts), dtype=np.int64)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {
            text: match.proteins[0].number if len(match.proteins) == 1 else -1
            for text, match in self._matches.items()
        }

    def entry(self, name: Name) -> Entry:
        match, hint = self._matches[name.text], self._hints.get(name.text, "")
        if not (match.proteins or hint or self.species):
            hint = as_foreign_gene(self._dataset, name.text)
        if not name.text.isprintable():
            name = Name(printable(name.text), name.line)
        return Entry(name, match.proteins, match.by, match.by == "choice", self.species, hint)
