"""The chapters of a report on an experiment."""

from dataclasses import dataclass, replace
from functools import partial

from ppiscope.analysis.enrichment.enriched_sets import FIRST_PAGE, EnrichedSet
from ppiscope.analysis.enrichment.matrix import ThemeMatrix, theme_rows
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import EachComparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.findings.findings import Findings
from ppiscope.analysis.result import Result
from ppiscope.core.monitor import Monitor
from ppiscope.core.text import count, listed
from ppiscope.data.export.document import Block, Chapter
from ppiscope.data.export.table import Column, Table
from ppiscope.present.enrichment.matrix import CELL_MEANING
from ppiscope.present.enrichment.results import DIRECTION, NAME, NO_THEME, Q_VALUE
from ppiscope.present.experiments.comparison import (
    cut_text,
    hits_sentence,
    request_for,
    species_sentence,
)
from ppiscope.present.experiments.each import hit_matching_sentences
from ppiscope.present.experiments.summary import table_summary
from ppiscope.present.findings.bait_figure import bait_figure
from ppiscope.present.findings.sections import SECTIONS, FindingsSection, ReportChapter
from ppiscope.present.findings.volcano import Volcano, has_volcano
from ppiscope.present.findings.wording import counts_sentence, preys_sentence
from ppiscope.present.presenter import presenter_of
from ppiscope.present.reports.blocks import (
    chapters,
    data_sentence,
    figure_blocks,
    for_a_reader,
    sources_block,
    table_blocks,
)

_FEW_COMPARISONS = 4  # each of so many gets its own figures, and a whole first page of themes
_THEMES_OF_MANY = 4
_MOST_NAMED = 8
_MOST_CUTS_NAMED = 4
_ABOUT_NEW_MEMBERS = (
    "Hits that are not annotated to a theme, but are tied closely to its members. "
    "These are predictions."
)


@dataclass(frozen=True)
class ExperimentChapters:
    """Lays out an experiment's findings as the chapters of a report."""

    experiment: Experiment
    findings_by_name: dict[str, Findings]  # of the comparisons that have a hit
    monitor: Monitor

    def all(self) -> list[Chapter]:
        matrix = self._theme_matrix()
        stories = list(map(self._story, self.experiment.comparisons))
        themes = self._tables_of(ReportChapter.THEMES)
        if matrix:
            themes += table_blocks(
                "Themes by comparisons", matrix, CELL_MEANING, ["name", *matrix.names]
            )
        making = [self._reading(), Block("Methods", [self._methods()])]
        return chapters(
            {
                "The story": [*self._across(matrix), *stories],
                "Figures": self._figures(),
                ReportChapter.GROUPS.value: self._tables_of(ReportChapter.GROUPS),
                ReportChapter.LEADS.value: self._new_members()
                + self._tables_of(ReportChapter.LEADS),
                "Tables": themes + self._tables_of(ReportChapter.HITS),
                "How it was made": [*making, sources_block(self.experiment.dataset)],
            }
        )

    @property
    def _are_few(self) -> bool:
        return len(self.experiment.comparisons) <= _FEW_COMPARISONS

    def _having(self, section: FindingsSection) -> dict[str, Findings]:
        every = self.findings_by_name.items()
        return {name: findings for name, findings in every if section.is_part_of(findings)}

    def _stacked(self, results: dict[str, Result]) -> Result | None:
        if not results:
            return None
        return EachComparison(self.experiment.dataset, self.experiment, results, {})

    def _tables_of(self, chapter: ReportChapter) -> list[Block]:
        """Make one table for each of a chapter's sections, with every comparison's rows."""
        blocks = []
        for section in SECTIONS:
            having = self._having(section).items()
            if section.chapter == chapter and having:
                title = section.report_title or section.title
                self.monitor.step(f"Gathering the {title.lower()}")
                stacked = self._stacked({name: section.make(findings) for name, findings in having})
                blocks += table_blocks(title, stacked, section.about, section.main_columns)
        return blocks

    def _new_members(self) -> list[Block]:
        self.monitor.step("Gathering the new members")
        listings = {
            name: findings.enrichment.section("new-members")
            for name, findings in self.findings_by_name.items()
            if findings.enrichment and findings.terms
        }
        columns = "symbol", "direction", "name", "reason"
        return table_blocks(
            "Likely new members", self._stacked(listings), _ABOUT_NEW_MEMBERS, columns
        )

    def _theme_matrix(self) -> ThemeMatrix | None:
        every = list(self.findings_by_name.values())
        if len(every) < 2:
            return None
        comparisons = [findings.source for findings in every]
        rows = theme_rows([findings.terms for findings in every])
        return ThemeMatrix(self.experiment.dataset, comparisons, rows, every[0].options)

    def _across(self, matrix: ThemeMatrix | None) -> list[Block]:
        if not matrix:
            return []
        dataset = self.experiment.dataset
        shared = [row for row in matrix.rows if len(row.passing) > 1]
        text = "No theme is found in more than one comparison."
        if shared:
            commonest = [f"{row.term.name} ({len(row.passing)})" for row in shared[:_MOST_NAMED]]
            text = (
                f"{len(shared)} of {len(matrix.rows)} themes are found in several comparisons. "
                f"The commonest, with in how many: {'; '.join(commonest)}."
            )
        blocks = [Block("Across the comparisons", [text])]
        if all(findings.pull_down for findings in self.findings_by_name.values()):
            blocks += figure_blocks(
                "Preys by baits", dataset, partial(bait_figure, self.findings_by_name)
            )
        return blocks + figure_blocks("Themes by comparisons", dataset, presenter_of(matrix).figure)

    def _story(self, comparison: Comparison) -> Block:
        title = comparison.name if comparison.is_one_of_several else "The story"
        findings = self.findings_by_name.get(comparison.name)
        if not findings:
            sentences = [hits_sentence(comparison), "With no hit, there is nothing to test."]
            return Block(title, for_a_reader(sentences))
        themes = findings.terms[: FIRST_PAGE if self._are_few else _THEMES_OF_MANY]
        sentences = [hits_sentence(comparison) or counts_sentence(findings)]
        sentences.append(species_sentence(comparison))
        if findings.pull_down:
            sentences.append(preys_sentence(findings.pull_down))
        if not themes:
            sentences.append(NO_THEME)
        elif len(themes) < len(findings.terms):
            sentences.append(
                f"These are the first {len(themes)} of its {len(findings.terms)} themes."
            )

        def strongest(theme: EnrichedSet) -> list[str]:
            return comparison.names_of(theme.proteins[:_MOST_NAMED])

        columns: list[Column[EnrichedSet]] = [
            DIRECTION,
            replace(NAME, name="theme"),
            Q_VALUE,
            Column("hits", int, lambda theme: len(theme.proteins)),
            Column("the strongest", list, strongest),
        ]
        paragraph = " ".join(for_a_reader(sentences))
        return Block(title, [paragraph], Table(columns, themes), is_excerpt=True)

    def _figures(self) -> list[Block]:
        if not self._are_few:
            return []
        return [
            block
            for comparison in self.experiment.comparisons
            for block in self._figures_of(comparison)
        ]

    def _figures_of(self, comparison: Comparison) -> list[Block]:
        """Draw a comparison's themes, volcano plot and network. One with no hit has the second."""
        dataset = self.experiment.dataset
        findings = self.findings_by_name.get(comparison.name)
        drawn: dict[str, Result] = {}
        if findings and findings.enrichment:
            drawn["Themes"] = findings.enrichment
        if has_volcano(comparison):
            request = request_for(comparison, "triage", {"volcano": True}, ())
            groups = findings.groups if findings else []
            drawn["Volcano plot"] = Volcano(dataset, comparison, groups, request, [])
        if findings and not findings.is_ranking:
            drawn["Network"] = findings
        blocks = []
        for kind, result in drawn.items():
            blocks += figure_blocks(
                f"{kind} of {comparison.name}", dataset, presenter_of(result).figure
            )
        return blocks

    def _reading(self) -> Block:
        summary = table_summary(self.experiment)
        sentences = [*summary.notes(), *hit_matching_sentences(self.experiment)]
        table = summary.table()
        return Block("How the table was read", for_a_reader(sentences), table.only(*table.columns))

    def _methods(self) -> str:
        """Write the methods paragraph, with a sentence for each section that any comparison has."""
        comparisons = self.experiment.comparisons
        sentences = [data_sentence(self.experiment.dataset), species_sentence(comparisons[0])]
        cuts = list(filter(None, dict.fromkeys(map(cut_text, comparisons))))
        if cuts:
            more = " and the like" if len(cuts) > _MOST_CUTS_NAMED else ""
            sentences.append(f"Hits were the rows with {listed(cuts[:_MOST_CUTS_NAMED])}{more}.")
        if len(comparisons) > 1:
            sentences.append(
                f"Each of {count(len(comparisons), 'comparison')} was taken on its own."
            )
        for section in SECTIONS:
            having = list(self._having(section).values())
            if section.methods and having:
                sentences.append(section.methods(having))
        return " ".join(filter(None, sentences))
