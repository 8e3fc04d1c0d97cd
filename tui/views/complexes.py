"""The network's clusters: all of them, or those that hold the selected protein."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.text import Text
from textual.binding import Binding

from ppiscope import api, present
from ppiscope.core.text import count
from ppiscope.present.text.lines import fit, heading, line, paragraphs, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, PLAIN, STRONG
from ppiscope.tui.dialogs.picker import Prompt
from ppiscope.tui.keys import key
from ppiscope.tui.state.cutoffs import stepped
from ppiscope.tui.tasks import work
from ppiscope.tui.views.base import BACK, EnrichmentTarget, ListView, enter_key, message
from ppiscope.tui.widgets import details
from ppiscope.tui.widgets.rows import Content, Row

_FIGURES_WIDTH = 20  # of the number, the size and the status
_LEAST_NAME_WIDTH = 12
_MOST_NAME_WIDTH = 44
_SORTS = list(api.ClusterFilter.described()["sort"].choices)
_FILTER_ADVICE = (
    "Enter alone shows all. Type words of a name, or members' symbols. Add known, extended or new "
    "for a status, 5+ or 3-10 for sizes, and outermost to hide the cores."
)


@work("Finding complexes in the whole network")
def _cluster(monitor: api.Monitor, dataset: api.Dataset, settings: api.Clustering) -> api.Clusters:
    return api.cluster(dataset, settings, monitor=monitor)


class _ListChoices(NamedTuple):
    around: api.Protein | None
    filter_text: str
    sort: str
    avoided: tuple[api.Protein, ...]
    unfolded: frozenset[int]


@work("Sorting the clusters", is_incidental=True)
def _list(monitor: api.Monitor, clusters: api.Clusters, choices: _ListChoices) -> api.Clusters:
    cluster_filter = api.ClusterFilter.parse(choices.filter_text).changed(sort=choices.sort)
    listed = clusters.relisted(choices.around, cluster_filter, choices.unfolded)
    if choices.around and not clusters.is_whole and not len(listed):
        listed = listed.holding(None)  # something to read meanwhile
    return listed.avoiding(choices.avoided)


class FilterPrompt(Prompt):
    """The box in which a filter of clusters is typed."""

    HINT = "Enter apply"
    BOX_IS_ON_TOP = True


class ComplexesView(ListView):
    """The tab that lists clusters, and then the selected protein's known complexes."""

    NAME = "complexes"
    KEY = "4"
    TITLE = "Complexes"
    HELP = "Show complexes"
    BINDINGS = [
        enter_key("Draw the cluster, or open the known complex"),
        BACK,
        key(
            "f", "filter", "Show all clusters, or filter them by words, status and size", "f filter"
        ),
        key("S", "sort", "Sort by rank, size, name or status", "S sort"),
        key(
            "plus,equals_sign",
            "screen.step('t_in', 1)",
            "Ask for tighter clusters",
            "+/- tightness",
        ),
        key("minus", "screen.step('t_in', -1)", "Ask for looser clusters"),
        key("m", "screen.step('clustering', 1)", "Switch to OIIP, IPCA or back", "m method"),
        key("u", "unfold", "Unfold or fold the cluster's near-copies", "u unfold"),
    ]

    _filter: str | None = None  # as it was typed; None shows the selected protein's clusters
    _filtered_at: api.Protein | None = None  # the filter holds while this one stays selected
    _sort = api.ClusterFilter.sort
    _shown_list: tuple[object, ...] = ()  # the cursor goes to the top when this changes
    _unfolded: frozenset[int] = frozenset()

    @property
    def _active_filter(self) -> str | None:
        return self._filter if self._filtered_at == self.explorer.place.selected else None

    def _set_filter(self, text: str) -> None:
        self._filter = text
        self._filtered_at = self.explorer.place.selected

    def load(self) -> api.Clusters | None:
        explorer = self.explorer
        if not explorer.dataset:
            return None
        clusters = explorer.tasks.need_some(_cluster, explorer.dataset, explorer.choices.clustering)
        choices = _ListChoices(
            around=explorer.selected() if self._active_filter is None else None,
            filter_text=self._active_filter or "",
            sort=self._sort,
            avoided=explorer.marks.avoided,
            unfolded=self._unfolded,
        )
        return explorer.tasks.need(_list, clusters, choices)

    def sync(self) -> None:
        clusters = None if self.waiting() else self.load()
        shown_list: tuple[object, ...] = ()
        if clusters is not None:
            shown_list = (clusters.settings, clusters.around, clusters.cluster_filter)
        self.reload(None if shown_list == self._shown_list else 0)
        self._shown_list = shown_list

    def state(self) -> dict[str, Any]:
        return {"filter": self._active_filter, "sort": self._sort}

    def resume(self, state: dict[str, Any]) -> None:
        if isinstance(state.get("filter"), str):
            self._set_filter(state["filter"])
        if state.get("sort") in _SORTS:
            self._sort = state["sort"]

    def action_filter(self) -> None:
        def apply(text: str) -> None:
            self._set_filter(text)
            self.explorer.retry()

        advice = line((_FILTER_ADVICE, MUTED))
        FilterPrompt("Filter the clusters", advice, self._active_filter or "").ask(self.app, apply)

    def applies(self, binding: Binding) -> bool:
        return binding.key != "u" or not self.explorer.choices.clustering.finds_cores

    def action_unfold(self) -> None:
        clusters = self.load()
        if clusters and isinstance(self.value, api.Cluster):
            head = clusters.listed_under(self.cursor) or self.value
            self._unfolded ^= {head.number}
            self.move_to(clusters.order.index(head.number - 1))

    def action_sort(self) -> None:
        self._sort = stepped(_SORTS, self._sort, 1)
        self.explorer.changed()

    def markable(self) -> Sequence[api.Protein]:
        return self.value.members if self.value else ()

    def activate(self) -> None:
        clusters = self.load()
        chosen = self.value
        if isinstance(chosen, api.KnownComplex):
            self.explorer.open_term(chosen.term)
        elif clusters is not None and chosen:
            self.explorer.tasks.call(
                "Gathering the cluster's edges",
                lambda _: present.cluster_part(clusters, chosen),
                self.explorer.open_group,
            )

    def make_content(self, width: int) -> Content:
        clusters = self.load()
        if clusters is None:
            return message(width, "No dataset is open.")
        half_of_the_rest = (width - _FIGURES_WIDTH) // 2
        name_width = min(max(half_of_the_rest, _LEAST_NAME_WIDTH), _MOST_NAME_WIDTH)
        known_rows = _known_rows(clusters, name_width)
        if not len(clusters):
            advice = "Press f for other clusters, or s for the settings."
            explanation = paragraphs([present.why_no_clusters(clusters), advice], width)
            return Content.of(known_rows, [line(), *explanation])

        def row(position: int) -> Row:
            if position < len(clusters):
                return _cluster_row(clusters, position, name_width)
            return known_rows[position - len(clusters)]

        filter_text = present.cluster_filter_text(clusters.cluster_filter)
        title = line((_title(clusters), STRONG), (f"  {filter_text}", ACCENT))
        columns = f"    # size status   {fit('name', name_width)} members, and +extra ones"
        return Content(len(clusters) + len(known_rows), row, (title, line((columns, MUTED))))

    def settings(self) -> api.Settings:
        return self.explorer.choices.clustering

    def detail(self, width: int, height: int) -> Sequence[Text]:
        chosen = self.value
        if isinstance(chosen, api.KnownComplex):
            members = wrapped(_member_symbols(chosen), width, max(height - 1, 1))
            return [heading(chosen.term.name), *members]
        return details.cluster_panel(chosen, width, height) if chosen else []

    def group(self) -> EnrichmentTarget | None:
        clusters = self.load()
        chosen = self.value
        if clusters is None or not chosen:
            return None
        if isinstance(chosen, api.KnownComplex):
            return EnrichmentTarget(chosen.term.name, list(chosen.members), api.Origin.GO)
        origin = api.Origin.of_method(clusters.settings)
        return EnrichmentTarget(f"cluster {chosen.number}", list(chosen.members), origin)

    def result(self) -> api.Result | None:
        clusters = self.load()
        return None if clusters is None else clusters.folded(None)


def _title(clusters: api.Clusters) -> str:
    total = count(len(clusters.stored), "cluster")
    passing = len(clusters.passing)
    if clusters.around:
        title = f"{passing:,} of {total} hold {clusters.around.symbol}"
    elif passing == len(clusters.stored):
        title = f"All {total}"
    else:
        title = f"{passing:,} of {total}"
    return title if clusters.is_whole else f"{title} so far"


def _member_symbols(known: api.KnownComplex) -> str:
    return " ".join(sorted(api.symbols(known.members)))


def _known_rows(clusters: api.Clusters, name_width: int) -> list[Row]:
    if not (clusters.around and clusters.known_around):
        return []
    rows = [Row(line()), Row(heading(f"Known complexes of {clusters.around.symbol}"))]
    for known in clusters.known_around:
        size = f"{len(known.members):>10}".ljust(_FIGURES_WIDTH)
        name = fit(known.term.name, name_width)
        rows.append(Row(line(size, (name, STRONG), " ", _member_symbols(known)), known))
    return rows


def _cluster_row(clusters: api.Clusters, position: int, name_width: int) -> Row:
    """Make a cluster's row, with its extra members first so that a narrow screen shows them."""
    cluster = clusters[position]
    head = clusters.listed_under(position)
    name = f"└ {_name_under(head, cluster)}" if head else cluster.name
    copies = clusters.copies[cluster.number]
    copies_text = f" +{copies} alike" if copies else ""
    extra = sorted(api.symbols(cluster.extra))
    others = sorted(protein.symbol for protein in cluster.members if protein not in cluster.extra)
    text = line(
        (f"{cluster.number:>5} ", MUTED),
        f"{len(cluster.members):>4} ",
        (f"{cluster.status:<9}", MUTED if cluster.status == "known" else ACCENT),
        (fit(name, name_width - len(copies_text)), MUTED if head else STRONG),
        (copies_text, ACCENT),
        ("".join(f" +{symbol}" for symbol in extra), NOTICE),
        (" " + " ".join(others), MUTED if head else PLAIN),
    )
    return Row(text, cluster)


def _name_under(head: api.Cluster, cluster: api.Cluster) -> str:
    """Give a cluster's name, or if that adds nothing to its head's, how the two are related."""
    if cluster.named_for and cluster.name != head.name:
        return cluster.name
    return "core" if cluster.within == head.number else "near-copy"
