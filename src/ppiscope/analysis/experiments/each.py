"""Asking one question of each of an experiment's comparisons, and giving the answers as one."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial, wraps
from operator import itemgetter
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Generic,
    ParamSpec,
    Protocol,
    TypeVar,
    cast,
    overload,
)

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.opening import open_table
from ppiscope.analysis.names.notes import match_notes
from ppiscope.analysis.result import Result
from ppiscope.core.errors import InputError, UnknownNameError, UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.data.export.table import Graph, Table
from ppiscope.data.tables.cells.python_tables import is_python_table
from ppiscope.present.presenter import TABLES, OldResult, Section, presenter_of
from ppiscope.present.request import Request

if TYPE_CHECKING:
    from ppiscope.present.drawing.figures.content import FigureContent

P = ParamSpec("P")
R = TypeVar("R", bound=Result)
R_co = TypeVar("R_co", bound=Result, covariant=True)
Given = TypeVar("Given", contravariant=True)

OF_ONE_COMPARISON = (InputError, UnknownNameError, UsageError)  # such as having no hit


@dataclass(frozen=True, eq=False, repr=False)
class EachComparison(OldResult, Generic[R_co]):
    """One table of all, whose first column is `comparison`."""

    dataset: Dataset
    experiment: Experiment
    each: Mapping[str, R_co]
    skipped: dict[str, str]  # why the others have no result

    def map(self, change: Callable[[Any], Result]) -> Result:
        each, skipped = _attempted({name: partial(change, own) for name, own in self.each.items()})
        return EachComparison(self.dataset, self.experiment, each, self.skipped | skipped)

    def _only(self) -> Result:
        """A network is of one comparison, and the error says how to choose."""
        return self.each[self.experiment.one().name]

    def sections(self) -> list[Section]:
        sections = {
            section.name: section for own in self.each.values() for section in own.sections()
        }
        return [
            replace(section, make=partial(self.section, name), formats=TABLES)
            for name, section in sections.items()
            if TABLES[0] in section.formats
        ]

    def section(self, name: str) -> Result:
        return self.map(lambda result: result.section(name))

    def table(self) -> Table:
        tables = [result.table() for result in self.each.values()]
        fields = {column.name: column for table in tables for column in table.fields}
        columns = [
            replace(own, value=itemgetter(index), is_minor=own.is_minor and name != "comparison")
            for index, (name, own) in enumerate(fields.items())
        ]
        return Table(columns, _Stacked(tables, list(fields)))

    def graph(self) -> Graph:
        return presenter_of(self._only()).graph()

    def figure(self) -> "FigureContent":
        return (
            presenter_of(next(iter(self.each.values()))).figure_of_several(self.each)
            or presenter_of(self._only()).figure()
        )

    def request(self) -> Request:
        requests = {name: presenter_of(result).request() for name, result in self.each.items()}
        chosen = list(self.experiment.reading.comparison) or None
        first = next(iter(requests.values())).with_options(comparison=chosen)
        return replace(first, table={name: own.table for name, own in requests.items()})

    def notes(self) -> list[str]:
        experiment = self.experiment
        notes = experiment.notes_by(Comparison.file_notes)
        notes.append(
            f"Each of the {len(experiment.comparisons):,} comparisons was taken on its own."
        )
        gists = {name: presenter_of(result).short_notes() for name, result in self.each.items()}
        first, *others = gists.values()
        shared = [note for note in first if others and all(note in gist for gist in others)]
        notes += shared
        for comparison in experiment.comparisons:
            name = comparison.name
            parts = [self.skipped.get(name) or comparison.summary(), *comparison.repeat_notes()]
            parts += [note for note in gists.get(name, ()) if note not in shared]
            text = " ".join(filter(None, parts))
            notes.append(text if f" for {name}" in text else f"{name}: {text}")
        hits = {hit.name.text: hit for own in experiment.comparisons for hit in own.hits}
        return [*notes, *match_notes(self.dataset, list(hits.values()))]


@dataclass(frozen=True)
class _Stacked:
    """The tables' rows under common columns, made anew each time that they are read."""

    tables: list[Table]
    names: list[str]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        for table in self.tables:
            fields = {column.name: column for column in table.fields}
            for batch in table.batches():
                nothing = [None] * len(batch)
                columns = (
                    map(fields[n].value, batch) if n in fields else nothing for n in self.names
                )
                yield from zip(*columns, strict=True)


def _attempted(makers: dict[str, Callable[[], R]]) -> tuple[dict[str, R], dict[str, str]]:
    """The results, and why the others have none. If none has, the first one's error stands."""
    results, errors = {}, {}
    for name, make in makers.items():
        try:
            results[name] = make()
        except OF_ONE_COMPARISON as error:
            errors[name] = error
    if not results:
        raise next(iter(errors.values()))
    return results, {name: error.cause for name, error in errors.items()}


def each_comparison(
    experiment: Experiment, answer: Callable[[Comparison, Monitor], R], monitor: Monitor
) -> R | EachComparison[R]:
    comparisons = experiment.matched(monitor).comparisons
    if len(comparisons) == 1:
        return answer(comparisons[0], monitor)
    for comparison in comparisons:  # a file that cannot be used at all is not passed over
        comparison.require_known_names()

    def answer_one(done: int) -> R:
        monitor.step(f"Taking each comparison ({comparisons[done].name})", done, len(comparisons))
        return answer(comparisons[done], monitor.quietly())

    makers = {own.name: partial(answer_one, done) for done, own in enumerate(comparisons)}
    return EachComparison(experiment.dataset, experiment, *_attempted(dict(makers)))


class TakesExperiments(Protocol[Given, P, R_co]):
    @overload
    def __call__(
        self, dataset: Dataset, given: Experiment, /, *args: P.args, **kwargs: P.kwargs
    ) -> R_co | EachComparison[R_co]: ...

    @overload
    def __call__(
        self, dataset: Dataset, given: Given, /, *args: P.args, **kwargs: P.kwargs
    ) -> R_co: ...


def takes_experiments(
    function: Callable[Concatenate[Dataset, Given, P], R],
) -> TakesExperiments[Given, P, R]:
    """Let a function of one comparison, its second argument, take a whole experiment."""
    signature = inspect.signature(function)
    second = list(signature.parameters)[1]
    call = cast(Callable[..., R], function)

    @wraps(function)
    def for_each(*args: Any, **kwargs: Any) -> Result:
        given = signature.bind(*args, **kwargs).arguments
        if is_python_table(given[second]):
            given[second] = open_table(given["dataset"], given[second])
        if not isinstance(experiment := given[second], Experiment):
            return call(**given)

        def answer(comparison: Comparison, monitor: Monitor) -> R:
            return call(**given | {second: comparison, "monitor": monitor})

        return each_comparison(experiment, answer, given.get("monitor", SILENT))

    return cast(TakesExperiments[Given, P, R], for_each)
