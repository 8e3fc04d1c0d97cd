"""The network's clusters: all of them, or those that hold the selected protein."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rich.text import Text
from textual.binding import Binding

from ppiscope import api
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

_FIGURES_WIDTH = 20
_SORTS = list(api.ClusterFilter.described()["sort"].choices)
_ADVICE = (
    "Enter alone shows all. Type words of a name, or members' symbols. Add known, extended or new "
    "for a status, 5+ or 3-10 for sizes, and outermost to hide the cores."
)
_LEAST_NAME_WIDTH, _MOST_NAME_WIDTH = 12, 44


@work("Finding complexes in the whole network")
def _cluster(monitor: api.Monitor, dataset: api.Dataset, settings: api.Clustering) -> api.Clusters:
    return api.cluster(dataset, settings, monitor=monitor)


@work("Sorting the clusters", is_incidental=True)
def _listed(
    monitor: api.Monitor,
    clusters: api.Clusters,
    around: api.Protein | None,
    typed: str,
    sort: str,
    avoided: tuple[api.Protein, ...],
    unfolded: frozenset[int],
) -> api.Clusters:
    cluster_filter = api.ClusterFilter.parse(typed).changed(sort=sort)
    listed = clusters.holding(around).filtered(cluster_filter).avoiding(avoided)
    if around and not (clusters.is_whole or len(listed)):
        listed = listed.holding(None)  # something to read meanwhile
    listed = listed.folded(unfolded)
    _ = listed.order, listed.known_around  # kept by the result
    return listed


class FilterPrompt(Prompt):
    HINT = "Enter apply"
    BOX_IS_ON_TOP = True


class ComplexesView(ListView):
    NAME, KEY, TITLE, HELP = "complexes", "4", "Complexes", "Show complexes"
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
    _listed: tuple[object, ...] = ()
    _unfolded: frozenset[int] = frozenset()

    @property
    def _typed(self) -> str | None:
        return self._filter if self._filtered_at == self.explorer.place.selected else None

    def load(self) -> api.Clusters | None:
        explorer = self.explorer
        if not explorer.dataset:
            return None
        clusters = explorer.tasks.need_some(_cluster, explorer.dataset, explorer.choices.clustering)
        around = explorer.selected() if self._typed is None else None
        choices = around, self._typed or "", self._sort, explorer.marks.avoided, self._unfolded
        return explorer.tasks.need(_listed, clusters, *choices)

    def sync(self) -> None:
        clusters = None if self.waiting() else self.load()
        listed: tuple[object, ...] = ()
        if clusters is not None:
            listed = clusters.settings, clusters.around, clusters.cluster_filter
        self.reload(None if listed == self._listed else 0)
        self._listed = listed

    def state(self) -> dict[str, Any]:
        return {"filter": self._typed, "sort": self._sort}

    def resume(self, state: dict[str, Any]) -> None:
        if isinstance(typed := state.get("filter"), str):
            self._filter, self._filtered_at = typed, self.explorer.place.selected
        if state.get("sort") in _SORTS:
            self._sort = state["sort"]

    def action_filter(self) -> None:
        def entered(text: str) -> None:
            self._filter, self._filtered_at = text, self.explorer.place.selected
            self.explorer.retry()

        prompt = FilterPrompt("Filter the clusters", line((_ADVICE, MUTED)), self._typed or "")
        prompt.ask(self.app, entered)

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
        clusters, cluster = self.load(), self.value
        if isinstance(cluster, api.KnownComplex):
            self.explorer.open_term(cluster.term)
        elif clusters is not None and cluster:
            stage, show = "Gathering the cluster's edges", self.explorer.open_group
            self.explorer.tasks.call(stage, lambda _: clusters.part(cluster), show)

    def make_content(self, width: int) -> Content:
        clusters = self.load()
        if clusters is None:
            return message(width, "No dataset is open.")
        names = min(max((width - _FIGURES_WIDTH) // 2, _LEAST_NAME_WIDTH), _MOST_NAME_WIDTH)
        known = _known_rows(clusters, names)
        if not len(clusters):
            advice = "Press f for other clusters, or s for the settings."
            return Content.of(known, [line(), *paragraphs([*clusters.own_notes(), advice], width)])

        def row(position: int) -> Row:
            if position >= len(clusters):
                return known[position - len(clusters)]
            cluster = clusters[position]
            copies = clusters.copies[cluster.number]
            return _row(cluster, clusters.listed_under(position), copies, names)

        total = count(len(clusters.members), "cluster")
        listed = clusters.passing_count
        title = f"{listed:,} of {total}"
        if clusters.around:
            title += f" hold {clusters.around.symbol}"
        elif listed == len(clusters.members):
            title = f"All {total}"
        if not clusters.is_whole:
            title += " so far"
        columns = f"    # size status   {fit('name', names)} members, and +extra ones"
        top = line((title, STRONG), (f"  {clusters.cluster_filter.summary()}", ACCENT))
        return Content(len(clusters) + len(known), row, (top, line((columns, MUTED))))

    def settings(self) -> api.Settings:
        return self.explorer.choices.clustering

    def detail(self, width: int, height: int) -> Sequence[Text]:
        if isinstance(known := self.value, api.KnownComplex):
            return [heading(known.term.name), *wrapped(_symbols(known), width, max(height - 1, 1))]
        return details.cluster_panel(self.value, width, height) if self.value else []

    def group(self) -> EnrichmentTarget | None:
        clusters, cluster = self.load(), self.value
        if clusters is None or not cluster:
            return None
        if isinstance(cluster, api.KnownComplex):
            return EnrichmentTarget(cluster.term.name, list(cluster.members), api.Origin.GO)
        origin = api.Origin.of_method(clusters.settings)
        return EnrichmentTarget(f"cluster {cluster.number}", list(cluster.members), origin)

    def result(self) -> api.Result | None:
        clusters = self.load()
        return None if clusters is None else clusters.folded(None)


def _symbols(known: api.KnownComplex) -> str:
    return " ".join(sorted(protein.symbol for protein in known.members))


def _known_rows(clusters: api.Clusters, names: int) -> list[Row]:
    if not (clusters.around and clusters.known_around):
        return []
    rows = [Row(line()), Row(heading(f"Known complexes of {clusters.around.symbol}"))]
    for known in clusters.known_around:
        size, name = f"{len(known.members):>10}".ljust(_FIGURES_WIDTH), fit(known.term.name, names)
        rows.append(Row(line(size, (name, STRONG), " ", _symbols(known)), known))
    return rows


def _row(cluster: api.Cluster, whole: api.Cluster | None, copies: int, names: int) -> Row:
    """Make a cluster's row, with its extra members first so that a narrow screen shows them."""
    name = cluster.name
    if whole:
        kind = "core" if cluster.within == whole.number else "near-copy"
        name = f"└ {kind if name == whole.name or not cluster.named_for else name}"
    folded = f" +{copies} alike" if copies else ""
    others = sorted(p.symbol for p in cluster.members if p not in cluster.extra)
    text = line(
        (f"{cluster.number:>5} ", MUTED),
        f"{len(cluster.members):>4} ",
        (f"{cluster.status:<9}", MUTED if cluster.status == "known" else ACCENT),
        (fit(name, names - len(folded)), MUTED if whole else STRONG),
        (folded, ACCENT),
        ("".join(f" +{symbol}" for symbol in sorted(p.symbol for p in cluster.extra)), NOTICE),
        (" " + " ".join(others), MUTED if whole else PLAIN),
    )
    return Row(text, cluster)
