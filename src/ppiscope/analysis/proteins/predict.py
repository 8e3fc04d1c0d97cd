"""Likely GO terms for a protein, from its associates."""

from dataclasses import dataclass

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, Term, ids, symbols
from ppiscope.analysis.gene_sets.go import go_aspect
from ppiscope.analysis.names.find import ProteinLike, find_protein, in_network
from ppiscope.core.methods.ranking.blend import Blend
from ppiscope.core.methods.ranking.blend_model import BlendScorer
from ppiscope.core.methods.ranking.fitted.prediction_record import CONFIRMED_LATER
from ppiscope.core.methods.ranking.prediction import LEAST_RELIABILITY, LEAST_ROUTES, predict_terms
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.data.export.table import Column, Table
from ppiscope.present.presenter import OldResult
from ppiscope.present.request import Request


@dataclass(frozen=True)
class PredictedTerm:
    term: Term
    score: float  # the share of the associates' vote, 0 to 1
    lift: float  # the score over the term's frequency
    reliability: float | None  # how often such a prediction was right; None for a known term
    known: bool  # the protein is already annotated with it
    supporters: list[Protein]

    @property
    def status(self) -> str:
        return "already annotated" if self.known else "prediction"


@dataclass(frozen=True, repr=False)
class Prediction(OldResult):
    SECTION = "predictions", "Predictions"
    dataset: Dataset
    protein: Protein
    settings: Weighting
    terms: list[PredictedTerm]
    top: int | None

    @property
    def subject(self) -> str:
        return self.protein.symbol

    def table(self) -> Table:
        ranks = {predicted.term: rank for rank, predicted in enumerate(self.terms, 1)}
        columns: list[Column[PredictedTerm]] = [
            Column("query", str, lambda _: self.protein.id, is_minor=True),
            Column("rank", int, lambda predicted: ranks[predicted.term], is_minor=True),
            Column("term", str, lambda predicted: predicted.term.id, is_minor=True),
            Column("name", str, lambda predicted: predicted.term.name),
            Column("score", float, lambda predicted: predicted.score),
            Column("lift", float, lambda predicted: predicted.lift),
            Column("status", str, lambda predicted: predicted.status),
            Column("supporters", list, lambda predicted: ids(predicted.supporters), is_minor=True),
            Column("symbols", list, lambda predicted: symbols(predicted.supporters)),
            Column("reliability", float, lambda predicted: predicted.reliability),
        ]
        return Table(columns, self.terms)

    def request(self) -> Request:
        return Request("predict", (self.protein.id,), {**self.settings.record(), "top": self.top})

    def notes(self) -> list[str]:
        notes = [self._verdict()]
        is_annotated = self.dataset.corpus(self.settings).annotated[self.protein.number]
        if is_annotated and not all(predicted.known for predicted in self.terms):
            notes.append(
                "That runs high for a well-studied protein: of such BP terms for annotated human "
                f"proteins, only {CONFIRMED_LATER:.0%} entered GO within five years."
            )
        if any(predicted.known for predicted in self.terms):
            notes.append(
                "Its own terms shaped its associates, so finding them again proves nothing."
            )
        return notes

    def _verdict(self) -> str:
        symbol, aspect = self.protein.symbol, self.settings.aspect
        if self.protein.degree < LEAST_ROUTES:
            return f"Nothing reliable: all would rest on the one interaction of {symbol}."
        if all(predicted.known for predicted in self.terms):
            return (
                f"Nothing reliable: the associates of {symbol} suggest no new {aspect} term of a "
                f"kind that proved right {LEAST_RELIABILITY:.0%} of the time."
            )
        return (
            f"These are predictions from the associates of {symbol}, not annotations; the best "
            "supported and rarest come first. Reliability is how often such a prediction was right "
            "when known terms were hidden."
        )


def predict(
    dataset: Dataset,
    protein: ProteinLike,
    settings: Weighting | None = None,
    *,
    top: int | None = None,
    monitor: Monitor = SILENT,
) -> Prediction:
    """Predict a protein's GO terms from those of its associates.

    This is guilt by association: the associates vote, each by its score.

    Args:
        dataset: An open dataset.
        protein: A name or a `Protein`.
        settings: The aspect to predict in, and how edges are weighed.
        top: Keep only the best so many.
        monitor: Takes progress, and can cancel.

    Returns:
        The predicted `terms`, each with its `reliability` and the associates that support
        it. Those that the protein already has come last.

    Example:
        >>> predict(human, "C1orf109").terms[0].status
        'prediction'
    """
    weighting = Weighting.within(settings or Weighting())
    query, corpus = in_network(dataset, find_protein(dataset, protein)), dataset.corpus(weighting)
    scorer = dataset.propagation(Blend.within(weighting), monitor)
    assert isinstance(scorer, BlendScorer)
    propagation = scorer.without_pathways()  # as when the reliability was measured
    aspect = go_aspect(dataset, weighting)
    known = set(corpus.closure[query.number].tolist())
    terms = [
        PredictedTerm(
            aspect.term(guess.term),
            guess.score,
            guess.lift,
            None if guess.term in known else guess.reliability,
            guess.term in known,
            [dataset.protein(voter) for voter in guess.voters],
        )
        for guess in predict_terms(corpus, propagation, query.number)
    ]
    terms.sort(key=lambda predicted: predicted.known)
    return Prediction(dataset, query, weighting, terms[:top], top)
