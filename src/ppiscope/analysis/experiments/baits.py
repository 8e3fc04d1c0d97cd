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
    label: str
    protein: Protein | None  # None if the label is no protein's name


def _protein_named(dataset: Dataset, name: str, species: str) -> Protein | None:
    found = resolve(dataset, name, species).proteins or resolve(dataset, name).proteins
    return found[0] if len(found) == 1 else None


def _protein_in(dataset: Dataset, label: str, species: str) -> Protein | None:
    """Find the one protein in a label. In APP_nuc, the symbol outranks a gene's synonym."""

    def is_known(word: str) -> bool:
        return _protein_named(dataset, word, species) is not None

    def is_a_symbol(word: str) -> bool:
        return is_known(word) and resolve(dataset, word).by == "symbol"

    name = bait_name(label, is_known) or bait_name(label, is_a_symbol)
    return _protein_named(dataset, name, species) if name else None


def _label_and_protein(asked: str, labels: Sequence[str]) -> tuple[str, str]:
    if "=" not in asked or asked in labels:
        return asked, ""
    label, _, meant = asked.rpartition("=")
    return label.strip(), meant.strip()


def chosen_label(dataset: Dataset, labels: Sequence[str], asked: str) -> str:
    """The one of a table's baits that is asked for, by its label or its protein."""
    label, _ = _label_and_protein(asked, labels)
    if label in labels:
        return label
    alike = [own for own in labels if own.casefold() == label.casefold()]
    if not alike and (wanted := _protein_named(dataset, label, "")):
        alike = [own for own in labels if _protein_in(dataset, own, "") == wanted]
    if len(alike) != 1:
        advice = f"Choose one of {', '.join(alike or labels)}."
        raise UsageError(f"The table has no single bait {label}.", advice)
    return alike[0]


def bait_of(dataset: Dataset, own_label: str, asked: str | None, species: str) -> Bait | None:
    """A comparison with no label of its own takes the bait that is asked for."""
    label, meant = _label_and_protein(asked or "", [own_label])
    if not (own_label or is_foreign(label)):
        meant = meant or label
    if not (label := own_label or label):
        return None
    if not meant:
        return Bait(label, _protein_in(dataset, label, species))
    return Bait(label, _protein_named(dataset, meant, species) or find_protein(dataset, meant))
