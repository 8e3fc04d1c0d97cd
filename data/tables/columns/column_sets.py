"""Sorting a table's columns into comparisons that stand side by side.

The columns of its best kind of test say how many comparisons there are. With only one, no label
matters. With several, each other column joins one by its label, or else by its order.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_

import numpy as np

from ppiscope.core.arrays import Bools, Floats, Ints
from ppiscope.data.tables.cells.frame import Frame, heading_key
from ppiscope.data.tables.columns.agreement import nearest, order_rows_alike, rank_correlation
from ppiscope.data.tables.columns.known_columns import KnownColumn
from ppiscope.data.tables.columns.roles import Roles
from ppiscope.data.tables.columns.tools import SCORE_CUTS
from ppiscope.data.tables.role_words import ColumnRole, Preference

Label = tuple[str, ...]

_TAILS = {
    "neg": "pos",
    "synth": "supp",
    "down": "up",
    "depleted": "enriched",
    "less": "greater",
    "depletion": "enrichment",
    "negative": "positive",
}
_MOST_IN_BOTH_TAILS = 0.1
# These words say how a figure was made, and are left out of the names of comparisons.
_METHOD_WORDS = re.compile(
    r"student|welch|s|t|t?test|moderated|abundance|ratio|avg|average|mean|shrunk(en)?|nominal"
)
_DERIVED_FIGURES = re.compile(
    r"se|sd|std(err|ev)?|error|var|variability|variance|cv|ci|lower|upper|abs|absolute|max|min|"
    r"counts?|rank|weight|threshold|cutoff"
)


@dataclass(frozen=True)
class ColumnSet:
    """The columns of one comparison. Two tails of one test give two of each, the fall's first."""

    name: str = ""
    tests: list[KnownColumn] = field(default_factory=list)
    raw_p: list[KnownColumn] = field(default_factory=list)
    members: list[KnownColumn] = field(default_factory=list)  # all that belong to it
    values: list[KnownColumn] = field(default_factory=list)
    signs: KnownColumn | None = None  # it says up or down, beside a value that is only a size
    possible_values: list[KnownColumn] = field(default_factory=list)  # if its value is in doubt
    names: int | None = None  # its own column of names, where whole tables stand side by side

    @property
    def indices(self) -> set[int]:
        return {member.column for member in (*self.members, *self.tests)}

    @property
    def p_values(self) -> Floats:
        """Each row's finest measure of significance, the least being the most significant."""
        return self.p_values_in(slice(None))

    def p_values_in(self, rows: Ints | slice) -> Floats:
        by_tail = [test.significance[rows] for test in self.raw_p or self.tests]
        return np.asarray(np.fmin.reduce(by_tail))

    @property
    def passes(self) -> Bools:
        """Whether each row passes the usual threshold of either tail, as its cells stand."""
        return np.asarray(np.any([test.passes for test in self.tests], axis=0))

    def rises_in(self, rows: Ints | slice) -> Bools:
        """Tell in which rows the second tail is the more significant. Raw p-values break ties."""
        fall, rise = (test.numbers[rows] for test in self.tests)
        if len(self.raw_p) < 2:
            return rise < fall
        raw_fall, raw_rise = (test.numbers[rows] for test in self.raw_p)
        return np.where(fall == rise, raw_rise < raw_fall, rise < fall)

    def find(self, frame: Frame, name: str) -> int | None:
        """Find a column. For one of several comparisons, logFC also means its own logFC_A."""
        if name in frame.by_label:
            return frame.by_label[name]
        for member in self.members:
            if heading_key(frame.headings[member.column]) == heading_key(name):
                return member.column
        spellings = (f"{name} {self.name}", f"{self.name} {name}", name)
        return next((column for column in map(frame.find, spellings) if column is not None), None)

    def column(self, frame: Frame, name: str) -> int:
        found = self.find(frame, name)
        return frame.column(name) if found is None else found


def tested_sets(roles: Roles) -> list[ColumnSet]:
    """Make a set for each comparison that has a test. Its value is not chosen yet."""
    leaders = _leading_tests(roles)
    members = {leader: [leader] for leader in leaders}
    others = [column for column in (*roles.tests, *roles.values) if column not in members]
    for same_role in _grouped(others, lambda column: column.role).values():
        for column, leader in _paired(same_role, leaders).items():
            members[leader].append(column)
    sets = [
        ColumnSet(name, [leader], _best_raw_p(members[leader]), members[leader])
        for leader, name in zip(leaders, comparison_names(leaders), strict=True)
    ]
    return _with_tails_joined(sets, roles.tool.has_tails)


def most_preferred(columns: Sequence[KnownColumn]) -> list[KnownColumn]:
    """Keep the columns of the best kind. A plain p-value beats its logarithm."""

    def kind(column: KnownColumn) -> tuple[int, int, bool]:
        place = SCORE_CUTS.index(column.cut) if column.cut else column.words.preference
        return column.role, place, bool(column.words.log_base)

    best = min(map(kind, columns), default=None)
    return [column for column in columns if kind(column) == best]


def is_derived_figure(value: KnownColumn, label: Label = ()) -> bool:
    """Tell whether a value's words, beyond this label, name an error or a bound, as lfcSE does."""
    extra_words = Counter(value.words.label) - Counter(label)
    return any(map(_DERIVED_FIGURES.fullmatch, extra_words))


def are_alike(columns: Sequence[KnownColumn]) -> bool:
    """Tell whether columns hold the same numbers, but for rounding."""
    first = columns[0].numbers
    return all(np.allclose(first, other.numbers, rtol=1e-2, equal_nan=True) for other in columns)


def _best_raw_p(columns: list[KnownColumn]) -> list[KnownColumn]:
    raw = [column for column in columns if column.role == ColumnRole.RAW_P]
    return most_preferred(raw)[:1]


def _leading_tests(roles: Roles) -> list[KnownColumn]:
    """List one test for each comparison: those of the best kind, and any that stand apart."""
    leaders = most_preferred(roles.tests)
    labels = {leader.words.label for leader in leaders}
    labels_with_a_change = {value.words.label for value in roles.values if value.role.is_change}
    lesser = [test for test in roles.tests if test.words.label not in labels]
    apart = []
    for label, tests in _grouped(lesser, lambda test: test.words.label).items():
        test = most_preferred(tests)[0]
        has_a_change = bool(label) and label in labels_with_a_change
        if test.role == ColumnRole.VERDICT or test.words.preference == Preference.UNSURE:
            continue
        if not (has_a_change or test.role == leaders[0].role == ColumnRole.ADJUSTED_P):
            continue
        neighbours = nearest(leaders, test.column, lambda leader: leader.column)
        if not any(order_rows_alike(test.significance, n.significance) for n in neighbours):
            apart.append(test)
    same_role = [test for test in apart if test.role == leaders[0].role]
    valued = [test for test in (*leaders, *apart) if test.words.label in labels_with_a_change]
    # A lone test with a value is no comparison beside a flag that has none: the flag is its own.
    leaders += apart if len(valued) > 1 else same_role
    return sorted(leaders, key=lambda leader: leader.column)


def _paired(
    columns: list[KnownColumn], leaders: list[KnownColumn]
) -> dict[KnownColumn, KnownColumn]:
    """Give columns of one role each its leader: by label, by what differs in it, or by order."""
    if len(leaders) == 1:
        return dict.fromkeys(columns, leaders[0])
    pairs: dict[KnownColumn, KnownColumn] = {}
    for labels_of in (_labels, _distinguishing_labels):
        leaders_by_label = _grouped(leaders, labels_of(leaders).__getitem__)
        for label, alike in _grouped(columns, labels_of(columns).__getitem__).items():
            owners = leaders_by_label.get(label, [])
            if len(owners) == 1:
                owners = owners * len(alike)
            if len(owners) == len(alike):
                pairs |= dict(zip(alike, owners, strict=True))
        if len(set(pairs.values())) == len(leaders):
            return pairs
    served = set(pairs.values())
    lacking = [leader for leader in leaders if leader not in served]
    unpaired = most_preferred([column for column in columns if column not in pairs])
    if len(unpaired) == len(lacking):
        return pairs | dict(zip(unpaired, lacking, strict=True))
    return pairs


def _labels(columns: list[KnownColumn]) -> dict[KnownColumn, Label]:
    return {column: column.words.label for column in columns}


def _distinguishing_labels(columns: list[KnownColumn]) -> dict[KnownColumn, Label]:
    """Give each column's label, less the words that all of these columns have."""
    shared = _shared_words(columns)
    return {
        column: tuple(sorted((Counter(column.words.label) - shared).elements()))
        for column in columns
    }


def _shared_words(columns: list[KnownColumn]) -> Counter[str]:
    return reduce(and_, (Counter(column.words.label) for column in columns))


def _grouped(
    columns: Iterable[KnownColumn], key: Callable[[KnownColumn], Hashable]
) -> dict[Hashable, list[KnownColumn]]:
    groups = defaultdict(list)
    for column in columns:
        groups[key(column)].append(column)
    return groups


def _with_tails_joined(sets: list[ColumnSet], is_known_to_have_tails: bool) -> list[ColumnSet]:
    by_label = {columns.tests[0].words.label: columns for columns in sets}
    joined: dict[KnownColumn, ColumnSet | None] = {}
    for label, fall in by_label.items():
        for position, word in enumerate(label):
            other_label = (*label[:position], _TAILS.get(word, ""), *label[position + 1 :])
            rise = by_label.get(other_label)
            if rise and (is_known_to_have_tails or _are_tails(fall, rise)):
                name = " ".join(label[:position] + label[position + 1 :])
                joined[fall.tests[0]] = _as_one(name, fall, rise)
                joined[rise.tests[0]] = None
    kept = (joined.get(columns.tests[0], columns) for columns in sets)
    return [columns for columns in kept if columns]


def _are_tails(fall: ColumnSet, rise: ColumnSet) -> bool:
    """Tell two tails of one test, which oppose each other, from two comparisons."""
    changes = [
        most_preferred([member for member in columns.members if member.role.is_change])[:1]
        for columns in (fall, rise)
    ]
    if all(changes) and not are_alike([*changes[0], *changes[1]]):
        return False
    falls, rises = (columns.tests[0].passes for columns in (fall, rise))
    have_few_in_common = (falls & rises).sum() <= _MOST_IN_BOTH_TAILS * (falls | rises).sum()
    correlation = rank_correlation(fall.p_values, -rise.p_values)
    are_opposed = correlation.rho > 0 or not correlation.is_known
    return bool(have_few_in_common and are_opposed)


def _as_one(name: str, fall: ColumnSet, rise: ColumnSet) -> ColumnSet:
    raw_p = [*fall.raw_p, *rise.raw_p] if fall.raw_p and rise.raw_p else []
    tests = [*fall.tests, *rise.tests]
    return replace(fall, name=name, tests=tests, raw_p=raw_p, members=fall.members + rise.members)


def comparison_names(leaders: list[KnownColumn]) -> list[str]:
    """Name each comparison by its label, as its heading writes it."""
    shared = _shared_words(leaders)
    names = [_written_label(leader, shared) for leader in leaders]
    uses = Counter(names)
    seen = Counter[str]()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} {seen[name]}" if uses[name] > 1 else name)
    return distinct


def _written_label(leader: KnownColumn, shared: Counter[str]) -> str:
    heading = leader.frame.bare_headings[leader.column]
    words = zip(leader.words.label, leader.words.label_spans, strict=True)
    spans = [span for word, span in words if not (word in shared and _METHOD_WORDS.fullmatch(word))]
    if not spans:
        return heading or leader.label
    start, end = spans[0][0], spans[-1][1]
    is_a_suffix_of_r_or_excel = re.search(r"[A-Za-z](\.|\.{3})?$", heading[:start]) is not None
    if heading[start:end].isdecimal() and is_a_suffix_of_r_or_excel:
        return heading
    return re.sub(r"[()\[\]]", "", heading[start:end])
