"""What the evaluations share: their result, their files' names, and blinded datasets."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.names.resolve import identifier, proteins_named
from ppiscope.core.arrays import Bools, Ints
from ppiscope.core.errors import InputError
from ppiscope.core.text import examples
from ppiscope.data.export.table import Table
from ppiscope.data.files.text import FilePath, checksum, open_text
from ppiscope.data.formats.build_log import BuildLog
from ppiscope.data.formats.gold_standards import read_complexes
from ppiscope.data.formats.ids.aliases import Aliases, read_aliases
from ppiscope.data.names.syntax import folded
from ppiscope.present.drawing.figures.content import FigureContent, LineFigure
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.presenter import RecordedResult
from ppiscope.present.request import Request


@dataclass(frozen=True, repr=False)
class Evaluation(RecordedResult):
    dataset: Dataset
    content: Table
    recorded: Request
    remarks: Sequence[str] = ()
    title: str = ""  # of its plot
    plot: Plot | None = None
    files: tuple[Path, ...] = ()

    def table(self) -> Table:
        return self.content

    def figure(self) -> FigureContent:
        return LineFigure(self.title, self.plot) if self.plot else super().figure()

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.content.columns, row, strict=True)) for row in self.content.rows]

    def provenance(self) -> dict[str, Any]:
        return {**super().provenance(), "references": {p.name: checksum(p) for p in self.files}}


class References:
    """Matches a gold standard's names to a dataset's proteins.

    Args:
        dataset: An open dataset.
        aliases: Files that join the gold standard's names to the dataset's.
    """

    def __init__(self, dataset: Dataset, aliases: Sequence[FilePath] = ()) -> None:
        self.dataset, self.aliases = dataset, [str(path) for path in aliases]
        self._numbers: dict[str, int] = {}
        self._through: dict[str, set[int]] = {}
        self._guess = identifier(dataset)
        table = Aliases()
        for path in aliases:
            with open_text(Path(path)) as text:
                read_aliases(text, table, self._guess, BuildLog())
        records = (record for by_id in table.records.values() for record in by_id.values())
        groups = [[record.id, *record.cross_references] for record in records]
        groups += [[name for cell in row.ids for name in cell] for row in table.rows]
        for names in groups:
            matches = (proteins_named(dataset, name) for name in names)
            if known := next((match[0] for match in matches if len(match) == 1), None):
                for name in names:
                    self._through.setdefault(folded(name), set()).add(known.number)

    def identify(self, name: str) -> int | None:
        number = self._guess(name)
        return min(self._through.get(folded(name), ()), default=None) if number is None else number

    def number(self, name: str) -> int:
        """-1 for an unknown or ambiguous name."""
        if name not in self._numbers:
            numbers = [protein.number for protein in proteins_named(self.dataset, name)]
            numbers = numbers or list(self._through.get(folded(name), ()))
            self._numbers[name] = numbers[0] if len(numbers) == 1 else -1
        return self._numbers[name]

    def pairs(self, names: Iterable[tuple[str, str]]) -> Ints:
        return np.array([(self.number(a), self.number(b)) for a, b in names]).reshape(-1, 2)

    def complexes(self, path: FilePath) -> list[set[Hashable]]:
        """Members that the dataset lacks still count, under their own names."""
        with open_text(Path(path)) as text:
            named = read_complexes(text, self.identify)
        self.require_match([name for members in named for name in members], path)
        groups = [
            {n if (n := self.number(name)) >= 0 else folded(name) for name in members}
            for members in named
        ]
        return [set(group) for group in groups if len(group) > 1]

    def require_match(self, names: Sequence[str], path: FilePath) -> None:
        if not any(self.number(name) >= 0 for name in names):
            cause = f"No name in {Path(path).name} ({examples(list(names))}) is in the dataset."
            raise InputError(
                cause, "Pass `aliases=` with a table that joins the two kinds of name."
            )

    def match_note(self) -> str:
        missed = [name for name, number in self._numbers.items() if number < 0]
        note = f"{len(self._numbers) - len(missed):,} of {len(self._numbers):,} names matched."
        return f"{note} Unmatched: {examples(missed)}." if missed else note


class _Blinded(Dataset):
    """Its weights follow from other annotations than the file's, so none is read or cached."""

    def precomputed(self, key: str) -> None:
        return None

    def cached(self, key: str, compute: Callable[[], dict[str, Ints]]) -> dict[str, Ints]:
        return compute()


def without_annotations(dataset: Dataset, proteins: Collection[int] | None = None) -> Dataset:
    """Hide annotations, to see how a method does on proteins that nobody has studied.

    Args:
        dataset: An open dataset.
        proteins: The numbers of the proteins whose annotations go; by default all.

    Returns:
        The dataset as if it had been built without them.
    """
    owners = dataset.annotations.protein
    return with_annotations(
        dataset, ~np.isin(owners, owners if proteins is None else list(proteins))
    )


def with_annotations(dataset: Dataset, kept: Bools) -> Dataset:
    """`kept` has a value for each row of the dataset's annotations. No pathway is a clue."""
    blinded, table = _Blinded(dataset.name, dataset.path), dataset.annotations
    blinded.annotations = replace(
        table, protein=table.protein[kept], term=table.term[kept], evidence=table.evidence[kept]
    )
    pathways, none = dataset.evidence.pathways, np.zeros(0, dtype=int)
    blinded.evidence.pathways = replace(pathways, sets=pathways.sets.only(none), makers=none)
    blinded.manifest = replace(dataset.manifest, checksum=f"blinded {hash(kept.tobytes())}")
    return blinded
