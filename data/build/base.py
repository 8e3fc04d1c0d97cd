"""Read a dataset as an input of a build: as its base, or as one of its networks."""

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
    """An existing dataset that gives a build its ontology, annotations or names."""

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
        """Return the base's annotations, and a resolver whose genes are its proteins, in order."""
        table = self.table
        manifest = self.store.manifest
        log.sources += manifest.sources_of("annotations") + manifest.sources_of("aliases")
        log.counts["annotation rows kept"] = len(table.term)
        genes = contents.genes(self.store)
        row_counts = np.bincount(table.protein, minlength=len(genes)).tolist()
        for gene, count in zip(genes, row_counts, strict=True):
            gene.annotation_rows = count
        annotations = Annotations(
            records=[Record(gene.id) for gene in genes],
            protein=table.protein,
            term=table.term,
            evidence=table.evidence,
            codes=table.codes,
            taxon=taxon_named(manifest.species),
            complexes=contents.curated_groups(self.store),
        )
        return annotations, Resolver(annotations, genes)

    def lend_names(self, resolver: Resolver, log: BuildLog) -> Ints:
        """Give the resolver each gene and name that it lacks, and return each protein's gene."""
        genes = contents.genes(self.store)
        lacking = {
            name
            for gene in genes
            for name in gene.names
            if not any(claim.spelling == name for claim in resolver.claims(name))
        }
        numbers = []
        for gene in genes:
            match = resolver.match(Record(gene.id, gene.symbol))
            if match and not match.is_ambiguous and match.kind != Kind.SYNONYM:
                numbers.append(match.gene)
            else:
                numbers.append(resolver.add_gene(Record(gene.id, gene.symbol, gene.description)))
        for gene, number in zip(genes, numbers, strict=True):
            resolver.genes[number].is_kept = True
            for name, kind in gene.names.items():
                if name in lacking:
                    resolver.add_name(number, name, Kind.ALIAS if kind == Kind.SYMBOL else kind)
        log.sources += self.store.manifest.sources_of("aliases")
        return np.array(numbers)

    def carry_over(self, nodes: list[Record], resolver: Resolver, stated_species: str) -> str:
        """Rename the nodes to their orthologues if they are another species' genes.

        Return a note that says so, or an empty string if they are of the base's species.
        """
        manifest = self.store.manifest
        names = [plain(node.id) for node in nodes]
        foreign = foreign_names(self.store)
        foreign.prefetch(names)
        orthology = Orthology(
            manifest.species, manifest.orthologue_species, resolver.claims, foreign.__getitem__
        )
        species = stated_species or orthology.species_of(names)
        if not species:
            return ""
        carried = 0
        for node, name in zip(nodes, names, strict=True):
            numbers = orthology.orthologues(name, species) or orthology.namesakes(name, species)
            symbols = {resolver.genes[number].symbol for number in numbers}
            if len(symbols) == 1:
                node.id = symbols.pop()
                carried += 1
            else:
                node.id = f"{node.id} ({species})"  # so that it matches no gene of the base
        return (
            f"these are {species} genes; {carried:,} of {len(nodes):,} went to their orthologues."
        )


def read_dataset_edges(store: Store, interactions: Interactions, is_base: bool) -> None:
    """Add each of a dataset's edges, with its experiments, once for each of its sources."""
    species = store.manifest.species
    organism = interactions.organism
    if species and organism and species != organism:
        raise InputError(f"{store.path.name} is {species}, and the annotations are for {organism}.")
    records = _records(store, is_base)
    nodes = np.array(
        [interactions.add_node(f"{store.path}\t{record.id}", record) for record in records]
    )
    a = nodes[store.array("edges.a")]
    b = nodes[store.array("edges.b")]
    confidence = store.array("edges.confidence")
    evidence = _evidence(store, interactions)
    # A second row, with no score, keeps an edge certain if some source gave it without one.
    is_also_unscored = np.isnan(store.array("edges.trust")) & ~np.isnan(confidence)
    for name, edges in _edges_by_source(store).items():
        interactions.add_many(a[edges], b[edges], confidence[edges], evidence[edges])
        unscored = edges[is_also_unscored[edges]]
        no_scores = np.full(len(unscored), np.nan)
        interactions.add_many(a[unscored], b[unscored], no_scores, evidence[unscored])
        # The repeats made here must not count as merged, so each edge counts as one row in all.
        interactions.log.counts[MERGED] -= len(edges) + len(unscored)
        interactions.end_source(name)
    interactions.log.counts[MERGED] += len(a)
    interactions.isolated += nodes[~np.isin(nodes, np.append(a, b))].tolist()
    interactions.log.sources += store.manifest.sources_of("network")


def _records(store: Store, is_base: bool) -> list[Record]:
    """Return a record for each protein of the network. For the base's, the id is enough."""
    if is_base:
        return [Record(name) for name in lookups.protein_ids(store, store.manifest.proteins)]
    records = []
    for gene in contents.genes(store)[: store.manifest.proteins]:
        identifiers = [name for name, kind in gene.names.items() if kind == Kind.IDENTIFIER]
        records.append(Record(gene.id, gene.symbol, gene.description, identifiers))
    return records


def _evidence(store: Store, interactions: Interactions) -> Ints:
    """Return each edge's number in `interactions.evidence_numbers`, adding those that are new."""
    experiments = contents.experiments(store)
    edge_experiments = store.edge_experiments
    numbers = interactions.evidence_numbers
    no_evidence = numbers.setdefault((), len(numbers))
    evidence = np.full(len(edge_experiments), no_evidence)
    starts = edge_experiments.starts.tolist()
    values = edge_experiments.values.tolist()
    for edge in np.flatnonzero(edge_experiments.lengths).tolist():
        assays = tuple(experiments[number] for number in values[starts[edge] : starts[edge + 1]])
        evidence[edge] = numbers.setdefault(assays, len(numbers))
    return evidence


def _edges_by_source(store: Store) -> dict[str, Ints]:
    names = store.source_names
    sources = store.edge_sources
    if sources is None:
        return {" or ".join(names): np.arange(store.manifest.interactions)}
    return {name: sources.owners()[sources.values == index] for index, name in enumerate(names)}
