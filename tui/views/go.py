"""A protein's terms, and a page for each term from which to walk the ontology."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from ppiscope import api
from ppiscope.core.text import count
from ppiscope.present.text.lines import fit, heading, line, wrapped
from ppiscope.present.text.styles import MUTED, PLAIN, QUERY, STRONG
from ppiscope.tui.keys import key
from ppiscope.tui.state.explorer import HOME
from ppiscope.tui.tasks import work
from ppiscope.tui.views.base import BACK, NO_QUERY, ListView, enter_key, message
from ppiscope.tui.widgets import details
from ppiscope.tui.widgets.panel import Pair
from ppiscope.tui.widgets.rows import Content, Row

_COLUMNS = "proteins  "
_THIS_TERM_GUIDE = "◆ "
_DEEPEST_INDENT = 10

AnyPage = api.ProteinPage | api.TermPage


@work("Looking up the terms")
def _look_up(
    monitor: api.Monitor, dataset: api.Dataset, subject: api.Protein | api.Term, scope: api.Scope
) -> AnyPage:
    return api.page(dataset, subject, scope)


class GoView(ListView):
    NAME, KEY, TITLE, HELP = "go", "3", "Terms", "Show GO terms, complexes and pathways"
    BINDINGS = [
        enter_key("Open the term, or go to the protein"),
        BACK,
        key(
            "n",
            "proteins",
            "Jump to the next library, or between a term's tree and proteins",
            "n next section",
        ),
    ]

    _subject: api.Protein | api.Term | None = None
    _term_row_index = _first_protein = 0
    _library_tops: list[int] = []

    def load(self) -> AnyPage | None:
        explorer = self.explorer
        subject = explorer.place.term or explorer.selected()
        if not (explorer.dataset and subject):
            return None
        scope = api.Scope.within(self.settings())
        return explorer.tasks.need(_look_up, explorer.dataset, subject, scope)

    def sync(self) -> None:
        self.reload()
        if self.waiting():
            return
        term = self.explorer.place.term
        subject = term or self.explorer.selected()
        if subject != self._subject:
            self._subject, self.top = subject, 0
            self.place_cursor(self._term_row_index if term else 0)

    def cursor_moved(self) -> None:
        self.explorer.changed()

    def activate(self) -> None:
        if isinstance(self.value, api.Protein):
            self.explorer.go_to(self.value, HOME)
        elif self.value and self.value.term != self.explorer.place.term:
            self.explorer.open_term(self.value.term)

    def action_proteins(self) -> None:
        if self.explorer.place.term:
            in_tree = self.cursor < self._first_protein
            self.move_to(self._first_protein if in_tree else self._term_row_index)
        else:
            self.move_to(next((top for top in self._library_tops if top > self.cursor), 0))

    def make_content(self, width: int) -> Content:
        page, dataset = self.load(), self.explorer.dataset
        if not (page and dataset):
            return message(width, NO_QUERY)
        if isinstance(page, api.TermPage):
            return self._term_content(dataset, page, width)
        rows: list[Row] = []
        self._library_tops = []
        for library_terms in page.libraries:
            if library_terms.terms:
                self._library_tops.append(len(rows))
            size = line((f"  {count(len(library_terms.terms), 'term')}", MUTED))
            rows.append(Row(details.library_heading(library_terms) + size))
            rows += [_term_row(use, width) for use in library_terms.terms]
            if not library_terms.terms:
                advice = (
                    " To predict some, type :predict."
                    if library_terms.library in api.ASPECTS
                    else ""
                )
                cause = line((library_terms.why_none + advice, MUTED))
                rows += map(Row, wrapped(cause, width, indent=2))
            rows.append(Row(line()))
        last_column = " evidence"
        columns = fit(_COLUMNS + "term", width - len(last_column)) + last_column
        return Content.of(rows[:-1], [details.title(page.protein), line((columns, MUTED))])

    def _term_content(self, dataset: api.Dataset, page: api.TermPage, width: int) -> Content:
        rows = [Row(heading("Ancestors"))] if page.ancestors else []
        for above in page.ancestors:
            guide = "  " * min(above.distance, _DEEPEST_INDENT) + "┌ "
            rows.append(_term_row(above.use, width, guide, above.relation))
        self._term_row_index = len(rows)
        rows.append(_term_row(page.use, width, _THIS_TERM_GUIDE, "this term"))
        for child in page.children:
            guide = "└ " if child is page.children[-1] else "├ "
            rows.append(_term_row(child.use, width, guide, child.relation))
        rows += [Row(line()), Row(heading(count(len(page.proteins), "protein")))]
        self._first_protein = len(rows)

        def row(index: int) -> Row:
            if index < len(rows):
                return rows[index]
            protein = dataset.protein(page.proteins[index - len(rows)])
            symbol = (f"  {protein.symbol:<10} ", STRONG if protein.degree else MUTED)
            return Row(line(symbol, protein.description), protein)

        title = line((page.use.term.name, QUERY), (f"  {page.use.term.id}", MUTED))
        columns = line((_COLUMNS + "term", MUTED))
        return Content(len(rows) + len(page.proteins), row, (title, columns))

    def subject(self) -> api.Protein | None:
        return self.value if isinstance(self.value, api.Protein) else super().subject()

    def pair(self) -> Pair | None:
        return None if isinstance(self.value, api.Protein) else super().pair()

    def detail(self, width: int, height: int) -> Sequence[Text]:
        if isinstance(self.value, api.TermUse):
            return details.term_panel(self.value, width, height)
        return super().detail(width, height)

    def result(self) -> api.Result | None:
        return self.load()


def _term_row(use: api.TermUse, width: int, guide: str = "", relation: str = "") -> Row:
    remark = relation or api.best_evidence(use.evidence)
    name = fit(use.term.name, width - len(_COLUMNS) - len(guide) - len(remark) - 1)
    style = PLAIN if use.size else MUTED
    text = line(
        (f"{use.size:>8,}  {guide}", MUTED),
        (name, QUERY if guide == _THIS_TERM_GUIDE else style),
        (f" {remark}", MUTED),
    )
    return Row(text, use)
