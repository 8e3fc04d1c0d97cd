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
}


@work("Reading the list")
def _read(
    monitor: api.Monitor, dataset: api.Dataset, source: ListSource
) -> api.Experiment | api.UnclearTableError:
    try:
        return source.read(dataset, monitor)
    except api.UnclearTableError as question:
        return question


def read_list(
    app: App[Any],
    explorer: Explorer,
    source: ListSource,
    then: Callable[[ListSource, api.Experiment], None],
) -> None:
    dataset = explorer.dataset
    if not dataset:
        explorer.tell("Open a dataset first.")
        return

    def done(outcome: api.Experiment | api.UnclearTableError) -> None:
        if not isinstance(outcome, api.UnclearTableError):
            then(source, outcome)
            return
        options = [Option(_label(answer), answer.about, answer) for answer in outcome.answers]
        Picker("How is it to be read?", options, question=outcome.cause).ask(app, read_again)

    def read_again(answer: api.Answer) -> None:
        value: object = answer.value
        if answer.parameter == "where":
            value = (*source.reading.where, value)
        read_list(app, explorer, source.changed(**{answer.parameter: value}), then)

    explorer.tasks.run(done, _read, dataset, source)


def _label(answer: api.Answer) -> str:
    return _ANSWERS[answer.parameter].format(answer.value)
