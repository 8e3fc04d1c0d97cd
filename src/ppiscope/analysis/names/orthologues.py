"""Finding a protein again in another dataset, by name or by orthology."""

from collections import defaultdict
from collections.abc import Iterable

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.names.resolve import resolve
from ppiscope.core.errors import WrongSpeciesError
from ppiscope.data.names.syntax import UNIPROT
from ppiscope.data.store import lookups

Counterparts = dict[Protein, tuple[Protein, ...]]


def counterparts(source: Dataset, target: Dataset, proteins: Iterable[Protein]) -> Counterparts:
    """Find proteins again in another dataset, by name or by orthology.

    Args:
        source: The dataset that they are of.
        target: The other dataset.
        proteins: `Protein`s of `source`.

    Returns:
        What each is in `target`: none, one, or several orthologues.
    """
    if source.manifest.checksum == target.manifest.checksum:
        return {protein: (protein,) for protein in proteins}
    if not source.is_other_species(target):
        return {protein: _first_sure(target, _names(source, protein)) for protein in proteins}
    if source.species in target.orthologue_species:
        return {
            protein: _first_sure(target, _names(source, protein), source.species)
            for protein in proteins
        }
    if target.species in source.orthologue_species:
        names = _orthologue_names(source, target.species)
        return {protein: _all_sure(target, names[protein.number]) for protein in proteins}
    raise WrongSpeciesError(
        f"Neither dataset has orthologues between {source.species} and {target.species}.",
        "Build one of them with `orthologs=`.",
    )


def _names(dataset: Dataset, protein: Protein) -> list[str]:
    """List a protein's sure names. Another gene may have taken a synonym."""
    accessions = filter(UNIPROT.fullmatch, lookups.names_of(dataset.store, protein.number))
    return [protein.id, protein.symbol, *accessions]


def _sure(dataset: Dataset, name: str, species: str = "") -> tuple[Protein, ...]:
    """Return what a name means, unless it matches only as a synonym or is ambiguous."""
    match = resolve(dataset, name, species)
    is_guess = match.by == "synonym" or (len(match.proteins) > 1 and not species)
    return () if is_guess else match.proteins


def _first_sure(dataset: Dataset, names: list[str], species: str = "") -> tuple[Protein, ...]:
    for name in names:
        if proteins := _sure(dataset, name, species):
            return proteins
    return ()


def _all_sure(dataset: Dataset, names: list[str]) -> tuple[Protein, ...]:
    return tuple(dict.fromkeys(protein for name in names for protein in _sure(dataset, name)))


def _orthologue_names(dataset: Dataset, species: str) -> defaultdict[int, list[str]]:
    """Return the names of each protein's orthologues in a species, by its number."""

    def make() -> defaultdict[int, list[str]]:
        names = defaultdict(list)
        for name, protein in lookups.orthologues_in(dataset.store, species):
            names[protein].append(name)
        return names

    return dataset.remember(("orthologues", species), make)
