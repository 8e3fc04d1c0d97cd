"""The tables of docs/validation.md on `predict`."""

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


def gains(then: api.Dataset, now: api.Dataset, scope: api.Scope) -> Iterator[tuple[int, Ints]]:
    """Each protein's new terms in `scope`, in the older ontology, so that its edits are no gain."""
    old, new = then.corpus(api.Scope(aspect=scope.aspect)), now.corpus(scope)
    index = {number: at for at, number in enumerate(old.source_terms.tolist())}
    by_symbol = {now.protein(n).symbol: n for n in range(now.annotations.protein_count)}

    @cache
    def older(term: int) -> int | None:
        number = lookups.term_with_id(then.store, now.term(int(new.source_terms[term])).id)
        return None if number is None else index.get(number)

    # The even numbers served to design the vote.
    for protein in range(1, then.network_size, 2):
        if (later := by_symbol.get(then.protein(protein).symbol)) is not None:
            terms = [term for term in map(older, new.terms[later].tolist()) if term is not None]
            closure = old.dag.ancestors.gather(np.array(terms, dtype=int))
            yield protein, np.setdiff1d(closure[old.dag.level[closure] > 0], old.closure[protein])


def _by_band(said: list[tuple[float, bool]]) -> list[str]:
    reliability, is_right = np.array(said).T
    right, made = (np.histogram(reliability, BANDS, weights=own)[0] for own in (is_right, None))
    return [
        f"{hits / n:.0%} of {n:,}" if n else "none" for hits, n in zip(right, made, strict=True)
    ]


@dataclass
class Predictions:
    shelf: Shelf

    @cached_property
    def _years(self) -> tuple[api.Dataset, api.Dataset]:
        return self.shelf.dataset("human"), self.shelf.dataset("starter")

    def prediction(self) -> str:
        rows = []
        for name in (*HUMAN, *YEAST):
            records = evaluation.evaluate_prediction(self.shelf.dataset(name)).records()
            rows.append((name, *(row["f_max"] for row in records)))
        return markdown(["Network", *(row["method"] for row in records)], rows)

    def time(self) -> str:
        (then, now), rows = self._years, []
        for aspect in ASPECTS:
            by_experiment = api.Scope(aspect=aspect, exclude_evidence=NOT_EXPERIMENTAL)
            corpus, studied = then.corpus(api.Scope(aspect=aspect)), then.corpus(by_experiment)
            numbers = [lookups.term_with_id(then.store, term) or 0 for term in MERE_BINDING]
            ignored = np.flatnonzero(np.isin(corpus.source_terms, numbers))
            every = ((p, np.setdiff1d(new, ignored)) for p, new in gains(then, now, by_experiment))
            gained = {protein: terms for protein, terms in every if len(terms)}
            methods = predictors(then, api.Weighting(aspect=aspect), corpus)
            for title, proteins in (
                ("all", list(gained)),
                ("no experiment in 2019", [p for p in gained if not studied.annotated[p]]),
            ):
                truths = [gained[protein].tolist() for protein in proteins]
                scores = (
                    f_max(
                        (_without(method(p), corpus.closure[p], ignored) for p in proteins), truths
                    )
                    for method in methods.values()
                )
                rows.append((aspect, f"{title}, {len(proteins):,}", *scores))
        return markdown(["Aspect", "Proteins", *methods], rows)

    def reliability(self) -> str:
        rows = []
        for species, names in (("human", HUMAN), ("yeast", YEAST)):
            said: dict[str, list[tuple[float, bool]]] = {"unannotated": [], "annotated": []}
            silent: dict[str, list[bool]] = {kind: [] for kind in said}
            for name in names:
                trial = hide_terms(self.shelf.dataset(name), "BP", HELD_OUT_QUARTER)
                for protein in trial.proteins:
                    own = _outcomes(trial.blinded, protein, trial.lost(protein))
                    said[trial.kind(protein)] += own
                    silent[trial.kind(protein)].append(not own)
            for kind, hidden in (("unannotated", "all"), ("annotated", "half")):
                title = f"{species}, {hidden} terms hidden"
                rows.append((title, *_by_band(said[kind]), f"{np.mean(silent[kind]):.0%}"))
        then, now = self._years
        corpus = then.corpus(api.Scope())
        later = [
            _outcomes(then, protein, corpus.source_terms[new])
            for protein, new in gains(then, now, api.Scope())
            if corpus.annotated[protein]
        ]
        outcomes = [outcome for own in later for outcome in own]
        bands, confirmed = _by_band(outcomes), mean(is_right for _, is_right in outcomes)
        about = "The share of predictions that GO took up, from scripts/make_validation.py."
        write_fitted("prediction_record", about, CONFIRMED_LATER=round(confirmed, 2))
        rows.append(
            (
                "human, annotated, in GO by 2023",
                *bands,
                f"{np.mean([not own for own in later]):.0%}",
            )
        )
        return markdown(["Test", *_BAND_TITLES, "Nothing reliable"], rows)


def _without(scores: Floats, known: Ints, ignored: Ints) -> Floats:
    scores = scores.copy()
    scores[known] = scores[ignored] = 0
    return scores


def _outcomes(dataset: api.Dataset, protein: int, right: Ints) -> list[tuple[float, bool]]:
    terms = api.predict(dataset, dataset.protein(protein)).terms
    return [(own.reliability, own.term.number in right) for own in terms if own.reliability]
