"""The fitted model that turns features into a score from 0 to 100."""

from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Floats, Ints
from ppiscope.core.graph.propagation import Propagation
from ppiscope.core.methods.ranking.features import PATHWAY_TOPICS, TOPICS, FeatureFinder, Features
from ppiscope.core.methods.ranking.fitted import blend, blend_with_pathways
from ppiscope.core.monitor import SILENT, Monitor


@dataclass(frozen=True)
class LogisticModel:
    """A fitted logistic regression on named features."""

    intercept: float
    weights: dict[str, float]
    usual: dict[str, float]  # each feature's mean among the ten best associates of a query

    def scores(self, features: Features) -> Floats:
        """Return each protein's predicted probability, as a percentage."""
        weighted_sum = sum(weight * features[name] for name, weight in self.weights.items())
        log_odds = self.intercept + weighted_sum
        return np.asarray(100 / (1 + np.exp(-log_odds)))

    def effects(self, features: Features, protein: int) -> dict[str, float]:
        """Return, by topic, the points that the protein would lose with usual values there."""
        actual = {name: values[[protein]] for name, values in features.items()}
        effects = {}
        for topic, names in (TOPICS | PATHWAY_TOPICS).items():
            if names[0] not in self.weights:
                continue
            levelled = actual | {name: np.array([self.usual[name]]) for name in names}
            effects[topic] = (self.scores(actual) - self.scores(levelled)).item()
        return effects


MODEL = LogisticModel(blend.INTERCEPT, blend.WEIGHTS, blend.USUAL)
PATHWAY_MODEL = LogisticModel(
    blend_with_pathways.INTERCEPT, blend_with_pathways.WEIGHTS, blend_with_pathways.USUAL
)


class BlendScorer(Propagation):
    """A propagation that scores, by a logistic model, every protein joined to a query."""

    def __init__(
        self, finder: FeatureFinder, model: LogisticModel = MODEL, reads_pathways: bool = True
    ) -> None:
        super().__init__(finder.walk.network, finder.walk.weights)
        self.finder = finder
        self._model = model
        self._reads_pathways = reads_pathways

    def _model_for(self, features: Features) -> LogisticModel:
        has_pathway_features = PATHWAY_MODEL.weights.keys() <= features.keys()
        return PATHWAY_MODEL if has_pathway_features else self._model

    def without_pathways(self) -> "BlendScorer":
        return BlendScorer(self.finder, self._model, reads_pathways=False)

    def scores(self, queries: Ints, monitor: Monitor = SILENT) -> Floats:
        features = self.finder.find(queries, self._reads_pathways)
        scores = self._model_for(features).scores(features)
        component = self.network.parts
        is_reached = np.zeros(len(component), dtype=bool)
        is_reached[component[queries]] = True
        scores[~is_reached[component]] = 0
        scores[queries] = 0
        return scores

    def inflow(self, queries: Ints, target: int) -> tuple[Ints, Floats]:
        return self.finder.walk.inflow(queries, target)

    def effects(self, queries: Ints, target: int) -> dict[str, float]:
        features = self.finder.find(queries, self._reads_pathways)
        return self._model_for(features).effects(features, target)
