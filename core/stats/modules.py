"""Module detection: connected groups in a list, by a degree-matched permutation test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ppiscope.core.arrays import (
    Floats,
    Ints,
    group_max,
    group_sum,
    ratio,
    round_significant,
)
from ppiscope.core.graph.network import Network, join_parts
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.stats.null_model import matched_lists

MAX_P = 0.05
LEVELS = (4, 2, 1, 0.4)  # each keeps the strongest edges, so many for each protein
LARGEST = 150  # a larger part is the whole list's hairball, and no group
RANDOM_LISTS = 999
_NODES_AT_ONCE = 1 << 15  # lists × their length
_CELLS_AT_ONCE = 1 << 20  # lists × the size of the pool
_NEARLY_ALL = 1 - 1e-9


@dataclass(frozen=True)
class FoundGroup:
    """A connected group of a list's proteins that passes the permutation test."""

    members: Ints
    p_value: float  # corrected for every part at every level
    score: float


@dataclass(frozen=True)
class Connectedness:
    """The number of edges among a list's proteins, tested against that of random lists."""

    edges: int
    expected: float
    p_value: float
    proteins: int = 0

    @classmethod
    def of_all(cls, lists: Sequence["Connectedness"]) -> "Connectedness":
        """Pool several lists' tests, with Bonferroni's correction of the least p-value."""
        corrected = [test.p_value * len(lists) for test in lists]
        return cls(
            edges=sum(test.edges for test in lists),
            expected=sum(test.expected for test in lists),
            p_value=min([1.0, *corrected]),
            proteins=sum(test.proteins for test in lists),
        )


class _Parts(NamedTuple):
    """The connected parts at one level. Lone nodes are left out."""

    nodes: Ints
    part_of_node: Ints
    score: Floats  # each part's


def levels_of(network: Network, weights: Floats) -> Ints:
    """Return, per edge, how many of the `LEVELS` keep it."""
    dropped = np.clip(1 - np.array(LEVELS) * network.protein_count / network.edge_count, 0, 1)
    least_weights = np.quantile(weights, dropped, method="lower")
    return np.searchsorted(least_weights, weights, side="right")


class _Search:
    """Scores the connected parts of lists. A *node* is one place in one list."""

    def __init__(self, network: Network, levels: Ints, pool: Ints) -> None:
        self._pool_size = len(pool)
        self._index_in_pool = np.full(network.protein_count, -1)
        self._index_in_pool[pool] = np.arange(len(pool))
        a = self._index_in_pool.take(network.a)
        b = self._index_in_pool.take(network.b)
        pool_edges = np.flatnonzero((a >= 0) & (b >= 0))
        self._a = a[pool_edges]
        self._b = b[pool_edges]
        self._level = levels[pool_edges]
        self._degrees = []  # of the pool's proteins, at each level
        for level in range(len(LEVELS)):
            is_kept = self._level > level
            ends = np.append(self._a[is_kept], self._b[is_kept])
            self._degrees.append(np.bincount(ends, minlength=self._pool_size))

    def _edges_inside(self, lists: Ints) -> tuple[Ints, Ints]:
        """Return every edge that lies in a list, and that list's number.

        Each protein gets a 64-bit mask of the lists that hold it, so one AND tests 64 lists.
        """
        edge_batches = []
        list_batches = []
        for low in range(0, len(lists), 64):
            batch = lists[low : low + 64]
            is_in_list = np.zeros((self._pool_size, 64), dtype=bool)
            is_in_list[batch, np.arange(len(batch))[:, None]] = True
            protein_masks = np.packbits(is_in_list, bitorder="little").view("<u8")
            edge_masks = protein_masks.take(self._a) & protein_masks.take(self._b)
            edges = np.flatnonzero(edge_masks != 0)
            bits = np.unpackbits(edge_masks[edges].view(np.uint8), bitorder="little").view(bool)
            set_bits = np.flatnonzero(bits)
            edge_batches.append(edges[set_bits >> 6])
            list_batches.append(low + (set_bits & 63))
        return np.concatenate(edge_batches), np.concatenate(list_batches)

    def parts(self, lists: Ints) -> tuple[Ints, list[_Parts]]:
        """Return each list's number of edges, and the parts of all the lists at each level."""
        list_count, length = lists.shape
        lists = self._index_in_pool[lists]
        edges, list_of_edge = self._edges_inside(lists)
        edge_counts = np.bincount(list_of_edge, minlength=list_count)

        is_kept = self._level[edges] > 0
        edges = edges[is_kept]
        list_of_edge = list_of_edge[is_kept]
        edge_levels = self._level[edges]
        node_of = np.empty((list_count, self._pool_size), dtype=np.int32)
        node_of[np.arange(list_count)[:, None], lists] = np.arange(lists.size).reshape(lists.shape)
        first = node_of[list_of_edge, self._a[edges]]
        second = node_of[list_of_edge, self._b[edges]]

        levels: list[_Parts] = []
        roots = np.arange(lists.size)
        links = np.zeros(lists.size, dtype=int)
        part_of_root = np.empty(lists.size, dtype=int)
        # Each level has all the edges of the tighter ones, so it only joins their parts.
        for level, degree in reversed(list(enumerate(self._degrees))):
            is_new = edge_levels == level + 1
            roots = join_parts(roots, first[is_new], second[is_new])
            links += np.bincount(np.append(first[is_new], second[is_new]), minlength=lists.size)
            nodes = np.flatnonzero(links)
            node_roots = roots[nodes]
            part_of_root[nodes] = np.cumsum(node_roots == nodes) - 1
            part_of = part_of_root[node_roots]
            degrees = degree[lists]
            list_shares = degrees.sum(axis=1) / max(degree.sum(), 1)
            node_degrees = degrees.ravel()[nodes]
            scores = _scores(part_of, links[nodes], node_degrees, list_shares[nodes // length])
            levels.insert(0, _Parts(nodes, part_of, scores))
        return edge_counts, levels


def _scores(part_of: Ints, links: Ints, degrees: Ints, list_share: Floats) -> Floats:
    """Score each part by its bulk, times the surprise that so many of its edges stay inside it.

    A few of a ribosome's many subunits are linked in any list, but most of their edges lead out.
    Each node has its `links` in the list, its degree, and the chance that an edge ends in its list.
    """
    sizes = np.bincount(part_of)
    inner = np.bincount(part_of, links) / 2
    chance = group_sum(part_of, list_share, len(sizes)) / sizes
    staying = np.minimum(ratio(2 * inner, np.bincount(part_of, degrees)), _NEARLY_ALL)
    scored = np.flatnonzero((staying > chance) & (sizes <= LARGEST))
    staying = staying[scored]
    chance = chance[scored]
    leaving = (1 - staying) / staying * np.log((1 - staying) / (1 - chance))
    scores = np.zeros(len(sizes))
    scores[scored] = np.sqrt((sizes - 1) * inner)[scored] * (np.log(staying / chance) + leaving)
    return round_significant(scores)


def find_groups(
    network: Network,
    edge_levels: Ints,
    proteins: Ints,
    pool: Ints,
    seed: int,
    monitor: Monitor = SILENT,
) -> tuple[list[FoundGroup], Connectedness]:
    """Find a list's connected groups by a permutation test, and return them by rising p-value.

    The random lists are drawn from `pool`, which must hold `proteins`.
    """
    if len(proteins) < 2:
        return [], Connectedness(0, 0, 1)
    search = _Search(network, edge_levels, pool)
    real_list = proteins[None]
    [edges], levels = search.parts(real_list)
    # The real list counts as one of the draws, so no p-value is 0.
    edge_counts = [np.array([edges])]
    best_scores = [_best_scores(levels, real_list)]

    random_lists = matched_lists(network.degree, pool, proteins, RANDOM_LISTS, seed)
    most_lists = min(_NODES_AT_ONCE // len(proteins), _CELLS_AT_ONCE // len(pool))
    batch_size = 64 * max(most_lists // 64, 1)
    for done in range(0, RANDOM_LISTS, batch_size):
        monitor.step("Comparing with random lists", done, RANDOM_LISTS)
        batch = random_lists[done : done + batch_size]
        random_counts, random_levels = search.parts(batch)
        edge_counts.append(random_counts)
        best_scores.append(_best_scores(random_levels, batch))

    all_counts = np.concatenate(edge_counts)
    connectedness = Connectedness(
        edges=int(edges),
        expected=float(all_counts[1:].mean()),
        p_value=float(np.mean(all_counts >= edges)),
        proteins=len(proteins),
    )
    p_values = _p_values(levels, np.hstack(best_scores))
    return _choose_groups(proteins, levels, p_values), connectedness


def _best_scores(levels: list[_Parts], lists: Ints) -> Floats:
    """Return the best score of each list, in a row for each level."""
    list_count, length = lists.shape
    rows = []
    for parts in levels:
        list_of_node = parts.nodes // length
        rows.append(group_max(list_of_node, parts.score[parts.part_of_node], list_count))
    return np.array(rows)


def _p_values(levels: list[_Parts], best_scores: Floats) -> list[Floats]:
    """Return each part's p-value, corrected over all levels by the min-P method.

    It is the share of lists in which some part, at some level, is as rare as this one.
    """
    ordered = np.sort(best_scores, axis=1)

    def lists_as_good(level: int, scores: Floats) -> Ints:
        return np.asarray(ordered.shape[1] - np.searchsorted(ordered[level], scores))

    by_level = [lists_as_good(level, scores) for level, scores in enumerate(best_scores)]
    rarest = np.sort(np.min(by_level, axis=0))
    return [
        np.searchsorted(rarest, lists_as_good(level, parts.score), side="right") / len(rarest)
        for level, parts in enumerate(levels)
    ]


def _choose_groups(
    proteins: Ints, levels: list[_Parts], p_values: list[Floats]
) -> list[FoundGroup]:
    """Choose the groups among the parts that pass, from the tightest level out.

    A part replaces a lone group within it that it outscores. Several groups in it stay apart.
    """
    groups: list[FoundGroup] = []  # their members are places in the list, until the end
    for parts, p_value in reversed(list(zip(levels, p_values, strict=True))):
        for part in np.flatnonzero(p_value <= MAX_P).tolist():
            members = parts.nodes[parts.part_of_node == part]
            candidate = FoundGroup(members, float(p_value[part]), float(parts.score[part]))
            contained = [group for group in groups if group.members[0] in members]
            if not contained:
                groups.append(candidate)
            elif len(contained) == 1 and candidate.score > contained[0].score:
                groups = [group for group in groups if group is not contained[0]]
                groups.append(candidate)
    groups.sort(key=lambda group: (group.p_value, -group.score, group.members[0]))
    return [replace(group, members=proteins[group.members]) for group in groups]
