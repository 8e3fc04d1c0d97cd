"""Judging `predict` on proteins whose annotations were hidden, as CAFA does."""

from collections.abc import Callable

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.evaluation.common import Evaluation, without_annotations
from ppiscope.analysis.proteins.predict import predict
from ppiscope.core.arrays import Floats, Ints, group_max
from ppiscope.core.errors import UsageError
from ppiscope.core.metrics.scores import f_max
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.settings import Weighting
from ppiscope.data.export.table import Table
from ppiscope.present.request import Request

_HIDE_ONE_IN = 10


def predictors(
    dataset: Dataset, settings: Weighting, truth: Corpus
) -> dict[str, Callable[[int], Floats]]:
    """`predict` and its two baselines. Each gives a protein a score for every term of `truth`."""
    seen = dataset.corpus(settings)
    in_truth = np.searchsorted(truth.source_terms, seen.source_terms)

    def by_term(terms: Ints, scores: Floats) -> Floats:
        return group_max(terms, scores, len(truth.dag)) * (truth.dag.level > 0)

    def ours(protein: int) -> Floats:
        predicted = predict(dataset, dataset.protein(protein), settings).terms
        guesses = [guess for guess in predicted if not guess.known]
        terms = np.searchsorted(truth.source_terms, [guess.term.number for guess in guesses])
        owner, above = truth.dag.ancestors.expand(terms)
        reliabilities = np.array([guess.reliability for guess in guesses])
        return by_term(truth.dag.ancestors.values[above], reliabilities[owner])

    def neighbours(protein: int) -> Floats:
        around = dataset.network.neighbours[protein]
        counts = np.bincount(seen.closure.gather(around), minlength=len(seen.dag))
        return by_term(in_truth, counts / max(seen.annotated[around].sum(), 1))

    frequency = by_term(in_truth, seen.size / seen.total)
    return {"predict": ours, "neighbour share": neighbours, "term frequency": lambda _: frequency}


def evaluate_prediction(
    dataset: Dataset, settings: Weighting | None = None, *, seed: int = 0, monitor: Monitor = SILENT
) -> Evaluation:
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
    pool = np.flatnonzero(truth.annotated[: dataset.network_size] & (dataset.network.degree > 0))
    hidden = np.random.default_rng(seed).permutation(pool)[: len(pool) // _HIDE_ONE_IN].tolist()
    if not hidden:
        raise UsageError("The network has too few annotated proteins to hide a tenth of them.")
    methods = predictors(without_annotations(dataset, hidden), weighting, truth)
    truths = [(terms := truth.closure[p])[truth.dag.level[terms] > 0].tolist() for p in hidden]
    rows = []
    for done, (name, method) in enumerate(methods.items()):
        monitor.step(f"Scoring {name}", done, len(methods))
        rows.append((name, f_max(map(method, hidden), truths), len(hidden)))
    request = Request("evaluate prediction", (), {**weighting.record(), "seed": seed})
    table = Table.of_rows({"method": str, "f_max": float, "proteins": int}, rows)
    return Evaluation(dataset, table, request)
