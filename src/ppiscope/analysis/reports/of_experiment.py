"""The chapters of a report on an experiment."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from ppiscope.analysis.enrichment.enriched_sets import FIRST_PAGE, MAX_Q, NAME, Q_VALUE, EnrichedSet
from ppiscope.analysis.enrichment.matrix import matrix_figure, theme_rows
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.each import OF_ONE_COMPARISON, EachComparison
from ppiscope.analysis.experiments.experiment import Experiment
from ppiscope.analysis.experiments.summary import table_summary
from ppiscope.analysis.experiments.wording import background_words
from ppiscope.analysis.findings.across import matrix_of
from ppiscope.analysis.findings.findings import Findings
from ppiscope.analysis.findings.volcano import Volcano
from ppiscope.analysis.names.notes import match_notes
from ppiscope.analysis.reports.blocks import (
    chapters,
    data_sentence,
    figure,
    in_words,
    listing,
    sources,
)
from ppiscope.analysis.result import Result
from ppiscope.core.monitor import Monitor
from ppiscope.core.stats.modules import MAX_P, RANDOM_LISTS
from ppiscope.core.text import count, listed
from ppiscope.data.export.document import Block, Chapter
from ppiscope.data.export.table import Column, Table

_FEW = 4  # comparisons, each of which gets its own figures and a whole first page
_THEMES_OF_MANY, _HITS_NAMED = 4, 8
_ABOUT = {
    "groups": "Hits that are more closely linked in the network than those of random lists are.",
    "complexes": "Known complexes with more hits than chance would give, and what they lack.",
    "new": "Hits that are not annotated to a theme, but are tied closely to its members. "
    "These are predictions.",
    "candidates": "Proteins that were no hits, but are tied closely to some that were.",
    "missed": "Known partners of a bait that were no hits, the best supported first.",
}


@dataclass(frozen=True)
class ExperimentChapters:
    experiment: Experiment
    found: dict[str, Findings]  # of the comparisons that have a hit
    monitor: Monitor

    @property
    def _are_few(self) -> bool:
        return len(self.experiment.comparisons) <= _FEW

    def _section(self, *names: str) -> Result | None:
        """Of every comparison that has it, in one table."""
        result: Result = EachComparison(self.experiment.dataset, self.experiment, self.found, {})
        with suppress(*OF_ONE_COMPARISON):
            for name in names if self.found else ():
                self.monitor.step(f"Gathering the {name.replace('-', ' ')}")
                result = result.section(name)
            return result if self.found else None
        return None

    @cached_property
    def themes(self) -> Result | None:
        with_themes = {name: own for name, own in self.found.items() if own.terms}
        return replace(self, found=with_themes)._section("terms")

    def all(self) -> list[Chapter]:
        story = [
            self._story(own)
            for own in self.monitor.each("Finding themes", self.experiment.comparisons)
        ]
        return chapters(
            {
                "The story": [*self._across(), *story],
                "Figures": self._figures(),
                "Groups and complexes": self._groups(),
                "Hits to follow up": self._leads(),
                "Tables": self._tables(),
                "How it was made": [
                    self._reading(),
                    Block("Methods", [self._methods()]),
                    sources(self.experiment.dataset),
                ],
            }
        )

    def _across(self) -> list[Block]:
        if len(self.found) < 2:
            return []
        dataset, first = self.experiment.dataset, next(iter(self.found.values()))
        names, rows = list(self.found), theme_rows([own.terms for own in self.found.values()])
        shared = [row for row in rows if len(row.passing) > 1]
        named = [f"{row.term.name} ({len(row.passing)})" for row in shared[:_HITS_NAMED]]
        text = "No theme is found in more than one comparison."
        if shared:
            text = f"{len(shared)} of {len(rows)} themes are found in several comparisons. "
            text += f"The commonest, with in how many: {'; '.join(named)}."
        blocks = [Block("Across the comparisons", [text])]
        if all(own.pull_down for own in self.found.values()):
            blocks += figure("Preys by baits", dataset, lambda: first.figure_of_several(self.found))
        return blocks + figure("Themes by comparisons", dataset, lambda: matrix_figure(names, rows))

    def _story(self, comparison: Comparison) -> Block:
        title = comparison.name if comparison.is_one_of_several else "The story"
        if not (findings := self.found.get(comparison.name)):
            return Block(
                title, in_words([comparison.summary(), "With no hit, there is nothing to test."])
            )
        themes = findings.terms[: FIRST_PAGE if self._are_few else _THEMES_OF_MANY]
        text = [comparison.summary() or findings.summary(), comparison.species_remark()]
        text += [findings.pull_down.summary] if findings.pull_down else []
        if not themes:
            text.append("No theme is beyond chance.")
        elif len(themes) < len(findings.terms):
            text.append(f"These are the first {len(themes)} of its {len(findings.terms)} themes.")
        columns: list[Column[EnrichedSet]] = [
            Column("direction", str, lambda row: row.direction),
            replace(NAME, name="theme"),
            Q_VALUE,
            Column("hits", int, lambda row: len(row.proteins)),
            Column(
                "the strongest", list, lambda row: comparison.names_of(row.proteins[:_HITS_NAMED])
            ),
        ]
        return Block(title, [" ".join(in_words(text))], Table(columns, themes), is_excerpt=True)

    def _figures(self) -> list[Block]:
        dataset, blocks = self.experiment.dataset, []
        for comparison in self.experiment.comparisons if self._are_few else ():
            findings, name = self.found.get(comparison.name), comparison.name
            if findings and findings.terms:
                blocks += figure(f"Themes of {name}", dataset, findings.enrichment.figure)
            with suppress(*OF_ONE_COMPARISON):
                request = comparison.request("triage", {"volcano": True}, ())
                volcano = Volcano(
                    dataset, comparison, findings.groups if findings else [], request, []
                )
                blocks += figure(f"Volcano plot of {name}", dataset, volcano.figure)
            if findings and not findings.is_ranking:
                blocks += figure(f"Network of {name}", dataset, findings.figure)
        return blocks

    def _groups(self) -> list[Block]:
        return [
            *listing(
                "Groups",
                self._section("groups"),
                _ABOUT["groups"],
                "group",
                "direction",
                "name",
                "size",
                "p_value",
                "symbols",
            ),
            *listing(
                "Complexes",
                self._section("complexes"),
                _ABOUT["complexes"],
                "name",
                "hits",
                "size",
                "missing",
                "symbols",
                "q_value",
            ),
        ]

    def _leads(self) -> list[Block]:
        new = self.themes and self.themes.section("new-members")
        return [
            *listing(
                "Likely new members", new, _ABOUT["new"], "symbol", "direction", "name", "reason"
            ),
            *listing(
                "Missed partners",
                self._section("missed"),
                _ABOUT["missed"],
                "symbol",
                "papers",
                "seen",
                "value",
            ),
            *listing(
                "Candidates",
                self._section("candidates"),
                _ABOUT["candidates"],
                "rank",
                "symbol",
                "score",
                "supporters",
            ),
        ]

    def _tables(self) -> list[Block]:
        with_hits = {name: own for name, own in self.found.items() if not own.is_ranking}
        themes = [own.terms for own in self.found.values()]
        matrix = (
            matrix_of([own.source for own in self.found.values()], themes)
            if len(themes) > 1
            else None
        )
        of_themes = "direction", "name", "library", "hits", "fold_enrichment", "q_value", "symbols"
        of_hits = "input", "symbol", "value", "status", "group_name", "relation", "baits", "note"
        return [
            *listing("Themes", self.themes, "", *of_themes),
            *listing(
                "Themes by comparisons",
                matrix,
                matrix.remarks[0] if matrix else "",
                "name",
                *self.found,
            ),
            *listing("Hits", replace(self, found=with_hits)._section("hits"), "", *of_hits),
        ]

    def _reading(self) -> Block:
        experiment, summary = self.experiment, table_summary(self.experiment)
        hits = {hit.name.text: hit for own in experiment.comparisons for hit in own.hits}
        notes = [*summary.notes(), *match_notes(experiment.dataset, list(hits.values()))]
        table = summary.table()
        return Block("How the table was read", in_words(notes), table.only(*table.columns))

    def _methods(self) -> str:
        comparisons, dataset = self.experiment.comparisons, self.experiment.dataset
        cuts = list(dict.fromkeys(own.rows.cutoff for own in comparisons if own.rows.cutoff))
        backgrounds = dict.fromkeys(background_words(own.source, own.rows) for own in comparisons)
        stored = [own.name for own in dataset.manifest.libraries if own.name != "cells"]
        sentences = [data_sentence(dataset), comparisons[0].species_remark()]
        if cuts:
            others = " and the like" if cuts[_FEW:] else ""
            sentences.append(f"Hits were the rows with {listed(cuts[:_FEW])}{others}.")
        if len(comparisons) > 1:
            sentences.append(
                f"Each of {count(len(comparisons), 'comparison')} was taken on its own."
            )
        sentences.append(
            f"Sets from {listed(['the Gene Ontology', *stored])} were tested among the strongest "
            "hits of each direction by one-sided hypergeometric tests, against a background of "
            f"{listed(list(backgrounds))}. P-values were corrected for the cuts tried, and then by "
            "the method of Benjamini and Hochberg (1995) with an equal share for each library and "
            f"direction (Genovese et al. 2006). Sets with q ≤ {MAX_Q} were folded into themes."
        )
        if any(own.rows.is_ranking for own in comparisons):
            sentences.append(
                "A ranking with no cut was tested at both ends, with a variance inflation for "
                "correlated genes (Wu and Smyth 2012)."
            )
        if not all(own.rows.is_ranking for own in comparisons):
            sentences.append(
                f"Connected groups were kept at p ≤ {MAX_P} against {RANDOM_LISTS} random lists of "
                "the same degrees. Candidates were ranked by a random walk with restart (Köhler et "
                "al. 2008) together with GO terms."
            )
        return " ".join(filter(None, sentences))
