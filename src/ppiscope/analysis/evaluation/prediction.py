"""Judging `predict` on proteins whose annotations were hidden, as CAFA does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.blinding import without_annotations
from ppiscope.analysis.evaluation.evaluation import Evaluation
from ppiscope.analysis.proteins.predict import predict
from ppiscope.core.arrays import Floats, Ints, group_max
from ppiscope.core.errors import UsageError
from ppiscope.core.metrics.scores import f_max
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.settings import Weighting

_HIDE_ONE_IN = 10


@dataclass(frozen=True, eq=False, repr=False)
class PredictionEvaluation(Evaluation):
    """How well `predict` and two baselines recover hidden annotations."""

    settings: Weighting
    seed: int
    hidden_count: int  # of the proteins whose annotations were hidden
    f_max_by_method: dict[str, float]


def evaluate_prediction(
    dataset: Dataset, settings: Weighting | None = None, *, seed: int = 0, monitor: Monitor = SILENT
) -> PredictionEvaluation:
    """Hide the annotations of a tenth of the network's proteins, and predict their terms.

    Args:
        dataset: An open dataset.
        settings: The aspect to predict in, and how edges are weighed.
        seed: Chooses the hidden proteins.
        monitor: Takes progress, and can cancel.

    Returns:
        The F-max of `predict` and of two baselines.
    """
    weighting = settings or Weighting()
    truth = dataset.corpus(weighting)
    is_eligible = truth.annotated[: dataset.network_size] & (dataset.network.degree > 0)
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(is_eligible))
    hidden = shuffled[: len(shuffled) // _HIDE_ONE_IN].tolist()
    if not hidden:
        raise UsageError("The network has too few annotated proteins to hide a tenth of them.")

    methods = predictors(without_annotations(dataset, hidden), weighting, truth)
    true_terms = [_terms_below_root(truth, protein) for protein in hidden]
    f_max_by_method = {}
    for done, (name, method) in enumerate(methods.items()):
        monitor.step(f"Scoring {name}", done, len(methods))
        f_max_by_method[name] = f_max(map(method, hidden), true_terms)
    return PredictionEvaluation(dataset, weighting, seed, len(hidden), f_max_by_method)


def _terms_below_root(corpus: Corpus, protein: int) -> list[int]:
    terms = corpus.closure[protein]
    return list(terms[corpus.dag.level[terms] > 0].tolist())


def predictors(
    dataset: Dataset, settings: Weighting, truth: Corpus
) -> dict[str, Callable[[int], Floats]]:
    """Return `predict` and its two baselines, as functions of a protein's number.

    Each sees only the dataset's annotations, and gives a score for every term of `truth`.
    """
    visible = dataset.corpus(settings)
    visible_terms = np.searchsorted(truth.source_terms, visible.source_terms)  # as in `truth`

    def best_by_term(terms: Ints, scores: Floats) -> Floats:
        is_below_root = truth.dag.level > 0
        return group_max(terms, scores, len(truth.dag)) * is_below_root

    def by_predict(protein: int) -> Floats:
        predicted = predict(dataset, dataset.protein(protein), settings).terms
        guesses = [guess for guess in predicted if not guess.known]
        terms = np.searchsorted(truth.source_terms, [guess.term.number for guess in guesses])
        reliabilities = np.array([guess.reliability for guess in guesses])
        # A guess also counts for every ancestor of its term.
        guess_indices, positions = truth.dag.ancestors.expand(terms)
        return best_by_term(truth.dag.ancestors.values[positions], reliabilities[guess_indices])

    def by_neighbour_share(protein: int) -> Floats:
        neighbours = dataset.network.neighbours[protein]
        holders = np.bincount(visible.closure.gather(neighbours), minlength=len(visible.dag))
        annotated = max(visible.annotated[neighbours].sum(), 1)
        return best_by_term(visible_terms, holders / annotated)

    frequencies = best_by_term(visible_terms, visible.size / visible.total)
    return {
        "predict": by_predict,
        "neighbour share": by_neighbour_share,
        "term frequency": lambda _: frequencies,
    }
