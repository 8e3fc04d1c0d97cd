"""Judging similarity measures: by ROC on interactions, and by correlation as in CESSM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.evaluation import Evaluation
from ppiscope.analysis.evaluation.references import ReferenceNames, References
from ppiscope.analysis.proteins.similarity import score_numbers
from ppiscope.core.arrays import Floats, Ints, round_significant
from ppiscope.core.errors import InputError
from ppiscope.core.metrics.scores import binned_means, pearson, random_pairs, roc
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.data.files.text import FilePath, open_text
from ppiscope.data.formats.gold_standards import read_pair_table


@dataclass(frozen=True, eq=False)
class RocCurve:
    """The ROC curve of one measure, and how many pairs it rests on."""

    weighting: Weighting
    false_positive_rates: Floats
    true_positive_rates: Floats
    area: float
    positives: int
    negatives: int
    undefined: int  # pairs that have no similarity, and were left out


@dataclass(frozen=True, eq=False, repr=False)
class InteractionEvaluation(Evaluation):
    """How well similarity measures tell interacting pairs from others."""

    positives: FilePath
    negatives: FilePath | None
    weightings: Sequence[Weighting]
    seed: int
    names: ReferenceNames
    label_column: str | None  # the column of 0s and 1s, if the first file has one
    random_count: int | None  # of the random pairs, if they served as the negatives
    curves: list[RocCurve]


@dataclass(frozen=True, eq=False)
class MeasureCorrelation:
    """The agreement of one measure with one column of other similarities."""

    measure: str
    column: str
    pairs: int
    pearson: float
    column_means: Floats  # in bins of equal count, by the column's rising value
    score_means: Floats  # in the same bins

    @property
    def resolution(self) -> float:
        """The rise of the measure's mean from the first bin to the last."""
        return float(self.score_means[-1] - self.score_means[0])


@dataclass(frozen=True, eq=False, repr=False)
class CorrelationEvaluation(Evaluation):
    """How well similarity measures agree with other similarities, such as that of sequences."""

    pairs: FilePath
    weightings: Sequence[Weighting]
    names: ReferenceNames
    columns: list[str]  # the file's columns of numbers
    correlations: list[MeasureCorrelation]


def weightings_of(measures: Sequence[str], shared: Mapping[str, Any]) -> list[Weighting]:
    """Make the settings for comparing several measures.

    Args:
        measures: Their names, or only "all".
        shared: The other fields of `Weighting`. Among several measures, `combine` applies only to
            those that combine terms' scores.

    Returns:
        A `Weighting` for each distinct measure.
    """
    is_all = list(measures) == ["all"]
    names = list(MEASURES) if is_all else list(dict.fromkeys(measures))
    weightings = []
    for name in names:
        values = {**shared, "measure": name}
        compares_whole_sets = name in MEASURES and not MEASURES[name].terms
        if compares_whole_sets and len(names) > 1:
            values["combine"] = None
        weightings.append(Weighting.of(values))
    return weightings


def evaluate_interactions(
    references: References,
    positives: FilePath,
    negatives: FilePath | None = None,
    *,
    weightings: Sequence[Weighting] = (),
    seed: int = 0,
    monitor: Monitor = SILENT,
) -> InteractionEvaluation:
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
    dataset = references.dataset
    weightings = weightings or [Weighting()]
    pairs, columns = _read_pairs(references, positives)
    label_column = _label_column(columns)
    positive_pairs = pairs[columns[label_column] == 1] if label_column else pairs

    random_count = None
    if negatives:
        negative_pairs, _ = _read_pairs(references, negatives)
    elif label_column:
        negative_pairs = pairs[columns[label_column] == 0]
    else:
        negative_pairs = _random_negatives(dataset, positive_pairs, weightings[0], seed)
        random_count = len(negative_pairs)

    curves = [
        _roc_curve(dataset, positive_pairs, negative_pairs, weighting, monitor)
        for weighting in weightings
    ]
    return InteractionEvaluation(
        dataset=dataset,
        positives=positives,
        negatives=negatives,
        weightings=weightings,
        seed=seed,
        names=references.names_so_far(),
        label_column=label_column,
        random_count=random_count,
        curves=curves,
    )


def evaluate_correlation(
    references: References,
    pairs: FilePath,
    weightings: Sequence[Weighting] = (),
    *,
    monitor: Monitor = SILENT,
) -> CorrelationEvaluation:
    """Correlate measures with other similarities, as CESSM does.

    Args:
        references: The dataset, and how names are matched to it.
        pairs: A file of pairs with columns of numbers, such as sequence similarity.
        weightings: The measures to compare; by default ICND in BP.
        monitor: Takes progress, and can cancel.

    Returns:
        Pearson's r and the resolution for each measure and column, and a plot.
    """
    dataset = references.dataset
    weightings = weightings or [Weighting()]
    protein_pairs, columns = _read_pairs(references, pairs)
    if not columns:
        raise InputError(f"{Path(pairs).name} has no column of numbers to correlate with.")

    correlations = []
    for weighting in weightings:
        ceiling = MEASURES[weighting.measure].range.ceiling(dataset.corpus(weighting)) or 1
        scores = score_numbers(dataset, protein_pairs, weighting, monitor) / ceiling
        for column, values in columns.items():
            has_both = ~np.isnan(scores + values)
            if has_both.any():
                correlations.append(
                    _correlate(weighting.measure, column, values[has_both], scores[has_both])
                )
    if not correlations:
        raise InputError("No pair has a similarity.", "Check the aspect and the names.")

    names = references.names_so_far()
    return CorrelationEvaluation(dataset, pairs, weightings, names, list(columns), correlations)


def _read_pairs(references: References, path: FilePath) -> tuple[Ints, dict[str, Floats]]:
    """Read a file's pairs as protein numbers, and its columns of numbers by heading."""
    with open_text(Path(path)) as text:
        table = read_pair_table(text, references.identify)
    references.require_match([name for pair in table.pairs for name in pair], path)
    columns = {name: np.array(values, dtype=float) for name, values in table.numbers.items()}
    return references.pairs(table.pairs), columns


def _label_column(columns: Mapping[str, Floats]) -> str | None:
    """Find the first column that holds both 0s and 1s, and nothing else."""
    for name, values in columns.items():
        if set(values.tolist()) == {0, 1}:
            return name
    return None


def _random_negatives(dataset: Dataset, positives: Ints, weighting: Weighting, seed: int) -> Ints:
    """Draw as many pairs of annotated proteins as there are positives, none known to interact."""
    annotated = np.flatnonzero(dataset.corpus(weighting).annotated)
    edges = np.stack([dataset.network.a, dataset.network.b], axis=1)
    return random_pairs(annotated, np.vstack([positives, edges]), len(positives), seed)


def _roc_curve(
    dataset: Dataset, positives: Ints, negatives: Ints, weighting: Weighting, monitor: Monitor
) -> RocCurve:
    scores = score_numbers(dataset, np.vstack([positives, negatives]), weighting, monitor)
    positive_scores = _defined_scores(scores[: len(positives)])
    negative_scores = _defined_scores(scores[len(positives) :])
    if not (len(positive_scores) and len(negative_scores)):
        raise InputError("Too few pairs have a similarity.", "Check the aspect and the names.")
    false_positive_rates, true_positive_rates, area = roc(positive_scores, negative_scores)
    return RocCurve(
        weighting,
        false_positive_rates,
        true_positive_rates,
        area,
        positives=len(positive_scores),
        negatives=len(negative_scores),
        undefined=int(np.isnan(scores).sum()),
    )


def _defined_scores(scores: Floats) -> Floats:
    """Drop the NaNs, and round so that scores which differ only by rounding error tie."""
    return round_significant(scores[~np.isnan(scores)])


def _correlate(measure: str, column: str, values: Floats, scores: Floats) -> MeasureCorrelation:
    return MeasureCorrelation(
        measure,
        column,
        pairs=len(values),
        pearson=pearson(values, scores),
        column_means=binned_means(values, values),
        score_means=binned_means(values, scores),
    )
