"""An open dataset: its proteins and terms, and the arrays that methods run on."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from ppiscope.analysis.dataset.arrays import DatasetArrays
from ppiscope.analysis.dataset.edges import DatasetEvidence
from ppiscope.analysis.dataset.records import Assay, Protein, Term
from ppiscope.core.arrays import Floats, Ragged
from ppiscope.core.errors import UsageError
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.graph.walk import Walk
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.blend import Blend
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Scope, Weighting
from ppiscope.core.ontology.term_ranking import Typicality
from ppiscope.core.settings import Settings
from ppiscope.data.store import bundled, lookups
from ppiscope.data.store.file import FORMAT_VERSION, Store
from ppiscope.data.store.name_index import foreign_names, own_names

_GO_ARCHIVE = "10.5281/zenodo.1205166"  # of all its releases
_RECORDS_KEPT = 1 << 15
_PROTEINS_ONE_BY_ONE = 1500  # from here on, reading them all is the quicker way


class Dataset(DatasetArrays):
    """A network with its annotations. Opening only checks the file; arrays load on first use."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        store = Store(path)
        super().__init__(store)
        self.evidence = DatasetEvidence(self)
        remembered = lru_cache(_RECORDS_KEPT)
        self._proteins: dict[int, Protein] = {}
        self.names, self.foreign_names = own_names(store), foreign_names(store)
        self.term: Callable[[int], Term] = remembered(
            lambda number: Term(*lookups.term(store, number))
        )
        self._experiment: Callable[[int], Assay] = remembered(
            lambda number: Assay(*lookups.experiment(store, number))
        )

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {self.title}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    @property
    def is_starter(self) -> bool:
        return self.name == bundled.FULL_NAME

    @property
    def title(self) -> str:
        """Species and releases, as in "yeast, BioGRID 5.0.263, GO 2026-08-05"."""
        manifest = self.manifest
        if title := manifest.provenance.get("title"):
            return title
        networks = manifest.network_names
        release = manifest.provenance.get("GO release") or manifest.sources[0].release
        parts = self.species, " + ".join(networks), f"GO {release or 'undated'}"
        return ", ".join(filter(None, parts))

    @property
    def species(self) -> str:
        """Empty if the annotations did not say."""
        return self.manifest.species

    @property
    def orthologue_species(self) -> list[str]:
        return self.manifest.orthologue_species

    def is_other_species(self, other: "Dataset") -> bool:
        return bool(self.species and other.species and self.species != other.species)

    @property
    def credits(self) -> list[tuple[str, str, str]]:
        """Each source's role, its release or else its file, and its makers where they are known."""
        sources = self.manifest.sources
        return list(dict.fromkeys((s.role, s.release or s.file, s.credit) for s in sources))

    @property
    def notices(self) -> list[str]:
        """What goes with any result: GO's release and DOI, and each provider's credit."""
        facts = self.manifest.provenance
        release = facts.get("GO release") or self.manifest.sources[0].release or "undated"
        go = f"Gene Ontology release {release}, doi:{facts.get('GO DOI') or _GO_ARCHIVE}, CC BY 4.0"
        return [go, *dict.fromkeys(credit for *_, credit in self.credits if credit)]

    @property
    def rebuild_advice(self) -> str:
        """What this dataset's format cannot hold; empty for today's."""
        if self.store.format == FORMAT_VERSION:
            return ""
        gains = "summaries, the hierarchy of pathways, and better complexes from GO"
        if self.store.format == 1:
            gains = "pathways, complexes, orthologues, current symbols and the edges' sources"
        return f"This dataset has format {self.store.format}. Build or fetch it again for {gains}."

    def protein(self, number: int) -> Protein:
        if number not in self._proteins:
            if len(self._proteins) >= _PROTEINS_ONE_BY_ONE:
                rows = lookups.all_proteins(self.store)
                self._proteins = {row[0]: Protein(*row) for row in rows}
            else:
                self._proteins[number] = Protein(*lookups.protein(self.store, number))
        return self._proteins[number]

    @cached_property
    def confidence(self) -> Floats:
        return self.store.array("edges.confidence")

    def sources(self, edge: int) -> list[str] | None:
        """The databases and files that give this edge; None where the dataset does not say."""
        if (sources := self.store.edge_sources) is None:
            return None
        return [self.store.source_names[number] for number in sources[edge].tolist()]

    def experiments(self, edge: int) -> list[Assay]:
        return [self._experiment(number) for number in self.store.edge_experiments[edge].tolist()]

    def papers(self, edge: int) -> set[str]:
        return {assay.paper for assay in self.experiments(edge) if assay.paper}

    def typicality(self, settings: Settings) -> Typicality:
        scope = Scope.within(settings)

        def make() -> Typicality:
            table, corpus = self.annotations, self.corpus(scope)
            rows = table.in_scope(scope)
            terms = corpus.index_of[table.term[rows]]
            shape = table.protein_count, len(corpus.dag)
            annotations = Ragged.from_sorted(table.protein[rows], terms, shape)
            codes, overlap = table.evidence[rows], self.evidence.overlap
            return Typicality(corpus, annotations, codes, self.network, overlap)

        return self.remember(("typicality", scope), make)

    def propagation(self, settings: Ranking, monitor: Monitor = SILENT) -> Propagation:
        key = settings.changed(threshold=0)
        return self.remember(key, lambda: settings.propagation(self.evidence, monitor))

    def walk(self, settings: Weighting, monitor: Monitor = SILENT) -> Walk:
        """The walk behind `blend`, whose shares also serve candidates and predictions."""
        blend = Blend.within(Weighting.within(settings))
        return self.remember(("walk", blend), lambda: blend.walk(self.evidence, monitor))

    def own_term(self, term: Term) -> Term:
        """Refuse another dataset's term, whose number would mean a different term here."""
        sets = sum(library.sets for library in self.manifest.libraries)
        term_count = len(self.annotations.dag) + sets
        if not 0 <= term.number < term_count or self.term(term.number) != term:
            cause = f"{term.id} was found in another dataset than {self.name}."
            raise UsageError(cause, "Look its id up in this one.")
        return term
