"""GO similarity of named pairs of proteins."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.gene_sets.go import go_aspect
from ppiscope.analysis.names.find import ProteinLike, find_protein
from ppiscope.analysis.names.resolve import prefetch, resolve
from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.core.text import examples
from ppiscope.data.export.table import Column, Table
from ppiscope.data.names.syntax import looks_like_date
from ppiscope.present.presenter import Listing
from ppiscope.present.request import Request


class _PairEnd(NamedTuple):
    number: int  # -1 for a name that did not match
    id: str
    symbol: str
    note: str


def score_numbers(
    dataset: Dataset, pairs: Ints, weighting: Weighting, monitor: Monitor = SILENT
) -> Floats:
    """A score for each row of two protein numbers; NaN if undefined, or if either is -1."""
    scores, known = np.full(len(pairs), np.nan), (pairs >= 0).all(axis=1)
    corpus = dataset.corpus_for(pairs[known].ravel(), weighting)
    scores[known] = MEASURES[weighting.measure].score(
        corpus, pairs[known, 0], pairs[known, 1], weighting.combine, monitor
    )
    return scores


def similarity(
    dataset: Dataset, a: ProteinLike, b: ProteinLike, weighting: Weighting | None = None
) -> float:
    """Score the GO semantic similarity of one pair.

    The default is the best-match average of ICND (Cho et al. 2013). `MEASURES` has the others,
    such as Resnik's, Lin's and Wang's, each with its source.

    Args:
        dataset: An open dataset.
        a, b: Names or `Protein`s.
        weighting: The measure, aspect and evidence filter; by default ICND in BP.

    Returns:
        The value on the measure's own scale; NaN if either protein has no terms.

    Example:
        >>> similarity(human, "MCM2", "MCM3") > similarity(human, "MCM2", "INS")
        True
    """
    pair = [[find_protein(dataset, name).number for name in (a, b)]]
    return float(score_numbers(dataset, np.array(pair), weighting or Weighting())[0])


def similarities(
    dataset: Dataset,
    pairs: Iterable[tuple[ProteinLike, ProteinLike]],
    weighting: Weighting | None = None,
    *,
    monitor: Monitor = SILENT,
    source: Mapping[str, Any] | None = None,
) -> Listing:
    """Score the GO similarity of many pairs.

    Args:
        dataset: An open dataset.
        pairs: Each is two names or `Protein`s. A name that does not match is no error.
        weighting: The measure, aspect and evidence filter.
        monitor: Takes progress, and can cancel.
        source: The options that named the pairs' file, for the recorded command.

    Returns:
        A row for each pair, in order. Where there is no score, `note` says why.
    """
    weighting = Weighting.within(weighting or Weighting())
    aspect = go_aspect(dataset, weighting)
    unmatched: list[str] = []
    annotations = dataset.annotations
    has_terms = np.zeros(annotations.protein_count, dtype=bool)
    has_terms[annotations.protein[annotations.in_scope(aspect.scope)]] = True

    def describe(name: ProteinLike) -> _PairEnd:
        if isinstance(name, Protein):
            proteins = [find_protein(dataset, name)]
        else:
            proteins = list(resolve(dataset, name).proteins)
        if len(proteins) == 1:
            [protein] = proteins
            why_none = "" if has_terms[protein.number] else aspect.why_none(protein)
            return _PairEnd(protein.number, protein.id, protein.symbol, why_none)
        text = str(name)
        unmatched.append(text)
        problem = "probably a spreadsheet's date" if looks_like_date(text) else "unknown"
        return _PairEnd(-1, text, "", f"{text} is {'ambiguous' if proteins else problem}.")

    names = list(chain.from_iterable(pairs))
    index = {name: position for position, name in enumerate(dict.fromkeys(names))}
    prefetch(dataset, (name for name in index if isinstance(name, str)))
    sides = list(map(describe, index))
    ends = np.fromiter(map(index.__getitem__, names), int, len(names)).reshape(-1, 2)
    numbers = np.array([side.number for side in sides], dtype=int)
    table = _table(sides, ends, score_numbers(dataset, numbers[ends], weighting, monitor))
    only = dict(zip(table.columns, table.row(0), strict=True)) if len(ends) == 1 else {}
    notes = []
    if only.get("note"):
        notes.append(str(only["note"]))
    elif unmatched:
        some = examples(unmatched)
        notes.append(f"Unmatched names, which get no score ({len(unmatched)}): {some}.")
    arguments = (str(only["a"]), str(only["b"])) if only and not source else ()
    request = Request("similarity", arguments, {**weighting.record(), **(source or {})})
    return Listing(dataset, table, request, tuple(notes))


def _table(sides: list[_PairEnd], ends: Ints, scores: Floats) -> Table:
    """Its records are the rows' numbers, which spares an object for each."""

    def per_row(field: str) -> list[list[str]]:
        values = np.array([getattr(side, field) for side in sides], dtype=object)
        return [values[end].tolist() for end in ends.T]

    (a, b), (a_symbols, b_symbols) = per_row("id"), per_row("symbol")
    notes = [f"{x} {y}".strip() if x or y else "" for x, y in zip(*per_row("note"), strict=True)]
    values: dict[str, list[Any]] = {"a": a, "b": b, "score": scores.tolist()}
    values |= {"a_symbol": a_symbols, "b_symbol": b_symbols, "note": notes}
    columns: list[Column[int]] = [
        Column(name, float if name == "score" else str, cells.__getitem__)
        for name, cells in values.items()
    ]
    return Table(columns, range(len(ends)))
