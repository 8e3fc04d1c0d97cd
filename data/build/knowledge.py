"""What a build adds to its proteins: libraries of sets, orthologues, and facts in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from ppiscope.core.arrays import Ints, Ragged
from ppiscope.core.errors import InputError
from ppiscope.core.monitor import Monitor
from ppiscope.data.build.assembly import Assembly
from ppiscope.data.build.base import Base
from ppiscope.data.build.resolver import Resolver, plain
from ppiscope.data.files.text import open_text
from ppiscope.data.formats.build_log import BuildLog
from ppiscope.data.formats.facts import read_statements
from ppiscope.data.formats.gene_sets import read_complex_sets, read_relations, read_sets
from ppiscope.data.formats.ids.orthologues import Pairing, read_pairings, release
from ppiscope.data.formats.set_matching import (
    COMPLEXES,
    REACTOME,
    MemberMatch,
    SetLibrary,
    library_name,
    match_sets,
)
from ppiscope.data.names.precedence import ProductMerit
from ppiscope.data.names.records import SUMMARY, Fact, Kind, Orthologue, Record
from ppiscope.data.names.species import COMMON_NAMES
from ppiscope.data.names.syntax import bare
from ppiscope.data.store import contents


class Matcher:
    """Matches the names in those files to proteins. `annotated` has each annotation's protein."""

    def __init__(self, resolver: Resolver, assembly: Assembly, annotated: Ints) -> None:
        self._resolver, self._assembly = resolver, assembly
        self.meaning = cache(self._meaning)
        rows = np.bincount(annotated, minlength=len(assembly.proteins)).tolist()
        degrees = assembly.network.degree.tolist()

        def merit(number: int) -> ProductMerit:
            is_linked = number < len(degrees)
            return ProductMerit(is_linked, rows[number], degrees[number] if is_linked else 0)

        # Of a gene's several accessions, the one that its symbol means in a user's list.
        ranked = sorted(range(len(rows)), key=lambda number: (merit(number), -number))
        self._main_product = {assembly.proteins[number].symbol: number for number in ranked}

    def _meaning(self, name: str) -> MemberMatch | None:
        match = self._resolver.match(Record(name))
        if not match or len(match.genes) > 1:
            return None
        gene = self._resolver.genes[match.genes[0]]
        protein = int(self._assembly.protein_of[match.genes[0]])
        if protein < 0:
            return None
        is_exact = bare(name) in gene.names or plain(name) in gene.names
        main = self._main_product[gene.symbol] if gene.symbol else protein
        return MemberMatch(main, match.kind == Kind.SYNONYM, is_exact)

    def any_protein(self, name: str) -> int | None:
        meant = self.meaning(name)
        return meant.protein if meant else None

    def sure_protein(self, name: str) -> int | None:
        """The protein of an exact name that is no synonym, so that Mdm2 is not taken for MDM2."""
        meant = self.meaning(name)
        return meant.protein if meant and meant.is_exact and not meant.is_synonym else None

    def orthologues(self, pairings: Iterable[Pairing]) -> list[Orthologue]:
        """Each foreign name with the best of its orthologues that the dataset has."""
        candidates: defaultdict[tuple[str, str], dict[int, bool]] = defaultdict(dict)
        for pairing in pairings:
            proteins = (self.sure_protein(name) for name in pairing.ours)
            protein = next((number for number in proteins if number is not None), None)
            if protein is not None:
                for name in pairing.theirs:
                    options = candidates[pairing.species, bare(name)]
                    options[protein] = pairing.is_best or options.get(protein, False)
        return [
            Orthologue(species, name, protein)
            for (species, name), options in candidates.items()
            for protein, is_best in options.items()
            if is_best or not any(options.values())
        ]


@dataclass
class Knowledge:
    species: str
    protein_count: int
    matcher: Matcher
    log: BuildLog
    monitor: Monitor
    libraries: dict[str, SetLibrary] = field(default_factory=dict)
    orthologues: list[Orthologue] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    relations: list[tuple[str, str]] = field(default_factory=list)  # of Reactome's pathways

    def read_libraries(self, sets: Sequence[Path], complexes: Path | None) -> None:
        files = [("complexes", complexes)] if complexes else []
        for role, path in [*files, *(("sets", path) for path in sets)]:
            with open_text(path, self.monitor) as text:
                if relations := read_relations(text):
                    self.relations += relations
                    self.log.add_source("hierarchy", text, "Reactome")
                    continue
                read = read_complex_sets if role == "complexes" else read_sets
                kind, gene_sets = read(text, self.species, self.matcher.any_protein)
                name = COMPLEXES if role == "complexes" else library_name(text.name, gene_sets)
                if name in self.libraries:
                    cause = f"{self.libraries[name].file} and {text.name} would both be {name}."
                    raise InputError(cause, "Rename one, or leave it out.")
                self.libraries[name], note = match_sets(
                    name, text.name, gene_sets, self.matcher.meaning, self.protein_count
                )
                self.log.add_source(role, text, kind)
                self.log.notes.append(note)

    def read_orthologues(self, paths: Sequence[Path]) -> None:
        for path in paths:
            with open_text(path, self.monitor) as text:
                kind, pairings = read_pairings(text, self.species, self.matcher.sure_protein)
                counted = self.monitor.each("Matching orthologues", pairings)
                orthologues = self.matcher.orthologues(counted)
                if not orthologues:
                    cause = f"None of the {self.species} genes in {text.name} is known."
                    raise InputError(cause, "Are they named as the annotations are?")
                self.log.add_source("orthologues", text, kind, release(text))
            self.orthologues = list(dict.fromkeys([*self.orthologues, *orthologues]))

    def read_facts(self, paths: Sequence[Path]) -> None:
        for path in paths:
            with open_text(path, self.monitor) as text:
                kind, statements = read_statements(text, self.species)
                facts, is_empty = [], True
                for statement in statements:
                    proteins, is_empty = map(self.matcher.sure_protein, statement.names), False
                    if (protein := next((p for p in proteins if p is not None), None)) is not None:
                        facts.append(Fact(protein, statement.kind, statement.text))
                if not (facts or is_empty):
                    cause = f"None of the genes in {text.name} is known."
                    raise InputError(cause, "Are they named as the annotations are?")
                if facts:
                    self.log.add_source("facts", text, kind)
                self._add_facts(facts)

    def _add_facts(self, facts: Iterable[Fact]) -> bool:
        """Of each kind, a protein has the facts of the first source that gives it any."""
        taken, count = {fact[:2] for fact in self.facts}, len(self.facts)
        for fact in dict.fromkeys(facts):
            if fact[:2] not in taken:
                self.facts.append(fact)
                if fact.kind == SUMMARY:
                    taken.add(fact[:2])
        return len(self.facts) > count

    def fact_counts(self) -> dict[str, int]:
        return dict(Counter(kind for _, kind in dict.fromkeys(fact[:2] for fact in self.facts)))

    def inherit(self, base: Base, protein_of: Ints, fills_gaps: bool = False) -> None:
        """Add what the base knows, apart from the libraries, species and facts that files gave.

        With `fills_gaps`, those species also get the names that their files lack.
        """
        sources_of, numbers = base.store.manifest.sources_of, protein_of.tolist()
        sources = {source.file: source for source in sources_of("complexes") + sources_of("sets")}
        for library in contents.libraries(base.store):
            if library.name not in self.libraries:
                old, shape = library.members, (len(library.sets), self.protein_count)
                members = Ragged.from_pairs(old.owners(), protein_of[old.values], shape)
                self.libraries[library.name] = replace(library, members=members)
                self.log.sources.append(sources[library.file])
                if library.parents is not None and not self.relations:
                    self.log.sources += sources_of("hierarchy")
        species, names = self.orthologue_species(), {row[:2] for row in self.orthologues}
        inherited = [
            row._replace(protein=numbers[row.protein])
            for row in contents.orthologues(base.store)
            if (row[:2] not in names if fills_gaps else row.species not in species)
        ]
        if inherited:
            self.orthologues += dict.fromkeys(inherited)
            self.log.sources += sources_of("orthologues")
        facts = (
            fact._replace(protein=numbers[fact.protein]) for fact in contents.facts(base.store)
        )
        if self._add_facts(facts):
            self.log.sources += sources_of("facts")

    def orthologue_species(self) -> list[str]:
        present = dict.fromkeys(orthologue.species for orthologue in self.orthologues)
        return list(dict.fromkeys([*filter(present.__contains__, COMMON_NAMES.values()), *present]))

    def arrays(self) -> dict[str, Ints]:
        arrays = {}
        for name, library in self.libraries.items():
            if name == REACTOME and self.relations:
                library = library.with_hierarchy(self.relations)
            if library.parents is not None:
                arrays[f"sets.{name}.parents.starts"] = library.parents.starts
                arrays[f"sets.{name}.parents.values"] = library.parents.values
            arrays[f"sets.{name}.starts"] = library.members.starts
            arrays[f"sets.{name}.values"] = library.members.values
        return arrays
