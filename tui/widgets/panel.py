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

_TWO_PARTS = 24  # rows from which a protein and a link both fit
_INVITATION = "Select a partner to see why it is linked. Press i for all names and terms."


@dataclass(frozen=True)
class Pair:
    """A protein and its counterpart, for which a ranking stands in until work finds its query."""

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
    own = measured(None if waited_for(explorer.experiment) else explorer.experiment(), subject)
    foot = own.lines(width, height // 3 if height >= _TWO_PARTS else 1) if own else []
    if foot and height >= _TWO_PARTS:
        foot.insert(0, line())
    room = height - len(foot)
    return [*_known_of(explorer, subject, pair, width, room)[:room], *foot]


def _known_of(
    explorer: Explorer, subject: api.Protein, pair: Pair | None, width: int, height: int
) -> list[Text]:
    """The first protein stays at the top, so a cursor move repaints little."""
    dataset, settings = explorer.dataset, explorer.choices.uncut_ranking
    assert dataset
    link_rows = max(details.LINK_ROWS, height * 2 // 5) if height >= _TWO_PARTS else height
    if pair:
        link = explorer.tasks.need(_find_link, dataset, pair, settings)
        subject, below = link.a, details.link_lines(link, width, link_rows)
        if height < _TWO_PARTS:
            return below
    else:
        below = wrapped(line((_INVITATION, MUTED)), width)
    page = explorer.tasks.need(_describe, dataset, subject, api.Scope.within(settings))
    if height < details.STRIP:
        return details.protein_strip(page, width, height)
    if height < _TWO_PARTS:
        return details.protein_lines(page, width, height)
    room = height - (link_rows if pair else len(below)) - 1
    return [*details.protein_lines(page, width, room - 1)[:room], line(), *below]


@work("Looking up the link", is_incidental=True)
def _find_link(
    monitor: api.Monitor, dataset: api.Dataset, pair: Pair, settings: api.Ranking
) -> api.Link:
    return api.find_link(dataset, *pair.proteins(), settings)


@work("Looking up the protein", is_incidental=True)
def _describe(
    monitor: api.Monitor, dataset: api.Dataset, protein: api.Protein, scope: api.Scope
) -> api.ProteinPage:
    page = api.protein_page(dataset, protein, scope)
    page.notes()  # makes the card here, and not while painting
    return page
