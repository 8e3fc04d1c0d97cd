"""Clusters of the whole network, named by GO."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ppiscope.analysis.clusters.compute import Arrays, described_clusters
from ppiscope.analysis.clusters.filter import ClusterFilter
from ppiscope.analysis.clusters.records import BestTerm, Cluster, KnownComplex
from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term, ids, symbols
from ppiscope.analysis.enrichment.results import Origin
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.analysis.gene_sets.group_names import GroupName
from ppiscope.analysis.names.find import ProteinLike, find_protein
from ppiscope.core.arrays import Ints, Ragged, best_first
from ppiscope.core.errors import PpiscopeError, UsageError
from ppiscope.core.methods.base import Clustering
from ppiscope.core.methods.clustering.copies import originals
from ppiscope.core.methods.clustering.novelty import STATUSES
from ppiscope.core.methods.clustering.refined import Refined
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import ASPECTS
from ppiscope.data.export.table import Column, Table
from ppiscope.data.store import cache
from ppiscope.present.drawing.figures.content import NetworkFigure
from ppiscope.present.network import NamedGroup, OldNetworkResult, Part, Subnetwork
from ppiscope.present.presenter import NETWORKS, Section
from ppiscope.present.request import Request

MOST_DRAWN = 20
_CIRCULAR_P = "GO weights made these clusters, so the p columns only rank terms and are no test."


@dataclass(frozen=True, eq=False, repr=False)
class Clusters(OldNetworkResult):
    dataset: Dataset
    settings: Clustering
    arrays: dict[str, Ints]
    around: Protein | None = None
    cluster_filter: ClusterFilter = field(default_factory=ClusterFilter)
    is_whole: bool = True  # False for those found so far
    unfolded: frozenset[int] | None = None  # unless None, only these clusters list their copies

    @cached_property
    def members(self) -> Ragged:
        return Ragged(self.arrays["starts"], self.arrays["members"], self.dataset.network_size)

    @cached_property
    def _extras(self) -> Ragged:
        return Ragged(self.arrays["extra_starts"], self.arrays["extra"], self.members.width)

    @cached_property
    def _around(self) -> list[int]:
        if self.around is None:
            return list(range(len(self.members)))
        return [int(i) for i in self.members.owners()[self.members.values == self.around.number]]

    @cached_property
    def _passing(self) -> list[int]:
        keep, sizes, within = self.cluster_filter, self.members.lengths, self.arrays["within"]
        passing = [index for index in self._around if keep.admits_size(sizes[index])]
        if keep.outermost:
            passing = [index for index in passing if not within[index]]
        if keep.match or keep.status:
            passing = [index for index in passing if keep.admits(self._cluster(index))]
        return passing

    @cached_property
    def _heads(self) -> dict[int, int]:
        """For each core or folded near-copy, the cluster that it is listed under."""
        passing, within = set(self._passing), self.arrays["within"].tolist()
        if not self.settings.finds_cores:
            if self.unfolded is None:
                return {}
            original = originals(self.members, np.array(self._passing, dtype=int)).tolist()
            return {index: original[index] for index in passing if original[index] != index}
        return {index: within[index] - 1 for index in passing if within[index] - 1 in passing}

    def _sort_key(self, index: int) -> tuple[object, ...]:
        size = int(self.members.lengths[index])
        merit: tuple[object, ...] = ()
        if self.cluster_filter.sort == "size":
            merit = (-size,)
        elif self.cluster_filter.sort == "status":
            merit = (STATUSES.index(self._cluster(index).status),)
        elif self.cluster_filter.sort == "name":
            cluster = self._cluster(index)
            merit = cluster.named_for is None, cluster.name.casefold()
        return size == 2, *merit, index

    @cached_property
    def order(self) -> list[int]:
        """The indices of the clusters that pass the filter, as they are listed."""
        keys = {index: self._sort_key(index) for index in self._passing}

        def place(index: int) -> tuple[object, ...]:
            head = self._heads.get(index, index)
            return keys[head], head != index, keys[index]

        is_folded = self.unfolded is not None and not self.settings.finds_cores
        hidden = {
            i
            for i, head in self._heads.items()
            if is_folded and head + 1 not in (self.unfolded or ())
        }
        return sorted(keys.keys() - hidden, key=place)

    @cached_property
    def copies(self) -> Counter[int]:
        """By a cluster's number: how many near-copies fold under it."""
        heads = () if self.settings.finds_cores else self._heads.values()
        return Counter(head + 1 for head in heads)

    def folded(self, unfolded: frozenset[int] | None = frozenset()) -> "Clusters":
        """With near-copies left out, but for those of the clusters with these numbers."""
        return replace(self, unfolded=unfolded)

    @property
    def passing_count(self) -> int:
        """With the near-copies that are folded away."""
        return len(self._passing)

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, position: int) -> Cluster:
        return self._cluster(self.order[position])

    def listed_under(self, position: int) -> Cluster | None:
        """The complex above it in the list, if it is one of that complex's cores."""
        head = self._heads.get(self.order[position])
        return None if head is None else self._cluster(head)

    def _cluster(self, index: int) -> Cluster:
        arrays, known = self.arrays, int(self.arrays["known"][index])
        best_terms = {}
        for aspect in ASPECTS:
            term, p_value, holders = (
                arrays[f"{aspect}_{part}"].item(index) for part in ("term", "p", "holders")
            )
            if term >= 0:
                best_terms[aspect] = BestTerm(self.dataset.term(term), p_value, holders)
        name, holders = int(arrays["name_term"][index]), int(arrays["name_holders"][index])
        return Cluster(
            index + 1,
            tuple(map(self.dataset.protein, self.members[index].tolist())),
            float(arrays["density"][index]),
            int(arrays["within"][index]) or None,
            best_terms,
            GroupName(self.dataset.term(name), holders) if name >= 0 else None,
            self.dataset.term(known) if known >= 0 else None,
            tuple(map(self.dataset.protein, self._extras[index].tolist())),
        )

    def all(self) -> list[Cluster]:
        return [self[position] for position in range(len(self))]

    def holding(self, protein: ProteinLike | None) -> "Clusters":
        return replace(self, around=find_protein(self.dataset, protein) if protein else None)

    def filtered(self, cluster_filter: ClusterFilter) -> "Clusters":
        return replace(self, cluster_filter=cluster_filter)

    def network_of(self, clusters: Sequence[Cluster]) -> Subnetwork:
        """The clusters' members, best connected first, each marked with its clusters."""
        weights, network = self.settings.weights(self.dataset.evidence), self.dataset.network
        held: defaultdict[int, list[Cluster]] = defaultdict(list)
        for cluster in clusters:
            for protein in cluster.members:
                held[protein.number].append(cluster)
        members = np.array(sorted(held), dtype=int)
        edges = network.edges_among(members)
        ends = np.append(network.a[edges], network.b[edges])
        inner = np.bincount(ends, np.tile(weights[edges], 2), network.protein_count)[members]
        columns: list[Column[Protein]] = [
            Column("cluster", int, lambda protein: held[protein.number][0].number),
            Column("cluster_name", str, lambda protein: held[protein.number][0].name),
            Column("clusters", list, lambda protein: [str(c.number) for c in held[protein.number]]),
        ]
        title = f"{len(clusters)} clusters"
        if len(clusters) == 1:
            title = f"Cluster {clusters[0].number}: {clusters[0].name}"
        ordered = members[best_first(inner.astype(float))]
        return Subnetwork(
            self.dataset,
            title,
            ordered,
            self.settings,
            weights,
            columns=columns,
            named_groups=_outlined(clusters),
            group_meaning="cluster",
        ).without(self.avoided)

    @cached_property
    def network(self) -> Subnetwork:
        return self.network_of(self.all())

    def part(self, cluster: Cluster) -> Part:
        whole = self.avoiding(()).filtered(ClusterFilter()).folded(None)
        network = whole.network_of([cluster])
        around = self.around or network.protein(0)
        return Part(self.dataset, whole.holding(around), cluster.number, network)

    @property
    def subject(self) -> str:
        return self.around.symbol if self.around else ""

    def sections(self) -> list[Section]:
        if not self.is_whole:
            raise PpiscopeError("The clusters are still being found.", "Wait for the rest.")
        formats = NETWORKS if len(self) <= MOST_DRAWN else (".graphml",)
        return [
            self.as_section("clusters", "Clusters"),
            self.as_section("cluster-network", "Network", formats),
        ]

    def table(self) -> Table:
        columns: list[Column[Cluster]] = [
            Column("cluster", int, lambda cluster: cluster.number),
            Column("size", int, lambda cluster: len(cluster.members)),
            Column("density", float, lambda cluster: cluster.density),
            Column("name", str, lambda cluster: cluster.name),
            Column("members", list, lambda cluster: ids(cluster.members), is_minor=True),
            Column("symbols", list, lambda cluster: symbols(cluster.members)),
            Column("within", int, lambda cluster: cluster.within),
        ]
        for aspect in ASPECTS:
            columns += _best_term_columns(aspect)
        known: Column[Term] = Column("known", str, lambda term: term.name, is_minor=True)
        columns += [
            known.through(lambda cluster: cluster.known),
            Column("status", str, lambda cluster: cluster.status),
            Column("extra", list, lambda cluster: symbols(cluster.extra), is_minor=True),
        ]
        return Table(columns, self.all())

    def figure(self) -> NetworkFigure:
        if not 0 < len(self) <= MOST_DRAWN:
            raise UsageError(f"Cannot draw {len(self)} clusters.", "Choose some with `around=`.")
        return super().figure()

    def request(self) -> Request:
        around = self.around.id if self.around else None
        options = {**self.settings.record(), "around": around, **self.cluster_filter.options()}
        return Request("cluster", (), options | self.avoid_option)

    @cached_property
    def known_around(self) -> list[KnownComplex]:
        """The known complexes that hold the chosen protein, smallest first."""
        if not self.around:
            return []
        library = complex_library(self.dataset)
        sets, protein = library.sets, self.dataset.protein
        indices = sorted(sets.memberships[self.around.number].tolist(), key=sets.sizes.item)
        return [
            KnownComplex(library.term(index), tuple(map(protein, sets.members[index].tolist())))
            for index in indices
        ]

    def notes(self) -> list[str]:
        names = "; ".join(known.term.name for known in self.known_around)
        if not (self.around and names):
            return self.own_notes()
        return [*self.own_notes(), f"Known complexes of {self.around.symbol}: {names}."]

    def own_notes(self) -> list[str]:
        """The notes on the clusters alone, without the known complexes."""
        if not len(self) and self._around:
            return [f"No cluster passes the filter: {self.cluster_filter.summary()}."]
        if not len(self):
            subject = f"No cluster holds {self.around.symbol}" if self.around else "No clusters"
            return [f"{subject} with these settings. A lower tightness (T_in) gives more."]
        library = complex_library(self.dataset)
        notes = [f"The status compares each cluster with {len(library.sets):,} {library.title}."]
        if Origin.of_method(self.settings) == Origin.GO:
            notes.append(_CIRCULAR_P)
        return notes


def _outlined(clusters: Sequence[Cluster]) -> list[NamedGroup]:
    """Outline the clusters. None may overlap, so a protein goes to the first that has it."""
    taken: set[Protein] = set()
    groups = []
    for cluster in clusters:
        untaken = [protein for protein in cluster.members if protein not in taken]
        if 2 * len(untaken) > len(cluster.members):
            part = "" if len(untaken) == len(cluster.members) else " (part)"
            groups.append(NamedGroup(cluster.name + part, untaken))
            taken.update(untaken)
    return groups if len(clusters) > 1 else []


def _best_term_columns(aspect: str) -> list[Column[Cluster]]:
    columns: list[Column[BestTerm]] = [
        Column(f"{aspect.lower()}_term", str, lambda best: best.term.id, is_minor=True),
        Column(f"{aspect.lower()}_p", float, lambda best: best.p_value, is_minor=True),
    ]
    return [column.through(lambda cluster: cluster.best_terms.get(aspect)) for column in columns]


def cluster(
    dataset: Dataset,
    settings: Clustering | None = None,
    around: ProteinLike | None = None,
    *,
    monitor: Monitor = SILENT,
) -> Clusters:
    """Find protein complexes in the whole network. The result is cached.

    Every method grows clusters from seeds. `Oiip` is that of Xu, Lin and Yang (2011), and `Ipca`
    is its parent, which uses no GO.

    Args:
        dataset: An open dataset.
        settings: The method and its settings; by default `Refined()`.
        around: Keep only the clusters that hold this protein.
        monitor: Takes progress, and can cancel. Its `preview` gets the clusters found so far.

    Returns:
        The clusters, best first, each before its cores, and pairs last. Index it, or call `all()`.
        `filtered` takes a `ClusterFilter`.

    Example:
        >>> cluster(human, around="ARPC2")[0].name
        'Arp2/3 protein complex'
    """
    chosen = settings or Refined()
    protein = find_protein(dataset, around) if around else None
    key = cache.result_key("clusters", chosen)

    def preview(arrays: Arrays) -> None:
        if monitor.preview:
            monitor.preview(Clusters(dataset, chosen, arrays, protein, is_whole=False))

    wanted = preview if monitor.preview else None
    arrays = dataset.cached(key, lambda: described_clusters(dataset, chosen, monitor, wanted))
    return Clusters(dataset, chosen, arrays, protein)
