"""Why two proteins are linked: their experiments, their terms, and the path between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein, symbols
from ppiscope.analysis.gene_sets.base import TermUse
from ppiscope.analysis.gene_sets.go import go_aspect
from ppiscope.analysis.names.find import ProteinLike
from ppiscope.analysis.proteins.links import Link, find_link
from ppiscope.core.arrays import best_first, round_significant
from ppiscope.core.graph.propagation import Propagation, rank_of
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.calibration import calibrations
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import ASPECTS
from ppiscope.core.ontology.similarity.contributions import contributions
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.core.text import count, listed
from ppiscope.data.export.table import Cell, Table
from ppiscope.present.presenter import OldResult
from ppiscope.present.request import Request

_SENDERS = 5


class Inflow(NamedTuple):
    """One part of a protein's share of the walk."""

    sender: Protein | None  # None for all the others together
    share: float


@dataclass(frozen=True)
class Reason:
    topic: str
    points: float  # beside a usual one of a query's ten best associates
    words: str


@dataclass(frozen=True)
class TermMatch:
    a: TermUse
    b: TermUse
    ancestor: TermUse
    score: float
    contribution: float  # the matches' contributions add up to the similarity


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(OldResult):
    SECTION = "explanation", "Explanation"
    dataset: Dataset
    link: Link
    term_matches: list[TermMatch]  # largest first; none for a measure of whole proteins
    score: float = np.nan  # of b among a's associates
    rank: int | None = None
    weight: float = np.nan  # of their edge
    weight_sum: str = ""  # how the edge came by that weight
    path: Sequence[Protein] = ()  # from a to b: their own edge, else the strongest path
    inflow: Sequence[Inflow] = ()
    reasons: Sequence[Reason] = ()  # none for a method that cannot split its score

    def track_record(self) -> str:
        """How often such a score proved right; empty if that is not known."""
        records = calibrations(self.link.settings.method) if self.rank else []
        shares = [
            f"{record.at(self.score):.0%} of the time in {record.species}" for record in records
        ]
        return f"In validation, such a score was right {listed(shares)}." if shares else ""

    def summary(self) -> str:
        """The answer in plain sentences: the interaction or the path, then what they share."""
        sentences = [self.link.statement()]
        if between := symbols(self.path[1:-1]):
            sentences.append(f"The strongest path between them runs through {listed(between)}.")
        return " ".join([*sentences, *self.link.in_common()])

    def _rows(self) -> Iterator[Sequence[Cell]]:
        link, settings = self.link, self.link.settings
        ends = link.a.id, link.b.id
        yield "summary", *ends, None, self.summary()
        for experiment in link.experiments:
            yield "experiment", experiment.method, experiment.paper, None, experiment.url
        for source in link.sources:
            yield "source", *ends, None, source
        for part, terms in (("complex", link.shared_complexes), ("pathway", link.shared_pathways)):
            yield from ((f"shared {part}", own.id, own.name, None, own.aspect) for own in terms)
        for use in link.shared_terms:
            yield "shared term", use.term.id, use.term.name, use.ic, "|".join(use.evidence)
        for match in self.term_matches:
            ancestor = f"{_labelled(match.ancestor)} (IC {match.ancestor.ic:.6g})"
            detail = f"score {match.score:.6g} through {ancestor}"
            yield "term pair", _labelled(match.a), _labelled(match.b), match.contribution, detail
        yield "similarity", *ends, link.similarity, f"{settings.measure} {settings.combine or ''}"
        if link.edge is not None:
            yield "weight", *ends, self.weight, self.weight_sum
            yield "confidence", *ends, link.confidence, ""
        if self.path:
            yield "path", *ends, len(self.path) - 1, " > ".join(symbols(self.path))
        for sender, share in self.inflow:
            sender_id, symbol = (sender.id, sender.symbol) if sender else ("others", "")
            yield "share", sender_id, link.b.id, share, symbol
        for reason in self.reasons:
            yield "reason", reason.topic, link.b.id, reason.points, reason.words
        if record := self.track_record():
            yield "track record", *ends, None, record
        yield "score", *ends, self.score, f"rank {self.rank}" if self.rank else "not reached"

    @property
    def subject(self) -> str:
        return f"{self.link.a.symbol}-{self.link.b.symbol}"

    def table(self) -> Table:
        kinds = {"part": str, "a": str, "b": str, "value": float, "detail": str}
        return Table.of_rows(kinds, list(self._rows()))

    def request(self) -> Request:
        options = {**self.link.settings.record(), "threshold": None}
        return Request("explain", (self.link.a.id, self.link.b.id), options)

    def notes(self) -> list[str]:
        return self.link.why_unannotated


def _labelled(use: TermUse) -> str:
    return f"{use.term.id} {use.term.name}"


def explain(
    dataset: Dataset,
    a: ProteinLike,
    b: ProteinLike,
    settings: Ranking | None = None,
    *,
    monitor: Monitor = SILENT,
) -> Explanation:
    """Gather the evidence that links two proteins.

    Args:
        dataset: An open dataset.
        a: The query, as a name or a `Protein`.
        b: Its partner.
        settings: The method whose score is explained; by default `Blend()`.
        monitor: Takes progress, and can cancel.

    Returns:
        Their experiments and shared terms in `link`, the `path` between them, and b's `score`.

    Example:
        >>> explain(human, "TP53", "MDM2").rank
        1
    """
    link = find_link(dataset, a, b, settings)
    matches = _term_matches(dataset, link)
    source, target = link.a.number, link.b.number
    if max(source, target) >= dataset.network_size or source == target:
        return Explanation(dataset, link, matches)
    propagation = dataset.propagation(link.settings, monitor)
    scores = propagation.scores(np.array([source]), monitor)
    score = float(round_significant(scores)[target])
    if link.edge is None:
        weight, weight_sum, path = np.nan, "", propagation.strongest_path(source, target)
    else:
        weight, path = float(propagation.weights[link.edge]), [source, target]
        weight_sum = link.settings.describe_weight(dataset.evidence, link.edge, weight)
        # The very value that went into the weight, down to its last digit.
        similarity = dataset.evidence.similarity(link.settings, monitor)[link.edge]
        link = replace(link, similarity=float(similarity))
    inflow = _inflow(dataset, propagation, source, target) if score else []
    effects = propagation.effects(np.array([source]), target) if score else {}
    return Explanation(
        dataset,
        link,
        matches,
        score,
        rank_of(scores, target) if score else None,
        weight,
        weight_sum,
        [dataset.protein(number) for number in path],
        inflow,
        _reasons(dataset, link, effects, sum(share for _, share in inflow)),
    )


def _inflow(dataset: Dataset, propagation: Propagation, source: int, target: int) -> list[Inflow]:
    senders, shares = propagation.inflow(np.array([source]), target)
    order = best_first(shares)
    named, others = order[:_SENDERS], order[_SENDERS:]
    inflow = [Inflow(dataset.protein(int(senders[i])), float(shares[i])) for i in named]
    if len(others):
        inflow.append(Inflow(None, float(shares[others].sum())))
    return inflow


def _term_matches(dataset: Dataset, link: Link) -> list[TermMatch]:
    settings, aspect = link.settings, go_aspect(dataset, link.settings)
    score = MEASURES[settings.measure].terms
    if not (score and settings.combine):
        return []
    a_codes, b_codes = aspect.evidence_codes(link.a), aspect.evidence_codes(link.b)

    def use(index: int, codes: dict[int, tuple[str, ...]]) -> TermUse:
        term = aspect.term(index)
        return aspect.use(term, codes.get(term.number, ()))

    corpus = dataset.corpus(settings)
    return [
        TermMatch(use(c.a, a_codes), use(c.b, b_codes), use(c.ancestor, {}), c.score, c.part)
        for c in contributions(corpus, link.a.number, link.b.number, score, settings.combine)
    ]


def _reasons(
    dataset: Dataset, link: Link, effects: Mapping[str, float], share: float
) -> list[Reason]:
    """Word what raised and lowered the score, most raising first. `share` is b's of a's walk."""
    a, b = link.a, link.b
    words = {
        "walk": (
            f"{b.symbol} is {'close to' if effects.get('walk', 0) > 0 else 'not very close to'} "
            f"{a.symbol} in the network: it gets {100 * share:.2g}% of a random walk from there."
        ),
        "pathways": _pathways(link, effects.get("pathways", 0) > 0),
        "paralogue": f"{b.symbol} is of the same family, and is not known to interact.",
        "interaction": _interaction(dataset, link),
        "neighbours": _neighbours(dataset, link),
        "function": _function(link, effects.get("function", 0) > 0),
        "degree": (
            f"{a.symbol} has {count(a.degree, 'interaction')} and {b.symbol} {b.degree:,}. "
            "The more there are, the less each one says."
        ),
    }
    reasons = [
        Reason(topic, points, words[topic])
        for topic, points in effects.items()
        if topic != "paralogue" or link.is_only_a_paralogue
    ]
    return sorted(reasons, key=lambda reason: -reason.points)


def _pathways(link: Link, raises: bool) -> str:
    if not link.shared_pathways:
        return "They share no stored pathway."
    best = f'"{link.shared_pathways[0].name}"'
    if raises:
        return f"They share pathways, such as {best}."
    return f"They share fewer pathways than its closest associates do. One is {best}."


def _interaction(dataset: Dataset, link: Link) -> str:
    if link.edge is None:
        return "They have no recorded interaction."
    papers = int(dataset.evidence.papers[link.edge])
    sources = int(dataset.evidence.source_counts[link.edge])
    words = f"Their interaction is listed in {count(sources, 'source file')}"
    if papers:
        words += f", with {count(papers, 'paper')}"
    if link.confidence < 1:
        words += f", at confidence {link.confidence:.2f}"
    return f"{words}."


def _neighbours(dataset: Dataset, link: Link) -> str:
    neighbours = dataset.network.neighbours
    common = len(np.intersect1d(neighbours[link.a.number], neighbours[link.b.number]))
    if not common:
        return "No protein interacts with both."
    return f"They have {count(common, 'interaction partner')} in common."


def _function(link: Link, raises: bool) -> str:
    aspect = ASPECTS[link.settings.aspect]
    if link.why_unannotated:
        return " ".join(link.why_unannotated)
    if not link.shared_terms:
        return f"They share no {aspect} term."
    best = link.shared_terms[0]
    term = f'"{best.term.name}", which {best.size:,} proteins have'
    if raises:
        return f"They share {aspect} terms that are typical of {link.a.symbol}, such as {term}."
    return f"They share few of the {aspect} terms typical of {link.a.symbol}. The best is {term}."
