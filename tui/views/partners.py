"""The ranked list of associates."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from rich.text import Text

from ppiscope import api, present
from ppiscope.core.text import count
from ppiscope.present.drawing.terminal.canvas import bar
from ppiscope.present.text.lines import fit, line
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, PLAIN, QUERY, STRONG
from ppiscope.tui.keys import key
from ppiscope.tui.state.cutoffs import stepped
from ppiscope.tui.tasks import work
from ppiscope.tui.views.base import BACK, NO_QUERY, ListView, enter_key, message
from ppiscope.tui.widgets.lines import leading_notes, note_lines
from ppiscope.tui.widgets.rows import Content, Row

_MEASURED_NAMES = 40  # the best so many set the width of the column
_LEAST_NAME_WIDTH = 8
_MOST_NAME_WIDTH = 16
_NARROW = 80
_NARROW_BAR_WIDTH = 4
_BAR_WIDTH = 6
_FULL_BAR = 100
_LINK_WIDTH = 10
_MOST_QUERIES_NAMED = 30
_FILTERS: list[dict[str, Any]] = [{}, {"direct": True}, {"min_papers": 2}, {"min_sources": 2}]


@dataclass(frozen=True)
class PartnerPage:
    """All that the view needs to paint the rows around its cursor."""

    association: api.Association
    notes: list[str]
    partners: dict[int, api.Partner]  # by protein number, for the rows near the cursor


@work("Describing the associates", is_incidental=True)
def _describe(
    monitor: api.Monitor, ranking: api.Association, numbers: list[int]
) -> dict[int, api.Partner]:
    proteins = map(ranking.dataset.protein, monitor.each("Finding functions", numbers))
    return {protein.number: ranking.partner(protein) for protein in proteins}


@work("Checking the result", is_incidental=True)
def _notes(monitor: api.Monitor, association: api.Association) -> list[str]:
    return association.notes()


class PartnersView(ListView):
    """Lists the query, then its associates, with a rule after the last over the threshold."""

    NAME, KEY, TITLE, HELP = "partners", "1", "Partners", "Show the partners"
    BINDINGS = [
        enter_key("Make this protein the query", "Enter go to"),
        BACK,
        key("f", "filter", "Show all, the direct, or those of 2+ papers or sources", "f filter"),
        key("S", "sort", "Sort by score, papers or sources", "S sort"),
    ]

    _made_from: object = None
    _made: Content

    @property
    def shows_partners(self) -> bool:
        return True

    def action_filter(self) -> None:
        current = self.explorer.partner_filter
        filters = [api.PartnerFilter(sort=current.sort, **fields) for fields in _FILTERS]
        self.explorer.filter_partners(stepped(filters, current, 1))

    def action_sort(self) -> None:
        current = self.explorer.partner_filter
        orders = list(current.described()["sort"].choices)
        self.explorer.filter_partners(current.changed(sort=stepped(orders, current.sort, 1)))

    def _selected_place(self, association: api.Association) -> int:
        """Find the selected associate's place, counted from 1, or 0 for the query."""
        selected = self.explorer.place.selected
        if not selected:
            return 0
        positions = np.flatnonzero(association.order == selected.number)
        return int(positions[0]) + 1 if len(positions) else 0

    def load(self) -> PartnerPage | None:
        ranking = self.explorer.ranking()
        association = self.explorer.association()
        if not (ranking and association):
            return None
        # A screenful on each side of the cursor, moving by half a screen at a time.
        height = self.app.size.height
        step = max(height // 2, 1)
        middle = self._selected_place(association) // step * step
        near = association.order[max(middle - height, 0) : middle + step + height].tolist()
        notes = self.explorer.tasks.need(_notes, association)
        partners = self.explorer.tasks.need(_describe, ranking, near)
        return PartnerPage(association, notes, partners)

    def sync(self) -> None:
        page = None if self.waiting() else self.load()
        rank = self._selected_place(page.association) if page else 0
        is_under_rule = page is not None and rank > page.association.count
        self.reload(rank + 1 if is_under_rule else rank)

    def activate(self) -> None:
        explorer = self.explorer
        association = explorer.association()
        offered = api.settings_with_associates(association) if association else None
        if association and offered and self.value in association.queries:
            explorer.choose(replace(explorer.choices, ranking=offered))
        elif self.value:
            explorer.go_to(self.value)

    def make_content(self, width: int) -> Content:
        page = self.load()
        if not page:
            return message(width, NO_QUERY)
        # A cursor move changes no row.
        inputs = page, width, self.app.size.height, self.is_about_list
        if inputs != self._made_from:
            self._made_from = inputs
            self._made = self._content(page, width)
        return self._made

    def _content(self, page: PartnerPage, width: int) -> Content:
        association = page.association
        rows = _PartnerRows(page, width, self.is_about_list)
        if api.settings_with_associates(association):
            why_empty = page.notes[-1]
            notes = note_lines([f"{why_empty} {_offer(association)}"], NOTICE, width)
        else:
            notes = leading_notes(page.notes, NOTICE, width, self.app.size.height)
        row_count = len(association.order) + 2  # with the query and the rule
        return Content(row_count, cache(rows.row), (*notes, rows.heading()))


class _PartnerRows:
    """Lays out the query, the associates and the rule between those that pass and the others."""

    def __init__(self, page: PartnerPage, width: int, are_candidates: bool) -> None:
        association = page.association
        self._association = association
        self._partners = page.partners
        self._width = width
        self._are_candidates = are_candidates
        # Bars compare across queries, but candidates' scores are a list's own.
        self._full_bar = max(association.scores.max(), 1 if are_candidates else _FULL_BAR)
        self._bar_width = _NARROW_BAR_WIDTH if width < _NARROW else _BAR_WIDTH
        best = map(association.dataset.protein, association.order[:_MEASURED_NAMES].tolist())
        longest = max((len(protein.symbol) for protein in best), default=0)
        self._name_width = min(max(longest, _LEAST_NAME_WIDTH), _MOST_NAME_WIDTH)

    def heading(self) -> Text:
        name = "protein".ljust(self._name_width)
        bar_room = " " * self._bar_width
        link = "link".ljust(_LINK_WIDTH)
        return line((f"   # {name} score {bar_room} {link} shared function", MUTED))

    def row(self, position: int) -> Row:
        rule_position = self._association.count + 1
        if position == 0:
            return self._query_row()
        if position < rule_position:
            return self._associate_row(position - 1, passes=True)
        if position == rule_position:
            return self._rule()
        return self._associate_row(position - 2, passes=False)

    def _query_row(self) -> Row:
        queries = self._association.queries
        about = queries[0].description
        if len(queries) > 1:
            about = " ".join(api.symbols(queries[:_MOST_QUERIES_NAMED]))
        name = f"   ◆ {present.queries_title(queries):<{self._name_width}}"
        return Row(line((name, QUERY), (" query ", MUTED), about), queries[0])

    def _rule(self) -> Row:
        passing = self._association.count
        if self._are_candidates:
            label = f" the best {passing} candidates outside the list "
        else:
            threshold = self._association.settings.threshold
            label = f" threshold {threshold:g}: {count(passing, 'associate')} "
        return Row(line((label.center(self._width, "─"), NOTICE)))

    def _associate_row(self, index: int, passes: bool) -> Row:
        association = self._association
        protein = association.dataset.protein(int(association.order[index]))
        score = association.scores[protein.number]
        text = line(
            (f"{association.rank_of(protein):>4} ", MUTED),
            (fit(protein.symbol, self._name_width), STRONG if passes else MUTED),
            (f" {score:5.1f} ", PLAIN if passes else MUTED),
            (bar(score / self._full_bar, self._bar_width), ACCENT if passes else MUTED),
        )
        if partner := self._partners.get(protein.number):
            support = f" {_support(partner, association.partner_filter):<{_LINK_WIDTH}} "
            function = partner.shared.name if partner.shared else "-"
            text += line((support, MUTED), (function, PLAIN if passes else MUTED))
        return Row(text, protein)


def _support(partner: api.Partner, partner_filter: api.PartnerFilter) -> str:
    """Count a link's sources if the filter is about them, or else its papers."""
    if partner_filter.reads_sources and partner.sources:
        return count(len(partner.sources), "source")
    if partner.papers:
        return count(partner.papers, "paper")
    return partner.link


def _offer(association: api.Association) -> str:
    if api.runners_up(association):
        return "Press Enter to use it."
    return "Press Enter to rank by the default method, which needs no GO terms."
