"""Define the records that hold genes' names, orthologues and facts."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """The kind of a protein's name. A lower kind wins a name that several proteins claim."""

    IDENTIFIER = 0
    SYMBOL = 1
    ALIAS = 2
    SYNONYM = 3

    @property
    def word(self) -> str:
        return "id" if self is Kind.IDENTIFIER else self.name.lower()


@dataclass
class Record:
    """The names and description that one source gives to a protein."""

    id: str
    symbol: str = ""
    description: str = ""
    cross_references: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)


@dataclass
class Gene:
    """One protein of a build, with its names from all the sources."""

    id: str
    symbol: str
    description: str
    annotation_rows: int = 0
    names: dict[str, Kind] = field(default_factory=dict)
    is_kept: bool = False  # in the dataset, even with no annotation and no interaction
    has_fixed_id: bool = False  # however a network spells it


class Orthologue(NamedTuple):
    """A name of another species' gene, with the dataset's protein that is its orthologue."""

    species: str
    name: str  # in that species
    protein: int


SUMMARY = "summary"
FAMILY = "family"
DISEASE = "disease"
FACT_KINDS = (SUMMARY, FAMILY, DISEASE)


class Fact(NamedTuple):
    """A summary, a family or a disease of one protein."""

    protein: int
    kind: str
    text: str


class NameRow(NamedTuple):
    """One protein's claim to a name."""

    kind: int
    spelling: str
    protein: int
