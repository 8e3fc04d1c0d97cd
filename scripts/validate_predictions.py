"""Make the tables of docs/validation.md on `predict`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from statistics import mean

import numpy as np

from fit_prediction import hide_terms
from generated import markdown, write_fitted
from ppiscope import api
from ppiscope.analysis.evaluation.prediction import predictors
from ppiscope.api import evaluation
from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.methods.ranking.prediction import LEAST_RELIABILITY
from ppiscope.core.metrics.scores import f_max
from ppiscope.core.ontology.settings import ASPECTS, EVIDENCE_CODES
from ppiscope.data.store import lookups
from ranking_checks import HELD_OUT_QUARTER
from real_datasets import HUMAN, YEAST, Shelf

EXPERIMENTAL = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP")
NOT_EXPERIMENTAL = tuple(code for code in EVIDENCE_CODES if code not in EXPERIMENTAL)
MERE_BINDING = ("GO:0005488", "GO:0005515")  # any interaction screen gives these
BANDS = (LEAST_RELIABILITY, 0.3, 0.5, 0.7, 1)
_BAND_TITLES = [f"Said {low:.0%}–{high:.0%}" for low, high in pairwise(BANDS)]

Outcome = tuple[float, bool]  # a prediction's stated reliability, and whether it was right


def gains(then: api.Dataset, now: api.Dataset, scope: api.Scope) -> Iterator[tuple[int, Ints]]:
    """Yield each held-out protein, and the terms in `scope` that it has gained since `then`.

    The terms are placed in the older ontology, so that an edit of the ontology is no gain.
    """
    old = then.corpus(api.Scope(aspect=scope.aspect))
    new = now.corpus(scope)
    old_index = {number: at for at, number in enumerate(old.source_terms.tolist())}
    by_symbol = {now.protein(n).symbol: n for n in range(now.annotations.protein_count)}

    @cache
    def older(term: int) -> int | None:
        number = lookups.term_with_id(then.store, now.term(int(new.source_terms[term])).id)
        return None if number is None else old_index.get(number)

    # The even numbers served to design the vote.
    for protein in range(1, then.network_size, 2):
        later = by_symbol.get(then.protein(protein).symbol)
        if later is None:
            continue
        terms = [term for term in map(older, new.terms[later].tolist()) if term is not None]
        closure = old.dag.ancestors.gather(np.array(terms, dtype=int))
        below_the_root = closure[old.dag.level[closure] > 0]
        yield protein, np.setdiff1d(below_the_root, old.closure[protein])


def _by_band(outcomes: list[Outcome]) -> list[str]:
    """Say how many predictions fell in each band of reliability, and what share was right."""
    reliability, is_right = np.array(outcomes).T
    right_counts, _ = np.histogram(reliability, BANDS, weights=is_right)
    totals, _ = np.histogram(reliability, BANDS)
    return [
        f"{right / total:.0%} of {total:,}" if total else "none"
        for right, total in zip(right_counts, totals, strict=True)
    ]


@dataclass
class Predictions:
    """The tables that judge predicted GO terms, with a method for each."""

    shelf: Shelf

    @cached_property
    def _years(self) -> tuple[api.Dataset, api.Dataset]:
        """Open the human dataset of 2019, and then the starter, whose annotations are later."""
        return self.shelf.dataset("human"), self.shelf.dataset("starter")

    def prediction(self) -> str:
        """Tabulate each method's F-max on each network."""
        rows = []
        for name in (*HUMAN, *YEAST):
            records = evaluation.evaluate_prediction(self.shelf.dataset(name)).records()
            rows.append((name, *(row["f_max"] for row in records)))
        return markdown(["Network", *(row["method"] for row in records)], rows)

    def time(self) -> str:
        """Tabulate each method's F-max on the terms that later experiments added."""
        then, now = self._years
        rows = []
        for aspect in ASPECTS:
            by_experiment = api.Scope(aspect=aspect, exclude_evidence=NOT_EXPERIMENTAL)
            corpus = then.corpus(api.Scope(aspect=aspect))
            was_studied = then.corpus(by_experiment).annotated
            numbers = [lookups.term_with_id(then.store, term) or 0 for term in MERE_BINDING]
            ignored = np.flatnonzero(np.isin(corpus.source_terms, numbers))
            gained = {}
            for protein, new_terms in gains(then, now, by_experiment):
                terms = np.setdiff1d(new_terms, ignored)
                if len(terms):
                    gained[protein] = terms
            unstudied = [protein for protein in gained if not was_studied[protein]]
            methods = predictors(then, api.Weighting(aspect=aspect), corpus)
            for title, proteins in (("all", list(gained)), ("no experiment in 2019", unstudied)):
                truths = [gained[protein].tolist() for protein in proteins]
                scores = []
                for method in methods.values():
                    predicted = (
                        _without(method(protein), corpus.closure[protein], ignored)
                        for protein in proteins
                    )
                    scores.append(f_max(predicted, truths))
                rows.append((aspect, f"{title}, {len(proteins):,}", *scores))
        return markdown(["Aspect", "Proteins", *methods], rows)

    def reliability(self) -> str:
        """Tabulate how often predictions of each reliability were right, and save the record."""
        rows = []
        for species, names in (("human", HUMAN), ("yeast", YEAST)):
            by_kind: dict[str, list[list[Outcome]]] = {"unannotated": [], "annotated": []}
            for name in names:
                trial = hide_terms(self.shelf.dataset(name), "BP", HELD_OUT_QUARTER)
                for protein in trial.proteins:
                    outcomes = _outcomes(trial.blinded, protein, trial.lost(protein))
                    by_kind[trial.kind(protein)].append(outcomes)
            for kind, hidden in (("unannotated", "all"), ("annotated", "half")):
                rows.append(_reliability_row(f"{species}, {hidden} terms hidden", by_kind[kind]))

        then, now = self._years
        corpus = then.corpus(api.Scope())
        later = [
            _outcomes(then, protein, corpus.source_terms[new])
            for protein, new in gains(then, now, api.Scope())
            if corpus.annotated[protein]
        ]
        rows.append(_reliability_row("human, annotated, in GO by 2023", later))
        confirmed = mean(is_right for outcomes in later for _, is_right in outcomes)
        about = "The share of predictions that GO took up, from scripts/make_validation.py."
        write_fitted("prediction_record", about, CONFIRMED_LATER=round(confirmed, 2))
        return markdown(["Test", *_BAND_TITLES, "Nothing reliable"], rows)


def _reliability_row(title: str, by_protein: list[list[Outcome]]) -> tuple[str, ...]:
    """Return a title, the cell of each band, and the share of proteins with no prediction."""
    pooled = [outcome for outcomes in by_protein for outcome in outcomes]
    silent = np.mean([not outcomes for outcomes in by_protein])
    return title, *_by_band(pooled), f"{silent:.0%}"


def _without(scores: Floats, known: Ints, ignored: Ints) -> Floats:
    """Return the scores with those of the known and the ignored terms set to 0."""
    scores = scores.copy()
    scores[known] = 0
    scores[ignored] = 0
    return scores


def _outcomes(dataset: api.Dataset, protein: int, right: Ints) -> list[Outcome]:
    predictions = api.predict(dataset, dataset.protein(protein)).terms
    return [
        (prediction.reliability, prediction.term.number in right)
        for prediction in predictions
        if prediction.reliability
    ]
