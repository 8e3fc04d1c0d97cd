"""Reading a list in the background, and asking the user whatever its table leaves unclear."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from textual.app import App

from ppiscope import api
from ppiscope.tui.dialogs.picker import Option, Picker
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.state.source import ListSource
from ppiscope.tui.tasks import work

_ANSWERS = {
    "sheet": "The sheet {}",
    "column": "Names in {}",
    "value": "Values in {}",
    "significance": "Test by {}",
    "where": "Hits have {}",
    "all_rows": "All rows",
    "by": "Comparisons by {}",
    "comparison": "Only {}",
    "background": "The background is all that was {}",
    "species": "Read as {} genes",
}
_WITHOUT = {"value": "No values", "by": "One comparison"}
_OTHER_DATASET = "For a dataset of that species, press Esc, then d."
_YEAST_DATASET = "Yeast has its own dataset: open the list as yeast genes, and Ctrl+Y fetches it."


@work("Reading the list")
def _read(
    monitor: api.Monitor, dataset: api.Dataset, source: ListSource
) -> api.Experiment | api.UnclearTableError | api.WrongSpeciesError:
    """Read a list. An error that the user can settle is returned, to be put as a question."""
    try:
        return source.read(dataset, monitor)
    except (api.UnclearTableError, api.WrongSpeciesError) as question:
        return question


def read_list(
    app: App[Any],
    explorer: Explorer,
    source: ListSource,
    then: Callable[[ListSource, api.Experiment], None],
) -> None:
    """Read a list, asking and reading again until no doubt is left, and pass it to `then`."""
    dataset = explorer.dataset
    if not dataset:
        explorer.tell("Open a dataset first.")
        return

    def done(outcome: api.Experiment | api.UnclearTableError | api.WrongSpeciesError) -> None:
        if isinstance(outcome, api.Experiment):
            then(source, outcome)
            return
        options = [Option(_label(answer), answer.about, answer) for answer in outcome.answers]
        Picker("How is it to be read?", options, question=_question(outcome)).ask(app, read_again)

    def read_again(answer: api.Answer) -> None:
        value: object = answer.value
        if answer.parameter == "where":
            value = (*source.reading.where, value)
        read_list(app, explorer, source.changed(**{answer.parameter: value}), then)

    explorer.tasks.run(done, _read, dataset, source)


def _question(doubt: api.UnclearTableError | api.WrongSpeciesError) -> str:
    if isinstance(doubt, api.UnclearTableError):
        return doubt.cause
    if doubt.answers[0].value == "yeast":
        return f"{doubt.cause} {_YEAST_DATASET}"
    return f"{doubt.cause} {_OTHER_DATASET}"


def _label(answer: api.Answer) -> str:
    if answer.value == api.NONE:
        return _WITHOUT[answer.parameter]
    return _ANSWERS[answer.parameter].format(answer.value)
