"""The detail panel for a protein, or for its link with another."""

from __future__ import annotations

from dataclasses import dataclass

from rich.text import Text

from ppiscope import api
from ppiscope.present.text.lines import line, wrapped
from ppiscope.present.text.styles import MUTED
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.tasks import waited_for, work
from ppiscope.tui.widgets import details
from ppiscope.tui.widgets.measured import measured

_TALL = 24  # rows from which a protein and a link both fit
_INVITATION = "Select a partner to see why it is linked. Press i for all names and terms."


@dataclass(frozen=True)
class Pair:
    """Two proteins whose link is shown.

    The first may be given as a ranking, and then means its query that is nearest to the second.
    Finding that query takes time, so only a task calls `proteins`.
    """

    first: api.Protein | api.Association
    second: api.Protein

    def proteins(self) -> tuple[api.Protein, api.Protein]:
        if isinstance(self.first, api.Protein):
            return self.first, self.second
        return self.first.nearest_query(self.second), self.second


def protein_panel(
    explorer: Explorer, subject: api.Protein, pair: Pair | None, width: int, height: int
) -> list[Text]:
    """Make the panel, with what the open table says of the protein at its foot."""
    foot = _measurement_lines(explorer, subject, width, height)
    room = height - len(foot)
    if room >= _TALL:
        body = _tall_body(explorer, subject, pair, width, room)
    else:
        body = _short_body(explorer, subject, pair, width, room)
    return [*body[:room], *foot]


def _measurement_lines(
    explorer: Explorer, protein: api.Protein, width: int, height: int
) -> list[Text]:
    """Give the protein's values in the open table, or nothing while no table is ready."""
    experiment = None if waited_for(explorer.experiment) else explorer.experiment()
    measurements = measured(experiment, protein)
    if not measurements:
        return []
    if height < _TALL:
        return measurements.lines(width, 1)
    return [line(), *measurements.lines(width, height // 3)]


def _short_body(
    explorer: Explorer, subject: api.Protein, pair: Pair | None, width: int, height: int
) -> list[Text]:
    """Show the link if there is one, and otherwise the protein."""
    if pair:
        return details.link_lines(_link_of(explorer, pair), width, height)
    page = _page_of(explorer, subject)
    if height < details.STRIP:
        return details.protein_strip(page, width, height)
    return details.protein_lines(page, width, height)


def _tall_body(
    explorer: Explorer, subject: api.Protein, pair: Pair | None, width: int, height: int
) -> list[Text]:
    """Show a protein over its link. A pair's first is on top, so a cursor move repaints little."""
    if pair:
        link = _link_of(explorer, pair)
        page = _page_of(explorer, link.a)
        lower_rows = max(details.LINK_ROWS, height * 2 // 5)
        lower = details.link_lines(link, width, lower_rows)
    else:
        page = _page_of(explorer, subject)
        lower = wrapped(line((_INVITATION, MUTED)), width)
        lower_rows = len(lower)
    upper_rows = height - lower_rows - 1
    upper = details.protein_lines(page, width, upper_rows - 1)
    return [*upper[:upper_rows], line(), *lower]


def _link_of(explorer: Explorer, pair: Pair) -> api.Link:
    assert explorer.dataset
    return explorer.tasks.need(_find_link, explorer.dataset, pair, explorer.choices.uncut_ranking)


def _page_of(explorer: Explorer, protein: api.Protein) -> api.ProteinPage:
    assert explorer.dataset
    scope = api.Scope.within(explorer.choices.uncut_ranking)
    return explorer.tasks.need(_describe, explorer.dataset, protein, scope)


@work("Looking up the link", is_incidental=True)
def _find_link(
    monitor: api.Monitor, dataset: api.Dataset, pair: Pair, settings: api.Ranking
) -> api.Link:
    return api.find_link(dataset, *pair.proteins(), settings)


@work("Looking up the protein", is_incidental=True)
def _describe(
    monitor: api.Monitor, dataset: api.Dataset, protein: api.Protein, scope: api.Scope
) -> api.ProteinPage:
    return api.protein_page(dataset, protein, scope)
