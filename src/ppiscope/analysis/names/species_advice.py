"""The advice of errors on what to fetch or build for a list of another species."""

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.core.errors import Answer, WrongSpeciesError
from ppiscope.core.parameters import fetching, parameter
from ppiscope.data.names.species import SPECIES


def dataset_advice(species: str = "") -> str:
    """Say how to get a dataset of this species, or of any if it is not known."""
    if species == "yeast":
        return f"Yeast has a dataset of its own: {fetching(species)}."
    if species in SPECIES:
        return f"Run `ppiscope fetch {species}`, and then pass {parameter('db', species)}."
    if species:
        return (
            f"Run `ppiscope build` with a network and GO annotations of {species}, "
            f"or with `orthologs=` and a table of {species} orthologues."
        )
    return (
        f"For another species, `ppiscope fetch` gets {', '.join(SPECIES)}, and `ppiscope build` "
        "makes any other's dataset from its network and GO annotations."
    )


def wrong_species_error(
    dataset: Dataset, cause: str, suspect: str, carried: str = ""
) -> WrongSpeciesError:
    """Make the error for a list of `suspect`. Some of its names have orthologues as `carried`."""
    answers = [Answer("species", dataset.species or "own", "takes the names as they are")]
    if carried:
        answers.insert(0, Answer("species", carried, "goes on with those that have orthologues"))
    ways = [f"{parameter(answer.parameter, answer.value)} {answer.about}" for answer in answers]
    advice = f"{dataset_advice(suspect)} Otherwise, {', and '.join(ways)}."
    return WrongSpeciesError(cause, advice, answers)
