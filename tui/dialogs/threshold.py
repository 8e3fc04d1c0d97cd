"""Choosing a threshold by how the network's size depends on it."""

from __future__ import annotations

from dataclasses import dataclass

from ppiscope import api
from ppiscope.core.text import count
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.drawing.terminal.plot import draw_plot
from ppiscope.present.text.lines import line
from ppiscope.present.text.pictures import canvas_lines
from ppiscope.present.text.styles import MUTED, STRONG
from ppiscope.tui.dialogs.results import ResultDialog
from ppiscope.tui.keys import key
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.tasks import work
from ppiscope.tui.widgets.lines import note_lines
from ppiscope.tui.widgets.rows import Content

_NEARBY = 5
_MOST_NAMED = 20
_ROWS_OF_TEXT = 13  # with the frame
_ROWS_PER_STRIP = 3  # with its note
_PLOT_HEIGHTS = 10, 16


@dataclass(frozen=True)
class ThresholdSurvey:
    sweep: api.Sweep
    plot: Plot
    summary: str
    nearby: dict[str, str]  # what a nearby threshold would change, and the proteins concerned
    notes: list[str]


@work("Counting associates at each threshold")
def survey_thresholds(monitor: api.Monitor, association: api.Association) -> ThresholdSurvey:
    sweep, threshold = api.sweep(association), association.settings.threshold
    association = sweep.association
    share = association.count / max(len(association.ranking), 1)
    associates = count(association.count, "associate")
    edges = count(len(association.network.edge_numbers), "edge")
    summary = f"At {threshold:g}: {associates}, {edges}; the top {share:.1%} of those reached."
    lost = range(association.at_threshold(threshold + _NEARBY).count, association.count)
    added = range(association.count, association.at_threshold(max(threshold - _NEARBY, 0)).count)
    nearby = {
        f"{_NEARBY} {change} {len(indices)}": " ".join(
            association.protein_at(index).symbol for index in indices[:_MOST_NAMED]
        )
        for change, indices in (("higher loses", lost), ("lower adds", added))
    }
    return ThresholdSurvey(sweep, sweep.plot(), summary, nearby, sweep.notes())


class ThresholdDialog(ResultDialog):
    BINDINGS = [
        key("right,l,plus,equals_sign", "step(1)", "Raise the threshold", "←→ move"),
        key("left,h,minus", "step(-1)", "Lower the threshold"),
        key("enter", "suggested", "Take the suggested threshold", "Enter suggested"),
    ]

    def __init__(self, explorer: Explorer, first: ThresholdSurvey) -> None:
        title = f"Threshold for {first.sweep.association.title}"
        super().__init__(explorer, title, self._content, first.sweep)
        self._first = first

    def load(self) -> ThresholdSurvey:
        association = self.explorer.association()
        if association is None or association is self._first.sweep.association:
            return self._first
        return self.explorer.tasks.need(survey_thresholds, association)

    def sync(self) -> None:
        self.refit()  # the survey may have come after the first layout

    def result(self) -> api.Result:
        return self.load().sweep

    def _content(self, width: int) -> Content:
        survey, (least, most) = self.load(), _PLOT_HEIGHTS
        room = self.app.size.height - _ROWS_OF_TEXT - _ROWS_PER_STRIP * len(survey.plot.strips)
        height = min(max(room, least), most)
        canvas = draw_plot(survey.plot, width, height, self.ascii_only)
        lines = canvas_lines(canvas)
        lines += [line(), line((survey.summary, STRONG))]
        lines += [line((f"{change}  ", MUTED), names) for change, names in survey.nearby.items()]
        return Content.message(lines + note_lines(survey.notes, MUTED, width))

    def action_step(self, steps: int) -> None:
        self.explorer.choose(self.explorer.choices.stepped("threshold", steps))

    def action_suggested(self) -> None:
        suggested = self._first.sweep.suggested
        self.explorer.choose(self.explorer.choices.changed("threshold", suggested))
