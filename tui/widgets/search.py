"""The suggestions that follow the search box."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from ppiscope import api
from ppiscope.present.text.lines import fit, heading, line, paragraphs, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, STRONG
from ppiscope.tui.errors import YEAST_OFFER
from ppiscope.tui.state.bookmarks import Bookmark, recent_bookmarks
from ppiscope.tui.state.explorer import HOME, Explorer, Place
from ppiscope.tui.state.paths import completions
from ppiscope.tui.state.session import opening
from ppiscope.tui.state.source import ListSource
from ppiscope.tui.tasks import work
from ppiscope.tui.widgets.rows import Content, Row, Rows

_OPENING = "Opening the dataset; you can type meanwhile."
_CLOSED = "No dataset is open. Press Esc, then d, to choose one."
_INVITATION = "Type a protein's name and press Enter."
_ALSO = " A pathway, a file's path or a pasted list works too."
_MOST_RECENT = 4
_MOST_HITS = 30
_WORDS_TRIED = 20  # to tell whether the text is a list of names


class Offer(Enum):
    OWN_TABLE = "Your own result table or list of genes"
    EXAMPLE = "A simulated expression experiment, to try"


@dataclass(frozen=True)
class TypedPath:
    path: str


@dataclass(frozen=True)
class Matches:
    hits: list[api.SearchHit]
    exact_count: int
    terms: list[api.Term]
    listed_names: int  # 0 unless the text is several proteins' names
    doubt: str  # why Enter alone should not take the first hit
    paths: list[str]


def _paths(text: str) -> list[str]:
    """The files that the text could begin to name. The box drops a lone leading slash."""
    if "/" not in text and "." not in text:
        return []
    paths = completions(text) or (completions(f"/{text}") if "/" in text else [])
    return sorted(paths, key=lambda path: path.removeprefix("/") != text.removeprefix("/"))


@work("Searching", is_incidental=True)
def _search(monitor: api.Monitor, dataset: api.Dataset, text: str) -> Matches:
    hits, exact = api.search(dataset, text, _MOST_HITS), api.proteins_named(dataset, text)
    words = text.replace(",", " ").replace(";", " ").split()
    known = sum(bool(api.proteins_named(dataset, word)) for word in words[:_WORDS_TRIED])
    is_list = not exact and known > 1 and 2 * known >= len(words[:_WORDS_TRIED])
    doubt = ""
    if len(exact) > 1:
        doubt = f"{text} names {len(exact)} proteins. Choose one, then press Enter."
    elif hits and not is_list and all(hit.found_by is api.FoundBy.SPELLING for hit in hits):
        doubt = f"No protein is called {text}. Did you mean one of these?"
    terms, paths = api.search_terms(dataset, text, _MOST_HITS), [] if exact else _paths(text)
    if paths:
        return Matches([], 0, [], 0, "", paths)
    return Matches(hits, len(exact), terms, len(words) if is_list else 0, doubt, [])


class Suggestions(Rows, can_focus=False):
    def __init__(self, explorer: Explorer, pick: Callable[[], None]) -> None:
        super().__init__(id="suggestions")
        self._explorer, self._pick = explorer, pick
        self.text = ""
        self.confirmed = False
        self.bookmarks = recent_bookmarks()

    def load(self) -> Matches | None:
        dataset = self._explorer.dataset
        if not (dataset and self.text):
            return None
        return self._explorer.tasks.need(_search, dataset, self.text)

    def look_for(self, text: str) -> None:
        self.text, self.confirmed, self.cursor = text.strip(), False, 0

    def cursor_moved(self) -> None:
        self.confirmed = True

    def action_activate(self) -> None:
        self.confirmed = True
        self._pick()

    def make_content(self, width: int) -> Content:
        dataset, matches = self._explorer.dataset, self.load()
        if not dataset:
            is_opening = self._explorer.tasks.of(opening)
            return Content.message([line(), *wrapped(_OPENING if is_opening else _CLOSED, width)])
        return self._matches(dataset, matches, width) if matches else self._welcome(dataset, width)

    def _welcome(self, dataset: api.Dataset, width: int) -> Content:
        rows = [Row(line()), *map(Row, wrapped(line((_INVITATION, STRONG), _ALSO), width))]
        if self.bookmarks and self._explorer.place == Place(HOME):
            rows += [Row(line()), Row(heading("Resume where you left off"))]
            rows += [_bookmark_row(when, bookmark, dataset) for when, bookmark in self.bookmarks]
        ids = self._explorer.preferences.recent_ids(dataset.name)[:_MOST_RECENT]
        recent = [protein for name in ids for protein in api.proteins_named(dataset, name)[:1]]
        proteins = list(dict.fromkeys([*recent, *api.example_proteins(dataset)]))[:_MOST_RECENT]
        rows += [Row(line()), Row(heading("Try a protein"))]
        rows += [_protein_row(protein, "", 0) for protein in proteins]
        rows += [Row(line()), Row(heading("Open a table"))]
        offers = list(Offer) if dataset.species == "human" else [Offer.OWN_TABLE]
        rows += [Row(line(f" {offer.value}"), offer) for offer in offers]
        if dataset.rebuild_advice:
            rows += map(Row, (line(), *wrapped(line((dataset.rebuild_advice, MUTED)), width)))
        return Content.of(rows)

    def _matches(self, dataset: api.Dataset, matches: Matches, width: int) -> Content:
        column = min(max((len(hit.matched) for hit in matches.hits), default=0), width // 3) + 2
        rows = [_protein_row(hit.protein, hit.matched, column) for hit in matches.hits]
        if matches.terms:
            rows = rows[: max(matches.exact_count, self.size.height // 2)]
            rows.append(Row(heading("Terms and sets")))
            rows += map(_term_row, matches.terms)
        if matches.listed_names:
            label = line((f" Open these {matches.listed_names} names as a list", STRONG))
            rows.insert(0, Row(label, ListSource(text=self.text)))
        rows += [Row(line((" Open ", MUTED), path), TypedPath(path)) for path in matches.paths]
        if not rows:
            words = [
                f"Nothing in this dataset ({dataset.title}) matches {self.text}.",
                "Try another name, or press Esc, then d, for another species.",
            ]
            return Content.message([line(), *paragraphs(words, width)])
        style = NOTICE + STRONG if self.confirmed else NOTICE
        doubt = wrapped(line((matches.doubt, style)), width) if matches.doubt else []
        if any(
            hit.found_by is api.FoundBy.ORTHOLOGUE and "yeast" in hit.matched
            for hit in matches.hits
        ):
            doubt += wrapped(line((YEAST_OFFER, NOTICE)), width)
        return Content.of(rows, doubt)


def _bookmark_row(when: float, bookmark: Bookmark, dataset: api.Dataset) -> Row:
    elsewhere = f" in {bookmark.dataset}" if bookmark.dataset != dataset.name else ""
    left = time.strftime("%a %d %b %H:%M", time.localtime(when))
    return Row(line((f" {bookmark.title}", STRONG), (f"{elsewhere}  {left}", MUTED)), bookmark)


def _term_row(term: api.Term) -> Row:
    return Row(line(f" {fit(term.id, 13)} ", (fit(term.aspect, 9), MUTED), f" {term.name}"), term)


def _protein_row(protein: api.Protein, why: str, column: int) -> Row:
    text = line(
        (f" {protein.symbol:<10} ", STRONG),
        (f"{'' if protein.id == protein.symbol else protein.id:<10} ", MUTED),
        (f"{fit(why, column - 1)} " if column else "", ACCENT),
        ("" if protein.degree else "(no interactions) ", NOTICE),
        protein.description,
    )
    return Row(text, protein)
