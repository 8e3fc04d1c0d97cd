"""Judging associates: M-Finder's precision against FunCat, and P@10 and R@10."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.blinding import without_annotations
from ppiscope.analysis.evaluation.evaluation import Evaluation
from ppiscope.analysis.evaluation.references import ReferenceNames, References
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.graph.walk import Walk
from ppiscope.core.methods import RANKINGS
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.mfinder import MFinder
from ppiscope.core.metrics.rankings import (
    Mean,
    Modules,
    precision_and_recall_at_ten,
    precision_by_threshold,
)
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.data.files.text import FilePath, open_text
from ppiscope.data.formats.gold_standards import read_categories

THRESHOLDS = (10, 20, 30, 40, 50, 60)
LEVELS = (1, 2, 3)  # of FunCat's hierarchy, from the broadest
PLAIN_RESTART = 0.5
_UNCLASSIFIED = ("98", "99")  # FunCat's categories for unclear and unknown functions


@dataclass(frozen=True)
class ThresholdPrecision:
    """The mean precision of the queries' associates at one threshold."""

    threshold: int
    by_level: dict[int, Mean]
    query_alone: Mean  # the share of queries that have no associate


@dataclass(frozen=True)
class TopTenScore:
    """One method's mean precision and recall among each query's ten best associates."""

    method: str
    precision: Mean
    recall: Mean | None  # None without known complexes


@dataclass(frozen=True, eq=False, repr=False)
class AssociationEvaluation(Evaluation):
    """How well rankings of associates agree with functional categories and known complexes."""

    funcat: FilePath
    complexes: FilePath | None
    settings: Ranking
    quarter: int
    tests: tuple[str, ...]
    names: ReferenceNames
    precisions: list[ThresholdPrecision]  # empty without the precision test
    top_tens: list[TopTenScore]  # empty without the ranking test


def evaluate_associations(
    references: References,
    funcat: FilePath,
    complexes: FilePath | None = None,
    *,
    settings: Ranking | None = None,
    quarter: int = 1,
    tests: Sequence[str] = ("precision", "ranking"),
    monitor: Monitor = SILENT,
) -> AssociationEvaluation:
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
    dataset = references.dataset
    settings = settings or MFinder()
    modules_by_level = _read_modules(references, funcat)

    precisions = []
    if "precision" in tests:
        precisions = _precision_test(dataset, settings, modules_by_level, monitor)

    top_tens = []
    if "ranking" in tests:
        known_complexes = references.complexes(complexes) if complexes else []
        finest = modules_by_level[LEVELS[-1]]
        top_tens = _ranking_test(dataset, settings, finest, known_complexes, quarter, monitor)

    return AssociationEvaluation(
        dataset=dataset,
        funcat=funcat,
        complexes=complexes,
        settings=settings,
        quarter=quarter,
        tests=tuple(tests),
        names=references.names_so_far(),
        precisions=precisions,
        top_tens=top_tens,
    )


def _read_modules(references: References, path: FilePath) -> dict[int, Modules]:
    """Read each protein's FunCat categories, cut to each level: 01.02.03 is 01.02 at level 2."""
    with open_text(Path(path)) as text:
        rows = read_categories(text)
    references.require_match([name for name, _ in rows], path)
    by_level: dict[int, dict[int, set[str]]] = {level: {} for level in LEVELS}
    for name, category in rows:
        protein = references.number(name)
        parts = category.split(".")
        if protein >= 0 and parts[0] not in _UNCLASSIFIED:
            for level in LEVELS[: len(parts)]:
                by_level[level].setdefault(protein, set()).add(".".join(parts[:level]))
    return dict(by_level)


def _precision_test(
    dataset: Dataset, settings: Ranking, modules_by_level: dict[int, Modules], monitor: Monitor
) -> list[ThresholdPrecision]:
    """Query every protein that has an edge, and measure its associates' precision by threshold."""
    propagation = dataset.propagation(settings, monitor)
    queries = np.flatnonzero(dataset.network.keep(propagation.kept).degree).tolist()
    levels = list(modules_by_level.values())
    means_by_threshold = precision_by_threshold(propagation, queries, THRESHOLDS, levels, monitor)

    precisions = []
    for threshold, means in zip(THRESHOLDS, means_by_threshold, strict=True):
        with_associates = means[0].queries
        share_alone = 1 - with_associates / len(queries) if queries else np.nan
        by_level = dict(zip(LEVELS, means, strict=True))
        precisions.append(ThresholdPrecision(threshold, by_level, Mean(share_alone, len(queries))))
    return precisions


def _ranking_test(
    dataset: Dataset,
    settings: Ranking,
    modules: Modules,
    complexes: list[set[Hashable]],
    quarter: int,
    monitor: Monitor,
) -> list[TopTenScore]:
    """Query every fourth classified protein, and measure each method's P@10 and R@10."""
    classified = [protein for protein in range(dataset.network_size) if protein in modules]
    queries = classified[quarter - 1 :: 4]
    co_members = _co_members(complexes)
    scores = []
    for method, propagation in _rival_methods(dataset, settings, queries, monitor):
        precision, recall = precision_and_recall_at_ten(
            propagation, queries, modules, co_members, monitor, f"Ranking by {method}"
        )
        scores.append(TopTenScore(method, precision, recall if co_members else None))
    return scores


def _rival_methods(
    dataset: Dataset, settings: Ranking, queries: list[int], monitor: Monitor
) -> Iterator[tuple[str, Propagation]]:
    """Yield every method, the default one also with GO hidden, and an unweighted random walk."""
    weighting = Weighting.within(settings)
    default, *others = (
        settings if name == settings.method else method.within(weighting)
        for name, method in RANKINGS.items()
    )
    yield default.method, dataset.propagation(default, monitor)
    for label, hidden in (("queries' GO hidden", queries), ("no GO", None)):
        blinded = without_annotations(dataset, hidden)
        yield f"{default.method}, {label}", blinded.propagation(default, monitor)
    for other in others:
        yield other.method, dataset.propagation(other, monitor)
    yield "plain walk", Walk(dataset.network, np.ones(dataset.network.edge_count), PLAIN_RESTART)


def _co_members(complexes: list[set[Hashable]]) -> dict[Hashable, set[Hashable]]:
    """Map each protein to the others that share a complex with it."""
    co_members: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
    for members in complexes:
        for protein in members:
            co_members[protein] |= members - {protein}
    return co_members
