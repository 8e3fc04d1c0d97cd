"""A list from an experiment: what matched, and what its hits have in common beyond chance."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Self

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import ID, SYMBOL, Protein, numbers_of, symbols
from ppiscope.analysis.enrichment.complexes import FoundComplex, complex_table, complexes_in
from ppiscope.analysis.enrichment.enriched_sets import EnrichedSet
from ppiscope.analysis.enrichment.matrix import matrix_figure, theme_rows
from ppiscope.analysis.enrichment.overrepresentation import enrich
from ppiscope.analysis.enrichment.results import Enrichment
from ppiscope.analysis.experiments.comparison import Comparison
from ppiscope.analysis.experiments.selection import Selection
from ppiscope.analysis.experiments.strength import hits_by_direction
from ppiscope.analysis.experiments.wording import cut_advice
from ppiscope.analysis.findings.bait_figure import bait_figure
from ppiscope.analysis.findings.candidates import Candidates, rank_candidates
from ppiscope.analysis.findings.groups import GROUP_COLUMNS, STRONGEST, Group
from ppiscope.analysis.findings.overview import LEAST_GROUPS, LEAST_HITS, Overview
from ppiscope.analysis.findings.pull_down import PullDown
from ppiscope.analysis.findings.volcano import Volcano, has_volcano
from ppiscope.analysis.gene_sets import ALL
from ppiscope.analysis.names.find import find_protein
from ppiscope.analysis.names.match import Entry
from ppiscope.analysis.names.notes import lacking_kind_of, match_notes, species_note
from ppiscope.analysis.names.yeast import YEAST_ADVICE
from ppiscope.analysis.result import Result
from ppiscope.core.arrays import Floats
from ppiscope.core.errors import UnknownNameError, UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.ontology.settings import Weighting
from ppiscope.core.stats.modules import MAX_P, Connectedness
from ppiscope.core.text import count, examples
from ppiscope.data.export.table import Column, Graph, Table
from ppiscope.present.drawing.figures.content import GridFigure, NetworkFigure
from ppiscope.present.network import NamedGroup, OldNetworkResult, Part, Subnetwork
from ppiscope.present.presenter import FIGURES, NETWORKS, Listing, Section
from ppiscope.present.request import Request

_PREY_KINDS = {"near": "associated with the bait through others", "novel": "novel for the bait"}
_CANDIDATES_NOTED, _COMPLEXES_NOTED, _TERMS_NOTED, _GROUPS_NOTED = 10, 3, 5, 2


@dataclass(frozen=True, eq=False, repr=False)
class Findings(OldNetworkResult):
    dataset: Dataset
    settings: Weighting
    source: Comparison
    seed: int
    groups: list[Group]  # only those beyond chance
    connectedness: Connectedness

    @property
    def entries(self) -> list[Entry]:
        """One for each hit."""
        return self.source.hits

    @property
    def proteins(self) -> list[Protein]:
        return self.source.proteins

    @cached_property
    def linked(self) -> tuple[Protein, ...]:
        """Those that have an interaction."""
        return tuple(protein for protein in self.proteins if protein.degree)

    @cached_property
    def _connected(self) -> set[int]:
        network = self.dataset.network
        edges = network.edges_among(numbers_of(self.linked))
        return {*network.a[edges].tolist(), *network.b[edges].tolist()}

    @cached_property
    def isolated(self) -> list[Protein]:
        """Those that interact with no other hit."""
        return [protein for protein in self.proteins if protein.number not in self._connected]

    @cached_property
    def group_of(self) -> dict[Protein, Group]:
        return {protein: group for group in self.groups for protein in group.members}

    @cached_property
    def _weights(self) -> Floats:
        return self.dataset.walk(self.settings).weights

    @cached_property
    def pull_down(self) -> PullDown | None:
        bait = self.source.bait
        if not bait:
            return None
        return PullDown(self.dataset, self.source, bait.label, bait.protein, self._weights)

    @property
    def _bait(self) -> list[Protein]:
        bait = self.source.bait
        return [bait.protein] if bait and bait.protein else []

    @cached_property
    def complexes(self) -> list[FoundComplex]:
        background = self.source.background
        return complexes_in(self.dataset, self.proteins, background, self._bait)

    @cached_property
    def enrichment(self) -> Enrichment:
        if self.is_ranking:
            return enrich(self.dataset, self.source, self.settings, sets=[ALL])
        hits = Selection(self.proteins, tuple(self._hit_notes), self.source)
        return enrich(self.dataset, hits, self.settings, sets=[ALL])

    @property
    def terms(self) -> list[EnrichedSet]:
        return self.enrichment.terms if self._has_terms else []

    @property
    def is_ranking(self) -> bool:
        """Then it has no hits, and its only findings are the terms of the ranked test."""
        return self.source.rows.is_ranking

    @property
    def _has_terms(self) -> bool:
        return len(self.proteins) > 1 or self.is_ranking

    @cached_property
    def unclear(self) -> list[Entry]:
        """The names that the user could settle, or has; those with a choice come first."""
        entries = [e for e in self.entries if e.chosen or e.status in ("ambiguous", "missing")]
        return sorted(entries, key=lambda entry: not entry.choices)

    @cached_property
    def set_aside(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.status in ("contaminant", "decoy")]

    @cached_property
    def candidates(self) -> Candidates | None:
        """The best proteins outside the list."""
        if not self.linked:
            return None
        candidates = rank_candidates(self.source, self.linked, self.settings, self.request())
        return candidates.avoiding(self.avoided)

    @cached_property
    def columns(self) -> list[Column[Protein]]:
        of_group: list[Column[Group]] = [
            Column("group", int, lambda group: group.number),
            Column("group_size", int, lambda g: len(g.members), is_minor=True, in_graph=False),
            Column("group_name", str, lambda group: group.name, blank=""),
        ]
        return [ID.minor(), SYMBOL, *(column.through(self.group_of.get) for column in of_group)]

    def network_of(self, title: str, proteins: Iterable[Protein], bait: bool = False) -> Subnetwork:
        """With `bait`, a pull-down's bait stands first, as the query."""
        first = [protein for protein in self._bait if bait and protein.degree]
        numbers = numbers_of(dict.fromkeys([*first, *proteins]))
        value = self.source.value_column
        columns = [*self.columns, value, *(self.pull_down.columns if self.pull_down else ())]
        return Subnetwork(
            self.dataset,
            title,
            numbers[numbers < self.dataset.network_size],
            self.settings,
            self._weights,
            query_count=len(first),
            columns=columns,
            signed_by=value if self.source.value_label else None,
            has_directions=self.source.rows.has_direction,
            value_label=self.source.value_label or "",
            kind_of=self._kind if self.pull_down else None,
            named_groups=[NamedGroup(group.title, group.members) for group in self.groups],
            query_meaning="bait",
            group_meaning="group beyond chance",
            own_names=self.source.own_names,
        ).without(self.avoided)

    def _kind(self, protein: Protein) -> str:
        prey = self.pull_down.preys.get(protein) if self.pull_down else None
        return _PREY_KINDS.get(prey.relation, "") if prey else ""

    @cached_property
    def _by_strength(self) -> list[Protein]:
        """The hits, those that go up and down in turn."""
        sides = (side.proteins.tolist() for side in hits_by_direction(self.source))
        numbers = (number for pair in zip_longest(*sides) for number in pair if number is not None)
        return list(dict.fromkeys([*map(self.dataset.protein, numbers), *self.proteins]))

    @cached_property
    def network(self) -> Subnetwork:
        """The groups, and then the other hits that interact with a hit or with the bait."""
        preys = self.pull_down.preys.values() if self.pull_down else ()
        known = [prey.protein for prey in preys if prey.relation == "known"]
        # The strongest few of thousands seldom interact, and a small picture shows only the first.
        linked = numbers_of(protein for protein in self._by_strength if protein.degree)
        connected = map(self.dataset.protein, self.dataset.network.as_they_link_up(linked).tolist())
        bait = self.source.bait
        title = f"The preys of {bait.label}" if bait else "The hits that interact"
        return self.network_of(title, [*self.group_of, *known, *connected], bait=True)

    def note_on(self, entry: Entry) -> str:
        if not entry.protein or entry.protein.number in self._connected:
            return entry.remark
        return "isolated" if entry.protein.degree else "isolated: no known interactions"

    def table(self) -> Table:
        source = self.source

        entry = dict(zip(source.hit_rows, source.hits, strict=True)).__getitem__

        def protein(row: int) -> Protein | None:
            return entry(row).protein

        columns: list[Column[int]] = [
            Column("input", str, lambda row: entry(row).name.text),
            Column("status", str, lambda row: entry(row).status),
            *(column.through(protein) for column in self.columns),
            Column("note", str, lambda row: self.note_on(entry(row))),
            Column(
                "matched_by", str, lambda row: entry(row).matched_by if protein(row) else ""
            ).minor(),
            Column("value", float, source.rows.values.item, is_minor=not source.value_label),
        ]
        if pull_down := self.pull_down:
            columns.append(Column("bait", str, lambda _: pull_down.label, is_minor=True))
            columns += [column.through(protein) for column in pull_down.columns]
        return source.labelled(Table(columns, source.hit_rows))

    @property
    def subject(self) -> str:
        if self.source.is_one_of_several:
            return self.source.name
        return self.source.bait.label if self.source.bait else "list"

    def sections(self) -> list[Section]:
        terms = Section("terms", "Themes", lambda: self.enrichment)
        if self.is_ranking:
            return [terms]
        sections = [
            self.as_section("hits", "One row per hit"),
            self.as_section("network", "Network", NETWORKS),
            Section("groups", "Groups", self._group_listing),
            Section("complexes", "Complexes", self._complex_listing),
        ]
        if self._has_terms:
            sections.append(terms)
        if self.linked:
            sections.append(Section("candidates", "Candidates", self._candidate_listing))
        if self._bait:
            sections.append(Section("missed", "Missed partners", self._missed_listing))
        if has_volcano(self.source):
            sections.append(Section("volcano", "Volcano plot", self._volcano, FIGURES))
        return sections

    def section(self, name: str) -> Result:
        """A section that these findings lack says why."""
        if name not in ("hits", "terms"):
            self.source.require_hits()
        optional: dict[str, Callable[[], Result]] = {
            "hits": lambda: self,
            "candidates": self._candidate_listing,
            "missed": self._missed_listing,
            "volcano": self._volcano,
        }
        return optional[name]() if name in optional else super().section(name)

    def _group_listing(self) -> Listing:
        return self._listing("groups", Table(GROUP_COLUMNS, self.groups), self.verdict())

    def _complex_listing(self) -> Listing:
        nothing = "" if self.complexes else "No known complex has more hits than chance would give."
        return self._listing("complexes", complex_table(self.complexes, self.source), nothing)

    def _candidate_listing(self) -> Candidates:
        if not self.candidates:
            raise UnknownNameError("No protein of the list has an interaction.")
        return replace(self.candidates, remarks=tuple(self.reading_notes))

    def _missed_listing(self) -> Listing:
        if not (self.pull_down and self.pull_down.bait):
            advice = "Give `bait='PROTEIN'`, or `bait='LABEL=PROTEIN'`."
            raise UsageError("Only a known bait has partners to miss.", advice)
        return self._listing("missed", self.pull_down.missed_table(), self.pull_down.summary)

    def _volcano(self) -> Volcano:
        request = self.request().with_options(volcano=True)
        return Volcano(self.dataset, self.source, self.groups, request, self.reading_notes)

    def _listing(self, option: str, table: Table, remark: str) -> Listing:
        request = self.request().with_options(**{option: True})
        notes = (*self.reading_notes, *filter(None, [remark]))
        return Listing(
            self.dataset,
            self.source.labelled(table),
            request,
            notes,
            short_sentences=self.short_notes(),
        )

    def worked_out(self, monitor: Monitor = SILENT) -> Self:
        """Compute now, and keep, all that is otherwise computed when it is first read."""
        monitor.step("Testing terms")
        self.notes()
        monitor.step("Ranking candidates")
        _ = self.key_notes, self.picture, self.network, self.candidates and self.candidates.best
        return self

    def part(self, group: Group) -> Part:
        whole = self.avoiding(())
        network = whole.network_of(f"Group {group.number}: {group.name}", group.members)
        return Part(self.dataset, whole, group.number, replace(network, named_groups=()))

    @cached_property
    def picture(self) -> Overview | Subnetwork:
        """What a terminal draws: a long list as its groups."""
        if len(self.proteins) >= LEAST_HITS and len(self.groups) >= LEAST_GROUPS:
            return Overview(self.dataset, self.groups, len(self.proteins))
        return self.network

    def _with_own_edges(self, title: str, proteins: Iterable[Protein]) -> Subnetwork:
        """A pull-down's bait and all of its preys, whether the dataset links them or not."""
        network = self.network_of(title, proteins)
        if not (bait := self.source.bait):
            return network
        first = bait.protein or Protein(-1, bait.label, bait.label, "bait", 0)
        members = numbers_of(dict.fromkeys([first, *network.proteins(), *self.proteins]))
        whole = replace(network, members=members, query_count=1, preys=set(self.proteins))
        return replace(whole, stranger=None if bait.protein else first).without(self.avoided)

    def graph(self) -> Graph:
        return self._with_own_edges("", self.proteins).graph()

    def figure(self) -> NetworkFigure:
        shown = self.network.proteins()[self.network.query_count :]
        network = self._with_own_edges(self.network.title, shown)
        remarks = [f"Hits have {cutoff}."] if (cutoff := self.source.rows.cutoff) else []
        if left_out := len({*self.proteins} - {*network.proteins(), *self.avoided}):
            remarks.append(f"{left_out:,} more interact with no other hit, and are not drawn.")
        remarks += [self.source.species_remark(), self.aside_remark]
        has_bait = bool(self.pull_down and self.pull_down.bait)
        figure = network.figure(" ".join(filter(None, remarks)))
        return replace(figure, plain_kind="known partner of the bait" if has_bait else "")

    def figure_of_several(self, each: Mapping[str, "Findings"]) -> GridFigure:
        """Baits by preys for a pull-down, and otherwise themes by comparisons."""
        if all(own.pull_down for own in each.values()):
            return bait_figure({name: (own.source, own.complexes) for name, own in each.items()})
        return matrix_figure(list(each), theme_rows([own.terms for own in each.values()]))

    def request(self) -> Request:
        choices = self.source.reading.choices.items()
        chosen = [f"{name}={find_protein(self.dataset, meant).id}" for name, meant in choices]
        options = {**self.settings.record(), "choose": chosen or None, "seed": self.seed}
        names = (entry.name.text for entry in self.entries)
        return self.source.request("triage", options | self.avoid_option, names)

    def brief(self) -> str:
        """In one line: what matched, and what must not be overlooked."""
        if self.is_ranking:
            return self.summary()
        matched = sum(entry.protein is not None for entry in self.entries)
        species = f", as {self.source.species} genes" if self.source.species else ""
        text = f"{matched:,} of {count(len(self.entries), 'name')} match{species}."
        if self._has_terms and not (self.terms or self.groups):
            text += " Nothing is beyond chance."
        return f"{text} {self.pull_down.summary}" if self.pull_down else text

    def summary(self) -> str:
        if self.is_ranking:
            return f"{self.source.summary()} It has {count(len(self.terms), 'theme')}."
        counts = Counter(entry.status for entry in self.entries)
        parts = [f"{counts[status]:,} {status}" for status in ("matched", "ambiguous", "missing")]
        if set_aside := counts["contaminant"] + counts["decoy"]:
            parts.append(f"{set_aside:,} set aside")
        return (
            f"{len(self.entries):,} names: {', '.join(parts)}. "
            f"Groups: {len(self.groups)}. Isolated: {len(self.isolated)}."
        )

    def verdict(self) -> str:
        """Whether the hits are more connected than chance, and whether any group is."""
        test = self.connectedness
        how = "more" if test.p_value <= MAX_P else "no more"
        which = (
            f"{test.proteins:,} strongest " if STRONGEST <= test.proteins < len(self.linked) else ""
        )
        text = (
            f"The {which}hits are {how} connected than random lists of the same degrees: "
            f"{test.edges:,} "
            f"interactions against {test.expected:,.1f}, p = {test.p_value:.2g}."
        )
        return text if self.groups else f"{text} No group is beyond chance."

    @cached_property
    def _hit_notes(self) -> list[str]:
        return [*self.source.notes(), self.summary(), *match_notes(self.dataset, self.entries)]

    @cached_property
    def reading_notes(self) -> list[str]:
        """How the table was read, how its hits matched, and what they are compared with."""
        return [*self._hit_notes, self.source.background_note()]

    @cached_property
    def key_notes(self) -> list[str]:
        """The few notes that a reader needs where the sections themselves are on show."""
        notes = [
            *self.source.rows.notes,
            species_note(self.dataset, self.entries),
            YEAST_ADVICE if self.source.species == "yeast" else "",
            lacking_kind_of(self.dataset, self.entries),
            self.pull_down.summary if self.pull_down else "",
            f"{self.verdict()} {self.source.background_note()}" if len(self.linked) > 1 else "",
        ]
        return list(filter(None, notes))

    def _theme_notes(self) -> list[str]:
        notes = []
        for number, theme in enumerate(self.terms[:_TERMS_NOTED], 1):
            strongest = examples(symbols(theme.proteins))
            notes.append(f"Theme {number}: {theme.title}, q = {theme.q_value:.1g}: {strongest}.")
        if notes:
            notes.append("`enrich` lists all themes, and can name their likely new members.")
        return notes or (["No theme is beyond chance."] if self._has_terms else [])

    def short_notes(self) -> list[str]:
        if self.is_ranking:
            return self.enrichment.short_notes()
        names = "; ".join(group.name for group in self.groups[:_GROUPS_NOTED] if group.term)
        groups = f"{count(len(self.groups), 'group')} beyond chance{names and f': {names}'}."
        bait = [self.pull_down.summary] if self.pull_down else []
        themes = [self.enrichment.headline] if self._has_terms else []
        return [self.source.background_note(is_counted=False), *themes, groups, *bait]

    def notes(self) -> list[str]:
        if self.is_ranking:
            advice = f"`enrich` lists them all, and {cut_advice(self.source.rows)}"
            return [*self.source.notes(), *self.short_notes(), advice]
        notes = [*self.reading_notes, *self._theme_notes(), self.verdict()]
        if self.pull_down:
            notes += self.pull_down.notes()
        notes += [f"{complex_}." for complex_ in self.complexes[:_COMPLEXES_NOTED]]
        if (candidates := self.candidates) and candidates.count:
            best = candidates.proteins[:_CANDIDATES_NOTED]
            notes.append(f"Best candidates outside the list: {', '.join(symbols(best))}.")
        return notes
