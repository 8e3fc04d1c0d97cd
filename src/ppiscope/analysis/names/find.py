"""Looking up one protein or term, with advice where its name fails."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term
from ppiscope.analysis.names.resolve import as_foreign_gene, proteins_named, resolve, tidy
from ppiscope.analysis.names.search import search
from ppiscope.analysis.names.species_advice import dataset_advice
from ppiscope.analysis.names.yeast import YEAST_ADVICE
from ppiscope.core.errors import AmbiguousNameError, DatasetError, UnknownNameError, UsageError
from ppiscope.data.names.id_kinds import OTHER_ENSEMBL, usual_kind
from ppiscope.data.names.syntax import SGD_ID, UNIPROT, looks_like_date
from ppiscope.data.store import bundled, lookups

ProteinLike = Protein | str
_EXAMPLES = 4
_SUGGESTIONS = 5  # for an unknown name
_SAMPLED_PROTEINS = 200  # enough to show which kinds of id a dataset has


def lacking_kind(dataset: Dataset, unknown: Sequence[str]) -> str:
    """If these names are ids of a kind that the dataset lacks, a sentence that says what to do."""
    kind, species = usual_kind(unknown), dataset.species
    if not kind:
        return ""
    if kind is OTHER_ENSEMBL and species in ("human", "mouse"):
        cause = f"Such names are another species' Ensembl ids, and {dataset.name} is {species}."
        return f"{cause} {dataset_advice()}"
    if kind.species and species and kind.species != species:
        cause = f"Such names are {kind.species} {kind.plural}, and {dataset.name} is {species}."
        return f"{cause} {dataset_advice(kind.species)}"
    numbers = range(0, dataset.network_size, dataset.network_size // _SAMPLED_PROTEINS + 1)
    sampled = (name for n in numbers for name in names_of(dataset, dataset.protein(n)))
    if sum(map(kind.fits, sampled)) > len(numbers) // 4:
        return ""
    return (
        f"{dataset.name} has no {kind.plural}. Use a column of symbols, or build a dataset with "
        f"`aliases=` and a table that joins {kind.plural} to symbols."
    )


def describe_choice(proteins: Iterable[Protein]) -> str:
    return ", ".join(p.id if p.id == p.symbol else f"{p.symbol} ({p.id})" for p in proteins)


def _in_the_starter(dataset: Dataset, name: str) -> str:
    """A user who has built one dataset is in it by default, and may have meant the starter."""
    if dataset.species == bundled.SPECIES:
        return ""
    with suppress(DatasetError), Dataset(bundled.FULL_NAME, bundled.starter_path()) as starter:
        if resolve(starter, name).by in ("id", "symbol"):
            return f"The human starter has it: use `db='{bundled.NAME}'`."
    return ""


def find_protein(dataset: Dataset, name: ProteinLike) -> Protein:
    """Look up the one protein that a name means.

    Args:
        dataset: An open dataset.
        name: A symbol, id, alias or synonym, in any case; or a `Protein` of this dataset.

    Returns:
        The protein. For an unknown or ambiguous name, the error gives the alternatives.
    """
    if isinstance(name, Protein):
        if name.number >= dataset.manifest.known_proteins or dataset.protein(name.number) != name:
            cause = f"{name.symbol} was found in another dataset than {dataset.name}."
            raise UsageError(cause, "Give its name, so that it is looked up in this one.")
        return name
    proteins = resolve(dataset, name).proteins
    if len(proteins) > 1:
        raise AmbiguousNameError(f"{name} could be {describe_choice(proteins)}.", "Give the id.")
    if proteins:
        return proteins[0]
    cause = f"There is no protein {name} in {dataset.name}."
    if looks_like_date(name.strip()):
        raise UnknownNameError(cause, "It looks like a symbol that a spreadsheet made a date.")
    if foreign := as_foreign_gene(dataset, name):
        advice = f" {YEAST_ADVICE}" if "yeast" in foreign else ""
        raise UnknownNameError(cause, f"That is {foreign}.{advice}")
    if advice := _in_the_starter(dataset, name) or lacking_kind(dataset, [name]):
        raise UnknownNameError(cause, advice)
    similar = [hit.protein.symbol for hit in search(dataset, name, limit=_SUGGESTIONS)]
    advice = f"Did you mean {', '.join(similar)}?" if similar else "Is this the right species?"
    raise UnknownNameError(cause, advice)


def names_of(dataset: Dataset, protein: Protein) -> list[str]:
    return lookups.names_of(dataset.store, protein.number)


def links_of(dataset: Dataset, protein: Protein) -> dict[str, str]:
    """The protein's pages at UniProt and SGD, by label."""
    names = names_of(dataset, protein)
    sites = (
        (UNIPROT, "UniProt", "https://www.uniprot.org/uniprotkb/"),
        (SGD_ID, "SGD", "https://www.yeastgenome.org/locus/"),
    )
    links = {}
    for pattern, site, address in sites:
        fitting = (name for name in names if pattern.fullmatch(name) and name != protein.symbol)
        if accession := next(fitting, None):
            links[f"{site} {accession}"] = address + accession
    return links


def find_term(dataset: Dataset, go_id: str) -> Term:
    """Look a term up by its id.

    Args:
        dataset: An open dataset.
        go_id: Such as GO:0042555, or a set's id, such as R-HSA-69620. A merged or replaced
            id leads to the current term.

    Returns:
        The term.
    """
    number = lookups.term_with_id(dataset.store, tidy(go_id).upper())
    if number is None:
        raise UnknownNameError(f"{dataset.name} has no current term or set {go_id}.")
    return dataset.term(number)


def is_term_id(dataset: Dataset, text: str) -> bool:
    """Whether the text is meant as a term's id, and not as a protein's name."""
    key = tidy(text).upper()
    is_known = lookups.term_with_id(dataset.store, key) is not None
    return key.startswith("GO:") or (is_known and not proteins_named(dataset, text))


def example_proteins(dataset: Dataset) -> list[Protein]:
    """Choose a few proteins to try a dataset on.

    Args:
        dataset: An open dataset.

    Returns:
        Familiar proteins where the dataset has them, else its best connected.
    """
    familiar = {
        "human": "TP53 CDK1 BRCA1 MCM2",
        "yeast": "CDC5 ARP2 SEC10 RRP4",
        "mouse": "Trp53 Cdk1 Brca1 Mcm2",
    }
    names = familiar.get(dataset.species, "").split()
    proteins = [p for name in names for p in proteins_named(dataset, name)[:1] if p.degree]
    if len(proteins) < _EXAMPLES:
        proteins += map(dataset.protein, lookups.hubs(dataset.store, _EXAMPLES))
    return list(dict.fromkeys(proteins))[:_EXAMPLES]


def find_proteins(dataset: Dataset, names: ProteinLike | Iterable[ProteinLike]) -> list[Protein]:
    """One name or many, as distinct proteins in the order given."""
    given = [names] if isinstance(names, Protein | str) else list(names)
    if not given:
        raise UsageError("No protein was named.")
    return list(dict.fromkeys(find_protein(dataset, name) for name in given))


def in_network(dataset: Dataset, protein: Protein) -> Protein:
    if protein.number >= dataset.network_size:
        cause = f"{protein.symbol} is in the annotations of {dataset.name} but has no interactions."
        raise UnknownNameError(
            cause, "Its similarity to another protein can still be scored and explained."
        )
    return protein
