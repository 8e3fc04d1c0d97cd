"""Judging clusters, ours or another tool's, against known complexes."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ppiscope.analysis.clusters.compute import find_members
from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.evaluation import Evaluation
from ppiscope.analysis.evaluation.references import ReferenceNames, References
from ppiscope.analysis.gene_sets.go import go_aspects
from ppiscope.core.arrays import Ragged
from ppiscope.core.methods.base import Clustering
from ppiscope.core.methods.clustering.refined import Refined
from ppiscope.core.metrics.scores import ComplexScores, score_complexes
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.data.files.text import FilePath

_HOMOGENEOUS_P = 0.01
_SWEPT_T_IN = tuple(tenths / 10 for tenths in range(1, 10))

_MemberSets = Sequence[Collection[Hashable]]  # protein numbers, and names that the dataset lacks


@dataclass(frozen=True)
class ClusteringRun:
    """The scores of the clusters from one run of a method, or from one file."""

    method: str  # or the file's name
    t_in: float | None
    cluster_count: int
    scores: ComplexScores
    homogeneity: dict[str, float]  # by aspect, the share of clusters that have an enriched term


@dataclass(frozen=True, eq=False, repr=False)
class ComplexEvaluation(Evaluation):
    """How well clusters match known complexes."""

    reference: FilePath
    settings: Clustering
    sweep: bool
    predicted: FilePath | None
    min_size: int
    names: ReferenceNames
    reference_count: int  # of the known complexes
    runs: list[ClusteringRun]


def evaluate_complexes(
    references: References,
    reference: FilePath,
    settings: Clustering | None = None,
    *,
    sweep: bool = False,
    predicted: FilePath | None = None,
    min_size: int = 2,
    monitor: Monitor = SILENT,
) -> ComplexEvaluation:
    """Judge clusters, ours or another tool's, against known complexes.

    Args:
        references: The dataset, and how names are matched to it.
        reference: A file of known complexes.
        settings: The method and its settings; by default `Refined()`.
        sweep: Try T_in from 0.1 to 0.9.
        predicted: A file of another tool's clusters, to score in place of ours.
        min_size: The least size of those clusters; our methods take theirs from `settings`.
        monitor: Takes progress, and can cancel.

    Returns:
        A row of metrics for each run, and for a sweep a plot.
    """
    dataset = references.dataset
    settings = settings or Refined()
    known_complexes = references.complexes(reference)

    def score(method: str, t_in: float | None, clusters: _MemberSets) -> ClusteringRun:
        scores = score_complexes(clusters, known_complexes)
        return ClusteringRun(method, t_in, len(clusters), scores, _homogeneity(dataset, clusters))

    runs = []
    if predicted:
        large = [members for members in references.complexes(predicted) if len(members) >= min_size]
        runs.append(score(Path(predicted).name, None, large))
    else:
        variants = [settings.changed(t_in=t_in) for t_in in _SWEPT_T_IN] if sweep else [settings]
        for variant in variants:
            clusters = find_members(dataset, variant, monitor)
            runs.append(score(variant.method, variant.record().get("t_in"), clusters))

    return ComplexEvaluation(
        dataset=dataset,
        reference=reference,
        settings=settings,
        sweep=sweep,
        predicted=predicted,
        min_size=min_size,
        names=references.names_so_far(),
        reference_count=len(known_complexes),
        runs=runs,
    )


def _homogeneity(dataset: Dataset, clusters: _MemberSets) -> dict[str, float]:
    """Return, for each GO aspect, the share of clusters that have a term at p < 0.01."""
    numbers = [[member for member in members if isinstance(member, int)] for members in clusters]
    groups = Ragged.from_lists(numbers, dataset.manifest.known_proteins)
    shares = {}
    for name, aspect in go_aspects(dataset).items():
        _, p_values, _ = aspect.background(network_only=True).best_terms(groups)
        shares[name] = float(np.mean(p_values < _HOMOGENEOUS_P)) if clusters else np.nan
    return shares
