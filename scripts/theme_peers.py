"""Other tools' ways to a first page, on the same hits, sets and background as ours."""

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

PAGE = 10


class Found(NamedTuple):
    name: str
    hits: frozenset[int]


class _Tested(NamedTuple):
    p_value: float
    q_value: float
    fold_enrichment: float
    library: Library
    index: int
    listed: frozenset[int]

    def found(self) -> Found:
        members = self.library.sets.members[self.index].tolist()
        return Found(self.library.term(self.index).name, self.listed.intersection(members))


@cache
def libraries(dataset: api.Dataset) -> dict[str, Library]:
    return dict(chosen_libraries(dataset, [ALL], api.Scope(), api.Monitor()))


def _tests(table: api.Comparison) -> Iterator[_Tested]:
    """The hypergeometric test of each sign's hits, corrected within each library."""
    for library in libraries(table.dataset).values():
        pool = np.array([protein.number for protein in table.background or ()], dtype=int)
        among = library.universe(pool) if len(pool) else library.background(network_only=False)
        for side in hits_by_direction(table):
            hits = side.proteins[among.holds[side.proteins]]
            counts = np.bincount(library.sets.memberships.gather(hits), minlength=len(among.size))
            tried = np.flatnonzero(among.size >= 2)
            counts, sizes = counts[tried], among.size[tried]
            folds = counts * among.total / sizes / max(len(hits), 1)
            could_pass = (counts >= 2) & (folds > 1)
            pairs, index = np.unique(
                [counts[could_pass], sizes[could_pass]], axis=1, return_inverse=True
            )
            p_values = np.ones(len(tried))
            p_values[could_pass] = hypergeom.sf(pairs[0] - 1, among.total, pairs[1], len(hits))[
                index
            ]
            q_values, listed = false_discovery_control(p_values), frozenset(hits.tolist())
            for row in np.flatnonzero(p_values < 0.01).tolist():
                yield _Tested(
                    p_values[row], q_values[row], folds[row], library, int(tried[row]), listed
                )


@cache
def _by_p_value(table: api.Comparison) -> list[_Tested]:
    return sorted(_tests(table), key=lambda row: row.p_value)


def plain(table: api.Comparison) -> list[Found]:
    """As g:Profiler, Enrichr and STRING list terms: all that pass, by p-value."""
    return [
        row.found() for row in [row for row in _by_p_value(table) if row.q_value <= 0.05][:PAGE]
    ]


def as_metascape(table: api.Comparison) -> list[Found]:
    """Terms with p < 0.01, three hits and a fold of 1.5; each joins a better one at kappa > 0.3."""
    page: list[Found] = []
    for row in _by_p_value(table):
        found = row.found()
        is_new = all(_kappa(found.hits, own.hits, len(table.proteins)) <= 0.3 for own in page)
        if len(found.hits) >= 3 and row.fold_enrichment > 1.5 and is_new:
            page.append(found)
        if len(page) == PAGE:
            break
    return page


def _kappa(a: frozenset[int], b: frozenset[int], total: int) -> float:
    agreed = 1 - len(a ^ b) / total
    by_chance = (len(a) * len(b) + (total - len(a)) * (total - len(b))) / total**2
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else 1


def _names(proteins: Iterable[int]) -> list[str]:
    """gseapy takes bare numbers for Entrez ids."""
    return [f"G{protein}" for protein in proteins]


def _numbers(names: str) -> frozenset[int]:
    return frozenset(int(name[1:]) for name in names.split(";"))


@cache
def _hallmarks(dataset: api.Dataset) -> dict[str, list[str]]:
    library = libraries(dataset)["hallmark"]
    members = library.sets.members
    return {library.term(i).name: _names(members[i]) for i in range(len(library.sets))}


def gseapy_enrich(table: api.Comparison) -> list[Found]:
    """On the hallmarks alone, which is its best choice of sets."""
    dataset, rows = table.dataset, []
    pool = [protein.number for protein in table.background or ()]
    background = _names(pool or range(dataset.manifest.known_proteins))
    for side in hits_by_direction(table):
        hits = _names(side.proteins)
        results = gseapy.enrich(
            hits, _hallmarks(dataset), background=background, no_plot=True
        ).results
        if len(results):
            rows += results[results["Adjusted P-value"] <= 0.05][
                ["P-value", "Term", "Genes"]
            ].values.tolist()
    return [Found(name, _numbers(hits)) for _, name, hits in sorted(rows)][:PAGE]


def gseapy_prerank(table: api.Comparison) -> list[Found]:
    ranking = {
        f"G{protein}": -strength if side.direction == "down" else strength
        for side in hits_by_direction(table, is_cut=False)
        for protein, strength in zip(side.proteins, side.strengths, strict=True)
    }
    results = gseapy.prerank(
        pd.Series(ranking), _hallmarks(table.dataset), threads=2, seed=1, no_plot=True
    ).res2d
    passing = results[results["FDR q-val"] <= 0.05].sort_values("NES", key=abs, ascending=False)
    rows = passing[["Term", "Lead_genes"]].values[:PAGE]
    return [Found(name, _numbers(hits)) for name, hits in rows]
