"""Dialogs that show a result: an explanation, an enrichment or a prediction."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ppiscope import api
from ppiscope.api import symbols
from ppiscope.present.text.explanation import explanation_lines, working_lines
from ppiscope.present.text.lines import line, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, STRONG
from ppiscope.tui.dialogs.base import Dialog
from ppiscope.tui.dialogs.export import CommandDialog, ExportDialog
from ppiscope.tui.errors import in_app_words
from ppiscope.tui.keys import key
from ppiscope.tui.state.cutoffs import DIRECTIONS, stepped
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.state.exports import exports_of
from ppiscope.tui.widgets.lines import leading_notes, note_lines
from ppiscope.tui.widgets.rows import Content, Row
from ppiscope.tui.widgets.themes import FIGURES_WIDTH, Unfolded, theme_heading, theme_line


class ResultDialog(Dialog):
    HINT = "e export"
    BINDINGS = [
        key("e", "export", "Export the result"),
        key("c", "command", "Show and copy its command"),
    ]

    def __init__(
        self,
        explorer: Explorer,
        title: str,
        source: Callable[[int], Content],
        result: api.Result,
    ) -> None:
        super().__init__(title, source)
        self.explorer, self._result = explorer, result

    def result(self) -> api.Result:
        return self._result

    def action_export(self) -> None:
        self.app.push_screen(ExportDialog(self.explorer, exports_of(self.result())))

    def action_command(self) -> None:
        self.app.push_screen(CommandDialog(self.result().command))


class EnrichmentDialog(ResultDialog):
    """Each theme has a row of figures and one of its hits, and can unfold its other terms."""

    BINDINGS = [
        key("u", "unfold", "Unfold or fold the theme's other terms", "u unfold"),
        key("f", "direction", "Filter by direction", "f filter"),
        key("b", "background", "Test against a background of your own", "b background"),
    ]

    def __init__(
        self,
        title: str,
        ask_for_background: Callable[[], None] | None,
        explorer: Explorer,
        result: api.Enrichment,
    ) -> None:
        super().__init__(explorer, title, self._content, result)
        self._enrichment, self._ask_for_background = result, ask_for_background
        self._direction, self._unfolded = "both", Unfolded()

    def action_background(self) -> None:
        if self._ask_for_background:
            self.close(None)
            self._ask_for_background()
        else:
            self.explorer.tell("A ranking is its own background.")

    def action_direction(self) -> None:
        self._direction = stepped(DIRECTIONS, self._direction, 1)
        self.rows.reload(0)

    def action_unfold(self) -> None:
        if theme := self._unfolded.toggle(self._enrichment.terms, self.rows.value):
            self.refit()
            self.rows.move_to(2 * self._listed().index(theme))

    def action_accept(self) -> None:
        self.close(self.rows.value and self.rows.value.term)

    def _listed(self) -> list[api.EnrichedSet]:
        themes = self._enrichment.terms
        return self._unfolded.rows(
            [own for own in themes if self._direction in ("both", own.direction)]
        )

    def _content(self, width: int) -> Content:
        result, listed = self._enrichment, self._listed()
        themes = set(result.terms)

        def row(index: int) -> Row:
            own = listed[index // 2]
            if index % 2:
                return Row(line((" " * FIGURES_WIDTH + " ".join(symbols(own.proteins)), MUTED)))
            return Row(theme_line(own, own in themes, result.is_test), own)

        notes = list(map(in_app_words, result.notes()))
        header = note_lines(notes, MUTED, width)
        if result.terms:
            header = leading_notes(notes[::-1], MUTED, width, self.app.size.height)
            only = "" if self._direction == "both" else f" ({self._direction} only)"
            header.append(
                line((f"{theme_heading(result.is_test)}theme{only}, and its hits", MUTED))
            )
        return Content(2 * len(listed), row, tuple(header))


def prediction_report(explorer: Explorer, result: api.Prediction) -> ResultDialog:
    @lru_cache(maxsize=2)
    def content(width: int) -> Content:
        rows = []
        for predicted in result.terms:
            right = "" if predicted.reliability is None else f"{predicted.reliability:.0%}"
            facts = (f"{right:>11} {predicted.score:5.2f} {predicted.lift:5.0f}x  ", ACCENT)
            known = (f"  {predicted.status}" if predicted.known else "", MUTED)
            rows.append(Row(line(facts, (predicted.term.name, STRONG), known), predicted.term))
            supporters = line((" ".join(symbols(predicted.supporters)), MUTED))
            rows += map(Row, wrapped(supporters, width, most=2, indent=len(facts[0])))
        header = note_lines(result.notes(), NOTICE, width)
        if rows:
            columns = "reliability score   lift  term, and the associates that have it"
            header.append(line((columns, MUTED)))
        return Content.of(rows, header)

    title = f"Predicted {result.settings.aspect} terms for {result.protein.symbol}"
    return ResultDialog(explorer, title, content, result)


class ExplanationDialog(ResultDialog):
    BINDINGS = [key("f", "formulas", "Show or hide the formulas and codes", "f formulas")]

    def __init__(self, explorer: Explorer, result: api.Explanation) -> None:
        @lru_cache(maxsize=4)
        def content(width: int, shows_formulas: bool) -> Content:
            lines = working_lines if shows_formulas else explanation_lines
            return Content.message(lines(result, width))

        self._shows_formulas = False
        title = f"Why {result.link.a.symbol} and {result.link.b.symbol}?"
        super().__init__(
            explorer, title, lambda width: content(width, self._shows_formulas), result
        )

    def action_formulas(self) -> None:
        self._shows_formulas = not self._shows_formulas
        self.refit()
        self.rows.move_to(0)
