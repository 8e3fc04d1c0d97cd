"""The hits of a search, as tables."""

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import DESCRIPTION, ID, INTERACTIONS, SYMBOL, Term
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
    return (_term_hits if terms else _protein_hits)(dataset, text, top)


def _protein_hits(dataset: Dataset, text: str, top: int | None) -> Listing:
    hits = search(dataset, text, top or HITS)
    columns: list[Column[SearchHit]] = [
        column.through(lambda hit: hit.protein)
        for column in (ID, SYMBOL, INTERACTIONS, DESCRIPTION)
    ]
    columns.insert(2, Column("matched", str, lambda hit: hit.matched))
    notes = [] if hits else [f"No protein matches {text}."]
    if terms := search_terms(dataset, text, 1):
        notes.append(f'`terms=` lists the terms and sets that match, such as "{terms[0].name}".')
    request = Request("search", (text,), {"top": top})
    return Listing(dataset, Table(columns, hits), request, tuple(notes))


def _term_hits(dataset: Dataset, text: str, top: int | None) -> Listing:
    terms = search_terms(dataset, text, top or HITS)
    columns: list[Column[Term]] = [
        Column("term", str, lambda term: term.id),
        Column("library", str, lambda term: term.aspect),
        Column("name", str, lambda term: term.name),
    ]
    request = Request("search", (text,), {"top": top, "terms": True})
    notes = () if terms else (f"No term or set matches {text}.",)
    return Listing(dataset, Table(columns, terms), request, notes)
