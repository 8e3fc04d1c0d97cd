"""A report on an experiment or on a protein, for a colleague who has no terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import EachComparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.opening import listed_table, open_table
from ppiscope.analysis.experiments.recording import reading_options
from ppiscope.analysis.findings.triage import triage
from ppiscope.analysis.names.find import find_protein
from ppiscope.analysis.proteins.associates import associate
from ppiscope.analysis.proteins.pages import protein_page
from ppiscope.analysis.reports.of_experiment import ExperimentChapters
from ppiscope.analysis.reports.of_protein import protein_chapters
from ppiscope.core.methods.base import Ranking
from ppiscope.core.methods.ranking.blend import Blend
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.data.export.document import Chapter, Document
from ppiscope.data.export.table import Table
from ppiscope.data.tables.cells.python_tables import is_python_table
from ppiscope.present.presenter import RecordedResult, Section
from ppiscope.present.request import Request

REPORTS = (".html", ".xlsx")


@dataclass(frozen=True, eq=False, repr=False)
class Report(RecordedResult):
    dataset: Dataset
    title: str
    chapters: Sequence[Chapter]
    recorded: Request
    remarks: Sequence[str] = ()

    def document(self) -> Document:
        subtitle = f"A report by ppiscope, {date.today()}. Data: {self.dataset.title}."
        return Document(self.title, subtitle, self.chapters, self.command)

    def sections(self) -> list[Section]:
        return [self.as_section("report", "Report", REPORTS)]

    def table(self) -> Table:
        """Its contents."""
        rows = [(own.title, block.title) for own in self.chapters for block in own.blocks]
        return Table.of_rows({"chapter": str, "section": str}, rows)


def report(
    dataset: Dataset,
    subject: Experiment | Comparison | Protein | str | Iterable[str],
    settings: Ranking | None = None,
    *,
    title: str = "",
    monitor: Monitor = SILENT,
) -> Report:
    """Gather a report, which `save` writes as one web page (.html) or as a workbook (.xlsx).

    Args:
        dataset: An open dataset.
        subject: One protein; or a table from `open_table`, a DataFrame or a list of names.
        settings: The method, for a protein's associates. Of a table, how edges are weighed.
        title: In place of the file's or the protein's name.
        monitor: Takes progress, and can cancel.

    Returns:
        The report, with its `chapters`.

    Example:
        >>> report(human, "MCM2").chapters[0].title
        'What it does'
    """
    settings = settings or Blend()
    options = {**settings.record(), "title": title}
    if isinstance(subject, Protein | str):
        protein = find_protein(dataset, subject)
        found = associate(dataset, protein, settings, monitor=monitor) if protein.degree else None
        chapters = protein_chapters(protein_page(dataset, protein, settings), found, monitor)
        title = title or ": ".join(filter(None, (protein.symbol, protein.description)))
        return Report(dataset, title, chapters, Request("report", (protein.id,), options))
    experiment = _experiment(dataset, subject).matched(monitor)
    for comparison in experiment.comparisons:
        comparison.require_known_names()
    each = {}
    if any(own.hit_rows or own.rows.is_ranking for own in experiment.comparisons):
        result = triage(dataset, experiment, settings, monitor=monitor)
        each = (
            dict(result.each)
            if isinstance(result, EachComparison)
            else {result.source.name: result}
        )
    chapters = ExperimentChapters(experiment, each, monitor).all()
    typed = tuple(name.text for name in experiment.sources[0].typed)
    request = Request("report", typed, reading_options(experiment.sources) | options)
    files = ", ".join(experiment.file_names)
    return Report(dataset, title or f"Findings of {files}", chapters, request)


def _experiment(dataset: Dataset, subject: Experiment | Comparison | Iterable[str]) -> Experiment:
    if isinstance(subject, Comparison):
        return Experiment(subject.sources).changed(comparison=subject.name)
    if isinstance(subject, Experiment):
        return subject
    return (
        open_table(dataset, subject) if is_python_table(subject) else listed_table(dataset, subject)
    )
