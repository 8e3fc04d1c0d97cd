"""How an experiment was read, with no analysis."""

from functools import partial

from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.recording import reading_options
from ppiscope.analysis.experiments.wording import background_words
from ppiscope.data.export.table import Column, Table
from ppiscope.present.presenter import Listing
from ppiscope.present.request import Request

_COLUMNS: list[Column[Comparison]] = [
    Column("comparison", str, lambda own: own.name),
    Column("tested", int, lambda own: int(own.rows.is_tested.sum())),
    Column("hits", int, lambda own: own.rows.hit_count),
    Column("up", int, lambda own: own.rows.hits_going(1)),
    Column("down", int, lambda own: own.rows.hits_going(-1)),
    Column("name_column", str, lambda own: own.rows.name_label or None, is_minor=True),
    Column("value_column", str, lambda own: own.value_label or None),
    Column("cutoff", str, lambda own: own.rows.cutoff or None),
    Column("background", str, lambda own: background_words(own.source, own.rows), is_minor=True),
]


def table_summary(experiment: Experiment) -> Listing:
    """Say how each comparison was read. The counts are of rows, before any name is matched.

    Args:
        experiment: From `open_table`.

    Returns:
        A row for each comparison, with its hits, its columns, its cut and its background.
    """
    typed = tuple(name.text for name in experiment.sources[0].typed)
    request = Request("triage", typed, reading_options(experiment.sources) | {"summary": True})
    notes = experiment.notes_by(partial(Comparison.file_notes, lists_all_unused=True))
    return Listing(experiment.dataset, Table(_COLUMNS, experiment.comparisons), request, notes)
