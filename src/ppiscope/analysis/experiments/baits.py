"""Which bait of a pull-down is meant, and which protein that is."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.names.find import find_protein
from ppiscope.analysis.names.resolve import resolve
from ppiscope.core.errors import UsageError
from ppiscope.data.names.baits import bait_name, is_foreign


@dataclass(frozen=True)
class Bait:
    """The bait of a pull-down: its label in the table, and the protein that the label means."""

    label: str
    protein: Protein | None  # None if the label is no protein's name


def _protein_named(dataset: Dataset, name: str, species: str) -> Protein | None:
    """Find the one protein that a name means, in the list's species or else the dataset's."""
    proteins = resolve(dataset, name, species).proteins or resolve(dataset, name).proteins
    return proteins[0] if len(proteins) == 1 else None


def _protein_in(dataset: Dataset, label: str, species: str) -> Protein | None:
    """Find the one protein in a label. In APP_nuc, the symbol outranks a gene's synonym."""

    def is_known(word: str) -> bool:
        return _protein_named(dataset, word, species) is not None

    def is_a_symbol(word: str) -> bool:
        return is_known(word) and resolve(dataset, word).by == "symbol"

    name = bait_name(label, is_known) or bait_name(label, is_a_symbol)
    return _protein_named(dataset, name, species) if name else None


def _label_and_protein(asked: str, labels: Sequence[str]) -> tuple[str, str]:
    """Split LABEL=PROTEIN. The protein is empty if only a label was given."""
    if "=" not in asked or asked in labels:
        return asked, ""
    label, _, meant = asked.rpartition("=")
    return label.strip(), meant.strip()


def chosen_label(dataset: Dataset, labels: Sequence[str], asked: str) -> str:
    """Find which of a table's baits is asked for, by its label or its protein."""
    label, _ = _label_and_protein(asked, labels)
    if label in labels:
        return label
    alike = [candidate for candidate in labels if candidate.casefold() == label.casefold()]
    if not alike and (wanted := _protein_named(dataset, label, "")):
        alike = [candidate for candidate in labels if _protein_in(dataset, candidate, "") == wanted]
    if len(alike) != 1:
        advice = f"Choose one of {', '.join(alike or labels)}."
        raise UsageError(f"The table has no single bait {label}.", advice)
    return alike[0]


def bait_of(dataset: Dataset, table_label: str, asked: str | None, species: str) -> Bait | None:
    """Find a comparison's bait. If its table gives no label, the bait that is asked for is it."""
    asked_label, protein_name = _label_and_protein(asked or "", [table_label])
    label = table_label or asked_label
    if not label:
        return None
    if not (protein_name or table_label or is_foreign(asked_label)):
        protein_name = asked_label
    if not protein_name:
        return Bait(label, _protein_in(dataset, label, species))
    protein = _protein_named(dataset, protein_name, species) or find_protein(dataset, protein_name)
    return Bait(label, protein)
