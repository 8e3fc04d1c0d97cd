"""What two proteins' associates, two lists, or one protein in two datasets have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import ID, SYMBOL, Protein, ids, symbols
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.names.find import ProteinLike, find_protein
from ppiscope.analysis.names.orthologues import Counterparts, counterparts
from ppiscope.analysis.proteins.associates import Association, associate, default_settings
from ppiscope.core.errors import UnknownNameError
from ppiscope.core.methods.base import Ranking
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.text import listed
from ppiscope.data.export.table import Column, Table
from ppiscope.present.presenter import RecordedResult
from ppiscope.present.request import Request

SIDES = BOTH, ONLY_A, ONLY_B = "both", "a", "b"


@dataclass(frozen=True)
class Side:
    title: str
    dataset: Dataset
    proteins: list[Protein]
    value: Callable[[Protein], float | None]  # also of a protein that is not among them


@dataclass(frozen=True)
class OverlapRow:
    protein: Protein  # of b's dataset if it is only in b, and otherwise of a's
    side: str  # both, a or b
    a_value: float | None
    b_value: float | None
    counterparts: tuple[Protein, ...]  # in the other dataset, where there are two


@dataclass(frozen=True, eq=False, repr=False)
class Overlap(RecordedResult):
    SECTION = "comparison", "Comparison"
    dataset: Dataset
    a: Side
    b: Side
    value_name: str  # score or value
    recorded: Request
    remarks: tuple[str, ...] = ()

    @property
    def has_two_datasets(self) -> bool:
        return self.a.dataset is not self.b.dataset

    @cached_property
    def rows(self) -> list[OverlapRow]:
        """Those in both first, each part in its side's order."""
        a, b = self.a, self.b
        there = counterparts(a.dataset, b.dataset, a.proteins)
        back = counterparts(b.dataset, a.dataset, b.proteins)
        _agree(there, back)
        in_a, in_b = set(a.proteins), set(b.proteins)
        rows = []
        for protein, twins in there.items():
            side = ONLY_A if in_b.isdisjoint(twins) else BOTH
            rows.append(OverlapRow(protein, side, a.value(protein), _best(b, twins), twins))
        for protein, twins in back.items():
            if in_a.isdisjoint(twins):
                rows.append(OverlapRow(protein, ONLY_B, _best(a, twins), b.value(protein), twins))
        return sorted(rows, key=lambda row: SIDES.index(row.side))

    def on_side(self, side: str) -> list[OverlapRow]:
        return [row for row in self.rows if row.side == side]

    def table(self) -> Table:
        columns: list[Column[OverlapRow]] = [
            *(column.through(lambda row: row.protein) for column in (ID, SYMBOL)),
            Column("side", str, lambda row: row.side),
            Column(f"a_{self.value_name}", float, lambda row: row.a_value),
            Column(f"b_{self.value_name}", float, lambda row: row.b_value),
        ]
        if self.has_two_datasets:
            columns += [
                Column("other_ids", list, lambda row: ids(row.counterparts), is_minor=True),
                Column("other_symbols", list, lambda row: symbols(row.counterparts)),
            ]
        return Table(columns, self.rows)

    def summary(self) -> str:
        both, only_a, only_b = (len(self.on_side(side)) for side in SIDES)
        return (
            f"{both:,} in both, {only_a:,} only in a ({self.a.title}), "
            f"{only_b:,} only in b ({self.b.title})."
        )

    def notes(self) -> list[str]:
        notes = [self.summary(), *self.remarks]
        if unmatched := sum(not row.counterparts for row in self.rows):
            by_orthology = self.a.dataset.is_other_species(self.b.dataset)
            lack = "have no known orthologue in" if by_orthology else "are unknown to"
            notes.append(
                f"{unmatched:,} of these {lack} the other dataset, so could not be in both."
            )
        return notes


def _agree(there: Counterparts, back: Counterparts) -> None:
    """Make the two mappings mutual. A name may lead only one way, yet the two are a pair."""
    for one, other in ((there, back), (back, there)):
        for protein, twins in one.items():
            for counterpart in twins:
                if counterpart in other and protein not in other[counterpart]:
                    other[counterpart] += (protein,)


def _best(side: Side, proteins: Iterable[Protein]) -> float | None:
    return max((v for v in map(side.value, proteins) if v is not None), default=None)


def _associates(association: Association, title: str) -> Side:
    return Side(title, association.dataset, association.proteins, association.score_of)


def _empty_sides(*associations: Association) -> tuple[str, ...]:
    return tuple(side.notes()[-1] for side in associations if not side.count)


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
    first, second = (
        associate(dataset, protein, settings, top=top, monitor=monitor) for protein in (a, b)
    )
    names = first.queries[0].id, second.queries[0].id
    request = Request("compare", names, {**settings.record(), "top": top})
    sides = _associates(first, first.title), _associates(second, second.title)
    return Overlap(dataset, *sides, "score", request, _empty_sides(first, second))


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
    settings, query = settings or default_settings(top), find_protein(dataset, protein)
    known = counterparts(dataset, other, [query])[query]
    if not (linked := [twin for twin in known if twin.degree]):
        lack = "known orthologue" if dataset.is_other_species(other) else "counterpart"
        raise UnknownNameError(
            f"{query.symbol} has no {'interactions' if known else lack} in {other.name}."
        )
    first = associate(dataset, query, settings, top=top, monitor=monitor)
    second = associate(other, linked, settings, top=top, monitor=monitor)
    remarks = _empty_sides(first, second)
    if dataset.is_other_species(other):
        remarks += (f"In {other.species}, {query.symbol} is {listed(symbols(linked))}.",)
    options = {"other_db": other.name, **settings.record(), "top": top}
    a, b = (
        _associates(side, f"{side.title} in {Path(side.dataset.name).name}")
        for side in (first, second)
    )
    return Overlap(dataset, a, b, "score", Request("compare", (query.id,), options), remarks)


def compare_lists(a: Experiment | Comparison, b: Experiment | Comparison) -> Overlap:
    """Compare the hits of two lists, two tables or two comparisons of one table.

    Args:
        a, b: From `open_table`, on one dataset. `changed(comparison=...)` and `changed(bait=...)`
            choose one of a table's comparisons.

    Returns:
        The `rows`, each with its `side` and its value in both tables, hit or not.
    """
    a, b = (own.one() if isinstance(own, Experiment) else own for own in (a, b))
    b.require_dataset(a.dataset)
    sides, remarks = [], []
    for letter, table in zip("ab", (a, b), strict=True):
        if table.rows.is_ranking:
            table.require_hits()
        title = Path(table.source.path).name.strip("-") or "a list"
        title = table.name if table.is_one_of_several or table.rows.bait else title
        sides.append(Side(title, a.dataset, table.proteins, table.values.get))
        facts = table.notes()
        if left_out := sum(entry.status in ("ambiguous", "missing") for entry in table.hits):
            facts.append(f"{left_out:,} of its names match no one protein.")
        if facts:
            remarks.append(f"{letter}: {' '.join(facts)}")
    return Overlap(a.dataset, sides[0], sides[1], "value", comparing_request(a, b), tuple(remarks))


def comparing_request(a: Comparison, b: Comparison) -> Request:
    options = _reading_options(a, "") | _reading_options(b, "other_")
    files = [options.pop(name, None) for name in ("from", "other_from")]
    facts_by_side = {"a": a.request("", {}, ()).table, "b": b.request("", {}, ()).table}
    return Request("compare", (), {"from": files, **options}, facts_by_side)


def _reading_options(table: Comparison, prefix: str) -> dict[str, Any]:
    options = dict(table.request("compare", {}, ()).options)
    if "from" not in options or table.source.path == "-":
        return {f"{prefix}list": "|".join(ids(table.proteins)) or "|"}
    # Each side is one file, and a second side with no option of its own would take the first's.
    options["from"] = table.source.path
    options["comparison"] = table.name_in_its_file
    return {prefix + name: value for name, value in options.items() if "background" not in name}
