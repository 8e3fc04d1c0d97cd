"""Judging associates: M-Finder's precision against FunCat, and P@10 and R@10."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.common import Evaluation, References, without_annotations
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.graph.walk import Walk
from ppiscope.core.methods import RANKINGS
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.mfinder import MFinder
from ppiscope.core.metrics.rankings import (
    Modules,
    precision_and_recall_at_ten,
    precision_by_threshold,
)
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.data.export.table import Cell, Table
from ppiscope.data.files.text import FilePath, open_text
from ppiscope.data.formats.gold_standards import read_categories
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.request import Request

THRESHOLDS = (10, 20, 30, 40, 50, 60)
LEVELS = (1, 2, 3)
PLAIN_RESTART = 0.5
_UNCLASSIFIED = ("98", "99")

_COLUMNS = {"method": str, "metric": str, "threshold": int, "value": float, "queries": int}


def _modules(references: References, path: FilePath) -> dict[int, Modules]:
    with open_text(Path(path)) as text:
        rows = read_categories(text)
    references.require_match([name for name, _ in rows], path)
    by_level: dict[int, dict[int, set[str]]] = {level: {} for level in LEVELS}
    for name, category in rows:
        parts, protein = category.split("."), references.number(name)
        if protein >= 0 and parts[0] not in _UNCLASSIFIED:
            for level in LEVELS[: len(parts)]:
                by_level[level].setdefault(protein, set()).add(".".join(parts[:level]))
    return dict(by_level)


def _precision_test(
    dataset: Dataset, settings: Ranking, modules: dict[int, Modules], monitor: Monitor
) -> tuple[list[Sequence[Cell]], Plot]:
    propagation = dataset.propagation(settings, monitor)
    queries = np.flatnonzero(dataset.network.keep(propagation.kept).degree).tolist()
    means = precision_by_threshold(
        propagation, queries, THRESHOLDS, list(modules.values()), monitor
    )
    rows: list[Sequence[Cell]] = []
    for threshold, by_level in zip(THRESHOLDS, means, strict=True):
        for level, mean in zip(LEVELS, by_level, strict=True):
            rows.append((settings.method, f"precision_level_{level}", threshold, *mean))
        alone = 1 - by_level[0].queries / len(queries) if queries else np.nan
        rows.append((settings.method, "query_alone", threshold, alone, len(queries)))
    thresholds, values = np.array(THRESHOLDS, float), np.array(means)[:, :, 0]
    curves = {f"FunCat level {level}": (thresholds, values[:, level - 1]) for level in LEVELS}
    return rows, Plot("threshold", "precision", curves)


def _rivals(
    dataset: Dataset, settings: Ranking, queries: list[int], monitor: Monitor
) -> Iterator[tuple[str, Propagation]]:
    """Every method, the default one also without GO, and a walk that knows nothing."""
    weighting = Weighting.within(settings)
    default, *others = (
        settings if name == settings.method else kind.within(weighting)
        for name, kind in RANKINGS.items()
    )
    yield default.method, dataset.propagation(default, monitor)
    for label, hidden in (("queries' GO hidden", queries), ("no GO", None)):
        blinded = without_annotations(dataset, hidden)
        yield f"{default.method}, {label}", blinded.propagation(default, monitor)
    for other in others:
        yield other.method, dataset.propagation(other, monitor)
    yield "plain walk", Walk(dataset.network, np.ones(dataset.network.edge_count), PLAIN_RESTART)


def _co_members(complexes: list[set[Hashable]]) -> dict[Hashable, set[Hashable]]:
    co_members: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
    for members in complexes:
        for protein in members:
            co_members[protein] |= members - {protein}
    return co_members


def evaluate_associations(
    references: References,
    funcat: FilePath,
    complexes: FilePath | None = None,
    *,
    settings: Ranking | None = None,
    quarter: int = 1,
    tests: Sequence[str] = ("precision", "ranking"),
    monitor: Monitor = SILENT,
) -> Evaluation:
    """Judge rankings against functional categories and known complexes.

    Args:
        references: The dataset, and how names are matched to it.
        funcat: A file with a protein and a FunCat category on each line.
        complexes: Known complexes, for R@10.
        settings: The method of the precision test; the ranking test runs them all.
        quarter: Which quarter of the proteins, 1 to 4, are the ranking test's queries.
        tests: "precision", "ranking" or both.
        monitor: Takes progress, and can cancel.

    Returns:
        A row for each method and metric, and a plot of precision against threshold.
    """
    dataset, settings = references.dataset, settings or MFinder()
    modules = _modules(references, funcat)
    rows: list[Sequence[Cell]] = []
    plot = None
    if "precision" in tests:
        rows, plot = _precision_test(dataset, settings, modules, monitor)
    if "ranking" in tests:
        co_members = _co_members(references.complexes(complexes) if complexes else [])
        finest = modules[LEVELS[-1]]
        classified = [protein for protein in range(dataset.network_size) if protein in finest]
        queries = classified[quarter - 1 :: 4]
        for name, propagation in _rivals(dataset, settings, queries, monitor):
            precision, recall = precision_and_recall_at_ten(
                propagation, queries, finest, co_members, monitor, f"Ranking by {name}"
            )
            rows.append((name, "p_at_10", None, *precision))
            if co_members:
                rows.append((name, "r_at_10", None, *recall))
    options = {
        **settings.record(),
        "threshold": None,
        "complexes": complexes and str(complexes),
        "quarter": quarter,
        "only": tests[0] if len(tests) == 1 else None,
        "aliases": references.aliases,
    }
    return Evaluation(
        dataset,
        Table.of_rows(_COLUMNS, rows),
        Request("evaluate associations", (str(funcat),), options),
        (references.match_note(),),
        f"Precision of {settings.method} against threshold",
        plot,
        tuple(Path(path) for path in (funcat, complexes) if path),
    )
