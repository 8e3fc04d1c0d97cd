"""OIIP (Xu, Lin and Yang 2011): IPCA's growth, on weights that add GO similarity."""

from dataclasses import dataclass

import numpy as np

from ppiscope.core.arrays import Bools, Floats, group_max
from ppiscope.core.graph.network import Network
from ppiscope.core.methods.base import Evidence
from ppiscope.core.methods.clustering.growth import SLACK, Growth
from ppiscope.core.methods.clustering.ipca import Ipca
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.corpus import Corpus
from ppiscope.core.ontology.settings import Scope
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.core.ontology.similarity.protein_pairs import ProteinPairs, score_pairs
from ppiscope.core.settings import setting

SIMILARITY = "oiip-similarity"  # datasets store it under this name


@dataclass(frozen=True, kw_only=True)
class Oiip(Ipca, Scope):
    """The OIIP clustering, which weighs an edge by shared neighbours plus GO similarity."""

    method = "oiip"
    summary = "the method of Xu, Lin and Yang 2011"

    admit: str = setting(
        "edges",
        "Admit a protein by the number of its edges into the cluster, which reproduces the tables "
        "of Xu, Lin and Yang 2011, or by their weight, as that paper's text has it.",
        choices=("edges", "weight"),
    )

    def weights(self, evidence: Evidence, monitor: Monitor = SILENT) -> Floats:
        scope = Scope.within(self)

        def compute() -> Floats:
            return oiip_similarity(evidence.corpus(scope), evidence.network, monitor)

        return super().weights(evidence) + evidence.cached(SIMILARITY, scope, compute)

    def admissible(self, growth: Growth) -> Bools:
        if self.admit == "edges":
            return super().admissible(growth)
        needed = self.t_in * growth.inner_weight * (1 - SLACK)
        return (growth.links > 0) & (growth.pull >= needed)


def oiip_similarity(corpus: Corpus, network: Network, monitor: Monitor = SILENT) -> Floats:
    """Return, per edge, the number of shared terms times the greatest IC among them."""

    def product(pairs: ProteinPairs) -> Floats:
        return MEASURES["overlap"].of(pairs) * pairs.over_shared(corpus.ic, group_max)

    return np.nan_to_num(score_pairs(corpus, network.a, network.b, monitor, product).ravel())
