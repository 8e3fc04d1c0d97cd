"""An open list or table: its themes, groups and complexes, then its candidates and its hits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any

from rich.text import Text
from textual.binding import Binding

from ppiscope import api
from ppiscope.present.text.lines import fit, line, wrapped
from ppiscope.present.text.styles import MUTED
from ppiscope.tui.dialogs.picker import Option, Picker
from ppiscope.tui.errors import in_app_words
from ppiscope.tui.keys import key
from ppiscope.tui.state.cutoffs import stepped
from ppiscope.tui.state.explorer import HOME, Explorer
from ppiscope.tui.state.findings import gather_group
from ppiscope.tui.tasks import work
from ppiscope.tui.views import hit_rows
from ppiscope.tui.views.base import (
    BACK,
    NEXT_SECTION,
    EnrichmentTarget,
    ListView,
    enter_key,
    message,
)
from ppiscope.tui.widgets import details
from ppiscope.tui.widgets.panel import Pair
from ppiscope.tui.widgets.rows import Content, RowGroup, RowGroups
from ppiscope.tui.widgets.themes import Unfolded

_FEW_UNCLEAR = 8  # more would push the findings off the screen
_FEW_COMPLEXES = 8
_TALL = 30  # rows from which there is room for the main notes
# By a hit's value and its symbol.
_ORDERS: dict[str, Callable[[float | None, str], float | str]] = {
    "in the table's order": lambda value, symbol: 0,
    "by falling value": lambda value, symbol: inf if value is None else -value,
    "by rising value": lambda value, symbol: inf if value is None else value,
    "by name": lambda value, symbol: symbol,
}


@work("Searching")
def _possible_meanings(
    monitor: api.Monitor, dataset: api.Dataset, entry: api.Entry
) -> Sequence[api.Protein]:
    if len(entry.choices) > 1:
        return entry.choices
    return [hit.protein for hit in api.search(dataset, entry.name.text)]


@work("Looking for new members", is_incidental=True)
def _new_members(
    monitor: api.Monitor, enrichment: api.Enrichment, theme: api.EnrichedSet
) -> list[api.NewMember]:
    return enrichment.new_members(theme)


class HitListView(ListView):
    NAME, KEY, TITLE, HELP = "list", "5", "List", "Show the list"
    FOLLOWS_THE_QUERY = False
    BINDINGS = [
        enter_key("Open a comparison, group, term or protein, or settle a name"),
        BACK,
        NEXT_SECTION,
        key("u", "unfold", "Unfold or fold the theme's other terms", "u unfold"),
        key("S", "sort", "Sort the hits by value or by name", "S sort"),
    ]

    _sections = RowGroups([])
    _order = next(iter(_ORDERS))
    _made_of: tuple[api.Findings, str] | None = None
    _shown: tuple[str, list[int]] | None = None  # a comparison's name and hits

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        self._unfolded = Unfolded()

    def load(self) -> api.Findings | api.Experiment | None:
        """A table with several comparisons opens on a list of them."""
        table = self.explorer.experiment()
        return table if table and len(table.comparisons) > 1 else self.explorer.findings()

    def _findings(self) -> api.Findings | None:
        shown = self.load()
        return shown if isinstance(shown, api.Findings) else None

    @property
    def is_about_list(self) -> bool:
        return True

    def applies(self, binding: Binding) -> bool:
        if binding.key == "u":
            return type(self.value) is api.EnrichedSet
        return binding.key not in ("n", "S") or bool(self.waiting() or self._findings())

    def sync(self) -> None:
        shown = None if self.waiting() else self.load()
        was, cursor = self._shown, None
        if isinstance(shown, api.Findings):
            self._shown = shown.source.name, shown.source.hit_rows
            cursor = None if was == self._shown else 0
        elif shown:  # the cursor returns to the comparison that was open
            self._shown, names = None, [own.name for own in shown.comparisons]
            cursor = names.index(was[0]) if was and was[0] in names else None
        self.reload(cursor)

    def make_content(self, width: int) -> Content:
        shown, table = self.load(), self.explorer.experiment()
        if not (shown and table):
            return message(width, "No list is open. Paste names here, or press o to open a table.")
        how, is_tall = table.how_read(), self.app.size.height >= _TALL
        top = [_with_advice(how, "t changes this", width)] if how else []
        if isinstance(shown, api.Experiment):
            names, rows = hit_rows.comparison_rows(shown, width)
            return Content.of(rows, [*top, line(), names])
        if self._made_of != (shown, self._order):
            self._made_of, self._sections = (shown, self._order), self._arranged(shown)
        top.append(_with_advice(shown.brief(), "i all notes", width))
        for note in shown.key_notes if is_tall else ():
            top += wrapped(line((in_app_words(note), MUTED)), width, 2)
        return self._sections.content(top)

    def _arranged(self, findings: api.Findings) -> RowGroups:
        order, values = _ORDERS[self._order], findings.source.values
        hits = [(entry, entry.protein) for entry in findings.entries if entry.protein]
        hits.sort(key=lambda hit: order(values.get(hit[1]), hit[1].symbol))
        candidates = findings.candidates.best if findings.candidates else []
        missed = findings.pull_down.missed if findings.pull_down else []
        unclear = RowGroup("Unclear names", findings.unclear, hit_rows.entry_row)
        leads = not findings.source.rows.cutoff and len(findings.unclear) <= _FEW_UNCLEAR
        complexes = findings.complexes[:_FEW_COMPLEXES]
        more_complexes = findings.complexes[_FEW_COMPLEXES:]
        themes = findings.terms[: None if findings.is_ranking else api.FIRST_PAGE]
        more = f"; r shows all {len(findings.terms):,}" if len(themes) < len(findings.terms) else ""
        title = f"Themes and their strongest hits{more}"
        group_row = partial(hit_rows.group_row, has_values=bool(findings.source.value_label))
        missed_row = partial(hit_rows.missed_row, findings)
        sections = [
            RowGroup(
                title,
                self._unfolded.rows(themes),
                partial(hit_rows.theme_row, themes),
                is_counted=False,
            ),
            RowGroup("Groups beyond chance", findings.groups, group_row),
            RowGroup("Known complexes", complexes, hit_rows.complex_row),
            RowGroup(f"Hits, {self._order}", hits, lambda hit: hit_rows.hit_row(findings, *hit)),
            RowGroup("Candidates outside the list", candidates, hit_rows.candidate_row),
            RowGroup("Known partners that were missed", missed, missed_row),
            RowGroup("More known complexes", more_complexes, hit_rows.complex_row),
        ]
        sections.insert(0 if leads else len(sections), unclear)
        sections.append(RowGroup("Set aside", findings.set_aside, hit_rows.entry_row))
        return RowGroups(sections)

    def action_unfold(self) -> None:
        findings = self._findings()
        rows = self._unfolded.rows(findings.terms) if findings else []
        if findings and (theme := self._unfolded.toggle(findings.terms, self.value)):
            self._made_of = None
            self.reload(self.cursor - rows.index(self.value) + rows.index(theme))

    def action_next_section(self) -> None:
        self.move_to(self._sections.start_after(self.cursor))

    def action_sort(self) -> None:
        if findings := self._findings():
            has_values = findings.source.value_label
            orders = [order for order in _ORDERS if has_values or "value" not in order]
            self._order = stepped(orders, self._order, 1)
            self.reload()
            self.move_to(self._sections.start_of(f"Hits, {self._order}"))

    def activate(self) -> None:
        value, findings, run = self.value, self._findings(), self.explorer.tasks.run
        if isinstance(value, api.Comparison):
            self.explorer.open_comparison(value.name)
        if not findings:
            return
        if isinstance(value, api.Group):
            run(self.explorer.open_group, gather_group, findings, value)
        elif isinstance(value, api.Entry):
            ask = partial(self._ask, value.name.text)
            run(ask, _possible_meanings, findings.dataset, value)
        elif isinstance(value, api.EnrichedSet):
            self.explorer.open_term(value.term)
        elif value:
            self.explorer.go_to(value, HOME)

    def _ask(self, name: str, proteins: Sequence[api.Protein]) -> None:
        if proteins:
            options = [Option(p.symbol, f"{p.id}  {p.description}", p.id) for p in proteins]
            picker = Picker(f"Which protein is {name}?", options)
            picker.ask(self.app, partial(self.explorer.settle, name))
        else:
            self.explorer.tell(f"Nothing in this dataset resembles {name}.")

    def subject(self) -> api.Protein | None:
        if isinstance(self.value, api.Protein):
            return self.value
        return super().subject() if self._findings() else None

    def markable(self) -> Sequence[api.Protein]:
        match self.value:
            case api.Group(members=members):
                return members
            case api.EnrichedSet(proteins=proteins):
                return proteins
            case api.Protein() as protein:
                return [protein]
        return []

    def state(self) -> dict[str, Any]:
        return {"order": self._order}

    def resume(self, state: dict[str, Any]) -> None:
        if state.get("order") in list(_ORDERS):
            self._order = state["order"]

    def detail(self, width: int, height: int) -> Sequence[Text]:
        value, findings = self.value, self._findings()
        if isinstance(value, api.Comparison):
            notes = (value.summary(), *value.rows.notes)
            return [row for note in notes for row in wrapped(in_app_words(note), width)]
        if findings and isinstance(value, api.Group):
            return details.group_panel(value, findings.source, width, height)
        if findings and isinstance(value, api.EnrichedSet):
            is_complex, need = isinstance(value, api.FoundComplex), self.explorer.tasks.need
            new = [] if is_complex else need(_new_members, findings.enrichment, value)
            return details.set_panel(value, new, width, height)
        if isinstance(value, api.Entry):
            problem = value.remark or ("settled by you" if value.chosen else "not in this dataset")
            advice = "Press Enter to say which protein is meant."
            return wrapped(f"{value.name.text}: {problem}. {advice}", width)
        return super().detail(width, height) if value else []

    def group(self) -> EnrichmentTarget | None:
        findings = self._findings()
        return EnrichmentTarget.of_list(findings) if findings else None

    def result(self) -> api.Result | None:
        shown = self.load()
        return api.table_summary(shown) if isinstance(shown, api.Experiment) else shown

    def noted(self) -> api.Result | None:
        return None if isinstance(self.value, api.Protein) else self.result()

    def pair(self) -> Pair | None:
        return super().pair() if self._findings() else None


def _with_advice(text: str, advice: str, width: int) -> Text:
    room = max(width - len(advice) - 2, 1)
    return line(fit(text, min(len(text), room)), (f"  {advice}", MUTED))
