"""What is said of one comparison, and the columns and the command that go with it."""

from collections.abc import Iterable, Mapping
from typing import Any

from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments import wording
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.data.export.table import Column, Table
from ppiscope.present.request import Request


def hits_sentence(comparison: Comparison) -> str:
    """Say which rows are hits and where the values come from. A plain list has no sentence."""
    return comparison.summary()


def cut_text(comparison: Comparison) -> str:
    """Write its cut, such as "padj<=0.05". It is empty if every row is a hit."""
    return comparison.rows.cutoff


def cut_advice(comparison: Comparison) -> str:
    """Suggest a cut for a ranking."""
    return wording.cut_advice(comparison.rows)


def background_words(comparison: Comparison) -> str:
    """Name its background, as in "the tested rows"."""
    return wording.background_words(comparison.source, comparison.rows)


def background_sentence(comparison: Comparison, is_counted: bool = True) -> str:
    """Say what its background is."""
    return comparison.background_note(is_counted)


def species_sentence(comparison: Comparison) -> str:
    """Say whose genes these are, for a caption. The dataset's own species has no sentence."""
    return comparison.species_remark()


def file_sentences(comparison: Comparison) -> list[str]:
    """Say how its file was read."""
    return comparison.file_notes()


def repeat_sentences(comparison: Comparison) -> list[str]:
    """Count the proteins that have several rows among the hits."""
    return comparison.repeat_notes()


def reading_sentences(comparison: Comparison) -> list[str]:
    """Say how its file was read, which rows are hits, and which proteins repeat."""
    return comparison.notes()


def experiment_sentences(experiment: Experiment) -> list[str]:
    """Say how every file was read, with each sentence once."""
    return experiment.notes_by(Comparison.file_notes)


def value_column(comparison: Comparison) -> Column[Protein]:
    """Make the column of each protein's value."""
    return comparison.value_column


def labelled(comparison: Comparison | None, table: Table) -> Table:
    """Start a table with a column of its comparison's name, if its experiment has others."""
    return comparison.labelled(table) if comparison else table


def request_for(
    comparison: Comparison, command: str, options: Mapping[str, Any], names: Iterable[str]
) -> Request:
    """Make a command that reads the table again if that matters, and otherwise lists the names."""
    return comparison.request(command, options, names)


def experiment_request(experiment: Experiment, command: str, options: Mapping[str, Any]) -> Request:
    """Make a command that reads a whole experiment again."""
    from ppiscope.analysis.experiments.recording import reading_options

    typed = tuple(name.text for name in experiment.sources[0].typed)
    return Request(command, typed, reading_options(experiment.sources) | dict(options))
