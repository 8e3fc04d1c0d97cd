"""A dataset as the input of a build: as its base, or as one of its networks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ppiscope.core.arrays import Ints
from ppiscope.core.errors import InputError
from ppiscope.data.build.assembly import MERGED
from ppiscope.data.build.resolver import Resolver, plain
from ppiscope.data.formats.build_log import BuildLog
from ppiscope.data.formats.go.annotations import Annotations
from ppiscope.data.formats.go.obo import Ontology
from ppiscope.data.formats.networks.interactions import Interactions
from ppiscope.data.names.orthology import Orthology
from ppiscope.data.names.records import Kind, Record
from ppiscope.data.names.species import carried_species, taxon_named
from ppiscope.data.store import contents, lookups
from ppiscope.data.store.annotations import AnnotationTable
from ppiscope.data.store.file import Store
from ppiscope.data.store.name_index import foreign_names


@dataclass(frozen=True)
class Base:
    store: Store
    table: AnnotationTable

    @classmethod
    def open(cls, path: Path) -> "Base":
        store = Store(path)
        return cls(store, AnnotationTable.load(store))

    @property
    def carried_species(self) -> list[str]:
        manifest = self.store.manifest
        return carried_species(manifest.species, manifest.orthologue_species)

    def ontology(self, log: BuildLog) -> Ontology:
        log.sources += self.store.manifest.sources_of("ontology")
        log.counts["GO terms"] = len(self.table.dag)
        return contents.ontology(self.store, self.table)

    def proteins(self, log: BuildLog) -> tuple[Annotations, Resolver]:
        """The base's annotations, and a resolver whose first genes are its proteins, in order."""
        table, genes, manifest = self.table, contents.genes(self.store), self.store.manifest
        log.sources += manifest.sources_of("annotations") + manifest.sources_of("aliases")
        log.counts["annotation rows kept"] = len(table.term)
        rows = np.bincount(table.protein, minlength=len(genes)).tolist()
        for gene, count in zip(genes, rows, strict=True):
            gene.annotation_rows = count
        records = [Record(gene.id) for gene in genes]
        taxon, groups = taxon_named(manifest.species), contents.curated_groups(self.store)
        annotations = Annotations(
            records, table.protein, table.term, table.evidence, table.codes, taxon, groups
        )
        return annotations, Resolver(annotations, genes)

    def lend_names(self, resolver: Resolver, log: BuildLog) -> Ints:
        """Give the resolver each gene and name that it lacks, and return each protein's gene."""
        genes, numbers = contents.genes(self.store), []
        lacking = {
            name
            for gene in genes
            for name in gene.names
            if not any(claim.spelling == name for claim in resolver.claims(name))
        }
        for gene in genes:
            match = resolver.match(Record(gene.id, gene.symbol))
            is_sure = match and len(match.genes) == 1 and match.kind != Kind.SYNONYM
            record = Record(gene.id, gene.symbol, gene.description)
            numbers.append(match.genes[0] if match and is_sure else resolver.add_gene(record))
        for gene, number in zip(genes, numbers, strict=True):
            resolver.genes[number].is_kept = True
            for name, kind in gene.names.items():
                if name in lacking:
                    resolver.name(number, name, Kind.ALIAS if kind == Kind.SYMBOL else kind)
        log.sources += self.store.manifest.sources_of("aliases")
        return np.array(numbers)

    def carry_over(self, nodes: list[Record], resolver: Resolver, stated_species: str) -> str:
        """Rename another species' genes to their orthologues, as in a list, and say so."""
        manifest, foreign = self.store.manifest, foreign_names(self.store)
        names = [plain(node.id) for node in nodes]
        foreign.prefetch(names)
        orthology = Orthology(
            manifest.species, manifest.orthologue_species, resolver.claims, foreign.__getitem__
        )
        if not (species := stated_species or orthology.species_of(names)):
            return ""
        carried = 0
        for node, name in zip(nodes, names, strict=True):
            numbers = orthology.orthologues(name, species) or orthology.namesakes(name, species)
            symbols = {resolver.genes[number].symbol for number in numbers}
            carried += len(symbols) == 1
            node.id = symbols.pop() if len(symbols) == 1 else f"{node.id} ({species})"
        return (
            f"these are {species} genes; {carried:,} of {len(nodes):,} went to their orthologues."
        )


def read_dataset_edges(store: Store, interactions: Interactions, is_base: bool) -> None:
    """Add each of a dataset's edges, with its experiments, once for each of its sources."""
    species, ours = store.manifest.species, interactions.organism
    if species and ours not in ("", species):
        raise InputError(f"{store.path.name} is {species}, and the annotations are for {ours}.")
    records = _records(store, is_base)
    nodes = np.array([interactions.describe(f"{store.path}\t{r.id}", r) for r in records])
    a, b = nodes[store.array("edges.a")], nodes[store.array("edges.b")]
    confidence, evidence = store.array("edges.confidence"), _evidence(store, interactions)
    # A second row, with no score, keeps an edge certain if some source gave it without one.
    is_also_unscored = np.isnan(store.array("edges.trust")) & ~np.isnan(confidence)
    for name, edges in _edges_by_source(store).items():
        again = edges[is_also_unscored[edges]]
        interactions.add_many(a[edges], b[edges], confidence[edges], evidence[edges])
        interactions.add_many(a[again], b[again], np.full(len(again), np.nan), evidence[again])
        interactions.log.counts[MERGED] -= len(edges) + len(again)
        interactions.end_source(name)
    interactions.log.counts[MERGED] += len(a)  # so that these repeats are not counted as merged
    interactions.isolated += nodes[~np.isin(nodes, np.append(a, b))].tolist()
    interactions.log.sources += store.manifest.sources_of("network")


def _records(store: Store, is_base: bool) -> list[Record]:
    """The network's proteins. The base knows its own by their ids alone."""
    if is_base:
        return [Record(name) for name in lookups.protein_ids(store, store.manifest.proteins)]
    records = []
    for gene in contents.genes(store)[: store.manifest.proteins]:
        others = [name for name, kind in gene.names.items() if kind == Kind.IDENTIFIER]
        records.append(Record(gene.id, gene.symbol, gene.description, others))
    return records


def _evidence(store: Store, interactions: Interactions) -> Ints:
    experiments, of_edge = contents.experiments(store), store.edge_experiments
    numbers = interactions.evidence_numbers
    evidence = np.full(len(of_edge), numbers.setdefault((), len(numbers)))
    starts, values = of_edge.starts.tolist(), of_edge.values.tolist()
    for edge in np.flatnonzero(of_edge.lengths).tolist():
        assays = tuple(experiments[number] for number in values[starts[edge] : starts[edge + 1]])
        evidence[edge] = numbers.setdefault(assays, len(numbers))
    return evidence


def _edges_by_source(store: Store) -> dict[str, Ints]:
    names = store.source_names
    sources = store.edge_sources
    if sources is None:
        return {" or ".join(names): np.arange(store.manifest.interactions)}
    return {name: sources.owners()[sources.values == index] for index, name in enumerate(names)}
