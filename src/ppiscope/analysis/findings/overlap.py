"""What two proteins' associates, two lists, or one protein in two datasets have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.names.find import ProteinLike, find_protein
from ppiscope.analysis.names.orthologues import Counterparts, counterparts
from ppiscope.analysis.proteins.associates import Association, associate, default_settings
from ppiscope.analysis.result import Result
from ppiscope.core.errors import UnknownNameError
from ppiscope.core.methods.base import Ranking
from ppiscope.core.monitor import SILENT, Monitor

BOTH = "both"
ONLY_A = "a"
ONLY_B = "b"
SIDES = (BOTH, ONLY_A, ONLY_B)


class TwoProteins(NamedTuple):
    """The associates of two proteins in one dataset."""

    a: Association
    b: Association
    top: int | None


class TwoDatasets(NamedTuple):
    """The associates of a protein, and those of its counterparts in another dataset."""

    a: Association
    b: Association
    top: int | None


class TwoLists(NamedTuple):
    """The hits of two lists or comparisons."""

    a: Comparison
    b: Comparison


@dataclass(frozen=True)
class OverlapRow:
    """One protein, with the side that it is on and its value on each."""

    protein: Protein  # of b's dataset if it is only in b, and otherwise of a's
    side: str  # both, a or b
    a_value: float | None
    b_value: float | None
    counterparts: tuple[Protein, ...]  # in the other dataset, where there are two


@dataclass(frozen=True, eq=False, repr=False)
class Overlap(Result):
    """The proteins of two sides, a and b, split into those in both and those in only one."""

    dataset: Dataset
    compared: TwoProteins | TwoDatasets | TwoLists
    rows: list[OverlapRow]  # those in both first, and each part in its side's order

    @property
    def has_two_datasets(self) -> bool:
        compared = self.compared
        return isinstance(compared, TwoDatasets) and compared.a.dataset is not compared.b.dataset

    @property
    def is_of_lists(self) -> bool:
        return isinstance(self.compared, TwoLists)

    def on_side(self, side: str) -> list[OverlapRow]:
        """Return the rows of one side: "both", "a" or "b"."""
        return [row for row in self.rows if row.side == side]


def compare(
    dataset: Dataset,
    a: ProteinLike,
    b: ProteinLike,
    settings: Ranking | None = None,
    *,
    top: int | None = None,
    monitor: Monitor = SILENT,
) -> Overlap:
    """Compare the associates of two proteins.

    Args:
        dataset: An open dataset.
        a, b: Names or `Protein`s.
        settings, top, monitor: As for `associate`.

    Returns:
        The `rows`, each with its `side` and its score for both proteins.

    Example:
        >>> both = compare(human, "BRCA1", "BRCA2").on_side("both")
        >>> "PALB2" in [row.protein.symbol for row in both]
        True
    """
    settings = settings or default_settings(top)
    first = associate(dataset, a, settings, top=top, monitor=monitor)
    second = associate(dataset, b, settings, top=top, monitor=monitor)
    rows = _split(_associates_side(first), _associates_side(second))
    return Overlap(dataset, TwoProteins(first, second, top), rows)


def compare_datasets(
    dataset: Dataset,
    protein: ProteinLike,
    other: Dataset,
    settings: Ranking | None = None,
    *,
    top: int | None = None,
    monitor: Monitor = SILENT,
) -> Overlap:
    """Compare a protein's associates in two datasets. Across species this goes by orthology.

    Args:
        dataset: An open dataset, which has the protein.
        protein: A name or a `Protein`.
        other: The second dataset.
        settings, top, monitor: As for `associate`.

    Returns:
        The `rows`, each with its `side` and its `counterparts` in the other dataset.
    """
    settings = settings or default_settings(top)
    query = find_protein(dataset, protein)
    queries_there = _linked_counterparts(dataset, query, other)
    here = associate(dataset, query, settings, top=top, monitor=monitor)
    there = associate(other, queries_there, settings, top=top, monitor=monitor)
    rows = _split(_associates_side(here), _associates_side(there))
    return Overlap(dataset, TwoDatasets(here, there, top), rows)


def compare_lists(a: Experiment | Comparison, b: Experiment | Comparison) -> Overlap:
    """Compare the hits of two lists, two tables or two comparisons of one table.

    Args:
        a, b: From `open_table`, on one dataset. `changed(comparison=...)` and `changed(bait=...)`
            choose one of a table's comparisons.

    Returns:
        The `rows`, each with its `side` and its value in both tables, hit or not.
    """
    first = a.one() if isinstance(a, Experiment) else a
    second = b.one() if isinstance(b, Experiment) else b
    dataset = first.dataset
    second.require_dataset(dataset)
    rows = _split(_hits_side(dataset, first), _hits_side(dataset, second))
    return Overlap(dataset, TwoLists(first, second), rows)


def _linked_counterparts(dataset: Dataset, query: Protein, other: Dataset) -> list[Protein]:
    """Find a protein's counterparts that have interactions in another dataset, or say why not."""
    matches = counterparts(dataset, other, [query])[query]
    linked = [protein for protein in matches if protein.degree]
    if linked:
        return linked
    if matches:
        lacking = "interactions"
    elif dataset.is_other_species(other):
        lacking = "known orthologue"
    else:
        lacking = "counterpart"
    raise UnknownNameError(f"{query.symbol} has no {lacking} in {other.name}.")


class _OverlapSide(NamedTuple):
    dataset: Dataset
    proteins: list[Protein]
    value_of: Callable[[Protein], float | None]  # also of a protein that is not among them

    def best_value(self, proteins: Iterable[Protein]) -> float | None:
        values = map(self.value_of, proteins)
        return max((value for value in values if value is not None), default=None)


def _associates_side(association: Association) -> _OverlapSide:
    return _OverlapSide(association.dataset, association.proteins, association.score_of)


def _hits_side(dataset: Dataset, comparison: Comparison) -> _OverlapSide:
    if comparison.rows.is_ranking:
        comparison.require_hits()  # a ranking has none, and the error says how to cut it
    return _OverlapSide(dataset, comparison.proteins, comparison.values.get)


def _split(a: _OverlapSide, b: _OverlapSide) -> list[OverlapRow]:
    """Make a row for each protein. It is in both sides if the other has one of its counterparts."""
    a_to_b = counterparts(a.dataset, b.dataset, a.proteins)
    b_to_a = counterparts(b.dataset, a.dataset, b.proteins)
    # A name may lead only one way, yet the two proteins are a pair.
    _add_reverse_pairs(a_to_b, to=b_to_a)
    _add_reverse_pairs(b_to_a, to=a_to_b)

    rows = []
    in_b = set(b.proteins)
    for protein, matches in a_to_b.items():
        side = ONLY_A if in_b.isdisjoint(matches) else BOTH
        rows.append(OverlapRow(protein, side, a.value_of(protein), b.best_value(matches), matches))

    in_a = set(a.proteins)
    for protein, matches in b_to_a.items():
        if in_a.isdisjoint(matches):
            a_value = a.best_value(matches)
            rows.append(OverlapRow(protein, ONLY_B, a_value, b.value_of(protein), matches))
    return sorted(rows, key=lambda row: SIDES.index(row.side))


def _add_reverse_pairs(mapping: Counterparts, to: Counterparts) -> None:
    for protein, matches in mapping.items():
        for match in matches:
            if match in to and protein not in to[match]:
                to[match] += (protein,)
