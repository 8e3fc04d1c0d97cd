"""Interpret the terms of the PSI-MI vocabulary that decide whether a row joins two proteins."""

import re
from enum import Enum
from functools import lru_cache


class Molecule(Enum):
    """A kind of interactor. Its value is the name under which its rows are counted."""

    PROTEIN = ""
    GENE_OR_DNA = "protein-DNA"
    RNA = "protein-RNA"
    COMPLEX = "a whole complex as one partner"
    OTHER = "a chemical or other non-protein"


def _between(first: int, last: int) -> range:
    return range(first, last + 1)


# The branch "multigenic phenotype result", with the retired terms that providers still write.
_GENETIC_TYPES = {
    208,
    *_between(794, 802),
    *_between(930, 935),
    *_between(1271, 1295),
    *_between(2366, 2402),
}
_GENETIC_METHODS = {254, 439, 441}  # genetic interference, and its two kinds of screen
_NO_INTERACTION_TYPES = {932, 2398, 2400}  # "neutral": the double mutant is as expected

_INTERACTOR_TYPES = {
    Molecule.PROTEIN: {0, 326, 327, 329},  # unspecified, protein, peptide, unknown participant
    Molecule.GENE_OR_DNA: {250, 319, 680, 681},
    Molecule.RNA: {*_between(320, 325), *_between(607, 611), 679, 2190, 2204, 2405},
    Molecule.COMPLEX: {233, *_between(314, 317), *_between(1299, 1302)},
}
_DATABASES = {
    "rnacentral": Molecule.RNA,
    "complex": Molecule.COMPLEX,  # iRefIndex
    "complex portal": Molecule.COMPLEX,
    "chebi": Molecule.OTHER,
    "chembl": Molecule.OTHER,
    "chembl compound": Molecule.OTHER,
    "drugbank": Molecule.OTHER,
    "pubchem": Molecule.OTHER,
}
# The standard writes psi-mi:"MI:0326"(protein), and iRefIndex writes MI:0326(protein).
_TERM = re.compile(r'MI:(?P<code>\d{4})"?(?:\("?(?P<name>[^|]*?)"?\)(?=\s*(?:\||$)))?')


@lru_cache(maxsize=4096)
def _codes(cell: str) -> frozenset[int]:
    return frozenset(int(code) for code, _ in _TERM.findall(cell))


@lru_cache(maxsize=4096)
def term_name(cell: str) -> str:
    """Return the name of a cell's first term, or its code where the cell gives no name."""
    term = _TERM.search(cell)
    if not term:
        return ""
    return term["name"] or f"MI:{term['code']}"


def is_genetic(interaction_type: str, method: str) -> bool:
    if _codes(interaction_type) & _GENETIC_TYPES or _codes(method) & _GENETIC_METHODS:
        return True
    return "genetic" in interaction_type  # for terms newer than this list


def reports_no_interaction(interaction_type: str) -> bool:
    return bool(_codes(interaction_type) & _NO_INTERACTION_TYPES)


@lru_cache(maxsize=4096)
def molecule(database: str, interactor_type: str) -> Molecule:
    """Classify an interactor by its stated type, or else by the database that names it."""
    codes = _codes(interactor_type)
    if codes <= _INTERACTOR_TYPES[Molecule.PROTEIN]:
        return _DATABASES.get(database, Molecule.PROTEIN)
    for kind, codes_of_kind in _INTERACTOR_TYPES.items():
        if codes <= codes_of_kind:
            return kind
    return Molecule.OTHER
