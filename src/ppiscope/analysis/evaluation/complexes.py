"""Judging clusters, ours or another tool's, against known complexes."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np

from ppiscope.analysis.clusters.compute import find_members
from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.common import Evaluation, References
from ppiscope.analysis.gene_sets.go import go_aspects
from ppiscope.core.arrays import Ragged
from ppiscope.core.methods.base import Clustering
from ppiscope.core.methods.clustering.refined import Refined
from ppiscope.core.metrics.scores import ComplexScores, score_complexes
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import ASPECTS
from ppiscope.data.export.table import Cell, Table
from ppiscope.data.files.text import FilePath
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.request import Request

HOMOGENEOUS_P = 0.01
SWEEP = tuple(tenths / 10 for tenths in range(1, 10))
METRICS = [metric.name for metric in fields(ComplexScores)]
_PLOTTED = ("precision", "recall", "f_measure", "accuracy", "mmr")


def _homogeneity(dataset: Dataset, clusters: Sequence[Collection[Hashable]]) -> list[float]:
    """Per aspect, the share of clusters with a term at p < 0.01."""
    known = [[protein for protein in members if isinstance(protein, int)] for members in clusters]
    groups = Ragged.from_lists(known, dataset.manifest.known_proteins)
    shares = []
    for aspect in go_aspects(dataset).values():
        _, p_values, _ = aspect.background(network_only=True).best_terms(groups)
        shares.append(float(np.mean(p_values < HOMOGENEOUS_P)) if clusters else np.nan)
    return shares


def evaluate_complexes(
    references: References,
    reference: FilePath,
    settings: Clustering | None = None,
    *,
    sweep: bool = False,
    predicted: FilePath | None = None,
    min_size: int = 2,
    monitor: Monitor = SILENT,
) -> Evaluation:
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
    dataset, settings = references.dataset, settings or Refined()
    known = references.complexes(reference)
    runs: list[tuple[str, float | None, Sequence[Collection[Hashable]]]]
    if predicted:
        clusters = [c for c in references.complexes(predicted) if len(c) >= min_size]
        runs = [(Path(predicted).name, None, clusters)]
        options = {"predicted": str(predicted), "min_size": min_size}
    else:
        variants = [settings.changed(t_in=t_in) for t_in in SWEEP] if sweep else [settings]
        runs = [
            (each.method, each.record().get("t_in"), find_members(dataset, each, monitor))
            for each in variants
        ]
        options = {**settings.record(), **({"sweep": True, "t_in": None} if sweep else {})}
    scores = np.array([astuple(score_complexes(clusters, known)) for *_, clusters in runs], float)
    rows: list[Sequence[Cell]] = [
        (name, t_in, len(clusters), *values, *_homogeneity(dataset, clusters))
        for (name, t_in, clusters), values in zip(runs, scores.tolist(), strict=True)
    ]
    plot = None
    if len(runs) > 1:
        curves = {name: (np.array(SWEEP), scores[:, METRICS.index(name)]) for name in _PLOTTED}
        plot = Plot("T_in", "score", curves)
    homogeneity = [f"homogeneity_{aspect.lower()}" for aspect in ASPECTS]
    kinds = {"method": str, "t_in": float, "clusters": int}
    kinds |= dict.fromkeys([*METRICS, *homogeneity], float)
    minor = ["method", "sensitivity", "ppv", *homogeneity] if len(rows) > 1 else []
    options["aliases"] = references.aliases
    return Evaluation(
        dataset,
        Table.of_rows(kinds, rows, minor),
        Request("evaluate complexes", (str(reference),), options),
        (f"{len(known)} reference complexes. {references.match_note()}",),
        f"{settings.method} against {Path(reference).name}",
        plot,
        tuple(Path(path) for path in (reference, predicted) if path),
    )
