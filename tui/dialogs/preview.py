"""Changing how a table is read: its columns and its cut, with the hits that they give."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ppiscope import api
from ppiscope.api import NONE
from ppiscope.core.text import count
from ppiscope.present.text.lines import fit, line, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, STRONG
from ppiscope.present.text.values import signed
from ppiscope.tui.dialogs.base import Dialog
from ppiscope.tui.dialogs.picker import Prompt
from ppiscope.tui.errors import describe
from ppiscope.tui.keys import key
from ppiscope.tui.state.cutoffs import Cutoffs, stepped
from ppiscope.tui.tasks import Tasks, work
from ppiscope.tui.widgets.rows import Content, Row

_EXAMPLES = 5
_LABEL_WIDTH, _SETTING_WIDTH = 12, 30
_EVERY_ROW = "every row"


@dataclass(frozen=True)
class Preview:
    table: api.Experiment  # the last that could be read
    settings: dict[str, tuple[str, str]]  # each row's present choice, and a remark on it
    choices: dict[str, list[str | None]]  # by field of the reading; None is its default
    summary: str
    examples: list[tuple[api.Entry, float]]
    problem: str


@work("Counting the hits")
def _preview(monitor: api.Monitor, table: api.Experiment, reading: api.Reading) -> Preview:
    problem = ""
    try:
        changed = table.read_as(reading).matched(monitor)
        _ = changed.comparisons[0].bait
        table = changed
        if not any(own.hit_rows or own.rows.is_ranking for own in table.comparisons):
            table.comparisons[0].require_hits()
    except api.PpiscopeError as error:
        problem = error.cause if table.reading == reading else describe(error)
    first = table.comparisons[0]
    examples = [
        (first.entry(row), first.rows.values.item(row)) for row in first.hit_rows[:_EXAMPLES]
    ]
    summary = f"{first.summary()} {first.background_note()}"
    return Preview(table, _settings(table), _choices(table), summary, examples, problem)


def _settings(table: api.Experiment) -> dict[str, tuple[str, str]]:
    first, dataset, cutoffs = table.comparisons[0], table.dataset, Cutoffs.of(table.reading.where)
    rows, matched = first.rows, int((first.numbers >= 0).sum())
    settings = {"Names": (rows.name_label, f"{matched:,} of {len(rows.names):,} rows match")}
    if dataset.orthologue_species:
        how = "carried over by orthology" if first.species else ""
        settings["Species"] = first.species or dataset.species, how
    if len(table.all) > 1 or table.reading.by:
        settings["Comparisons"] = count(len(table.all), "comparison"), "t names their column"
    if len(table.comparisons) == 1 and rows.bait and (bait := first.bait):
        settings["Bait"] = (
            bait.label,
            bait.protein.symbol if bait.protein else "t names its protein",
        )
    settings["Values"] = rows.value_label or NONE, ""
    settings["Hits"] = rows.cutoff or ("none: a ranking" if rows.is_ranking else _EVERY_ROW), ""
    if f"{rows.significance_label}<=" in rows.cutoff or " or " in rows.significance_label:
        settings["Limit"] = f"{cutoffs.limit:g}" if cutoffs.limit else "the usual", ""
    if rows.value_label:
        least = f"at least {cutoffs.least_change:g}" if cutoffs.least_change else "any"
        settings["Change"] = least, f"of {rows.value_label}"
    if rows.has_direction:
        settings["Change"] = least, f"of {rows.value_label}, up or down"
        settings["Direction"] = cutoffs.direction, ""
    return settings


def _choices(table: api.Experiment) -> dict[str, list[str | None]]:
    """Side by side, a column belongs to one comparison, and is no choice for the others."""
    names, values, tests = table.sources[0].column_choices()
    rows, dataset = table.comparisons[0].rows, table.dataset
    if len({(own.value_label, own.rows.significance_label) for own in table.all}) > 1:
        values = tests = []

    def after_default(labels: list[str], now: str, asked: str | None) -> list[str | None]:
        return [None, *(label for label in labels if label != now or asked)]

    return {
        "column": list(names),
        "species": [dataset.species or "own", *dataset.orthologue_species],
        "value": after_default([*values, NONE], rows.value_label or NONE, table.reading.value),
        "significance": after_default(
            [*tests, _EVERY_ROW], rows.significance_label, table.reading.significance
        ),
    }


class TablePreview(Dialog):
    """Closes with the table as it is to be read."""

    BINDINGS = [
        key("right,l,plus,equals_sign", "step(1)", "Next choice", "←→ change"),
        key("left,h,minus", "step(-1)", "Previous choice"),
        key("t", "type", "Type a test, the comparisons' column or the bait's protein", "t type"),
        key("enter", "accept", "Read the table so", "Enter accept"),
    ]

    def __init__(self, tasks: Tasks, table: api.Experiment) -> None:
        first = table.comparisons[0]
        tool = f" ({first.rows.tool})" if first.rows.tool else ""
        super().__init__(first.source.name + tool, self._content)
        self._tasks, self._table, self._reading = tasks, table, table.reading

    def load(self) -> Preview:
        return self._tasks.need(_preview, self._table, self._reading)

    def sync(self) -> None:
        self.refit()

    def _content(self, width: int) -> Content:
        found, rows = self.load(), []
        for name, (choice, remark) in found.settings.items():
            setting = f"{choice:<{_SETTING_WIDTH}} ", ACCENT
            rows.append(Row(line(f" {name:<{_LABEL_WIDTH}}", setting, (remark, MUTED)), name))
        verdict = line((found.problem, NOTICE)) if found.problem else line((found.summary, STRONG))
        rows += [Row(text) for text in (line(), *wrapped(verdict, width, indent=1))]
        for entry, value in [] if found.problem else found.examples:
            protein, name = entry.protein, fit(entry.name.text, 18)
            about = f"{protein.symbol:<10} {protein.description}" if protein else entry.status
            rows.append(Row(line(f"   {name}", signed(value), (f"  {about}", MUTED))))
        if unused := found.table.comparisons[0].rows.unused:
            text = line((f"Unused columns: {', '.join(unused)}", MUTED))
            rows += [Row(part) for part in (line(), *wrapped(text, width, indent=1))]
        return Content.of(rows)

    def _change(self, **changes: Any) -> None:
        self._table = self.load().table
        self._reading = replace(self._table.reading, **changes)
        self.sync()

    def action_step(self, step: int) -> None:
        found = self.load()
        first, reading = found.table.comparisons[0], self._reading
        cutoffs = Cutoffs.of(reading.where)

        def following(name: str, now: str | None) -> str | None:
            return stepped(found.choices[name], now, step)

        match self.rows.value:
            case "Names" if found.choices["column"]:
                self._change(column=following("column", reading.column or first.rows.name_label))
            case "Species":
                self._change(species=following("species", reading.species or first.species))
            case "Values":
                value = following("value", reading.value)
                without_values = Cutoffs(cutoffs.typed, cutoffs.limit)
                self._change(
                    value=value, where=(without_values if value == NONE else cutoffs).where
                )
            case "Hits":
                test = following(
                    "significance", _EVERY_ROW if reading.all_rows else reading.significance
                )
                every_row, where = test == _EVERY_ROW, replace(cutoffs, limit=None, typed=()).where
                self._change(
                    significance=None if every_row else test, all_rows=every_row, where=where
                )
            case "Limit":
                self._change(where=cutoffs.with_next_limit(step).where)
            case "Change":
                self._change(where=cutoffs.with_next_change(step).where)
            case "Direction":
                self._change(where=cutoffs.with_next_direction(step).where)

    def action_type(self) -> None:
        table = self.load().table
        frame, label = table.sources[0].frame, table.comparisons[0].rows.bait
        assert frame
        columns = f"The columns: {frame.listed()}."

        def set_bait(name: str) -> None:
            self._change(bait=f"{label}={name}" if name else label)

        def set_by(text: str) -> None:
            self._change(by=_parts(text), comparison=(), bait=None)

        def set_tests(text: str) -> None:
            self._change(where=_parts(text))

        if self.rows.value == "Bait":
            Prompt("Bait", f"Which protein is {label}?").ask(self.app, set_bait)
        elif self.rows.value == "Comparisons":
            advice = f"Which column tells them apart? `{NONE}` pools them. {columns}"
            Prompt("Comparisons", advice, " and ".join(table.reading.by)).ask(self.app, set_by)
        else:
            advice = f"Such as padj<=0.01 and abs(logFC)>=1; `or` works too. {columns}"
            tests = " and ".join(table.reading.where)
            Prompt("Which rows are hits?", advice, tests).ask(self.app, set_tests)

    def action_accept(self) -> None:
        if not (found := self.load()).problem:
            self.close(found.table)


def _parts(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(" and "))))
