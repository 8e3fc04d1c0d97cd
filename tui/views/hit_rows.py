"""The rows of the list view."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from rich.text import Text

from ppiscope import api
from ppiscope.api import Candidate, EnrichedSet, FoundComplex, Prey, symbols
from ppiscope.core.text import count
from ppiscope.present.text.lines import Span, fit, line
from ppiscope.present.text.styles import ACCENT, DOWN, MUTED, NOTICE, PLAIN, STRONG, UP
from ppiscope.present.text.values import signed
from ppiscope.tui.widgets.rows import Row
from ppiscope.tui.widgets.themes import arrow

_NAME_WIDTH, _COUNT_WIDTH = 11, 8
_MOST_NAMED = 60  # more than any line holds


def _names(proteins: Iterable[api.Protein]) -> Span:
    return f"  {' '.join(sorted(symbols(proteins))[:_MOST_NAMED])}", MUTED


def _symbol(protein: api.Protein) -> Span:
    return f"  {protein.symbol:<{_NAME_WIDTH}}", STRONG


def _value(value: float | None, has_values: bool) -> Span:
    return signed(value) if has_values else ""


def entry_row(entry: api.Entry) -> Row:
    name = f"  {fit(entry.name.text, 18)} ", STRONG
    if protein := entry.protein:
        return Row(line(name, f"{protein.symbol:<10} ", ("settled by you", MUTED)), entry)
    return Row(line(name, (f"{entry.status:<10} ", NOTICE), entry.remark), entry)


def group_row(group: api.Group, has_values: bool) -> Row:
    figures = f"  {count(len(group.members), 'protein'):>12}  p {group.p_value:.3f}", ACCENT
    name = f"  {group.name}", STRONG
    return Row(
        line(figures, _value(group.mean_value, has_values), name, _names(group.members)), group
    )


def complex_row(known: FoundComplex) -> Row:
    name = known.term.name
    return Row(line((f"  {name}", STRONG), str(known).removeprefix(name)), known)


def theme_row(themes: Collection[EnrichedSet], own: EnrichedSet) -> Row:
    name = (f" {own.term.name}", STRONG) if own in themes else f"     {own.term.name}"
    hits = f"  {count(len(own.proteins), 'hit')}: ", ACCENT
    strongest = " ".join(symbols(own.proteins[:_MOST_NAMED])), MUTED
    return Row(line(" ", arrow(own.direction), name, hits, strongest), own)


def candidate_row(candidate: Candidate) -> Row:
    supporters = " ".join(symbols(candidate.supporters[:_MOST_NAMED]))
    text = line(
        _symbol(candidate.protein),
        (f"{candidate.score:5.1f}", ACCENT),
        ("  with ", MUTED),
        supporters,
    )
    return Row(text, candidate.protein)


def _relation(prey: Prey) -> Span:
    if prey.via:
        return f"  {fit(f'near, via {prey.via.symbol}', 18)}", MUTED
    papers = f", {count(prey.papers, 'paper')}" if prey.papers else ""
    style = NOTICE if prey.relation == "novel" else PLAIN
    return f"  {fit(prey.relation + papers, 18)}", style


def hit_row(findings: api.Findings, entry: api.Entry, protein: api.Protein) -> Row:
    table, pull_down, group = findings.source, findings.pull_down, findings.group_of.get(protein)
    remark = (pull_down.recurrence(protein) if pull_down else "") or findings.note_on(entry)
    facts = [f"group {group.number}" if group else "", remark]
    if entry.matched_by not in ("id", "symbol"):
        facts.append(f"{entry.matched_by} {entry.name.text}")
    is_doubtful = entry.matched_by == "synonym"
    text = line(
        _symbol(protein),
        _value(table.values.get(protein), bool(table.value_label)),
        _relation(pull_down.preys[protein]) if pull_down else "",
        ("".join(f"  {fact}" for fact in facts if fact), NOTICE if is_doubtful else ACCENT),
        (f"  {protein.description}", MUTED),
    )
    return Row(text, protein)


def missed_row(findings: api.Findings, prey: Prey) -> Row:
    was_seen = findings.pull_down and prey.protein in findings.pull_down.seen
    support = f"{count(prey.papers, 'paper'):>10} {count(prey.sources, 'source'):>10}"
    seen = "  seen, but under the cut" if was_seen else ""
    text = line(
        _symbol(prey.protein), (support, ACCENT), seen, (f"  {prey.protein.description}", MUTED)
    )
    return Row(text, prey.protein)


def comparison_rows(table: api.Experiment, width: int) -> tuple[Text, list[Row]]:
    """A heading, and a row of counts for each comparison."""
    room = min(max(len(own.name) for own in table.comparisons), width // 2)
    room = max(room, len("comparison"))

    def figure(amount: int | None) -> str:
        return f"{'' if amount is None else format(amount, ','):>{_COUNT_WIDTH}}"

    rows = []
    for own in table.comparisons:
        counts = own.rows
        hits = "ranking".rjust(_COUNT_WIDTH) if counts.is_ranking else figure(counts.hit_count)
        up, down = figure(counts.hits_going(1)), figure(counts.hits_going(-1))
        tested = figure(int(counts.is_tested.sum())), MUTED
        text = line(
            (f"  {fit(own.name, room)}", STRONG), (hits, ACCENT), (up, UP), (down, DOWN), tested
        )
        rows.append(Row(text, own))
    names = "".join(name.rjust(_COUNT_WIDTH) for name in ("hits", "up", "down", "tested"))
    return line((f"  {'comparison':<{room}}{names}", MUTED)), rows
