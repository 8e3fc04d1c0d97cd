"""The tasks that rank the queries' associates and cut the ranking at a threshold."""

from __future__ import annotations

from dataclasses import dataclass

from ppiscope import api, present
from ppiscope.tui.tasks import work


@dataclass(frozen=True, eq=False)
class CutRanking:
    """The associates at one threshold, with their network."""

    association: api.Association
    network: present.Subnetwork
    picture: present.Subnetwork  # the network, or the runners-up if no associate passes


@work("Ranking associates")
def rank(
    monitor: api.Monitor,
    dataset: api.Dataset,
    queries: tuple[api.Protein, ...],
    settings: api.Ranking,
) -> api.Association:
    return api.associate(dataset, queries, settings, monitor=monitor)


@work("Applying the threshold", is_incidental=True)
def cut(
    monitor: api.Monitor,
    ranking: api.Association,
    threshold: float,
    partner_filter: api.PartnerFilter,
    avoided: tuple[api.Protein, ...],
) -> CutRanking:
    association = ranking.at_threshold(threshold).filtered(partner_filter).avoiding(avoided)
    presenter = present.ranking_presenter(association)
    network = presenter.network()
    picture = network if association.count else presenter.picture()
    return CutRanking(association, network, picture)
