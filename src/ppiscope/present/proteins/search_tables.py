"""Tabulating the hits of a search."""

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import DESCRIPTION, ID, INTERACTIONS, SYMBOL, Protein, Term
from ppiscope.analysis.names.search import HITS, SearchHit, search, search_terms
from ppiscope.data.export.table import Column, Table
from ppiscope.present.presenter import Listing
from ppiscope.present.request import Request


def search_table(
    dataset: Dataset, text: str, *, top: int | None = None, terms: bool = False
) -> Listing:
    """Search, and give the hits as a table that can be saved.

    Args:
        dataset, text: As for `search`.
        top: The most rows to give.
        terms: Find terms and sets, as `search_terms` does, in place of proteins.

    Returns:
        A row for each hit.
    """
    if terms:
        return _term_listing(dataset, text, top)
    return _protein_listing(dataset, text, top)


def _protein_listing(dataset: Dataset, text: str, top: int | None) -> Listing:
    def protein_of(hit: SearchHit) -> Protein:
        return hit.protein

    columns: list[Column[SearchHit]] = [
        ID.through(protein_of),
        SYMBOL.through(protein_of),
        Column("matched", str, lambda hit: hit.matched),
        INTERACTIONS.through(protein_of),
        DESCRIPTION.through(protein_of),
    ]
    hits = search(dataset, text, top or HITS)
    notes = []
    if not hits:
        notes.append(f"No protein matches {text}.")
    if terms := search_terms(dataset, text, 1):
        notes.append(f'`terms=` lists the terms and sets that match, such as "{terms[0].name}".')
    request = Request("search", (text,), {"top": top})
    return Listing(dataset, Table(columns, hits), request, notes)


def _term_listing(dataset: Dataset, text: str, top: int | None) -> Listing:
    columns: list[Column[Term]] = [
        Column("term", str, lambda term: term.id),
        Column("library", str, lambda term: term.aspect),
        Column("name", str, lambda term: term.name),
    ]
    terms = search_terms(dataset, text, top or HITS)
    notes = [] if terms else [f"No term or set matches {text}."]
    request = Request("search", (text,), {"top": top, "terms": True})
    return Listing(dataset, Table(columns, terms), request, notes)
