"""Judging similarity measures: by ROC on interactions, and by correlation as in CESSM."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ppiscope.analysis.evaluation.common import Evaluation, References
from ppiscope.analysis.proteins.similarity import score_numbers
from ppiscope.core.arrays import Floats, Ints, round_significant
from ppiscope.core.errors import InputError
from ppiscope.core.metrics.scores import binned_means, pearson, random_pairs, roc
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.data.export.table import Cell, Table
from ppiscope.data.files.text import FilePath, open_text
from ppiscope.data.formats.gold_standards import read_pair_table
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.request import Request


def weightings_of(measures: Sequence[str], shared: Mapping[str, Any]) -> list[Weighting]:
    """Make the settings for comparing several measures.

    Args:
        measures: Their names, or only "all".
        shared: The other fields of `Weighting`. Among several measures, `combine` applies only to
            those that combine terms' scores.

    Returns:
        A `Weighting` for each distinct measure.
    """
    names = list(MEASURES if list(measures) == ["all"] else dict.fromkeys(measures))
    weightings = []
    for name in names:
        values = {**shared, "measure": name}
        if len(names) > 1 and name in MEASURES and not MEASURES[name].terms:
            values["combine"] = None
        weightings.append(Weighting.of(values))
    return weightings


def _read(references: References, path: FilePath) -> tuple[Ints, dict[str, Floats]]:
    with open_text(Path(path)) as text:
        table = read_pair_table(text, references.identify)
    references.require_match([name for pair in table.pairs for name in pair], path)
    numbers = {name: np.array(values, dtype=float) for name, values in table.numbers.items()}
    return references.pairs(table.pairs), numbers


def _options(references: References, weightings: Sequence[Weighting]) -> dict[str, Any]:
    combinations = {weighting.combine for weighting in weightings} - {None}
    return {
        **weightings[0].record(),
        "measure": ",".join(weighting.measure for weighting in weightings),
        "combine": combinations.pop() if len(combinations) == 1 else None,
        "aliases": references.aliases,
    }


def _random_pairs(references: References, known: Ints, scope: Weighting, seed: int) -> Ints:
    """As many as `known`, of annotated proteins, avoiding those and the network's edges."""
    dataset = references.dataset
    pool = np.flatnonzero(dataset.corpus(scope).annotated)
    edges = np.stack([dataset.network.a, dataset.network.b], axis=1)
    return random_pairs(pool, np.vstack([known, edges]), len(known), seed)


def evaluate_interactions(
    references: References,
    positives: FilePath,
    negatives: FilePath | None = None,
    *,
    weightings: Sequence[Weighting] = (),
    seed: int = 0,
    monitor: Monitor = SILENT,
) -> Evaluation:
    """Judge how well measures tell interacting pairs from others.

    Args:
        references: The dataset, and how names are matched to it.
        positives: A file of interacting pairs, or of all pairs with a column of 0s and 1s.
        negatives: A file of other pairs. With neither it nor such a column, random pairs serve.
        weightings: The measures to compare; by default ICND in BP.
        seed: Of the random pairs.
        monitor: Takes progress, and can cancel.

    Returns:
        Each measure's ROC area, and a plot of the curves.
    """
    weightings = weightings or [Weighting()]
    true, numbers = _read(references, positives)
    label = next((name for name, v in numbers.items() if set(v.tolist()) == {0, 1}), None)
    notes = []
    if label:
        true, false = true[numbers[label] == 1], true[numbers[label] == 0]
        notes.append(f"The column {label!r} marks positives with 1 and negatives with 0.")
    if negatives:
        false = _read(references, negatives)[0]
    elif not label:
        false = _random_pairs(references, true, weightings[0], seed)
        notes.append(f"The negatives are {len(false):,} random pairs, seed {seed}.")
    rows: list[Sequence[Cell]] = []
    curves = {}
    for weighting in weightings:
        scores = score_numbers(references.dataset, np.vstack([true, false]), weighting, monitor)
        hits, misses = (round_significant(s[~np.isnan(s)]) for s in np.split(scores, [len(true)]))
        if not (len(hits) and len(misses)):
            raise InputError("Too few pairs have a similarity.", "Check the aspect and the names.")
        false_rate, true_rate, area = roc(hits, misses)
        curves[f"{weighting.measure} {area:.3f}"] = (false_rate, true_rate)
        left_out = int(np.isnan(scores).sum())
        rows.append((weighting.measure, weighting.aspect, area, len(hits), len(misses), left_out))
    kinds = {"measure": str, "aspect": str, "auc": float}
    kinds |= {"positives": int, "negatives": int, "undefined": int}
    files = [str(path) for path in (positives, negatives) if path]
    options = {**_options(references, weightings), "seed": seed}
    return Evaluation(
        references.dataset,
        Table.of_rows(kinds, rows),
        Request("evaluate interactions", tuple(files), options),
        (*notes, references.match_note()),
        "ROC: interacting against other pairs",
        Plot("false positive rate", "true positive rate", curves),
        tuple(map(Path, files)),
    )


def evaluate_correlation(
    references: References,
    pairs: FilePath,
    weightings: Sequence[Weighting] = (),
    *,
    monitor: Monitor = SILENT,
) -> Evaluation:
    """Correlate measures with other similarities, as CESSM does.

    Args:
        references: The dataset, and how names are matched to it.
        pairs: A file of pairs with columns of numbers, such as sequence similarity.
        weightings: The measures to compare; by default ICND in BP.
        monitor: Takes progress, and can cancel.

    Returns:
        Pearson's r and the resolution for each measure and column, and a plot.
    """
    dataset, weightings = references.dataset, weightings or [Weighting()]
    proteins, columns = _read(references, pairs)
    if not columns:
        raise InputError(f"{Path(pairs).name} has no column of numbers to correlate with.")
    plotted = next((name for name in columns if "seq" in name.lower()), list(columns)[-1])
    rows: list[Sequence[Cell]] = []
    curves = {}
    for weighting in weightings:
        ceiling = MEASURES[weighting.measure].range.ceiling(dataset.corpus(weighting)) or 1
        scores = score_numbers(dataset, proteins, weighting, monitor) / ceiling
        for name, values in columns.items():
            both = ~np.isnan(scores + values)
            if not both.any():
                continue
            means = binned_means(values[both], scores[both])
            correlation, resolution = pearson(values[both], scores[both]), means[-1] - means[0]
            rows.append((weighting.measure, name, int(both.sum()), correlation, resolution))
            if name == plotted:
                curves[weighting.measure] = (binned_means(values[both], values[both]), means)
    if not rows:
        raise InputError("No pair has a similarity.", "Check the aspect and the names.")
    kinds = {"measure": str, "column": str, "pairs": int, "pearson": float, "resolution": float}
    return Evaluation(
        dataset,
        Table.of_rows(kinds, rows),
        Request("evaluate correlation", (str(pairs),), _options(references, weightings)),
        (references.match_note(),),
        f"GO similarity against {plotted}",
        Plot(plotted, "mean scaled similarity", curves) if curves else None,
        (Path(pairs),),
    )
