"""Browsing the libraries: a protein's page, and a term's relatives and proteins."""

from dataclasses import dataclass
from functools import cached_property

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import DESCRIPTION, ID, INTERACTIONS, SYMBOL, Protein, Term
from ppiscope.analysis.gene_sets import complex_library, libraries
from ppiscope.analysis.gene_sets.base import TermUse
from ppiscope.analysis.gene_sets.go import go_aspect, go_aspects
from ppiscope.analysis.names.find import (
    ProteinLike,
    find_protein,
    find_term,
    is_term_id,
    links_of,
    names_of,
)
from ppiscope.analysis.proteins.card import Card, card_of
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.settings import Settings
from ppiscope.data.export.table import Column, Table
from ppiscope.data.names.id_kinds import usual_kind
from ppiscope.data.names.records import FACT_KINDS
from ppiscope.data.store import lookups
from ppiscope.present.presenter import OldResult
from ppiscope.present.request import Request


@dataclass(frozen=True)
class LibraryTerms:
    """What one library says of a protein."""

    library: str
    title: str
    terms: list[TermUse]
    why_none: str


@dataclass(frozen=True, repr=False)
class ProteinPage(OldResult):
    dataset: Dataset
    scope: Scope
    protein: Protein
    other_names: list[str]
    links: dict[str, str]  # addresses by label
    libraries: list[LibraryTerms]
    facts: dict[str, list[str]]  # by kind: summary, family and disease

    @cached_property
    def card(self) -> Card:
        return card_of(self.dataset, self.protein, self.scope, self.facts)

    def notes(self) -> list[str]:
        card = self.card
        facts = (f"{title}: {'; '.join(names)}." for title, names in card.facts.items())
        return list(filter(None, (f"{card.about} {card.origin}".strip(), card.prediction, *facts)))

    @property
    def subject(self) -> str:
        return self.protein.symbol

    def table(self) -> Table:
        columns: list[Column[TermUse]] = [
            Column("id", str, lambda _: self.protein.id),
            Column("aspect", str, lambda use: use.term.aspect),
            Column("term", str, lambda use: use.term.id),
            Column("name", str, lambda use: use.term.name),
            Column("ic", float, lambda use: use.ic),
            Column("size", int, lambda use: use.size),
            Column("evidence", list, lambda use: use.evidence),
        ]
        uses: list[TermUse] = []
        for listed in self.libraries:  # GO's complex terms stand in two, and get one row
            uses += [use for use in listed.terms if use.term.aspect == listed.library]
        return Table(columns, uses)

    def request(self) -> Request:
        return _request(self.protein.id, self.scope)


@dataclass(frozen=True)
class Relative:
    use: TermUse
    relation: str  # of the lower term to the upper: "is a" or "part of"
    distance: int = 0  # for an ancestor, the terms between it and the page's


@dataclass(frozen=True, repr=False)
class TermPage(OldResult):
    SECTION = "proteins", "The term's proteins"
    dataset: Dataset
    scope: Scope
    use: TermUse
    ancestors: list[Relative]  # each after its own ancestors
    children: list[Relative]  # largest first
    proteins: list[int]  # their numbers, the network's first

    @property
    def subject(self) -> str:
        return self.use.term.id

    def table(self) -> Table:
        columns: list[Column[int]] = [Column("term", str, lambda _: self.use.term.id)]
        for column in (ID, SYMBOL, INTERACTIONS, DESCRIPTION):
            columns.append(column.through(self.dataset.protein))
        return Table(columns, self.proteins)

    def request(self) -> Request:
        return _request(self.use.term.id, self.scope)


def terms_of(dataset: Dataset, protein: ProteinLike, scope: Scope | None = None) -> list[TermUse]:
    """List the GO terms that a protein is annotated with.

    Args:
        dataset: An open dataset.
        protein: A name or a `Protein`.
        scope: The aspect and the evidence filter; by default BP with all evidence.

    Returns:
        Each term with its size, IC and evidence codes, most typical first.
    """
    return go_aspect(dataset, scope).terms_of(find_protein(dataset, protein))


def protein_page(
    dataset: Dataset, protein: ProteinLike, settings: Settings | None = None
) -> ProteinPage:
    """Gather all that the dataset says of one protein.

    Args:
        dataset: An open dataset.
        protein: A name or a `Protein`.
        settings: Only their evidence filter counts.

    Returns:
        Its names, its addresses on the web, its terms in every library, its `facts` and its `card`.
    """
    protein, scope = find_protein(dataset, protein), Scope.within(settings or Scope())
    spellings = {name.casefold(): name for name in names_of(dataset, protein)}
    main_names = protein.id.upper(), protein.symbol.upper()
    names = [name for name in spellings.values() if name.upper() not in main_names]
    names.sort(key=lambda name: usual_kind([name]) is not None)  # ids last
    complexes = complex_library(dataset)
    in_order = go_aspects(dataset, scope) | {complexes.name: complexes} | libraries(dataset, scope)
    terms = [
        LibraryTerms(name, library.title, library.terms_of(protein), library.why_none(protein))
        for name, library in in_order.items()
    ]
    said = lookups.facts_of(dataset.store, protein.number)
    facts = {kind: own for kind in FACT_KINDS if (own := [text for k, text in said if k == kind])}
    return ProteinPage(dataset, scope, protein, names, links_of(dataset, protein), terms, facts)


def term_page(dataset: Dataset, term: Term, settings: Settings | None = None) -> TermPage:
    """Place a term in its ontology.

    Args:
        dataset: The dataset that `term` came from.
        term: From `search_terms`, `find_term` or any result.
        settings: Only their evidence filter counts.

    Returns:
        Its ancestors, its children, and the proteins at or below it.
    """
    scope = Scope.within(settings or Scope())
    library = libraries(dataset, scope)[dataset.own_term(term).aspect]
    ancestors: list[Relative] = []
    seen: set[Term] = set()

    def climb(lower: Term, distance: int) -> None:
        for parent, relation in library.parents(lower).items():
            if parent not in seen:
                seen.add(parent)
                climb(parent, distance + 1)
                ancestors.append(Relative(library.use(parent), relation, distance))

    climb(term, 0)
    children = [
        Relative(library.use(child), library.parents(child)[term])
        for child in library.children(term)
    ]
    children.sort(key=lambda child: -child.use.size)
    return TermPage(
        dataset, scope, library.use(term), ancestors, children, library.proteins_of(term)
    )


def page(
    dataset: Dataset, subject: ProteinLike | Term, settings: Settings | None = None
) -> ProteinPage | TermPage:
    """Look up a protein or a term, whichever the subject is.

    Args:
        dataset, settings: As for `protein_page`.
        subject: A protein's name, a term's id, a `Protein` or a `Term`.

    Returns:
        What `protein_page` or `term_page` gives.
    """
    if isinstance(subject, str) and is_term_id(dataset, subject):
        subject = find_term(dataset, subject)
    if isinstance(subject, Term):
        return term_page(dataset, subject, settings)
    return protein_page(dataset, subject, settings)


def _request(subject: str, scope: Scope) -> Request:
    return Request("terms", (subject,), {"exclude_evidence": ",".join(scope.exclude_evidence)})
