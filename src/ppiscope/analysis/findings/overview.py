"""A long list as a small network, with one node for each group."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, numbers_of, symbols
from ppiscope.analysis.findings.groups import Group
from ppiscope.present.drawing.layout.scene import MOST_NODES, Scene
from ppiscope.present.drawing.terminal.picture import Picture

LEAST_HITS = 100  # from which a picture of the proteins themselves is no use
LEAST_GROUPS = 4  # fewer would stand in an empty picture
_LONGEST_NAME = 24
_FEW = 6  # groups, whose names may be twice as long
_LEAST_EXCESS = 1.5  # times the interactions that two groups' degrees would give


@dataclass(frozen=True, eq=False)
class Overview:
    dataset: Dataset
    all_groups: list[Group] = field(repr=False)
    hit_count: int

    @property
    def groups(self) -> list[Group]:
        return self.all_groups[:MOST_NODES]

    def protein(self, node: int) -> Protein:
        """The member that stands for a group."""
        return self.groups[node].members[0]

    @cached_property
    def scene(self) -> Scene:
        network, count = self.dataset.network, len(self.groups)
        node_of = np.full(network.protein_count, -1)
        for node, group in enumerate(self.groups):
            node_of[numbers_of(group.members)] = node
        members = np.flatnonzero(node_of >= 0)
        edges = network.edges_among(members)
        between = np.zeros((count, count))
        np.add.at(between, (node_of[network.a[edges]], node_of[network.b[edges]]), 1)
        between += between.T
        degrees = np.bincount(node_of[members], network.degree[members])
        excess = between / (np.outer(degrees, degrees) / (2 * network.edge_count))
        a, b = np.nonzero(np.triu((between > 1) & (excess >= _LEAST_EXCESS), 1))
        values = np.array([group.mean_value for group in self.groups], dtype=float)
        longest = 2 * _LONGEST_NAME if count <= _FEW else _LONGEST_NAME
        labels = [_label(group, longest) for group in self.groups]
        return Scene(labels, np.full(count, np.nan), 0, a, b, excess[a, b], values=values)

    def caption(self, picture: Picture) -> str:
        grouped, total = sum(len(group.members) for group in self.all_groups), self.hit_count
        caption = f"Overview: {len(self.all_groups)} groups hold {grouped:,} of {total:,} hits"
        named = sum(box.width > 1 for box in picture.boxes.values())
        if named < len(self.groups):
            caption += f" ({len(self.groups) - named} need zooming)"
        return caption


def _label(group: Group, longest: int) -> str:
    name = group.term.name if group.term else " ".join(symbols(group.members[:2]))
    if len(name) > longest or not group.term:
        name = f"{name[: longest - 1].rstrip()}…"
    return f"{name} ({len(group.members)})"
