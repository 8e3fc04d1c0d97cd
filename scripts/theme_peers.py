"""Make the first page of terms as other tools do, from our hits, sets and background."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import gseapy
import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control, hypergeom

from ppiscope import api
from ppiscope.analysis.experiments.strength import hits_by_direction
from ppiscope.analysis.gene_sets import ALL, chosen_libraries
from ppiscope.analysis.gene_sets.base import Library

PAGE = 10  # rows
MAX_Q = 0.05


class PageRow(NamedTuple):
    """A term on a tool's first page, and the hits that it covers."""

    name: str
    hits: frozenset[int]


class _Tested(NamedTuple):
    """The hypergeometric test of one set of a library against a list of hits."""

    p_value: float
    q_value: float
    fold_enrichment: float
    library: Library
    index: int
    listed: frozenset[int]

    def page_row(self) -> PageRow:
        members = self.library.sets.members[self.index].tolist()
        return PageRow(self.library.term(self.index).name, self.listed.intersection(members))


@cache
def libraries(dataset: api.Dataset) -> dict[str, Library]:
    return dict(chosen_libraries(dataset, [ALL], api.Scope(), api.Monitor()))


def _tests(table: api.Comparison) -> Iterator[_Tested]:
    """Yield the hypergeometric tests with p < 0.01, corrected within a library and direction."""
    for library in libraries(table.dataset).values():
        pool = np.array([protein.number for protein in table.background or ()], dtype=int)
        among = library.universe(pool) if len(pool) else library.background(network_only=False)
        for side in hits_by_direction(table):
            hits = side.proteins[among.holds[side.proteins]]
            counts = np.bincount(library.sets.memberships.gather(hits), minlength=len(among.size))
            tried = np.flatnonzero(among.size >= 2)
            counts = counts[tried]
            sizes = among.size[tried]
            folds = counts * among.total / sizes / max(len(hits), 1)
            could_pass = (counts >= 2) & (folds > 1)
            # Many sets have the same count and size, so each such pair is tested once.
            (distinct_counts, distinct_sizes), pair_of_set = np.unique(
                [counts[could_pass], sizes[could_pass]], axis=1, return_inverse=True
            )
            tails = hypergeom.sf(distinct_counts - 1, among.total, distinct_sizes, len(hits))
            p_values = np.ones(len(tried))
            p_values[could_pass] = tails[pair_of_set]
            q_values = false_discovery_control(p_values)
            listed = frozenset(hits.tolist())
            for row in np.flatnonzero(p_values < 0.01).tolist():
                yield _Tested(
                    p_values[row], q_values[row], folds[row], library, int(tried[row]), listed
                )


@cache
def _by_p_value(table: api.Comparison) -> list[_Tested]:
    return sorted(_tests(table), key=lambda row: row.p_value)


def plain(table: api.Comparison) -> list[PageRow]:
    """List the terms that pass by p-value, as g:Profiler, Enrichr and STRING do."""
    passing = [test for test in _by_p_value(table) if test.q_value <= MAX_Q]
    return [test.page_row() for test in passing[:PAGE]]


def as_metascape(table: api.Comparison) -> list[PageRow]:
    """List the terms with p < 0.01, three hits and a fold over 1.5, as Metascape does.

    A term is left out if its kappa with a better one is over 0.3.
    """
    page: list[PageRow] = []
    for test in _by_p_value(table):
        row = test.page_row()
        is_new = all(_kappa(row.hits, better.hits, len(table.proteins)) <= 0.3 for better in page)
        if len(row.hits) >= 3 and test.fold_enrichment > 1.5 and is_new:
            page.append(row)
        if len(page) == PAGE:
            break
    return page


def _kappa(a: frozenset[int], b: frozenset[int], total: int) -> float:
    """Return Cohen's kappa for two subsets of `total` hits."""
    agreed = 1 - len(a ^ b) / total
    by_chance = (len(a) * len(b) + (total - len(a)) * (total - len(b))) / total**2
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else 1


def _names(proteins: Iterable[int]) -> list[str]:
    """Put a letter before each number, which gseapy would otherwise take for an Entrez id."""
    return [f"G{protein}" for protein in proteins]


def _numbers(names: str) -> frozenset[int]:
    return frozenset(int(name[1:]) for name in names.split(";"))


@cache
def _hallmarks(dataset: api.Dataset) -> dict[str, list[str]]:
    library = libraries(dataset)["hallmark"]
    members = library.sets.members
    return {library.term(i).name: _names(members[i]) for i in range(len(library.sets))}


def gseapy_enrich(table: api.Comparison) -> list[PageRow]:
    """Run gseapy's over-representation test on the hallmarks, which is its best choice of sets."""
    dataset = table.dataset
    pool = [protein.number for protein in table.background or ()]
    background = _names(pool or range(dataset.manifest.known_proteins))
    rows = []
    for side in hits_by_direction(table):
        hits = _names(side.proteins)
        results = gseapy.enrich(
            hits, _hallmarks(dataset), background=background, no_plot=True
        ).results
        if len(results):
            passing = results[results["Adjusted P-value"] <= MAX_Q]
            rows += passing[["P-value", "Term", "Genes"]].values.tolist()
    return [PageRow(name, _numbers(hits)) for _, name, hits in sorted(rows)][:PAGE]


def gseapy_prerank(table: api.Comparison) -> list[PageRow]:
    """Run gseapy's GSEA on the hallmarks, and list those that pass by the size of their score."""
    ranking = {
        f"G{protein}": -strength if side.direction == "down" else strength
        for side in hits_by_direction(table, is_cut=False)
        for protein, strength in zip(side.proteins, side.strengths, strict=True)
    }
    results = gseapy.prerank(
        pd.Series(ranking), _hallmarks(table.dataset), threads=2, seed=1, no_plot=True
    ).res2d
    passing = results[results["FDR q-val"] <= MAX_Q].sort_values("NES", key=abs, ascending=False)
    rows = passing[["Term", "Lead_genes"]].values[:PAGE]
    return [PageRow(name, _numbers(hits)) for name, hits in rows]
