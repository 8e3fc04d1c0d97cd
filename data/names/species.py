"""List the organisms that `fetch` knows, and convert between providers' names for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Species:
    """An organism that `fetch` knows, with each provider's name for it."""

    name: str
    taxon: str
    string_taxon: str
    biogrid_name: str
    gaf_name: str
    old_gaf_name: str  # in GO releases before 2026-06-19


SPECIES = {
    species.name: species
    for species in [
        Species("yeast", "559292", "4932", "Saccharomyces_cerevisiae_S288c", "YEAST-mod", "sgd"),
        Species("worm", "6239", "6239", "Caenorhabditis_elegans", "CAEEL-mod", "wb"),
        Species("fly", "7227", "7227", "Drosophila_melanogaster", "DROME-mod", "fb"),
        Species("human", "9606", "9606", "Homo_sapiens", "HUMAN-uniprot", "goa_human"),
        Species("mouse", "10090", "10090", "Mus_musculus", "MOUSE-mod", "mgi"),
    ]
}

# By the Latin names that providers use. Where a list could be of two species, the earlier wins.
COMMON_NAMES = {
    "homo sapiens": "human",
    "mus musculus": "mouse",
    "saccharomyces cerevisiae": "yeast",
    "drosophila melanogaster": "fly",
    "caenorhabditis elegans": "worm",
    "rattus norvegicus": "rat",
    "danio rerio": "zebrafish",
}

CASE_SENSITIVE = ("fly",)  # where Dl and dl are different genes
SHARE_SYMBOLS = ("human", "mouse", "rat")  # their committees give orthologues one symbol

_UNFETCHED_TAXA = {"10116": "rat", "7955": "zebrafish"}
_LOCUS_PREFIX = re.compile(r"^(CELE_|Dmel[_\\])(?=\w)")
_BY_TAXON = {
    taxon: species
    for species in SPECIES.values()
    for taxon in (species.taxon, species.string_taxon)
}


def without_locus_prefix(name: str) -> str:
    """Remove NCBI's prefix from locus tags such as CELE_W10C8.5 and Dmel_CG2210."""
    return _LOCUS_PREFIX.sub("", name)


def species_of(taxon: str) -> Species | None:
    return _BY_TAXON.get(taxon)


def organism_name(taxon: str) -> str:
    """Return a taxon's name, such as "yeast" for either of yeast's ids, or "taxon 3702"."""
    species = species_of(taxon)
    if species:
        return species.name
    return f"taxon {taxon}" if taxon else ""


def common_name(taxon: str) -> str:
    """Name an organism as tables of orthologues do, whether or not `fetch` knows it."""
    return _UNFETCHED_TAXA.get(taxon) or organism_name(taxon)


def carried_species(species: str, with_orthologues: Sequence[str]) -> list[str]:
    """List the species whose genes a dataset can carry over. The rat's go by the mouse's."""
    if species != "rat" and "mouse" in with_orthologues:
        return list(dict.fromkeys([*with_orthologues, "rat"]))
    return list(with_orthologues)


def taxon_named(organism: str) -> str:
    """Return the taxon id for a name that `organism_name` gave."""
    return SPECIES[organism].taxon if organism in SPECIES else organism.removeprefix("taxon ")


def species_in(text: str) -> str:
    """Return the common name of the species that a text mentions, or an empty string."""
    words = f" {re.sub(r'[^a-z]+', ' ', text.casefold())} "
    for latin, common in COMMON_NAMES.items():
        genus, epithet = latin.split()
        if any(f" {word} " in words for word in (common, epithet, f"{genus[0]}{epithet}")):
            return common
    return ""
