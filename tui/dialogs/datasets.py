"""Switching to another dataset, or fetching one."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from ppiscope import api
from ppiscope.core.text import count
from ppiscope.present.text.credits import credit_lines
from ppiscope.tui.dialogs.base import Dialog
from ppiscope.tui.dialogs.path_prompt import PathPrompt
from ppiscope.tui.dialogs.picker import Option, Picker
from ppiscope.tui.state.bookmarks import Bookmark, recent_bookmarks
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.state.session import Opened, Opener, RestoredPlace, bookmark_of, opening
from ppiscope.tui.state.source import ListSource
from ppiscope.tui.tasks import work
from ppiscope.tui.widgets.rows import Content

_SOURCES = {
    "biogrid": ("", "download current GO and BioGRID, over 200 MB"),
    "string": (" (STRING)", "download current GO and STRING's physical links"),
}


@work("Listing the datasets")
def listing(monitor: api.Monitor) -> list[api.DatasetSummary]:
    return api.list_datasets()


def _open(db: str | None, monitor: api.Monitor) -> Opened:
    return api.open_dataset(db, monitor=monitor), []


def _fetch(species: str, source: str, monitor: api.Monitor) -> Opened:
    mirror = os.environ.get("PPISCOPE_MIRROR")
    dataset, notes = api.fetch(species, source, mirror=mirror, monitor=monitor)
    return dataset, [f"Fetched {dataset.name}.", *dataset.manifest.notes, *notes]


def _add_edges(dataset: api.Dataset, path: str, monitor: api.Monitor) -> Opened:
    built = api.add_edges(dataset, path, monitor=monitor)
    added = count(built.manifest.interactions - dataset.manifest.interactions, "new interaction")
    return built, [f"Built {built.name}, with {added}.", *built.manifest.notes]


def _build(network: str, annotations: str, monitor: api.Monitor) -> Opened:
    built = api.build(api.free_name(network), [network], annotations, monitor=monitor)
    return built, [f"Built {built.name}.", *built.manifest.notes]


def _yeast(monitor: api.Monitor) -> Opened:
    has_it = any(name.partition("@")[0] == "yeast" for name in api.dataset_names())
    return _open("yeast", monitor) if has_it else _fetch("yeast", "biogrid", monitor)


class DatasetChooser:
    """Gives the explorer another dataset, then calls `opened` with the bookmark it followed."""

    def __init__(
        self, app: App[Any], explorer: Explorer, opened: Callable[[Bookmark | None], None]
    ) -> None:
        self._app, self._explorer, self._opened = app, explorer, opened

    def open(self, db: str | None) -> None:
        self._switch(partial(_open, db))

    def ask(self) -> None:
        self._explorer.tasks.run(self._offer, listing)

    def go_to_yeast(self) -> None:
        self._switch(_yeast)

    def resume(self, bookmark: Bookmark) -> None:
        self._go(partial(_open, bookmark.dataset), bookmark, None)

    def _switch(self, opener: Opener) -> None:
        self._go(opener, bookmark_of(self._explorer, {}), self._explorer.dataset)

    def _go(self, opener: Opener, bookmark: Bookmark | None, left: api.Dataset | None) -> None:
        def use(restored: RestoredPlace) -> None:
            restored.apply(self._explorer)
            self._explorer.warm_up()
            if restored.notes:
                self._explorer.tell(" ".join(restored.notes))
            self._opened(bookmark)

        self._explorer.tasks.run(use, opening, opener, bookmark, left)
        self._explorer.changed()

    def _ask_for_file(self) -> None:
        prompt = PathPrompt(self._explorer.tasks, "Open a dataset", "The path of its file.")
        prompt.ask(self._app, self.open)

    def _ask_for_edges(self, dataset: api.Dataset) -> None:
        def add(path: str) -> None:
            self._switch(partial(_add_edges, dataset, ListSource.file(path).path))

        advice = (
            f"The path of a file of interactions. They join those of {dataset.name} in a new "
            "dataset, which is named for the file."
        )
        PathPrompt(self._explorer.tasks, "Add your own edges", advice).ask(self._app, add)

    def _ask_for_files(self) -> None:
        def ask(title: str, advice: str, then: Callable[[str], None]) -> None:
            prompt = PathPrompt(self._explorer.tasks, title, advice)
            prompt.ask(self._app, lambda path: then(ListSource.file(path).path))

        def ask_for_annotations(network: str) -> None:
            advice = "The path of the species' GAF, or of a table of genes and GO ids."
            ask("Its annotations", advice, lambda gaf: self._switch(partial(_build, network, gaf)))

        ask("Build a dataset", "The path of a file of interactions.", ask_for_annotations)

    def _describe(self, dataset: api.Dataset) -> None:
        def content(width: int) -> Content:
            return Content.message(credit_lines(dataset, width))

        self._app.push_screen(Dialog(f"The sources of {dataset.name}", content))

    def _offer(self, datasets: list[api.DatasetSummary]) -> None:
        options, current, now = [], None, self._explorer.dataset
        last_used = [now.name] if now else [own.dataset for _, own in recent_bookmarks()[:1]]
        for summary in datasets:
            about = summary.title
            if summary.proteins:
                about += f", {count(summary.proteins, 'protein')}"
            options.append(Option(summary.name, about, partial(self.open, summary.name)))
            if summary.name in last_used:
                current = options[-1].value
        about = "a dataset's .db file, such as your lab's shared one"
        options.append(Option("open a file", about, self._ask_for_file))
        about = "any species, from its interactions and annotations, with no internet"
        options.append(Option("build from files", about, self._ask_for_files))
        if dataset := self._explorer.dataset:
            about = f"join a file of your lab's interactions to {dataset.name}"
            add_edges = partial(self._ask_for_edges, dataset)
            options.append(Option("add your own edges", about, add_edges))
            about = f"the dates and credits of {dataset.name}"
            options.append(Option("show the sources", about, partial(self._describe, dataset)))
        for source, (mark, about) in _SOURCES.items():
            for species in api.SPECIES:
                fetch = partial(self._switch, partial(_fetch, species, source))
                options.append(Option(f"fetch {species}{mark}", about, fetch))
        Picker("Datasets", options, current).ask(self._app, lambda action: action())
