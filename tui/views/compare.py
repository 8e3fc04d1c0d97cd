"""Two things side by side: only in one, in both, only in the other."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ppiscope import api
from ppiscope.api import BOTH, ONLY_A, ONLY_B, DatasetSummary, OverlapRow, symbols
from ppiscope.present.text.lines import fit, line, paragraphs
from ppiscope.present.text.styles import ACCENT, MUTED, STRONG
from ppiscope.present.text.values import figure
from ppiscope.tui.dialogs.datasets import listing
from ppiscope.tui.dialogs.open_table import read_list
from ppiscope.tui.dialogs.path_prompt import PathPrompt
from ppiscope.tui.dialogs.picker import Option, Picker
from ppiscope.tui.state.explorer import HOME, OtherSide
from ppiscope.tui.state.findings import HitList
from ppiscope.tui.state.source import ListSource
from ppiscope.tui.tasks import work
from ppiscope.tui.views.base import BACK, NEXT_SECTION, EnrichmentTarget, ListView, enter_key
from ppiscope.tui.widgets.panel import Pair
from ppiscope.tui.widgets.rows import Content, Row, RowGroup, RowGroups

_CHOOSE = "Choose what to compare"
_HOW = (
    "Mark two proteins with Space to compare their associates. Press Enter to compare the open "
    "list with another list or comparison, or the query with itself in another dataset."
)
_FIGURE_WIDTH = 9


class NotedOverlap(NamedTuple):
    overlap: api.Overlap
    notes: list[str]


@work("Comparing")
def _compare(monitor: api.Monitor, how: Callable[..., api.Overlap], *what: Any) -> NotedOverlap:
    overlap = how(*what, monitor=monitor)
    return NotedOverlap(overlap, overlap.notes())


def _lists(hit_list: HitList, other: ListSource, monitor: api.Monitor) -> api.Overlap:
    table = hit_list.read(monitor)
    return api.compare_lists(table, other.read(table.dataset, monitor))


def _datasets(
    dataset: api.Dataset,
    query: api.Protein,
    other: str,
    settings: api.Ranking,
    monitor: api.Monitor,
) -> api.Overlap:
    other_dataset = api.open_dataset(other, monitor=monitor)
    return api.compare_datasets(dataset, query, other_dataset, settings, top=None, monitor=monitor)


class CompareView(ListView):
    NAME, KEY, TITLE, HELP = "compare", "7", "Compare", "Compare two proteins, lists or datasets"
    FOLLOWS_THE_QUERY = False
    BINDINGS = [
        enter_key("Go to the protein, or choose what to compare"),
        BACK,
        NEXT_SECTION,
    ]

    _sections = RowGroups([])

    def load(self) -> NotedOverlap | None:
        explorer = self.explorer
        other_side, settings = explorer.other_side, explorer.choices.ranking
        queries, marked = explorer.place.queries, explorer.marks.chosen
        need, dataset = explorer.tasks.need, explorer.dataset
        if isinstance(other_side, ListSource) and explorer.hit_list:
            return need(_compare, _lists, explorer.hit_list, other_side)
        if isinstance(other_side, str) and queries:
            return need(_compare, _datasets, dataset, queries[0], other_side, settings)
        return need(_compare, api.compare, dataset, *marked, settings) if len(marked) == 2 else None

    def action_activate(self) -> None:
        """Offer the comparisons also after one has failed, so that it cannot bar the way."""
        task = self.waiting()
        if self.value == _CHOOSE or (task and task.problem):
            self.explorer.tasks.run(self._offer, listing)
        else:
            super().action_activate()

    def activate(self) -> None:
        if protein := self.subject():
            self.explorer.go_to(protein, HOME)

    def _offer(self, datasets: list[DatasetSummary]) -> None:
        explorer, options = self.explorer, []

        def offer(label: str, about: str, other_side: OtherSide) -> None:
            options.append(Option(label, about, partial(self._take, other_side)))

        if len(marked := explorer.marks.chosen) == 2:
            offer(" and ".join(symbols(marked)), "the marked proteins' associates", None)
        if hit_list := explorer.hit_list:
            for source in explorer.earlier_lists():
                name = Path(source.path).name or "the pasted list"
                offer(name, "which you opened before", source)
            options.append(Option("another file", "a list or a table", self._ask_for_file))
            for name in [own.name for own in hit_list.table.all] if hit_list.has_several else ():
                if (name,) != hit_list.reading.comparison:
                    source = hit_list.as_source().changed(comparison=name, bait=None)
                    offer(name, "another comparison", source)
        if explorer.dataset and (queries := explorer.place.queries):
            for other in datasets:
                if other.name != explorer.dataset.name:
                    offer(other.name, f"{queries[0].symbol} in {other.title}", other.name)
        if options:
            Picker("Compare with", options).ask(self.app, lambda action: action())
        else:
            explorer.tell("Mark two proteins, open a list, or get a second dataset with d.")

    def _take(self, other_side: OtherSide) -> None:
        self.explorer.other_side = other_side
        self.place_cursor(0)
        self.explorer.retry()

    def _ask_for_file(self) -> None:
        def was_read(source: ListSource, table: api.Experiment) -> None:
            def take(name: str) -> None:
                self._take(source.changed(comparison=name))

            if len(table.comparisons) == 1:
                self._take(source)
            else:
                options = [Option(own.name, own.summary(), own.name) for own in table.comparisons]
                Picker("Which comparison?", options).ask(self.app, take)

        def entered(text: str) -> None:
            read_list(self.app, self.explorer, ListSource.typed(text), was_read)

        advice = "Type the path of a file, or the names. A table takes its default cut."
        PathPrompt(self.explorer.tasks, "Compare with", advice).ask(self.app, entered)

    def make_content(self, width: int) -> Content:
        choose = Row(line((f"  {_CHOOSE}", ACCENT)), _CHOOSE)
        if not (page := self.load()):
            return Content.of([choose], [line(), *paragraphs([_HOW], width), line()])
        overlap, (summary, *notes) = page
        titles = {
            BOTH: "In both",
            ONLY_A: f"Only a: {overlap.a.title}",
            ONLY_B: f"Only b: {overlap.b.title}",
        }
        sides = [RowGroup(title, overlap.on_side(side), _row) for side, title in titles.items()]
        self._sections = RowGroups(sides)
        top = paragraphs([line((summary, STRONG))], width) + [line((note, MUTED)) for note in notes]
        names = (f"{side} {overlap.value_name}".rjust(_FIGURE_WIDTH) for side in "ab")
        rows = self._sections.content([*top, line((f"{'':13}{''.join(names)}", MUTED))])

        def row(index: int) -> Row:
            return rows.row(index - 1) if index else choose

        return Content(rows.count + 1, row, rows.heading)

    def action_next_section(self) -> None:
        self.move_to(self._sections.start_after(self.cursor - 1) + 1)

    def subject(self) -> api.Protein | None:
        """The row's protein, or its counterpart in this dataset."""
        row, page = self.value, self.load()
        if not (page and isinstance(row, OverlapRow)):
            return None
        if row.side == ONLY_B and page.overlap.has_two_datasets:
            return next(iter(row.counterparts), None)
        return row.protein

    def tag(self, value: Any) -> str:
        return super().tag(value.protein) if isinstance(value, OverlapRow) else ""

    def pair(self) -> Pair | None:
        subject, page, marked = self.subject(), self.load(), self.explorer.marks.chosen
        if not (subject and page):
            return None
        if page.overlap.has_two_datasets or page.overlap.value_name != "score":
            return None
        query = marked[self.value.side == ONLY_B]
        return None if query == subject else Pair(query, subject)

    @property
    def is_about_list(self) -> bool:
        return isinstance(self.explorer.other_side, ListSource) and bool(self.explorer.hit_list)

    @property
    def is_ranked(self) -> bool:
        return not self.is_about_list

    def group(self) -> EnrichmentTarget | None:
        """The side that the cursor is in."""
        row, page = self.value, self.load()
        if not (page and isinstance(row, OverlapRow)) or page.overlap.has_two_datasets:
            return None
        proteins = [member.protein for member in page.overlap.on_side(row.side)]
        origin = api.Origin.LIST if self.is_about_list else api.Origin.GO
        title = "both" if row.side == BOTH else f"only {row.side}"
        return EnrichmentTarget(title, proteins, origin)

    def result(self) -> api.Result | None:
        page = self.load()
        return page.overlap if page else None


def _row(row: OverlapRow) -> Row:
    figures = ("-" if value is None else figure(value) for value in (row.a_value, row.b_value))
    others = [symbol for symbol in symbols(row.counterparts) if symbol != row.protein.symbol]
    remark = f"  there {' '.join(others)}" if others else ""
    text = line(
        (f"  {fit(row.protein.symbol, 11)}", STRONG),
        "".join(text.rjust(_FIGURE_WIDTH) for text in figures),
        (remark if row.counterparts else "  no counterpart", ACCENT),
        (f"  {row.protein.description}", MUTED),
    )
    return Row(text, row)
