"""Finding the columns whose labels divide a table into comparisons, one under another.

Such a column keeps the rows of a name apart far more often than a column of random labels would,
whatever it is called. Its heading counts only where too few names recur to show that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.errors import Answer, UnclearTableError
from ppiscope.data.names.syntax import BLANK
from ppiscope.data.tables.cells.frame import Frame, heading_key
from ppiscope.data.tables.cells.syntax import is_flag
from ppiscope.data.tables.columns.baits import bait_column, has_preys
from ppiscope.data.tables.columns.column_sets import ColumnSet
from ppiscope.data.tables.columns.tools import AssayKind, Tool, headed
from ppiscope.data.tables.reading import NONE
from ppiscope.data.tables.role_words import words_of

_COMPARISON = r"clusters?|leiden|louvain|contrasts?|comparisons?|celltypes?|ident|block|list"
_OF_COMPARISONS = re.compile(rf"(seurat|cell)?({_COMPARISON})(id|name|label|number|no|res)?\d*")
_OF_CONDITIONS = re.compile(
    r"cluster|contrast|compar|celltype|cellline|group|label|condition|treatment|time|coef|"
    r"experiment|screen|tissue|dataset|study|drug|sample"
)
# A gene has a row for each of its guides, probes or sites, and these number or describe them.
_OF_FEATURES = re.compile(r"^(sg|g|si|sh)?rna|guide|probe|peptide|sequence|site|transcript")
_WITHIN_A_GENE = re.compile(
    r"(sgrna|guide|probe|peptide|residue|aminoacid|position|multiplicity|charge|exon|transcript|"
    r"isoform|rank|strand)s?(id|number|no|index)?"
)
_NEARLY_ALL = 0.8
_MANY_ROWS = 0.1
_ROWS_OF_A_SECOND_COMPARISON = 0.4
_BEYOND_CHANCE = 4  # standard deviations
_LEAST_RUN = 3
_POOL = Answer("by", NONE, "pool each name's rows")


@dataclass(frozen=True)
class _Separation:
    """How well one column's labels keep apart the rows that share a name."""

    repeats: int  # the rows that repeat a name
    resolved: int  # those of them that no longer do within a label
    pairs_together: int  # the pairs of rows that share their name and their label
    pairs_by_chance: float

    @classmethod
    def of(cls, keys: Ints, labels: Ints) -> "_Separation":
        sizes = np.bincount(keys)
        sizes_within = np.bincount(_combined(keys, labels))
        shares = np.bincount(labels[sizes[keys] > 1]) / max(sizes[sizes > 1].sum(), 1)
        return cls(
            repeats=len(keys) - len(sizes),
            resolved=len(sizes_within) - len(sizes),
            pairs_together=_pair_count(sizes_within),
            pairs_by_chance=_pair_count(sizes) * float((shares**2).sum()),
        )

    @property
    def is_beyond_chance(self) -> bool:
        avoided = self.pairs_by_chance - self.pairs_together
        return avoided > _BEYOND_CHANCE * sqrt(self.pairs_by_chance)

    @property
    def is_nearly_complete(self) -> bool:
        is_better_than_chance = 2 * self.pairs_together < self.pairs_by_chance
        return is_better_than_chance and self.resolved >= _NEARLY_ALL * self.repeats


class StackFinder:
    """The search for the stacking columns of one frame, given each row's name."""

    def __init__(
        self, frame: Frame, names: Sequence[str], taken: Collection[int], is_whole: bool
    ) -> None:
        self._frame = frame
        self._names = names
        self._free = [column for column in range(frame.width) if column not in taken]
        self._is_whole = is_whole
        self._bait = bait_column(frame, taken)
        self._features = list(filter(self._holds_features, range(frame.width)))

    def stacking_columns(self, tool: Tool, columns: ColumnSet) -> list[int]:
        """List the columns that together label the comparisons, or stop if that is in doubt."""
        chosen = headed(self._frame, tool.by) if self._bait is None else [self._bait]
        if not chosen and tool.assay == AssayKind.PULL_DOWN:
            self._refuse_unheaded_bait()
        keys = _numbered([name or row for row, name in enumerate(self._names)])
        for column in (*chosen, *self._features):
            keys = _combined(keys, self._labels(column))
        repeats = len(keys) - keys.max() - 1
        if (chosen or self._is_whole) and repeats < _MANY_ROWS * len(keys):
            return chosen
        if not chosen and _have_one_test_each(keys, columns):
            return chosen
        candidates = [column for column in self._candidates() if column not in chosen]
        for column in candidates:
            if self._stacks(column, keys, chosen):
                chosen.append(column)
                keys = _combined(keys, self._labels(column))
        if not chosen:
            self._refuse_blocks(candidates, keys, columns)
            self._refuse_unlabelled()
        elif self._bait is None and has_preys(self._frame):
            self._refuse_unknown_bait(chosen[0], candidates)
        return chosen

    def _labels(self, column: int) -> Ints:
        return _numbered(_labels_in(self._frame.columns[column]))

    def _key(self, column: int) -> str:
        return heading_key(self._frame.bare_headings[column])

    def _holds_features(self, column: int) -> bool:
        frame = self._frame
        if frame.is_numeric(column) or not _OF_FEATURES.search(self._key(column)):
            return False
        return len(set(frame.columns[column])) > sqrt(len(frame.lines))

    def _candidates(self) -> list[int]:
        """List the columns that have labels of several rows each, the likeliest first."""
        frame = self._frame
        label_counts = {}
        for column in self._free:
            is_a_verdict = all(map(is_flag, frame.filled(column)))
            if not (is_a_verdict or _WITHIN_A_GENE.fullmatch(self._key(column))):
                label_counts[column] = len(set(frame.columns[column]))

        def promise(column: int) -> tuple[bool, bool, bool, int]:
            key = self._key(column)
            is_sure = bool(_OF_COMPARISONS.fullmatch(key))
            is_likely = bool(_OF_CONDITIONS.search(key))
            return not is_sure, not is_likely, frame.is_numeric(column), label_counts[column]

        rows = len(frame.lines)
        return sorted(
            (c for c, count in label_counts.items() if 2 <= count <= rows / 2), key=promise
        )

    def _stacks(self, column: int, keys: Ints, chosen: list[int]) -> bool:
        if not (chosen or self._is_whole) and self._is_headed_as_comparisons(column):
            return True
        labels = self._labels(column)
        separation = _Separation.of(keys, labels)
        share = separation.resolved / len(keys)
        if chosen and _is_finer(labels, self._labels(chosen[0])):
            # Runs of one bait share some preys, but a further comparison tests most names again.
            return share >= _ROWS_OF_A_SECOND_COMPARISON
        if share < _MANY_ROWS and (chosen or self._is_whole):
            return False
        if separation.is_beyond_chance:
            return separation.is_nearly_complete or share >= 2 * _MANY_ROWS
        if not separation.is_nearly_complete:
            return False
        is_a_condition = bool(_OF_CONDITIONS.search(self._key(column)))
        is_crossed = share >= _ROWS_OF_A_SECOND_COMPARISON and labels.max() < sqrt(len(keys))
        if self._frame.is_numeric(column) and not is_a_condition:
            return is_crossed and not separation.pairs_together
        return is_a_condition or is_crossed or (share >= _MANY_ROWS and _is_in_runs(labels))

    def _is_headed_as_comparisons(self, column: int) -> bool:
        """Tell a heading such as "cluster", or the only one that starts or ends with that word."""
        if _OF_COMPARISONS.fullmatch(self._key(column)):
            return True
        headings = self._frame.bare_headings
        ends = [words_of(heading)[:1] + words_of(heading)[-1:] for heading in headings]
        worded = [at for at, words in enumerate(ends) if any(map(_OF_COMPARISONS.fullmatch, words))]
        return worded == [column]

    def _refuse_blocks(self, candidates: list[int], keys: Ints, columns: ColumnSet) -> None:
        """Stop at labelled blocks of rows that look like tables which were joined."""
        for column in candidates:
            labels = self._labels(column)
            if not _is_in_runs(labels):
                continue
            separation = _Separation.of(keys, labels)
            share_names = separation.is_nearly_complete and separation.resolved > 1
            if share_names or (columns.tests and _start_again(columns.p_values, labels)):
                label = self._frame.labels[column]
                cause = f"In {self._frame.name}, {label} could tell several comparisons apart."
                raise UnclearTableError(cause, [self._answer(column), _POOL])

    def _refuse_unlabelled(self) -> None:
        """Stop where each name has equally many rows, and no id of a guide or a probe says why."""
        frame = self._frame
        uses = Counter(Counter(filter(None, self._names)).values())
        usual, count = max(uses.items(), key=lambda item: item[1], default=(1, 0))
        if usual == 1 or count < max(_NEARLY_ALL * uses.total(), 3):
            return
        texts = [column for column in self._free if not frame.is_numeric(column)]
        has_ids = any(len(set(frame.columns[c])) > _NEARLY_ALL * len(self._names) for c in texts)
        if frame.numeric and not (self._features or has_ids):
            cause = (
                f"Each name has {usual} rows in {frame.name}, as if it held several comparisons."
            )
            raise UnclearTableError(cause, [*map(self._answer, texts), _POOL])

    def _refuse_unknown_bait(self, chosen: int, candidates: list[int]) -> None:
        """Stop where no heading says whether a pull-down's labels are baits or their runs."""
        labels = self._labels(chosen)
        coarser = [column for column in candidates if _is_finer(labels, self._labels(column))]
        if coarser:
            cause = f"{self._frame.name} has preys, and several columns could name their baits."
            raise UnclearTableError(cause, list(map(self._answer, [*coarser, chosen])))

    def _refuse_unheaded_bait(self) -> None:
        """Stop where a pull-down's first column has one label, which may be its bait."""
        if 0 in self._free and len(set(self._frame.filled(0))) == 1:
            cause = f"In {self._frame.name}, {self._frame.labels[0]} could name the bait."
            raise UnclearTableError(cause, [self._answer(0), _POOL])

    def _answer(self, column: int) -> Answer:
        return Answer("by", self._frame.labels[column], self._frame.examples(column))


def _numbered(cells: Sequence[str | int]) -> Ints:
    numbers = {cell: number for number, cell in enumerate(dict.fromkeys(cells))}
    return np.fromiter(map(numbers.__getitem__, cells), np.int64, len(cells))


def _combined(first: Ints, second: Ints) -> Ints:
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]


def _pair_count(sizes: Ints) -> int:
    return int((sizes * (sizes - 1) // 2).sum())


def _have_one_test_each(keys: Ints, columns: ColumnSet) -> bool:
    """Tell whether every name has several rows that repeat one test, as for each group's mean."""
    if not columns.tests or columns.values or np.bincount(keys).min() < 2:
        return False
    tests = np.unique(columns.p_values, return_inverse=True)[1]
    return bool(_combined(keys, tests).max() == keys.max() < 2 * tests.max())


def _is_finer(labels: Ints, groups: Ints) -> bool:
    """Tell whether labels subdivide several groups, with each label inside one of them."""
    return bool(0 < groups.max() < labels.max() == _combined(labels, groups).max())


def _is_in_runs(labels: Ints) -> bool:
    """Tell whether each label's rows stand together."""
    changes = np.count_nonzero(np.diff(labels))
    return bool(changes == labels.max() and np.median(np.bincount(labels)) >= _LEAST_RUN)


def _start_again(p_values: Floats, labels: Ints) -> bool:
    """Tell whether p-values are sorted within each run of labels, and start again with the next."""
    steps = np.diff(p_values)
    is_within = np.diff(labels) == 0
    is_sorted = not (steps[is_within] < 0).any() and (steps[is_within] > 0).sum() >= 10
    return bool(is_sorted and (steps[~is_within] < 0).mean() > 0.5)


def stacked_rows(frame: Frame, columns: Sequence[int]) -> dict[tuple[str, ...], Ints]:
    """Give each comparison's rows by its labels, in the order of their first rows."""
    if not columns:
        return {(): np.arange(len(frame.lines))}
    rows: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    labels_by_column = [_labels_in(frame.columns[column]) for column in columns]
    for row, labels in enumerate(zip(*labels_by_column, strict=True)):
        rows[labels].append(row)
    return {labels: np.array(numbers) for labels, numbers in rows.items()}


def _labels_in(cells: Sequence[str]) -> list[str]:
    """Read cells as labels. One that is written once, over blank cells, holds for them too."""
    with_plain_spaces = {cell: " ".join(cell.split()) for cell in set(cells)}
    labels = [with_plain_spaces[cell] for cell in cells]
    if "" not in with_plain_spaces:
        return labels
    is_written_once = bool(labels[0]) and len(labels) - labels.count("") == len(set(labels)) - 1
    for row, label in enumerate(labels):
        if not label:
            labels[row] = labels[row - 1] if is_written_once else BLANK
    return labels
