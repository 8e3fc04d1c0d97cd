"""The ranked list of associates."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ppiscope import api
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
_LEAST_NAME_WIDTH, _MOST_NAME_WIDTH = 8, 16
_NARROW = 80
_NARROW_BAR_WIDTH, _BAR_WIDTH = 4, 6
_FULL_BAR, _LINK_WIDTH = 100, 10
_MOST_QUERIES_NAMED = 30
_FILTERS: list[dict[str, Any]] = [{}, {"direct": True}, {"min_papers": 2}, {"min_sources": 2}]


@dataclass(frozen=True)
class PartnerPage:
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

    _made: tuple[object, Content] | None = None

    @property
    def shows_partners(self) -> bool:
        return True

    def action_filter(self) -> None:
        now = self.explorer.partner_filter
        filters = [api.PartnerFilter(sort=now.sort, **fields) for fields in _FILTERS]
        self.explorer.filter_partners(stepped(filters, now, 1))

    def action_sort(self) -> None:
        now = self.explorer.partner_filter
        orders = list(now.described()["sort"].choices)
        self.explorer.filter_partners(now.changed(sort=stepped(orders, now.sort, 1)))

    def _selected_place(self, association: api.Association) -> int:
        """The selected associate's place, counted from 1, and 0 for the query."""
        selected = self.explorer.place.selected
        position = association.position_of(selected) if selected else None
        return 0 if position is None else position + 1

    def load(self) -> PartnerPage | None:
        ranking, association = self.explorer.ranking(), self.explorer.association()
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
        explorer, association = self.explorer, self.explorer.association()
        if association and association.way_forward and self.value in association.queries:
            explorer.choose(replace(explorer.choices, ranking=association.way_forward))
        elif self.value:
            explorer.go_to(self.value)

    def make_content(self, width: int) -> Content:
        page = self.load()
        if not page:
            return message(width, NO_QUERY)
        # A cursor move changes no row.
        key = page, width, self.app.size.height, self.is_about_list
        if not (self._made and self._made[0] == key):
            self._made = key, self._rows(page, width)
        return self._made[1]

    def _rows(self, page: PartnerPage, width: int) -> Content:
        association = page.association
        # Bars compare across queries, but candidates' scores are a list's own.
        best = max(association.scores.max(), 1 if self.is_about_list else _FULL_BAR)
        measured = range(min(_MEASURED_NAMES, len(association.order)))
        longest = max((len(association.protein_at(index).symbol) for index in measured), default=0)
        names = min(max(longest, _LEAST_NAME_WIDTH), _MOST_NAME_WIDTH)
        bars = _NARROW_BAR_WIDTH if width < _NARROW else _BAR_WIDTH

        wanted = association.partner_filter
        by_sources = bool(wanted.min_sources) or wanted.sort == "sources"

        @cache
        def row(position: int) -> Row:
            if position == 0:
                return _query_row(association, names)
            if position == association.count + 1:
                kept = count(association.count, "associate")
                label = f" threshold {association.settings.threshold:g}: {kept} "
                if self.is_about_list:
                    label = f" the best {association.count} candidates outside the list "
                return Row(line((label.center(width, "─"), NOTICE)))
            is_over = position <= association.count
            index = position - 1 if is_over else position - 2
            protein = association.protein_at(index)
            score = association.scores[protein.number]
            text = line(
                (f"{association.rank_of(protein):>4} ", MUTED),
                (fit(protein.symbol, names), STRONG if is_over else MUTED),
                (f" {score:5.1f} ", PLAIN if is_over else MUTED),
                (bar(score / best, bars), ACCENT if is_over else MUTED),
            )
            if partner := page.partners.get(protein.number):
                function = partner.shared.name if partner.shared else "-"
                text += line(
                    (_support(partner, by_sources), MUTED), (function, PLAIN if is_over else MUTED)
                )
            return Row(text, protein)

        notes = leading_notes(page.notes, NOTICE, width, self.app.size.height)
        if association.way_forward:
            notes = note_lines([f"{page.notes[-1]} {_offer(association)}"], NOTICE, width)
        link = f"{'link':<{_LINK_WIDTH}}"
        columns = f"   # {'protein':<{names}} score {'':<{bars}} {link} shared function"
        return Content(len(association.order) + 2, row, (*notes, line((columns, MUTED))))


def _support(partner: api.Partner, by_sources: bool) -> str:
    words = partner.link
    if by_sources and partner.sources:
        words = count(len(partner.sources), "source")
    elif partner.papers:
        words = count(partner.papers, "paper")
    return f" {words:<{_LINK_WIDTH}} "


def _offer(association: api.Association) -> str:
    if association.runners_up:
        return "Press Enter to use it."
    return "Press Enter to rank by the default method, which needs no GO terms."


def _query_row(association: api.Association, names: int) -> Row:
    first, about = association.queries[0], association.queries[0].description
    if len(association.queries) > 1:
        about = " ".join(query.symbol for query in association.queries[:_MOST_QUERIES_NAMED])
    name = f"   ◆ {association.title:<{names}}"
    return Row(line((name, QUERY), (" query ", MUTED), about), first)
